import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Band } from '../../src/engines/dense/band.js';
import { DenseEngine, denseEngine } from '../../src/engines/dense/index.js';
import { planFor } from '../../src/engines/dense/plan.js';
import { bytesFor, evenShares } from '../../src/engines/dense/slabs.js';
import { stateAt } from '../../src/pattern/cells.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { gridBox, isTwisted } from '../../src/topology/grid.js';
import { backends } from '../support/backends.js';
import {
  advanceFully,
  expectMatchesReference,
  expectTrialsMatch,
  gridKinds,
  jobFor,
  soupFor,
} from '../support/oracle.js';
import { EARLY_THREADS, expectWorkersToHelp } from '../support/threads.js';

const { infinite, strip, tube, ...finiteKinds } = gridKinds;
const grids = fc.oneof(...Object.values(finiteKinds));

/** The shape of a huge grid on a small one: thin slabs, halos deeper than they are, and only so many slabs to an arena. */
const slicedDense = (slabsPerArena) => ({
  ...denseEngine,
  load(job, cells, generation) {
    const mayBeDeep = !isTwisted(job.grid) || planFor(job, 2 ** 22).depth > 1;
    const plan = { ...planFor(job, job.grid.height), depth: mayBeDeep ? 11 : 1 };
    const heights = evenShares(job.grid.height, Math.min(job.grid.height, 5));
    const slabGroupBytes = slabsPerArena * bytesFor(plan, [Math.max(...heights)]);
    return new DenseEngine(new Band(job, plan, 0, heights, slabGroupBytes), cells, generation);
  },
});

const soupOn = (job) => randomCells(gridBox(job.grid), 0.4, 'dense');

describe.each(backends)('$label', (backend) => {
  test('matches the reference in many slabs and arenas', () => {
    expectTrialsMatch(slicedDense(2), { backend }, { grids, runs: 25, longestStep: 14 });
  });

  test('matches the reference across seams, in many slabs of one arena', () => {
    const twisted = fc.oneof(gridKinds.shifted, gridKinds.klein, gridKinds.cross, gridKinds.sphere);
    expectTrialsMatch(slicedDense(Infinity), { backend }, { grids: twisted, runs: 12, longestStep: 14 });
  });

  test.each(['B2/S34H:K70*,30', 'B2/S345/4:K70*+1,30', 'B2/S345/4:T97+40,30'])('has the right halos in %s', (space) => {
    const job = jobFor(space, { backend });
    expectMatchesReference(slicedDense(Infinity), job, soupFor(job, 1), 0n, [1, 13]);
  });

  test.each(['T1100,5', 'P1024,4', 'R545,7', 'R512,3', 'T3,400', 'K1100*+1,3', 'T1024+517,3', 'C545,4', 'S96'])(
    'matches the reference on a full %s',
    (grid) => {
      const job = jobFor(`B3/S23:${grid}`, { backend });
      expectMatchesReference(denseEngine, job, soupOn(job), 0n, [1, 10]);
    },
  );

  test.each(['T1500,1300', 'R1301,1203'])('threads and deep passes give what single steps give on %s', (grid) => {
    const load = (threads) => {
      const job = jobFor(`B3/S23:${grid}`, { backend, threads, thresholds: EARLY_THREADS });
      return denseEngine.load(job, soupOn(job), 0n);
    };
    const alone = load(1);
    for (let step = 0; step < 1001; step++) advanceFully(alone, 1);
    expectWorkersToHelp((counted) => {
      const shared = load(3);
      counted(() => advanceFully(shared, 1001));
      expect(sameCells(alone, shared)).toBe(true);
      expect(shared.population()).toBeGreaterThan(10_000n);
      shared.dispose();
    });
  });
});

test('a cell set on the edge is seen across it', () => {
  const job = jobFor('B3/S23:T8,8', { backend: backends[0] });
  const engine = denseEngine.load(job, randomCells(gridBox(job.grid), 0, ''), 0n);
  for (const y of [-1n, 0n, 1n]) engine.setCell(3n, y, 1);
  advanceFully(engine, 1);
  expect([-4n, 2n, 3n].map((x) => stateAt(engine, x, 0n))).toEqual([1, 1, 1]);
  expect(engine.population()).toBe(3n);
  expect(engine.setCell(4n, 0n, 1)).toBe(false);
});

test('a grid that cannot fit says how much it needs', () => {
  const job = jobFor('B3/S23:T65536,65536', { backend: backends[0], memory: 2 ** 28 });
  expect(() => denseEngine.load(job, soupOn(job), 0n)).toThrow(/needs 1,0\d\d MB of memory, and the limit is 256 MB/);
});
