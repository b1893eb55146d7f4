// Advances a queue of tiles step by step, a tile in each lane. Each step queues the tiles that its changes reach.
import { planesFor } from '../../base/planes.js';
import type { Column } from '../../circuit/circuit.js';
import { compileRule } from '../../circuit/compile.js';
import type { Triple } from '../../circuit/features.js';
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { wordRows } from '../../kernels/ir/word-rows.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import { Halo } from './fold.js';
import { spareRows, TileLanes } from './lanes.js';
import { AT, INNER_COLUMNS, ROWS, SPARE_TILE, STEP } from './layout.js';
import { anyOf, NextQueue } from './next-queue.js';

/** In place of a number of steps: the kernel writes the cells of all of one step's generations at once, and surveys those. */
export const ENVELOPE = 0;

const planesOf = (rule: CircuitRule): number[] => [...new Array(planesFor(rule.states)).keys()];

type Tasks = readonly (() => void)[];

function perform(tasks: Tasks): void {
  for (const task of tasks) task();
}

/** Works out generations 1 to `STEP`, with each list of `sideTasks` spread evenly among the rows. */
function evolve(k: KernelBuilder, rule: CircuitRule, lanes: TileLanes, sideTasks: readonly Tasks[]): void {
  const circuits = compileRule(rule, k.target.basis);
  const logic = wordRows(k.vec);
  const allRows = STEP * (ROWS + STEP - 1);
  let rowsDone = 0;
  for (let generation = 1; generation <= STEP; generation++) {
    const margin = STEP - generation;
    const column: Column<Vector> = {
      height: ROWS + 2 * margin,
      read: (row: number): Triple<Vector> => logic.sidesOf(lanes.load(generation - 1, row - margin)),
      readAge: (row: number): Vector[] =>
        planesOf(rule)
          .slice(1)
          .map((plane) => lanes.load(generation - 1, row - margin, plane)),
      write(row: number, planes: readonly Vector[]): void {
        for (const [plane, cells] of planes.entries()) lanes.keep(generation, row - margin, cells, plane);
        for (const tasks of sideTasks)
          perform(tasks.slice(...[rowsDone, rowsDone + 1].map((rows) => Math.ceil((tasks.length * rows) / allRows))));
        rowsDone++;
      },
    };
    k.inAnyOrder(() => circuits[(generation - 1) % circuits.length].advance(logic, column));
  }
}

/** Writes the step's last generation, and returns the changes in each four rows. */
function writeResult({ vec }: KernelBuilder, lanes: TileLanes, planes: readonly number[]): Vector[] {
  const quads: Vector[] = [];
  for (const plane of planes)
    lanes.scatter(plane, (row) => {
      const [cells, old, sum] = [lanes.load(STEP, row, plane), lanes.load(0, row, plane), quads[row >> 2]];
      quads[row >> 2] = sum ? vec.orDifference(sum, cells, old) : vec.xor(cells, old);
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

/**
 * The kernel takes a queue and its length, a spare queue, the plane to read, and a number of steps or `ENVELOPE`. Queues
 * and planes are word addresses, and change roles after each step. The last step's changes are surveyed, and the
 * length of its queue is left at `AT.surveyedLength`. The result is the length of the next queue.
 */
export function soupKernel(backend: Backend, rule: CircuitRule, isFolded: boolean): Kernel {
  const planes = planesOf(rule);
  return cachedKernel(backend, `soups ${rule.digest} ${isFolded}`, () =>
    defineKernel(backend, (k, [queueAt, length, spareAt, planeAt, task]) => {
      const { int, vec } = k;
      const [queue, spare, source] = [queueAt, spareAt, planeAt].map((word) => k.variable(int.shl(word, 2)));
      const end = k.variable(int.add(queue, int.shl(length, 2)));
      const steps = k.variable(task);
      // With 32 registers there is room to read the next vector among the gates of this one.
      const overlaps = backend.vectorBytes === 64;
      k.loop(() => {
        const target = int.sub(4 * (AT.planeA + AT.planeB), source);
        const nextQueue = new NextQueue(k, spare, isFolded);
        for (const offset of [0, backend.vectorBytes]) vec.store(end, offset, vec.constant(SPARE_TILE));
        int.store(0, 4 * AT.surveyedLength, int.shr(int.sub(end, queue), 2));
        const gathering = (lanes: TileLanes): Tasks => planes.flatMap((plane) => lanes.gathering(source, plane));
        const [first, done] = [k.variable(0), k.variable(queue)];
        if (overlaps) perform(gathering(new TileLanes(k, queue, 0)));
        k.range(queue, end, backend.vectorBytes, (entry) => {
          const lanes = new TileLanes(k, entry, overlaps ? first : 0);
          const [next, spareFirst] = [int.add(entry, backend.vectorBytes), int.xor(first, spareRows(k))];
          const changesAt = (row: number): Vector =>
            planes.map((plane) => vec.xor(lanes.load(0, row, plane), lanes.load(STEP, row, plane))).reduce(vec.or);
          const envelopeAt = (row: number): Vector =>
            planes
              .flatMap((plane) => Array.from({ length: STEP }, (_, generation) => lanes.load(generation, row, plane)))
              .reduce(vec.or);
          lanes.locate(target, AT.targets);
          const waking = nextQueue.waking(entry);
          if (!overlaps) perform([...gathering(lanes), ...waking]);
          const queueing = [...(overlaps ? waking : []), ...nextQueue.share()];
          evolve(k, rule, lanes, overlaps ? [queueing, gathering(new TileLanes(k, next, spareFirst))] : [queueing]);
          nextQueue.noteChanges(writeResult(k, lanes, planes));
          k.if(is(steps, 'eq', 1), () => survey(k, int.sub(entry, queue), changesAt));
          k.if(is(steps, 'eq', ENVELOPE), () => {
            lanes.scatter(0, envelopeAt);
            survey(k, int.sub(entry, queue), envelopeAt);
          });
          k.assign(first, spareFirst);
          k.assign(done, next);
        });
        perform(nextQueue.waking(done));
        if (isFolded)
          k.if(is(steps, 'gt', 0), () => new Halo(k, planes.length, source, target).renew(queue, end, nextQueue));
        nextQueue.finish();
        k.assign(end, nextQueue.queued);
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
