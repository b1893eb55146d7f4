import { totalmem } from 'node:os';
import { describe, expect, it, vi } from 'vitest';
import { LifeError } from '../../src/base/errors.js';
import { planesFor } from '../../src/base/planes.js';
import { collectGarbage } from '../../src/engines/hashlife/collector.js';
import { hashlifeEngine } from '../../src/engines/hashlife/index.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { Arena } from '../../src/kernels/runtime/arena.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells, withPlanes } from '../../src/pattern/transform.js';
import { backends } from '../support/backends.js';
import { advanceFully, jobFor } from '../support/oracle.js';

vi.mock('../../src/engines/hashlife/collector.js', { spy: true });

const KB = 1024;
const backend = backendNamed('auto');
const square = (side) => randomCells({ x: 0n, y: 0n, width: BigInt(side), height: BigInt(side) }, 0.5, 'memory');
const memoryError = expect.objectContaining({ code: 'memory' });

function run(job, cells, steps) {
  const engine = hashlifeEngine.load(job, cells, 0n);
  for (const step of steps) advanceFully(engine, step);
  return engine;
}

/** Runs a job under a cap, and again with room to spare. */
function expectSameUnderCap(job, memory, cells, steps) {
  collectGarbage.mockClear();
  const capped = run({ ...job, memory }, cells, steps);
  expect(collectGarbage.mock.calls.length).toBeGreaterThan(2);
  expect(capped.heap.arena.bytes).toBeLessThanOrEqual(memory);
  const free = run(job, cells, steps);
  expect(capped.population()).toBe(free.population());
  expect(sameCells(capped, free)).toBe(true);
}

describe('collecting garbage', () => {
  it.each(backends)('changes no cell on $label', (each) => {
    expectSameUnderCap(jobFor('B3/S23', { backend: each }), 256 * KB, square(128), [512, 1, 77]);
  });

  it.each([
    ['345/2/4', 512],
    ['345/2/256', 1024],
    ['B01245/S0125', 192],
  ])('changes no cell in %s', (space, kilobytes) => {
    const job = jobFor(space, { backend });
    const cells = withPlanes(square(160), planesFor(job.rule.states));
    expectSameUnderCap(job, kilobytes * KB, cells, [127, 3, ...new Array(20).fill(1)]);
  });

  it('changes no cell with large batches', () => {
    expectSameUnderCap(jobFor('B3/S23', { backend }), 16384 * KB, square(1024), [1500]);
  });

  it('leaves the cells readable between any two of its slices', () => {
    const job = jobFor('B3/S23', { backend });
    const [capped, free] = [run({ ...job, memory: 8192 * KB }, square(512), []), run(job, square(512), [])];
    const halfMoved = [];
    while (capped.generation < 2000n) {
      capped.advance(2000n - capped.generation, 0);
      if (!capped.heap.moving) continue;
      advanceFully(free, capped.generation - free.generation);
      halfMoved.push(sameCells(capped, free) && capped.population() === free.population());
    }
    expect(new Set(halfMoved)).toEqual(new Set([true]));
  });

  it('makes room for edits and for other patterns', () => {
    const engine = run(jobFor('B3/S23', { backend, memory: 256 * KB }), square(64), [100]);
    for (let side = 200; side < 220; side++) engine.reload(square(side), 0n);
    for (let x = 0n; x < 5000n; x++) engine.setCell(x, -9n, 1);
    expect(engine.population()).toBe(square(219).population() + 5000n);
  });
});

it.skipIf(backend.name === 'wasm' || totalmem() < 2 ** 34)('works with nodes that lie past 8 GB', () => {
  const job = jobFor('B3/S23', { backend });
  const engine = run({ ...job, memory: 9 * 2 ** 30 }, square(128), [10]);
  // A table that nothing uses stands in for the nodes of a long run, and its pages are never touched.
  const { heap } = engine;
  heap.prepare();
  const filler = { start: heap.allocate(2 ** 31), slots: 2 ** 31 };
  heap.tables.passOverTables();
  advanceFully(engine, 300);
  expect(engine.tree().root).toBeGreaterThan(2 ** 31);
  expect(sameCells(engine, run(job, square(128), [310]))).toBe(true);
  heap.tables.blocks.push(filler);
  engine.finish(engine.collect(true));
  advanceFully(engine, 300);
  expect(sameCells(engine, run(job, square(128), [610]))).toBe(true);
  engine.dispose();
});

it('makes do with what the machine gives, when that is less than the job allows', () => {
  const { growTo } = Arena.prototype;
  const stingy = vi.spyOn(Arena.prototype, 'growTo').mockImplementation(function (bytes) {
    if (bytes > 6144 * KB) throw new LifeError('memory', 'refused');
    growTo.call(this, bytes);
  });
  const job = jobFor('B3/S23', { backend });
  const engine = run(job, square(384), [1000]);
  stingy.mockRestore();
  expect(engine.heap.arena.bytes).toBeGreaterThan(3072 * KB);
  expect(sameCells(engine, run(job, square(384), [1000]))).toBe(true);
});

describe('a job that cannot fit', () => {
  it('is refused on loading', () => {
    expect(() => run(jobFor('B3/S23', { backend, memory: 256 * KB }), square(2048), [])).toThrow(memoryError);
  });

  it('leaves the old pattern after a reload', () => {
    const engine = run(jobFor('B3/S23', { backend, memory: 256 * KB }), square(64), [10]);
    expect(() => engine.reload(square(2048), 0n)).toThrow(memoryError);
    advanceFully(engine, 10);
    expect(sameCells(engine, run(jobFor('B3/S23', { backend }), square(64), [20]))).toBe(true);
  });

  it('stops with the cells of the generation that it names', () => {
    const job = jobFor('B2/S', { backend });
    const engine = run({ ...job, memory: 256 * KB }, square(16), []);
    expect(() => advanceFully(engine, 10n ** 9n)).toThrow(memoryError);
    expect(engine.generation).toBeGreaterThan(200n);
    expect(() => advanceFully(engine, 10n ** 9n)).toThrow(/does not fit .* at generation \d+/);
    expect(sameCells(engine, run(job, square(16), [engine.generation]))).toBe(true);
  });
});
