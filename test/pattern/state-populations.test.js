import { expect, test } from 'vitest';
import { randomPattern, readPattern, Universe } from '../../src/index.js';

function counted(source) {
  const counts = [];
  for (const { state } of source.cells()) counts[state - 1] = (counts[state - 1] ?? 0n) + 1n;
  return Array.from(counts, (count) => count ?? 0n);
}

test.each([
  ['dense', ':T70,50'],
  ['tiles', ':T5000,5000'],
  ['hashlife', ''],
])('%s counts each state', (engine, grid) => {
  const universe = Universe.from(randomPattern({ width: 70, height: 50, rule: `345/2/40${grid}` }), { engine });
  universe.step(12);
  expect(universe.statePopulations).toHaveLength(13);
  expect(universe.statePopulations).toEqual(counted(universe));
  universe.dispose();
});

test('counts are exact at any size', () => {
  const levels = Array.from({ length: 99 }, (_, below) => `${below + 2}${` ${below + 1}`.repeat(4)}\n`);
  const pattern = readPattern(`[M2]\n#R 345/2/5\n1 0 1 3 3\n${levels.join('')}`);
  expect(pattern.statePopulations).toEqual([4n ** 99n, 0n, 2n * 4n ** 99n]);
});

test('two states have none, and no cells an empty list', () => {
  expect(readPattern('glider').statePopulations).toBeUndefined();
  expect(readPattern('x = 0, y = 0, rule = /2/3\n!').statePopulations).toEqual([]);
});
