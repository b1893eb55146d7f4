// Range rules outside their engines.
import { expect, test } from 'vitest';
import { advance, identify, readPattern, Universe, writePattern } from '../../src/index.js';

const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM';

test('identify knows a ship in a range rule', async () => {
  const found = await identify(readPattern('glider', { rule: 'R1,C0,S2-3,B3' }));
  expect(found).toMatchObject({ kind: 'spaceship', period: 4, apgcode: 'xq4_153' });
});

test('on triangles, a shape that comes back upside down has not come back', async () => {
  // A cell copies the one to its left, whichever way it points.
  const rule = 'R1,C0,S1,B1,N@10L';
  expect(await identify(readPattern('o!', { rule }))).toMatchObject({ kind: 'spaceship', period: 2, dx: 2, dy: 0 });
});

test.each([
  ['0,0', 1n],
  ['1,0', -1n],
])('a triangle at %s is seen from its own side', (position, dy) => {
  // An even cell copies the one above it, and an odd cell the one below, and neighbours in a column differ.
  const pattern = readPattern(`#CXRLE Pos=${position}\nx = 1, y = 1, rule = R1,C0,S,B1,N@40L\no!`);
  const universe = Universe.from(pattern);
  universe.step(1);
  expect(universe.bounds.y).toBe(-dy);
  expect(advance(pattern, 1).bounds).toEqual(universe.bounds);
});

test("MCell's Larger than Life opens on its board", () => {
  const text = `#MCell 4.20\r\n#GAME Larger than Life\r\n#RULE ${BOSCO}\r\n#BOARD 60x40\r\n#WRAP 1\r\n#L 3A$A\r\n`;
  const { rule, population } = readPattern(text);
  expect([rule, population]).toEqual([`${BOSCO}:T60,40`, 4n]);
});

test('a size that is given apart from the rule is raised too', () => {
  expect(readPattern('o!', { rule: BOSCO, boundary: 'periodic', size: { width: 3, height: 30 } }).rule).toBe(
    `${BOSCO}:T10,30`,
  );
});

test.each(['rle', 'macrocell'])('a long rule survives a save as %s', (format) => {
  const rule = `R20,C3,S1,B2,NW${'1'.repeat(41 * 41)},012`;
  expect(readPattern(writePattern(readPattern('AB!', { rule }), format)).rule).toBe(rule);
});

test('identify gives up early on what spreads in a wide rule', async () => {
  const found = await identify(readPattern('2o$2o!', { rule: 'R2,C0,S1-24,B1-24' }));
  expect(found.kind).toBe('unknown');
  expect(found.generation).toBeLessThan(200n);
});
