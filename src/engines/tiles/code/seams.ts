// Generated code for the ghosts of a grid whose edges mirror or turn. They are one cell deep, and copied cell by cell.
import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { LEFT_COLUMNS, PLANE_WORDS, RIGHT_COLUMNS, SIDE, TILE_X, TILE_Y } from '../layout.js';
import { SEAM, STORE_HEADER } from '../store-header.js';
import { TASK } from '../task.js';
import type { AllocatorWriter } from './allocator.js';
import { originOf } from './inside.js';
import { wakeReaders } from './wake.js';

const AXES = [0, 1];

export class SeamWriter {
  constructor(
    private readonly k: KernelBuilder,
    private readonly allocator: AllocatorWriter,
    private readonly task: Scalar,
    private readonly planes: number,
  ) {}

  copyTile(tile: Scalar): void {
    const { k, allocator } = this;
    const { int } = k;
    const places = [TILE_X, TILE_Y].map((word) => int.load(tile, 4 * word));
    // Along an unbounded side, positions count from this tile, so that they fit in a word.
    const bases = AXES.map((axis) =>
      int.select(is(allocator.read(STORE_HEADER.sides + axis), 'eq', 0), places[axis], 0),
    );
    const starts = AXES.map((axis) =>
      int.add(int.mul(int.sub(places[axis], bases[axis]), SIDE), originOf(k, this.task)),
    );
    k.range(0, allocator.read(STORE_HEADER.seamCount), 1, (index) => {
      const seam = int.add(allocator.header, int.mul(index, 4 * SEAM.words));
      const read = (word: number): Scalar[] =>
        AXES.map((axis) => int.load(seam, 4 * (STORE_HEADER.seams + word + axis)));
      const [first, end] = [read(SEAM.first), read(SEAM.end)];
      const low = AXES.map((axis) => int.max(first[axis], starts[axis]));
      const [across, down] = AXES.map((axis) => int.sub(int.min(end[axis], int.add(starts[axis], SIDE)), low[axis]));
      k.if(is(int.min(across, down), 'gt', 0), () => {
        const skipped = int.add(int.sub(low[0], first[0]), int.sub(low[1], first[1]));
        const [ghost, step] = [read(SEAM.ghost), read(SEAM.step)];
        const along = [across, down].map((length) => int.select(is(length, 'gt', 1), 1, 0));
        const [done, count] = [k.variable(0), int.max(across, down)];
        k.loop(() => {
          const cell = AXES.map((axis) => int.add(int.sub(low[axis], starts[axis]), int.mul(done, along[axis])));
          const found = AXES.map((axis) =>
            this.locate(int.add(ghost[axis], int.mul(int.add(skipped, done), step[axis]))),
          );
          const room = AXES.map((axis) =>
            int.select(
              is(step[axis], 'eq', 0),
              SIDE,
              int.select(is(step[axis], 'gt', 0), int.sub(SIDE, found[axis].offset), int.add(found[axis].offset, 1)),
            ),
          );
          const length = int.min(int.sub(count, done), int.min(room[0], room[1]));
          const [x, y] = AXES.map((axis) => int.add(found[axis].tile, bases[axis]));
          this.copyRun(tile, { cell, step: along }, x, y, { cell: found.map(({ offset }) => offset), step }, length);
          k.assign(done, int.add(done, length));
          k.exitIf(is(done, 'eq', count));
        });
      });
    });
  }

  /** The tile that holds a column or row from -1 on, and its place there. Kernels cannot divide. */
  private locate(position: Scalar): { tile: Scalar; offset: Scalar } {
    const { k } = this;
    const { int } = k;
    const [tile, offset] = [k.variable(-1), k.variable(int.add(int.sub(position, originOf(k, this.task)), SIDE))];
    const reciprocal = Math.floor(2 ** 16 / SIDE);
    k.loop(() => {
      k.exitIf(is(offset, 'lt', SIDE));
      const [high, low] = [int.shr(offset, 16), int.and(offset, 0xffff)].map((half) => int.mul(half, reciprocal));
      const tiles = int.max(int.add(high, int.shr(low, 16)), 1);
      k.assign(tile, int.add(tile, tiles));
      k.assign(offset, int.sub(offset, int.mul(tiles, SIDE)));
    });
    return { tile, offset };
  }

  /** Copies cells in a line to ghosts in the tile at x, y. It writes last, once nothing can fail. */
  private copyRun(tile: Scalar, from: CellWalk, x: Scalar, y: Scalar, to: CellWalk, length: Scalar): void {
    const { k, allocator, task } = this;
    const { int } = k;
    const buffer = int.load(task, 4 * TASK.to);
    const target = allocator.find(x, y);
    const compare = (
      visit: (differs: Scalar, column: Scalar, row: Scalar, address: Scalar, offset: number) => void,
    ): void =>
      k.range(0, length, 1, (index) => {
        const [[u, v], [column, row]] = [from, to].map(({ cell, step }) =>
          AXES.map((axis) => int.add(cell[axis], int.mul(index, step[axis]))),
        );
        const [source, address] = [
          int.add(int.add(tile, buffer), int.shl(v, 2)),
          int.add(int.add(target, buffer), int.shl(row, 2)),
        ];
        for (let offset = 0; offset < 4 * this.planes * PLANE_WORDS; offset += 4 * PLANE_WORDS) {
          const both = int.xor(int.shr(int.load(source, offset), u), int.shr(int.load(address, offset), column));
          visit(int.and(both, 1), column, row, address, offset);
        }
      });

    const [columns, rows] = [k.variable(0), k.variable(0)];
    compare((differs, column, row) => {
      k.assign(columns, int.or(columns, int.shl(differs, column)));
      k.assign(rows, int.or(rows, int.shl(differs, row)));
    });
    k.if(is(columns, 'ne', 0), () => {
      k.if(is(target, 'eq', 0), () => k.assign(target, allocator.obtain(x, y)));
      wakeReaders(k, allocator, task, target, int.and(columns, LEFT_COLUMNS), int.and(columns, RIGHT_COLUMNS), rows);
      compare((differs, column, _row, address, offset) =>
        int.store(address, offset, int.xor(int.load(address, offset), int.shl(differs, column))),
      );
    });
  }
}

/** A column and row in a tile, and the way from there to the next cell. */
interface CellWalk {
  readonly cell: readonly Scalar[];
  readonly step: readonly Scalar[];
}
