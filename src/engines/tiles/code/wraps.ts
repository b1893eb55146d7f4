// Generated code for the ghosts of a torus. They are as deep as a long step, and copied in rectangles.
import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import { LEFT_COLUMNS, PLANE_WORDS, RIGHT_COLUMNS, SIDE, TILE_X } from '../layout.js';
import { MOST_WRAPS, STORE_HEADER, WRAP } from '../store-header.js';
import { TASK } from '../task.js';
import type { AllocatorWriter } from './allocator.js';
import { originOf } from './inside.js';
import { wakeReaders } from './wake.js';

/** Some columns or rows of a tile, and those of the one tile that has their ghosts. */
interface Piece {
  readonly from: Scalar;
  readonly length: Scalar;
  readonly ghostTile: Scalar;
  readonly to: Scalar;
}

const offsetOf = (word: number): number => 4 * (STORE_HEADER.seams + word * MOST_WRAPS);

export class WrapWriter {
  constructor(
    private readonly k: KernelBuilder,
    private readonly allocator: AllocatorWriter,
    private readonly task: Scalar,
    private readonly planes: number,
  ) {}

  copyTile(tile: Scalar): void {
    const { k, allocator } = this;
    const { int } = k;
    const places = [0, 1].map((axis) => int.load(tile, 4 * (TILE_X + axis)));
    // Along an unbounded side, every tile counts as the first.
    const starts = places.map((place, axis) =>
      int.select(
        is(allocator.read(STORE_HEADER.sides + axis), 'eq', 0),
        0,
        int.add(int.mul(place, SIDE), originOf(k, this.task)),
      ),
    );
    const wraps = k.variable(this.wrapsThatMeet(starts));
    k.loop(() => {
      k.exitIf(is(wraps, 'eq', 0));
      const wrap = int.add(allocator.header, int.shl(int.trailingZeros(wraps), 2));
      k.assign(wraps, int.and(wraps, int.sub(wraps, 1)));
      this.eachPiece(wrap, 1, places[1], starts[1], (down) =>
        this.eachPiece(wrap, 0, places[0], starts[0], (across) => this.copyPiece(tile, across, down)),
      );
    });
  }

  /** A bit for each wrap that has cells in the tile which starts here. */
  private wrapsThatMeet(starts: readonly Scalar[]): Scalar {
    const { int, vec } = this.k;
    const { header } = this.allocator;
    return Array.from({ length: MOST_WRAPS / vec.lanes }, (_, part) => {
      const read = (word: number): Vector => vec.load(header, offsetOf(word) + 4 * part * vec.lanes);
      const [across, down] = starts.map((start, axis) =>
        vec.excess(
          vec.add(read(WRAP.length + axis), vec.constant(SIDE - 1)),
          vec.sub(vec.splat(int.add(start, SIDE - 1)), read(WRAP.first + axis)),
        ),
      );
      const meets = vec.min(vec.min(across, down), read(WRAP.length));
      return int.shl(vec.nonZeroLanes(meets), part * vec.lanes);
    }).reduce(int.or);
  }

  private eachPiece(wrap: Scalar, axis: number, place: Scalar, start: Scalar, body: (piece: Piece) => void): void {
    const { k } = this;
    const { int } = k;
    const read = (word: number): Scalar => int.load(wrap, offsetOf(word + axis));
    const first = int.sub(read(WRAP.first), start);
    const end = int.min(int.add(first, read(WRAP.length)), SIDE);
    const from = k.variable(int.max(first, 0));
    k.loop(() => {
      const moved = int.add(from, read(WRAP.cells));
      const carry = int.select(is(moved, 'lt', SIDE), 0, 1);
      const to = int.sub(moved, int.mul(carry, SIDE));
      const length = int.min(int.sub(end, from), int.sub(SIDE, to));
      body({ from, length, ghostTile: int.add(int.add(place, read(WRAP.tiles)), carry), to });
      k.assign(from, int.add(from, length));
      k.exitIf(is(from, 'eq', end));
    });
  }

  /** It writes last, once nothing can fail. */
  private copyPiece(tile: Scalar, across: Piece, down: Piece): void {
    const { k, allocator, task } = this;
    const { int, vec } = k;
    const buffer = int.load(task, 4 * TASK.to);
    const target = allocator.find(across.ghostTile, down.ghostTile);
    const columns = int.shl(int.sub(int.shl(1, across.length), 1), across.to);
    const compare = (visit: (change: Vector, row: Scalar, write: () => void) => void): void =>
      k.range(0, down.length, vec.lanes, (row) => {
        const source = int.add(int.add(tile, buffer), int.shl(int.add(down.from, row), 2));
        const ghosts = int.add(int.add(target, buffer), int.shl(int.add(down.to, row), 2));
        const rowsLeft = vec.excess(
          vec.splat(int.sub(down.length, row)),
          vec.numbers(32, (lane) => lane),
        );
        const mask = vec.and(vec.splat(columns), vec.sub(vec.zero(), vec.min(rowsLeft, vec.constant(1))));
        for (let offset = 0; offset < 4 * this.planes * PLANE_WORDS; offset += 4 * PLANE_WORDS) {
          const cells = vec.shiftBy('left', vec.shiftBy('right', vec.load(source, offset), across.from), across.to);
          const old = vec.load(ghosts, offset);
          const change = vec.and(vec.xor(cells, old), mask);
          visit(change, row, () => vec.store(ghosts, offset, vec.xor(old, change)));
        }
      });

    const [left, right, rows] = [k.variable(0), k.variable(0), k.variable(0)];
    compare((change, row) => {
      const [inLeft, inRight] = [LEFT_COLUMNS, RIGHT_COLUMNS].map((half) =>
        vec.nonZeroLanes(vec.and(change, vec.constant(half))),
      );
      k.assign(left, int.or(left, inLeft));
      k.assign(right, int.or(right, inRight));
      k.assign(rows, int.or(rows, int.shl(int.or(inLeft, inRight), int.add(down.to, row))));
    });
    k.if(is(rows, 'ne', 0), () => {
      k.if(is(target, 'eq', 0), () => k.assign(target, allocator.obtain(across.ghostTile, down.ghostTile)));
      wakeReaders(k, allocator, task, target, left, right, rows);
      compare((_change, _row, write) => write());
    });
  }
}
