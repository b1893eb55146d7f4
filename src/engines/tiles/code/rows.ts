// Kernels that copy whole rows out of a store, and into one. A copy is a list of pieces, in words:
//
//   x  y  a tile's 26 rows of plane 0  26 rows of plane 1 ...
import { laneCounts } from '../../../kernels/ir/bit-counts.js';
import { defineKernel, is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../../kernels/runtime/backend.js';
import { FLAGS, IN_USE, PLANE_WORDS, REPLACED, SIDE, TILE_X, TILE_Y } from '../layout.js';
import { STORE_HEADER } from '../store-header.js';
import { AllocatorWriter } from './allocator.js';
import { bitsInside } from './inside.js';

const PLACE_WORDS = 2;
export const pieceWords = (planes: number): number => PLACE_WORDS + planes * SIDE;

/** The words that describe some rows, and how far a kernel has come. Addresses are in bytes. */
export const ROWS = {
  /** The first and last row of tiles; the first row of cells in the one, and the row after the last in the other. */
  firstY: 0,
  lastY: 1,
  firstRow: 2,
  endRow: 3,
  /** The buffer's offset in a record, and the column at which tile 0 starts in it. */
  buffer: 4,
  inset: 5,
  /** A kernel takes entries of a list, or pieces, from `next` up to `end`, and appends at `out`. It moves both on. */
  next: 6,
  end: 7,
  out: 8,
  /** Widened to each tile that is listed or written. */
  firstX: 9,
  lastX: 10,
  /** What writing has added to the population. */
  births: 11,
} as const;

class RowsWriter {
  constructor(
    private readonly k: KernelBuilder,
    private readonly allocator: AllocatorWriter,
    private readonly rows: Scalar,
    private readonly planes: number,
  ) {}

  /** Lists the tiles of the rows, by a look at each place from `firstX` to `lastX`. */
  find(): void {
    const { k } = this;
    const [firstX, endX] = [this.read(ROWS.firstX), k.int.add(this.read(ROWS.lastX), 1)];
    k.range(this.read(ROWS.firstY), k.int.add(this.read(ROWS.lastY), 1), 1, (y) =>
      k.range(firstX, endX, 1, (x) => {
        const tile = this.allocator.find(x, y);
        k.if(is(tile, 'ne', 0), () => this.append(tile));
      }),
    );
  }

  /** Likewise, by a look at each record. */
  scan(): void {
    const { k } = this;
    const { int } = k;
    const firstY = this.read(ROWS.firstY);
    const height = int.add(int.sub(this.read(ROWS.lastY), firstY), 1);
    this.allocator.forEachRecord((tile) => {
      const down = int.select(
        is(int.load(tile, 4 * FLAGS), 'anyOf', IN_USE),
        int.sub(int.load(tile, 4 * TILE_Y), firstY),
        -1,
      );
      k.if(is(down, 'below', height), () => {
        this.append(tile);
        this.widenTo(int.load(tile, 4 * TILE_X));
      });
    });
  }

  /** Appends a piece for each listed tile that has cells. */
  copy(): void {
    const { k, planes } = this;
    const { int, vec } = k;
    this.forEach(4, (entry) => {
      const [tile, piece] = [int.load(entry), this.read(ROWS.out)];
      const source = int.add(tile, this.read(ROWS.buffer));
      for (const word of [0, 1]) int.store(piece, 4 * word, int.load(tile, 4 * (TILE_X + word)));
      let any = vec.zero();
      for (let plane = 0; plane < planes; plane++) {
        for (let row = 0; row < SIDE; row += vec.lanes) {
          const top = Math.min(row, SIDE - vec.lanes);
          const cells = vec.load(source, 4 * (plane * PLANE_WORDS + top));
          vec.store(piece, 4 * (PLACE_WORDS + plane * SIDE + top), cells);
          any = vec.or(any, cells);
        }
      }
      this.write(
        ROWS.out,
        int.select(is(vec.nonZeroLanes(any), 'eq', 0), piece, int.add(piece, 4 * pieceWords(planes))),
      );
    });
  }

  /** Writes pieces, and marks their tiles. Like the allocator it may return 0, and then goes on from `next`. */
  paste(): void {
    const { int } = this.k;
    this.forEach(4 * pieceWords(this.planes), (piece) => {
      const tile = this.allocator.obtain(int.load(piece), int.load(piece, 4));
      int.store(tile, 4 * FLAGS, int.or(int.load(tile, 4 * FLAGS), REPLACED));
      this.widenTo(int.load(piece));
      this.replace(tile, int.add(piece, 4 * PLACE_WORDS));
    });
  }

  /** Empties the listed tiles that have no mark, and takes it off the others. */
  clear(): void {
    const { k } = this;
    const { int } = k;
    this.forEach(4, (entry) => {
      const tile = int.load(entry);
      const flags = int.load(tile, 4 * FLAGS);
      k.if(
        is(flags, 'anyOf', REPLACED),
        () => int.store(tile, 4 * FLAGS, int.xor(flags, REPLACED)),
        () => this.replace(tile),
      );
    });
  }

  /** Writes a tile's part of the rows, but not its ghosts. If that changes it, it is appended, with a bit for each corner. */
  private replace(tile: Scalar, source?: Scalar): void {
    const { k, planes } = this;
    const { int, vec } = k;
    const y = int.load(tile, 4 * TILE_Y);
    const first = vec.splat(int.select(is(y, 'eq', this.read(ROWS.firstY)), this.read(ROWS.firstRow), 0));
    const end = vec.splat(int.select(is(y, 'eq', this.read(ROWS.lastY)), this.read(ROWS.endRow), SIDE));
    const width = this.allocator.read(STORE_HEADER.sides);
    const columns = vec.splat(bitsInside(k, width, int.load(tile, 4 * TILE_X), this.read(ROWS.inset)));
    const target = int.add(tile, this.read(ROWS.buffer));
    let [changes, births] = [vec.zero(), vec.zero()];
    // The last vector passes the tile's rows, and puts back what it found there.
    for (let row = 0; row < SIDE; row += vec.lanes) {
      const [isAfterFirst, isBeforeEnd] = [
        vec.excess(
          vec.numbers(32, (lane) => row + lane + 1),
          first,
        ),
        vec.excess(
          end,
          vec.numbers(32, (lane) => row + lane),
        ),
      ];
      const mask = vec.and(columns, vec.sub(vec.zero(), vec.min(vec.min(isAfterFirst, isBeforeEnd), vec.constant(1))));
      let [before, after] = [vec.zero(), vec.zero()];
      for (let plane = 0; plane < planes; plane++) {
        const old = vec.load(target, 4 * (plane * PLANE_WORDS + row));
        const change = vec.and(source ? vec.xor(old, vec.load(source, 4 * (plane * SIDE + row))) : old, mask);
        vec.store(target, 4 * (plane * PLANE_WORDS + row), vec.xor(old, change));
        [before, after, changes] = [vec.or(before, old), vec.or(after, vec.xor(old, change)), vec.or(changes, change)];
      }
      births = vec.add(births, vec.sub(laneCounts(k, after), laneCounts(k, before)));
    }
    k.if(is(vec.nonZeroLanes(changes), 'ne', 0), () => {
      this.append(int.or(tile, 15));
      const lanes = Array.from({ length: vec.lanes }, (_, lane) => vec.lane(births, lane));
      this.write(ROWS.births, lanes.reduce(int.add, this.read(ROWS.births)));
    });
  }

  private forEach(bytes: number, body: (at: Scalar) => void): void {
    const { k } = this;
    k.loop(() => {
      const at = this.read(ROWS.next);
      k.exitIf(is(at, 'eq', this.read(ROWS.end)));
      body(at);
      this.write(ROWS.next, k.int.add(at, bytes));
    });
  }

  private append(entry: Scalar): void {
    const out = this.read(ROWS.out);
    this.k.int.store(out, 0, entry);
    this.write(ROWS.out, this.k.int.add(out, 4));
  }

  private widenTo(x: Scalar): void {
    this.write(ROWS.firstX, this.k.int.min(this.read(ROWS.firstX), x));
    this.write(ROWS.lastX, this.k.int.max(this.read(ROWS.lastX), x));
  }

  private read(word: number): Scalar {
    return this.k.int.load(this.rows, 4 * word);
  }

  private write(word: number, value: Int): void {
    this.k.int.store(this.rows, 4 * word, value);
  }
}

export type RowsRoutine = keyof RowsWriter;

/** It is called with the addresses of a store's header and of `ROWS`, and returns 1 when it is done. */
export const rowsKernel = (backend: Backend, planes: number, routine: RowsRoutine): Kernel =>
  cachedKernel(backend, `tiles rows ${routine} ${planes}`, () =>
    defineKernel(backend, (k, [header, rows]) => {
      new RowsWriter(k, new AllocatorWriter(k, header), rows, planes)[routine]();
      k.return(1);
    }),
  );
