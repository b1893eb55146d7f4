import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { planesFor } from '../../src/base/planes.js';
import { circuitBaseCase } from '../../src/engines/hashlife/code/base-case.js';
import { tableBaseCase } from '../../src/engines/hashlife/code/table-case.js';
import { collectGarbage } from '../../src/engines/hashlife/collector.js';
import { HashLife } from '../../src/engines/hashlife/engine.js';
import { hashlifeEngine } from '../../src/engines/hashlife/index.js';
import { threadingFor } from '../../src/engines/hashlife/threads/stepper.js';
import { Tasks } from '../../src/engines/hashlife/threads/tasks.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { startCrew } from '../../src/kernels/runtime/crew.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells, withPlanes } from '../../src/pattern/transform.js';
import { backends } from '../support/backends.js';
import { advanceFully, expectMatchesReference, jobFor, ruleFamilies } from '../support/oracle.js';
import { tableName } from '../support/random-table.js';
import { expectWorkersToHelp } from '../support/threads.js';

vi.mock('../../src/engines/hashlife/collector.js', { spy: true });
vi.mock('../../src/kernels/runtime/crew.js', { spy: true });

const MB = 2 ** 20;
const backend = backendNamed('auto');
const realBackends = backends.filter(({ name, label }) => name === label);

const soup = ({ rule }, width, height) =>
  withPlanes(
    randomCells({ x: 0n, y: 0n, width: BigInt(width), height: BigInt(height) }, 0.4, 'threads'),
    planesFor(rule.states),
  );

const baseCaseOf = (job) => (job.rule.family === 'table' ? tableBaseCase(job) : circuitBaseCase(job.rule));

/** Takes all of the job's threads, whatever the cores, however narrow its batches, after only so many results. */
const eager = (resultsAlone = 0) => ({
  refusal: () => undefined,
  load(job, cells, generation) {
    const engine = new HashLife(job, baseCaseOf(job), threadingFor(job, job.threads));
    const { hiring } = engine.stepper;
    hiring.wants = () => hiring.made >= resultsAlone;
    expect(engine.heap.layout.threads).toBe(job.threads);
    engine.reload(cells, generation);
    return engine;
  },
});

/** One thread, which is held to the reference elsewhere, stands in for it on large patterns. */
function aloneAfter(job, cells, generations) {
  const alone = new HashLife({ ...job, memory: 2 ** 30 }, baseCaseOf(job));
  alone.reload(cells, 0n);
  advanceFully(alone, generations);
  return alone;
}

function expectWorkersToAgree(job, side, steps, check = () => {}) {
  const cells = soup(job, side, side);
  const alone = aloneAfter(
    job,
    cells,
    steps.reduce((a, b) => a + b),
  );
  expectWorkersToHelp((counted) => {
    const engine = eager(1000).load(job, cells, 0n);
    for (const step of steps) counted(() => advanceFully(engine, step));
    expect(engine.population()).toBe(alone.population());
    expect(sameCells(engine, alone)).toBe(true);
    check(engine);
    engine.dispose();
  });
}

describe('HashLife on threads', () => {
  it('equals the reference while tasks are divided', () => {
    const divide = vi.spyOn(Tasks.prototype, 'divide');
    for (const rule of ['B3/S23', ...fc.sample(fc.oneof(...Object.values(ruleFamilies)), { numRuns: 2, seed: 7 })]) {
      const job = jobFor(rule, { backend, threads: 3, memory: 8 * MB });
      expectMatchesReference(eager(), job, soup(job, 1200, 3), 1, [9, 2]);
    }
    expect(divide).toHaveBeenCalled();
    divide.mockRestore();
  });

  it.each(realBackends)('has workers do a share on $label', (each) => {
    expectWorkersToAgree(jobFor('B3/S23', { backend: each, threads: 2 }), 1024, [200, 1, 37]);
  });

  it.each([2, 3])('grows the index on %i threads, and loses no entry', (threads) => {
    const job = jobFor('B3/S23', { backend, threads, memory: 256 * MB });
    const engine = eager().load(job, soup(job, 512, 512), 0n);
    const { heap } = engine;
    advanceFully(engine, 16);
    const enterTogether = vi.spyOn(heap.tables, 'enterTogether');
    advanceFully(engine, 600);
    expect(enterTogether).toHaveBeenCalled();
    let branches = [engine.root.node];
    for (let { level } = engine.root; level >= heap.layout.baseLevel; level--) {
      const children = branches.map((branch) => [0, 1, 2, 3].map((quadrant) => heap.child(branch, quadrant)));
      expect(children.map((key) => heap.branch(key))).toEqual(branches);
      branches = [...new Set(children.flat())];
    }
    const { leaves, column, found } = heap.layout;
    const leavesFound = branches.map((leaf) => {
      for (let word = 0; word < 8; word++) heap.words[leaves + word * column] = heap.words[leaf + word];
      heap.intern('leaf', 1);
      return heap.at(found);
    });
    expect(leavesFound).toEqual(branches);
    engine.dispose();
  });

  it('runs tables', () => {
    expectWorkersToAgree(jobFor(tableName(5, 'vonNeumann', 4, 1), { backend, threads: 2 }), 256, [21]);
  });

  it.each([
    [4, 4 * MB, 640],
    [2, 32 * MB, 2100],
  ])('collects garbage with %i threads in %i bytes', (threads, memory, side) => {
    expectWorkersToAgree(jobFor('B3/S23', { backend, threads, memory }), side, [500, 77], ({ heap }) => {
      expect(collectGarbage.mock.calls.filter(([collected]) => collected === heap).length).toBeGreaterThan(2);
      expect(heap.arena.bytes).toBeLessThanOrEqual(memory);
    });
  });

  it('stops in the middle of a step, and can give it up', () => {
    const job = jobFor('B3/S23', { backend, threads: 2 });
    const cells = soup(job, 1024, 1024);
    const engine = eager().load(job, cells, 0n);
    while (!(engine.stepper.tasks?.all.size > 1)) engine.advance(1000n, 0);
    expect(engine.generation).toBe(0n);
    expect(sameCells(engine, cells)).toBe(true);
    advanceFully(engine, 45);
    expect(sameCells(engine, aloneAfter(job, cells, 45))).toBe(true);
    engine.dispose();
  });

  it('starts no thread for a short run', () => {
    startCrew.mockClear();
    const job = jobFor('B3/S23', { backend, threads: 8 });
    advanceFully(hashlifeEngine.load(job, soup(job, 128, 128), 0n), 2000);
    expect(startCrew).not.toHaveBeenCalled();
  });
});
