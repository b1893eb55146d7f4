import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { LEFT_COLUMNS, RIGHT_COLUMNS } from '../layout.js';
import { TASK } from '../task.js';
import type { AllocatorWriter } from './allocator.js';

/**
 * Adds the readers of a tile's changed ghosts to a task's woken tiles. `left` and `right` are not 0 where those corners'
 * columns have any, and `rows` has a bit for each row that does.
 */
export function wakeReaders(
  k: KernelBuilder,
  allocator: AllocatorWriter,
  task: Scalar,
  tile: Scalar,
  left: Scalar,
  right: Scalar,
  rows: Scalar,
): void {
  const { int } = k;
  const halves = (first: Scalar, second: Scalar, secondBit: number): Scalar =>
    int.or(int.select(is(first, 'ne', 0), 1, 0), int.select(is(second, 'ne', 0), secondBit, 0));
  const [upper, lower] = [LEFT_COLUMNS, RIGHT_COLUMNS].map((half) => int.and(rows, half));
  const corners = k.variable(int.mul(halves(left, right, 2), halves(upper, lower, 4)));
  const [firstLink, stamp] = [TASK.firstLink, TASK.stamp].map((word) => int.load(task, 4 * word));
  allocator.listReadersOf(tile, corners, firstLink, stamp, int.add(task, 4 * TASK.woken));
}
