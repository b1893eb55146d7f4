// The kernel around a stepper: it goes through a task's patches, fills their side ghosts, and reports what changed.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { Edge } from './edges.js';
import { changeBytes, FOLLOWING, HEADER, RECORD_WORDS, scratchAt, taskBytes } from './layout.js';
import type { Patch, Stepper } from './stepper.js';

const [NARROW_TILE, ROWS_AHEAD] = [512, 4];

interface Rectangle {
  readonly left: Scalar;
  readonly top: Scalar;
  readonly width: Scalar;
  readonly height: Scalar;
}

/** Its parameters are the task, the patches in a task, the two buffers, and twice the number of patches plus the phase. */
export function stepKernel(backend: Backend, stepper: Stepper, reach: number, sides: Edge): Kernel {
  return cachedKernel(backend, `bytes ${sides} ${reach} ${stepper.key}`, () =>
    defineKernel(backend, (k, [task, perTask, from, to, countAndPhase]) => {
      const { int } = k;
      const count = int.shr(countAndPhase, 1);
      const turn = { from: k.variable(from), to: k.variable(to), phase: k.variable(int.and(countAndPhase, 1)) };
      const changes = int.add(int.mul(task, taskBytes(stepper)), scratchAt(stepper));
      const [first, end] = [int.mul(task, perTask), int.mul(int.add(task, 1), perTask)];
      k.loop(() => {
        k.range(first, int.min(end, count), 1, (index) => {
          const record = int.add(int.load(HEADER.records), int.mul(index, 4 * RECORD_WORDS));
          const [left, top, right, bottom] = rectangleAt(k, record, 0);
          const area = { left, top, width: int.sub(right, left), height: int.sub(bottom, top) };
          const pitch = int.load(HEADER.pitch);
          const source = int.add(turn.from, int.add(int.mul(top, pitch), left));
          const shift = int.sub(turn.to, turn.from);
          if (sides !== 'none') fillSides(k, area, turn.from, pitch, reach, sides);
          stepper.write(k, {
            ...area,
            source,
            pitch,
            phase: turn.phase,
            scratch: int.add(changes, changeBytes(stepper)),
            parity: int.and(int.add(int.add(left, top), int.load(HEADER.parity)), 1),
            fill: (row) => storeRows(k, area, { source, shift, pitch, changes, record }, stepper, row),
          });
        });
        followChanges(k, stepper, reach);
        const next = k.variable(turn.to);
        k.assign(turn.to, turn.from);
        k.assign(turn.from, next);
        k.assign(turn.phase, int.xor(turn.phase, 1));
      });
    }),
  );
}

const rectangleAt = ({ int }: KernelBuilder, base: Int, offset: number): Scalar[] =>
  [0, 4, 8, 12].map((edge) => int.load(base, offset + edge));

/** Makes the first record the patch that its changes call for, or else leaves the loop. See `FOLLOWING`. */
function followChanges(k: KernelBuilder, { largest }: Stepper, reach: number): void {
  const { int } = k;
  const size = k.target.vectorBytes;
  const generations = int.load(FOLLOWING.generations);
  k.exitIf(is(generations, 'eq', 0));
  const record = int.load(HEADER.records);
  const changed = rectangleAt(k, record, 16);
  k.exitIf(is(changed[0], 'ge', changed[2]));
  const due = changed.map((edge, side) => int.add(edge, side < 2 ? -reach : reach));
  for (const [side, limit] of rectangleAt(k, 0, FOLLOWING.room).entries())
    k.exitIf(is(due[side], side < 2 ? 'lt' : 'gt', limit));
  const patch = [int.and(due[0], -size), due[1], int.and(int.add(due[2], size - 1), -size), due[3]];
  k.exitIf(is(int.sub(patch[2], patch[0]), 'gt', largest.width));
  k.exitIf(is(int.sub(patch[3], patch[1]), 'gt', largest.height));
  for (const [side, earlier] of rectangleAt(k, 0, FOLLOWING.changed).entries()) {
    int.store(record, 4 * side, patch[side]);
    int.store(0, FOLLOWING.changed + 4 * side, (side < 2 ? int.min : int.max)(earlier, changed[side]));
  }
  int.store(0, FOLLOWING.generations, int.sub(generations, 1));
}

/** Two patches may fill the same ghosts at once, which is harmless: they write the same cells. */
function fillSides(
  k: KernelBuilder,
  { left, top, width, height }: Rectangle,
  cells: Scalar,
  pitch: Scalar,
  reach: number,
  edge: Edge,
): void {
  const { int, vec } = k;
  const size = k.target.vectorBytes;
  const gridWidth = int.load(HEADER.width);
  const reversed = (bytes: Vector): Vector =>
    vec.permute(
      vec.shuffle(
        bytes,
        vec.numbers(8, (byte) => (byte & 15) ^ 3),
      ),
      Array.from({ length: vec.lanes }, (_, lane) => vec.lanes - 1 - lane),
    );
  const fill = (isLeft: boolean) => (): void =>
    k.range(int.sub(top, reach), int.add(int.add(top, height), reach), 1, (y) => {
      const start = int.add(cells, int.mul(y, pitch));
      const [near, far] = isLeft ? [start, int.add(start, gridWidth)] : [int.add(start, gridWidth), start];
      for (let depth = 0; depth < reach; depth += size) {
        const offset = isLeft ? -depth - size : depth;
        vec.store(near, offset, edge === 'wrap' ? vec.load(far, offset) : reversed(vec.load(near, -offset - size)));
      }
    });
  k.if(is(left, 'lt', reach), fill(true));
  k.if(is(int.add(int.add(left, width), reach), 'gt', gridWidth), fill(false));
}

/** Rows of a tile are too short for the processor to see what comes next: the next tile, or in a large one the next rows. */
export function prefetchAhead({ int }: KernelBuilder, at: Scalar, pitch: Scalar, tileWidth: number): void {
  if (tileWidth <= NARROW_TILE) int.prefetch(at, tileWidth);
  else int.prefetch(int.add(at, int.mul(pitch, ROWS_AHEAD)));
}

/** Where `found` is not 0, takes row y into the rows from the variable `top` up to `bottom`. Rows come in order. */
export function extendRows(k: KernelBuilder, top: Scalar, bottom: Scalar, y: Scalar, found: Scalar): void {
  const { int } = k;
  k.assign(top, int.select(is(found, 'ne', 0), int.min(y, top), top));
  k.assign(bottom, int.select(is(found, 'ne', 0), int.add(y, 1), bottom));
}

/** The next states replace those of two generations ago, and the record gets a box around the differences. */
function storeRows(
  k: KernelBuilder,
  { left, top, width, height }: Rectangle,
  { source, shift, pitch, changes, record }: Record<'source' | 'shift' | 'pitch' | 'changes' | 'record', Scalar>,
  { tile }: Stepper,
  row: Parameters<Patch['fill']>[0],
): void {
  const { int, vec } = k;
  const size = k.target.vectorBytes;
  const changesAt = (x: Scalar): Scalar => int.add(changes, int.shr(x, Math.log2(size / 4)));
  const mask = int.add(int.load(HEADER.mask), left);
  const [north, south] = [k.variable(height), k.variable(0)];
  k.range(0, height, 1, (y) => {
    const next = row(y);
    const start = int.add(source, int.mul(y, pitch));
    const inRow = k.variable(0);
    k.range(0, width, size, (x) => {
      const at = int.add(start, x);
      const states = next(at, x);
      const [target, inside] = [int.add(at, shift), vec.load(int.add(mask, x))];
      for (const address of [at, target]) prefetchAhead(k, address, pitch, tile.width);
      const lanes = vec.nonZeroLanes(vec.and(vec.xor(states, vec.load(target)), inside));
      vec.store(target, 0, vec.and(states, inside));
      int.store(changesAt(x), 0, int.or(int.load(changesAt(x)), lanes));
      k.assign(inRow, int.or(inRow, lanes));
    });
    extendRows(k, north, south, y, inRow);
  });
  const [west, east] = [k.variable(width), k.variable(0)];
  k.range(0, width, size, (x) => {
    const lanes = int.load(changesAt(x));
    int.store(changesAt(x), 0, 0);
    k.if(is(lanes, 'ne', 0), () => {
      k.assign(west, int.select(is(east, 'eq', 0), int.add(x, int.shl(int.trailingZeros(lanes), 2)), west));
      k.assign(east, int.add(x, int.shl(int.sub(32, int.leadingZeros(lanes)), 2)));
    });
  });
  for (const [index, edge] of [west, north, east, south].entries())
    int.store(record, 16 + 4 * index, int.add(edge, index & 1 ? top : left));
}
