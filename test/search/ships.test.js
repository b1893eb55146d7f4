// Ships are lifted out of a soup and fly by arithmetic, so whatever they meet later has to get them back in time.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPattern, searchSoups, writePattern } from '../../src/index.js';
import { slowCensus } from './support.js';

// Each flies away from the top left corner, which is the middle of its region.
const SHIPS = [
  { rle: 'bo$2bo$3o!', dx: 1, dy: 1 },
  { rle: 'o2bo$4bo$o3bo$b4o!', dx: 1, dy: 0 },
  // The loafer, whose speed is no whole number of cells a look.
  { rle: 'b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!', dx: 1, dy: 0, isMirrored: true },
];
const TARGETS = ['2o$2o!', '3o!', 'b2o$2o$bo!', '3o$o$bo!', 'bo$o$3o!', 'bo2bo$o$o3bo$4o!'];

const cellsOf = (rle, left, top, isMirrored) =>
  Array.from(readPattern(rle).cells(), ({ x, y }) => [left + Number(isMirrored ? -x : x), top + Number(y)]);

function soupOf(cells) {
  const rows = Array.from({ length: Math.max(...cells.map(([, y]) => y)) + 1 }, () => []);
  for (const [x, y] of cells) rows[y][x] = 'O';
  return readPattern(`${rows.map((row) => Array.from(row, (cell) => cell ?? '.').join('') || '.').join('\n')}\n`);
}

test.each(SHIPS)('$rle meets or passes what lies ahead as it does on an ordinary engine', async (ship) => {
  const places = fc.record({
    target: fc.constantFrom(...TARGETS),
    ahead: fc.integer({ min: 40, max: 400 }),
    aside: fc.integer({ min: -14, max: 14 }),
  });
  const property = fc.asyncProperty(places, async ({ target, ahead, aside }) => {
    const soup = soupOf([
      ...cellsOf('2o$2o!', 0, 0),
      ...cellsOf(ship.rle, 210, 60, ship.isMirrored),
      ...cellsOf(target, 210 + ship.dx * ahead, 60 + ship.dy * ahead + aside),
    ]);
    const { census } = await searchSoups({ soupsFrom: writePattern(soup), threads: 1 });
    expect(census).toEqual(slowCensus(soup));
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
