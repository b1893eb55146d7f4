// Advances a queue of tiles step by step, a tile in each lane. Each step queues the tiles that its changes reach.
import { compileRule } from '../../circuit/compile.js';
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import { Lanes } from './lanes.js';
import { AT, INNER_COLUMNS, ROWS, SPARE_TILE, STEP } from './layout.js';
import { anyOf, NextQueue } from './next-queue.js';

/**
 * What the kernel does instead of a number of steps. `envelope` writes the cells of all of one step's generations at
 * once, and surveys those. `clear` empties the tiles in both planes.
 */
export const MODE = { envelope: 0, clear: -1 } as const;

/** Works out generations 1 to `STEP`, with `sideTasks` spread evenly among the rows. */
function evolve(
  { vec, target }: KernelBuilder,
  rule: CircuitRule,
  lanes: Lanes,
  sideTasks: readonly (() => void)[],
): void {
  const circuits = compileRule(rule, target.basis);
  const allRows = STEP * (ROWS + STEP - 1);
  let [rowsDone, tasksDone] = [0, 0];
  for (let generation = 1; generation <= STEP; generation++) {
    const margin = STEP - generation;
    circuits[(generation - 1) % circuits.length].advance(vec, {
      height: ROWS + 2 * margin,
      read(row: number): [Vector, Vector, Vector] {
        const cells = lanes.load(generation - 1, row - margin);
        return [vec.add(cells, cells), cells, vec.shr(cells, 1)];
      },
      readAge: (): Vector[] => [],
      write(row: number, [cells]: readonly Vector[]): void {
        lanes.keep(generation, row - margin, cells);
        for (rowsDone++; tasksDone * allRows < sideTasks.length * rowsDone; tasksDone++) sideTasks[tasksDone]();
      },
    });
  }
}

/** Writes the step's last generation to a plane, and returns the changes in each four rows. */
function writeResult({ vec }: KernelBuilder, lanes: Lanes, plane: Scalar): Vector[] {
  const quads: Vector[] = [];
  lanes.scatter(plane, (row) => {
    const [cells, old] = [lanes.load(STEP, row), lanes.load(0, row)];
    quads[row >> 2] = row % 4 === 0 ? vec.xor(cells, old) : vec.orDifference(quads[row >> 2], cells, old);
    return cells;
  });
  return quads;
}

/** Notes each tile's columns (as in a strip's word) and rows (bit 0 on top) that have cells, `offset` bytes along. */
function survey(k: KernelBuilder, offset: Scalar, rowAt: (row: number) => Vector): void {
  const { vec } = k;
  let [columns, rows] = [vec.zero(), vec.zero()];
  for (let row = ROWS - 1; row >= 0; row--) {
    const cells = rowAt(row);
    columns = vec.or(columns, cells);
    rows = vec.or(vec.add(rows, rows), anyOf(k, cells, INNER_COLUMNS));
  }
  vec.store(offset, 4 * AT.surveyedColumns, vec.and(columns, vec.constant(INNER_COLUMNS)));
  vec.store(offset, 4 * AT.surveyedRows, rows);
}

function clearTiles(k: KernelBuilder, queue: Scalar, end: Scalar): void {
  k.range(queue, end, 4, (entry) => {
    const tile = k.int.mul(k.int.load(entry), 4 * ROWS);
    for (const plane of [AT.planeA, AT.planeB])
      for (let offset = 0; offset < 4 * ROWS; offset += k.target.vectorBytes)
        k.vec.store(tile, 4 * plane + offset, k.vec.zero());
  });
  k.return(0);
}

/**
 * The kernel takes a queue and its length, a spare queue, the plane to read, and a number of steps or a `MODE`. Queues
 * and planes are word addresses, and change roles after each step. The last step's changes are surveyed, and the
 * length of its queue is left at `AT.surveyedLength`. The result is the length of the next queue.
 */
export function soupKernel(backend: Backend, rule: CircuitRule): Kernel {
  return cachedKernel(backend, `soups ${rule.digest}`, () =>
    defineKernel(backend, (k, [queueAt, length, spareAt, planeAt, task]) => {
      const { int, vec } = k;
      const [queue, spare, source] = [queueAt, spareAt, planeAt].map((word) => k.variable(int.shl(word, 2)));
      const end = k.variable(int.add(queue, int.shl(length, 2)));
      const steps = k.variable(task);
      k.if(is(task, 'eq', MODE.clear), () => clearTiles(k, queue, end));
      k.loop(() => {
        const target = int.sub(4 * (AT.planeA + AT.planeB), source);
        const nextQueue = new NextQueue(k, spare);
        vec.store(end, 0, vec.constant(SPARE_TILE));
        int.store(0, 4 * AT.surveyedLength, int.shr(int.sub(end, queue), 2));
        k.range(queue, end, backend.vectorBytes, (entry) => {
          const lanes = new Lanes(k, entry);
          const changesAt = (row: number): Vector => vec.xor(lanes.load(0, row), lanes.load(STEP, row));
          const envelopeAt = (row: number): Vector =>
            Array.from({ length: STEP }, (_, generation) => lanes.load(generation, row)).reduce(vec.or);
          lanes.gather(source);
          evolve(k, rule, lanes, nextQueue.share());
          nextQueue.wake(entry, writeResult(k, lanes, target));
          k.if(is(steps, 'eq', 1), () => survey(k, int.sub(entry, queue), changesAt));
          k.if(is(steps, 'eq', MODE.envelope), () => {
            lanes.scatter(target, envelopeAt);
            survey(k, int.sub(entry, queue), envelopeAt);
          });
        });
        k.assign(end, nextQueue.finish());
        const finished = k.variable(queue);
        k.assign(queue, spare);
        k.assign(spare, finished);
        k.assign(source, target);
        k.assign(steps, int.sub(steps, 1));
        k.exitIf(is(steps, 'le', 0));
      });
      k.return(int.shr(int.sub(end, queue), 2));
    }),
  );
}
