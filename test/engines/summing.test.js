import { expect, test } from 'vitest';
import { completed } from '../../src/base/pausable.js';
import { ageOfSum } from '../../src/engines/hashlife/summing.js';
import { tilesEngine } from '../../src/engines/tiles/index.js';
import { randomPattern, readPattern } from '../../src/index.js';
import { backends } from '../support/backends.js';
import { advanceFully, jobFor, soupFor } from '../support/oracle.js';

const [backend] = backends;
const REPLICATOR = readPattern('2b3o$bo2bo$o3bo$o2bo$3o!').data.cells;

/** The sum of the populations after generation 0, up to each age. */
function sumsOf(job, cells, generations) {
  const engine = tilesEngine.load(job, cells, 0n);
  const sums = [0];
  for (let age = 1; age <= generations; age++) {
    advanceFully(engine, 1);
    sums.push(sums[age - 1] + Number(engine.population()));
  }
  engine.dispose();
  return sums;
}

test.each([
  ['a replicator', 'B36/S23', () => REPLICATOR],
  ['a soup', 'B3/S23', (job) => soupFor(job, 3)],
  ['a line that grows at the speed of light', 'B2a/S', () => readPattern('2o!').data.cells],
])('the sum of the populations of %s is exact to a cell', (_, rule, cellsFor) => {
  const job = jobFor(rule, { backend });
  const cells = cellsFor(job);
  const sums = sumsOf(job, cells, 2500);
  for (const age of [1, 1024, 2203]) {
    expect(completed(ageOfSum(job, cells, sums[age], 2500))).toBe(age);
    expect(completed(ageOfSum(job, cells, sums[age] + 1, 2500))).toBe(age + 1);
  }
  expect(completed(ageOfSum(job, cells, Infinity, 2500))).toBe(2500);
});

test('the sum stays exact while the heap is collected', () => {
  const job = jobFor('B36/S23', { backend, memory: 2 ** 20 });
  const sums = sumsOf({ ...job, memory: 2 ** 28 }, REPLICATOR, 20_000);
  expect(completed(ageOfSum(job, REPLICATOR, sums[19_000], 20_000))).toBe(19_000);
});

test('chaos is given up', () => {
  const { cells } = randomPattern({ width: 600, height: 600, seed: 1 }).data;
  expect(completed(ageOfSum(jobFor('B3/S23', { backend }), cells, Infinity, 5000))).toBeUndefined();
});
