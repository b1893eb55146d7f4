import { describe, expect, test } from 'vitest';
import { speedOf } from '../../src/analysis/identify/words.js';
import { identify, Pattern, randomPattern, readPattern, Universe } from '../../src/index.js';
import { jsonLines, life } from '../support/programs.js';

const identifyText = (text, options, readOptions) => identify(readPattern(text, readOptions), options);
const torus = (width, height) => ({ boundary: 'periodic', size: { width, height } });

describe('what repeats', () => {
  test.each([
    ['block', { kind: 'still-life', period: 1, dx: 0, dy: 0, apgcode: 'xs4_33', name: 'block', heat: 0 }],
    ['pulsar', { kind: 'oscillator', period: 3, minPopulation: 48n, maxPopulation: 72n, heat: 128 / 3 }],
    ['glider', { kind: 'spaceship', period: 4, dx: 1, dy: 1, speed: 'c/4 diagonal', apgcode: 'xq4_153', heat: 4 }],
    ['lwss', { kind: 'spaceship', period: 4, speed: 'c/2 orthogonal', apgcode: 'xq4_6frc', heat: 11 }],
    ['x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!', { kind: 'oscillator', period: 8, heat: 3 }],
    ['x = 2, y = 2, rule = /2/3\n2A$2B!', { kind: 'spaceship', period: 1, dy: -1, speed: 'c orthogonal', heat: 6 }],
    ['x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!', { kind: 'spaceship', period: 4, dx: 1, dy: 1 }],
  ])('%s', async (text, expected) => {
    expect(await identifyText(text)).toMatchObject(expected);
  });

  test('speeds are written as people write them', () => {
    expect(speedOf({ period: 6, dx: -1, dy: 2 })).toBe('(2,1)c/6');
    expect(speedOf({ period: 10, dx: 0, dy: -4 })).toBe('2c/5 orthogonal');
    expect(speedOf({ period: 96, dx: 8, dy: -8 })).toBe('c/12 diagonal');
  });

  test('a glider is a ship on a torus, and is not one between walls', async () => {
    expect(await identifyText('glider', {}, torus(9, 9))).toMatchObject({ kind: 'spaceship', period: 4 });
    const walled = await identifyText('glider', {}, { boundary: 'zero', size: { width: 8, height: 8 } });
    expect(walled).toMatchObject({ kind: 'settles', generation: 11n, census: { xs4_33: 1 } });
  });

  test('a claimed period is reduced to the least, or refuted', async () => {
    expect(await identifyText('pentadecathlon', { period: 15 * 2 ** 20 })).toMatchObject({ period: 15 });
    expect(await identifyText('pentadecathlon', { period: 16 })).toMatchObject({ kind: 'unknown', generation: 16n });
    await expect(identifyText('block', { period: 0 })).rejects.toMatchObject({ code: 'argument' });
  });
});

describe('what settles', () => {
  test('the R-pentomino, with its gliders', async () => {
    expect(await identifyText('r-pentomino')).toMatchObject({
      kind: 'settles',
      generation: 1103n,
      population: 116n,
      census: { xs4_33: 8, xq4_153: 6, xp2_7: 4, xs6_696: 4, xs5_253: 1, xs6_356: 1, xs7_2596: 1 },
    });
  });

  test('a steady population is not the end while a glider is still to hit something', async () => {
    const pattern = readPattern('glider').union(readPattern('block').translate(300, 300));
    const found = await identify(pattern);
    expect(found.generation).toBeGreaterThan(1100n);
    expect(['settles', 'dies']).toContain(found.kind);
  });

  test('ships that part from the start have settled at once', async () => {
    const pattern = readPattern('glider').union(readPattern('block').translate(-9, -9));
    expect(await identify(pattern)).toMatchObject({
      kind: 'settles',
      generation: 0n,
      census: { xq4_153: 1, xs4_33: 1 },
    });
  });

  test('an object across the seam of a torus counts as one', async () => {
    const threeQuartersOfABlock = Pattern.fromCells(
      [
        [-5, -5],
        [4, -5],
        [-5, 4],
      ],
      { rule: 'B3/S23:T10,10' },
    );
    expect(await identify(threeQuartersOfABlock)).toMatchObject({ generation: 1n, census: { xs4_33: 1 } });
  });

  test.each(['B3/S23:T12,11', 'B36/S23:K10*,9', 'B3/S23:R9,9', 'B3/S23:S9', '23/3/4:P9,8', 'B01245/S0125:T6,6'])(
    'on %s, the generation is the first that comes back',
    async (rule) => {
      for (let seed = 1; seed <= 3; seed++) {
        const pattern = randomPattern({ width: 6, height: 6, seed, rule });
        const universe = Universe.from(pattern, { engine: 'reference' });
        const seen = new Map();
        const key = () =>
          `${rule.startsWith('B0') ? universe.generation % 2n : ''} ${[...universe.cells()].map(Object.values)}`;
        for (; !seen.has(key()); universe.step()) seen.set(key(), universe.generation);
        const found = await identify(pattern);
        // On a torus a ship repeats in shape before it does in place, but from the same generation on.
        if (universe.population === 0n) expect(found.kind).toBe('dies');
        else expect(found.generation ?? 0n).toBe(seen.get(key()));
      }
    },
  );
});

test('what dies, and what was never alive', async () => {
  expect(await identifyText('diehard')).toMatchObject({ kind: 'dies', generation: 130n });
  expect(await identify(Pattern.fromCells([]))).toMatchObject({ kind: 'dies', generation: 0n });
});

test('a gun grows, but not once its gliders hit something far away', async () => {
  expect(await identifyText('gosper-gun')).toMatchObject({ kind: 'growth', period: 30, cellsPerPeriod: 5n });
  const wall = Pattern.fromCells(
    [0, 1, 2, 3].flatMap((cell) => [0, 5, 10, 15, 20].map((x) => [5000 + x + (cell & 1), 5000 + (cell >> 1)])),
  );
  const blocked = await identify(readPattern('gosper-gun').union(wall), { generations: 600 });
  expect(blocked).toMatchObject({ kind: 'unknown', generation: 600n });
});

test('it says how far it looked, and can be stopped', async () => {
  expect(await identifyText('acorn', { generations: 100 })).toMatchObject({ kind: 'unknown', generation: 100n });
  const controller = new AbortController();
  const endless = identify(randomPattern({ width: 99, height: 99, rule: 'B2/S' }), { signal: controller.signal });
  controller.abort();
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
});

test('the command goes on after a pattern that fails', () => {
  const { status, stdout } = life(['identify', 'xq4_15?', 'glider', '--json']);
  const [bad, glider] = jsonLines(stdout);
  expect(status).toBe(1);
  expect(bad.error).toContain('?');
  expect(glider).toMatchObject({ file: 'glider', kind: 'spaceship', period: 4, dx: 1, dy: 1, apgcode: 'xq4_153' });
  expect(life(['identify', 'r-pentomino']).stdout).toMatch(
    /generation 1103 with 116 cells\n.* 6 {2}xq4_153 +glider\n/s,
  );
});

test('finds what settles shortly before the last generation that it may look at', async () => {
  const found = await identify(readPattern('r-pentomino'), { generations: 1130 });
  expect(found).toMatchObject({ kind: 'settles', generation: 1103n });
});

test('irregular growth gets the class that a search gives it', async () => {
  const found = await identifyText('x = 5, y = 3, rule = B2/S\n2o$b2o$bo2bo!');
  expect(found).toMatchObject({ kind: 'unknown', apgcode: 'zz_QUADRATIC' });
}, 120_000);
