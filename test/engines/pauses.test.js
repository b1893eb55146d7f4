// Progress reports, aborts and checkpoints read an engine wherever its deadline has stopped it.
import { describe, expect, test } from 'vitest';
import { planesFor } from '../../src/base/planes.js';
import { circuitBaseCase } from '../../src/engines/hashlife/code/base-case.js';
import { HashLife } from '../../src/engines/hashlife/engine.js';
import { threadingFor } from '../../src/engines/hashlife/threads/stepper.js';
import { startEngine } from '../../src/engines/select.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells, withPlanes } from '../../src/pattern/transform.js';
import { copyTree, TreeCells } from '../../src/pattern/tree-cells.js';
import { gridBox } from '../../src/topology/grid.js';
import { advanceFully, EAGER, jobFor } from '../support/oracle.js';

const MB = 2 ** 20;
const backend = backendNamed('auto');

function soup({ rule, grid }, side, seed) {
  const box = grid.width ? gridBox(grid) : { x: 0n, y: 0n, width: BigInt(side), height: BigInt(side) };
  return withPlanes(randomCells(box, 0.5, `${seed}`), planesFor(rule.states));
}

/**
 * Stops an engine as often as it lets itself be, and compares it at each stop that is `worthLooking` at. `tiles` on one
 * thread, which is held to the reference elsewhere, stands in for it. Returns how many stops it looked at.
 */
function expectRightAtPauses(engine, job, cells, generations, worthLooking = () => true) {
  const truth = startEngine('tiles', { ...job, threads: 1, memory: 1024 * MB, thresholds: {} }, cells, 0n);
  let want = new TreeCells(copyTree(truth.tree()));
  let looks = 0;
  while (engine.generation < generations) {
    engine.advance(generations - engine.generation, 0);
    if (!worthLooking(looks) && engine.generation < generations) continue;
    if (truth.generation < engine.generation) {
      advanceFully(truth, engine.generation - truth.generation);
      want = new TreeCells(copyTree(truth.tree()));
    }
    const found = [engine.population(), engine.bounds(), sameCells(engine, want)];
    expect(found, `at generation ${engine.generation}`).toEqual([want.population(), want.bounds(), true]);
    looks++;
  }
  for (const each of [engine, truth]) each.dispose();
  return looks;
}

describe('with threads and little memory, the cells are right at every pause', () => {
  test.each([
    ['hashlife', 'B3/S23', 384, 600n],
    ['hashlife', '345/2/4', 128, 150n],
    ['hashlife', 'B3/S23:T512,256', 0, 400n],
    ['streamlife', 'B3/S23', 200, 5000n],
    ['tiles', 'B3/S23', 1300, 90n],
    ['dense', 'B3/S23:T1500,1100', 0, 200n],
    ['tiles', 'R3,C0,S12-22,B15-19', 600, 6n],
    ['auto', 'B3/S23', 256, 3000n],
  ])('in %s, in %s', (name, space, side, generations) => {
    const job = jobFor(space, {
      backend,
      threads: 2,
      thresholds: EAGER,
      memory: (name.endsWith('life') ? 4 : 32) * MB,
    });
    const cells = soup(job, side, 1);
    expect(expectRightAtPauses(startEngine(name, job, cells, 0n), job, cells, generations)).toBeGreaterThan(1);
  });

  test.each([2, 3])("while HashLife's collector moves the nodes of %i threads", (threads) => {
    const job = jobFor('B3/S23', { backend, threads, memory: 16 * MB, thresholds: EAGER });
    const cells = soup(job, 1000, threads);
    const engine = new HashLife(job, circuitBaseCase(job.rule), threadingFor(job, threads));
    engine.reload(cells, 0n);
    expect(expectRightAtPauses(engine, job, cells, 6000n, () => engine.heap.moving)).toBeGreaterThan(20);
  });
});
