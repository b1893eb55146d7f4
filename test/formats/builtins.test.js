import { expect, it } from 'vitest';
import { builtInPatterns, readPattern } from '../../src/index.js';
import { Universe } from '../../src/universe/universe.js';

/** Period, and displacement in that time. */
// biome-ignore format: a table
const cycles = {
  block: [1, 0, 0], beehive: [1, 0, 0], loaf: [1, 0, 0], boat: [1, 0, 0], eater: [1, 0, 0],
  blinker: [2, 0, 0], toad: [2, 0, 0], beacon: [2, 0, 0], pulsar: [3, 0, 0], 'figure-eight': [8, 0, 0], galaxy: [8, 0, 0],
  pentadecathlon: [15, 0, 0], 'queen-bee-shuttle': [30, 0, 0],
  glider: [4, 1, 1], lwss: [4, -2, 0], mwss: [4, -2, 0], hwss: [4, -2, 0], loafer: [7, -1, 0], copperhead: [10, 0, -1],
};
/** The generation at which it settles, and the population then. */
const endings = {
  'r-pentomino': [1103, 116n],
  'pi-heptomino': [173, 55n],
  diehard: [130, 0n],
  acorn: [5206, 633n],
  rabbits: [17331, 1744n],
};
/** A generation by which growth is steady, its period, and the cells gained in each. */
const growths = {
  'gosper-gun': [0, 30, 5n],
  'simkin-gun': [240, 120, 5n],
  'puffer-train': [7000, 420, 1320n],
  'switch-engine': [3000, 288, 32n],
};

function after(name, generations) {
  const universe = Universe.from(name);
  universe.step(generations);
  const pattern = universe.snapshot();
  universe.dispose();
  return pattern;
}

it('are all checked here, and each declares its true size', () => {
  expect(builtInPatterns.toSorted()).toEqual(Object.keys({ ...cycles, ...endings, ...growths }).toSorted());
  for (const name of builtInPatterns) {
    const { x, y, width, height } = readPattern(name).bounds;
    expect([name, x, y, readPattern(name, { boundary: 'zero' }).rule]).toEqual([
      name,
      0n,
      0n,
      `B3/S23:P${width},${height}`,
    ]);
  }
});

it.each(Object.entries(cycles))('%s recurs as %j', (name, [period, dx, dy]) => {
  const start = readPattern(name);
  const shapes = Array.from({ length: period }, (_, index) => after(name, index + 1).hash());
  expect(shapes.indexOf(start.hash())).toBe(period - 1);
  expect(after(name, period).xor(start.translate(dx, dy)).population).toBe(0n);
});

it.each(Object.entries(endings))('%s settles as its comment says', (name, [generation, population]) => {
  expect(after(name, generation).population).toBe(population);
  expect(after(name, generation + 600).population).toBe(population);
  expect(after(name, generation - 1).population).not.toBe(population);
});

it.each(Object.entries(growths))('%s grows steadily', (name, [start, period, gain]) => {
  const [first, second, third] = [0, 1, 2].map((count) => after(name, start + count * period).population);
  expect([second - first, third - second]).toEqual([gain, gain]);
});
