// Generated code that tells which cells of the tiles at a grid's edge lie inside it.
import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import { AT_EDGE, DEPTH, FLAGS, SELF, SIDE, TILE_X } from '../layout.js';
import { STORE_HEADER } from '../store-header.js';
import { TASK } from '../task.js';

/** For each block of a vector, a bit for each of its window's columns, and rows, that lie inside the grid. */
export interface Inside {
  readonly columns: Vector;
  readonly rows: Vector;
}

/** Where tile 0 starts in the buffer that a task writes. */
export const originOf = ({ int }: KernelBuilder, task: Scalar): Scalar =>
  int.select(is(int.load(task, 4 * TASK.firstLink), 'eq', SELF), SIDE >> 1, 0);

/** Along one axis, a bit for each of 32 cells that lies inside the grid, from `offset` in the tile of this `index` on. */
export function bitsInside({ int }: KernelBuilder, side: Scalar, index: Scalar, offset: Scalar): Scalar {
  const lowBits = (count: Scalar): Scalar =>
    int.select(is(count, 'lt', 32), int.sub(int.shl(1, int.max(count, 0)), 1), -1);
  const start = int.add(int.mul(index, SIDE), offset);
  return int.select(is(side, 'eq', 0), -1, int.xor(lowBits(int.sub(side, start)), lowBits(int.sub(0, start))));
}

export function insideOf(k: KernelBuilder, header: Scalar, task: Scalar, tiles: readonly Scalar[]): Inside {
  const { int, vec } = k;
  const [columns, rows] = [k.variable(vec.constant(-1)), k.variable(vec.constant(-1))];
  for (const [block, tile] of tiles.entries()) {
    k.if(is(int.load(tile, 4 * FLAGS), 'anyOf', AT_EDGE), () => {
      const others = vec.numbers(32, (lane) => (lane >> 2 === block ? 0 : -1));
      const origin = int.sub(originOf(k, task), DEPTH);
      for (const [axis, mask] of [columns, rows].entries()) {
        const side = int.load(header, 4 * (STORE_HEADER.sides + axis));
        const bits = bitsInside(k, side, int.load(tile, 4 * (TILE_X + axis)), origin);
        k.assign(mask, vec.and(mask, vec.or(others, vec.splat(bits))));
      }
    });
  }
  return { columns, rows };
}

/** A mask of the cells inside, where each lane of a block has one of the window's `rows`, moved `shift` bits up. */
export function maskOf({ vec }: KernelBuilder, inside: Inside, rows: readonly number[], shift: number): Vector {
  const isIn = vec.min(vec.and(inside.rows, vec.constant(rows.map((row) => 1 << row))), vec.constant(1));
  const columns = shift < 0 ? vec.shr(inside.columns, -shift) : vec.shl(inside.columns, shift);
  return vec.and(columns, vec.sub(vec.zero(), isIn));
}
