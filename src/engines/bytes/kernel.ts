// The kernel around a stepper: it goes through a task's patches, fills their side ghosts, and reports what changed.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { Edge } from './edges.js';
import { changeBytes, HEADER, RECORD_WORDS, scratchAt, taskBytes } from './layout.js';
import type { Patch, Stepper } from './stepper.js';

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
      const [count, phase] = [int.shr(countAndPhase, 1), int.and(countAndPhase, 1)];
      const pitch = int.load(HEADER.pitch);
      const changes = int.add(int.mul(task, taskBytes(stepper)), scratchAt(stepper));
      const [first, end] = [int.mul(task, perTask), int.mul(int.add(task, 1), perTask)];
      k.range(first, int.select(is(end, 'lt', count), end, count), 1, (index) => {
        const record = int.add(int.load(HEADER.records), int.mul(index, 4 * RECORD_WORDS));
        const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => int.load(record, offset));
        const area = { left, top, width: int.sub(right, left), height: int.sub(bottom, top) };
        const place = int.add(int.mul(top, pitch), left);
        const source = int.add(from, place);
        if (sides !== 'none') fillSides(k, area, from, pitch, reach, sides);
        stepper.write(k, {
          ...area,
          source,
          pitch,
          phase,
          scratch: int.add(changes, changeBytes(stepper)),
          parity: int.and(int.add(int.add(left, top), int.load(HEADER.parity)), 1),
          fill: (row) => storeRows(k, area, { source, shift: int.sub(to, from), pitch, changes, record }, stepper, row),
        });
      });
    }),
  );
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

/** Where `found` is not 0, takes row y into the rows from the variable `top` up to `bottom`. Rows come in order. */
export function extendRows(k: KernelBuilder, top: Scalar, bottom: Scalar, y: Scalar, found: Scalar): void {
  const { int } = k;
  k.assign(top, int.select(is(found, 'ne', 0), int.select(is(y, 'lt', top), y, top), top));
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
      // Rows of a tile are too short for the processor to see what comes next.
      int.prefetch(at, tile.width);
      int.prefetch(target, tile.width);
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
