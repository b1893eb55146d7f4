// A symmetric soup stays symmetric, so only a half or a quarter of it is run. Beyond a seam lies a halo: tiles that
// are never queued, and that get the image of the cells on this side after every step.
//
//            halo |  halo, for `up`
//          -------+-------------------- y = 0: a region's middle row, which cuts every other strip's tile in half
//      halo, for  |
//      `across`   |  the cells that are run
//               x = 0: a strip's first column
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import {
  AT,
  BLOCKED,
  CENTRE,
  COLUMNS,
  PLANE_STRIDE,
  REGION_STRIPS,
  REGIONS,
  ROWS,
  SPARE_TILE,
  STEP,
  STRIP_WORDS,
} from './layout.js';
import type { NextQueue } from './next-queue.js';

export interface Fold {
  /** What lies left of x = 0: the mirror image, or the right side after a half turn. */
  readonly across: 'none' | 'mirror' | 'turn';
  /** Whether the mirror image lies above y = 0. */
  readonly up: boolean;
  /** The image of x is `oddX - 1 - x`, so with 1 the axis runs through column 0. Likewise for y. */
  readonly oddX: 0 | 1;
  readonly oddY: 0 | 1;
}

export const NO_FOLD: Fold = { across: 'none', up: false, oddX: 0, oddY: 0 };

export const isFolded = ({ across, up }: Fold): boolean => across !== 'none' || up;

/** A tile's entry at `AT.seams` is the byte offset of its strip's middle row, plus these. */
const [ACROSS, UP] = [1, 2];

export function writeSeamTables(words: Int32Array, { across, up }: Fold): void {
  const forTiles = (strip: number, top: number, bottom: number, visit: (tile: number) => void): void => {
    const start = strip * STRIP_WORDS;
    for (let tile = Math.floor((start + top) / ROWS); tile * ROWS <= start + bottom; tile++) visit(tile);
  };
  const block = (tile: number): void => {
    words[AT.stamps + tile] = BLOCKED;
  };
  for (let strip = 0; strip < REGIONS * REGION_STRIPS; strip++) {
    const mark = (seam: number) => (tile: number) => {
      words[AT.seams + tile] |= 4 * (strip * STRIP_WORDS + CENTRE) + seam;
    };
    const place = (strip % REGION_STRIPS) - CENTRE / COLUMNS;
    if (across !== 'none' && place === -1) forTiles(strip, ROWS, 2 * CENTRE - ROWS, block);
    if (across !== 'none' && place === 0) forTiles(strip, ROWS, 2 * CENTRE - ROWS, mark(ACROSS));
    if (up) forTiles(strip, CENTRE - ROWS + 1, CENTRE - ROWS + 1, block);
    if (up) forTiles(strip, CENTRE, CENTRE + ROWS - 1, mark(UP));
  }
}

/** Each number below 16 with its four bits in reverse order, a byte for each. */
const REVERSED_NIBBLES = [0x0c040800, 0x0e060a02, 0x0d050901, 0x0f070b03];

/** Kernel code that renews the halo after a step. Addresses are in bytes. */
export class Halo {
  constructor(
    private readonly k: KernelBuilder,
    private readonly fold: Fold,
    private readonly planes: number,
    private readonly source: Scalar,
    private readonly target: Scalar,
  ) {}

  /** The step has worked through the queue from `queue` to `end`. */
  renew(queue: Scalar, end: Scalar, nextQueue: NextQueue): void {
    const { k, fold } = this;
    const { int } = k;
    if (fold.across !== 'none')
      this.forSeamTiles(queue, end, ACROSS, (tile, seam) => this.copyAcross(tile, int.and(seam, -4), nextQueue));
    if (!fold.up) return;
    this.forSeamTiles(queue, end, UP, (_, seam) => {
      const middle = int.add(this.target, int.and(seam, -4));
      this.copyUp(middle);
      if (fold.across !== 'none') k.if(is(seam, 'anyOf', ACROSS), () => this.copyUp(int.sub(middle, 4 * STRIP_WORDS)));
    });
  }

  /** Lists the tiles first, as no processor can predict which are on a seam. */
  private forSeamTiles(queue: Scalar, end: Scalar, kind: number, visit: (tile: Scalar, seam: Scalar) => void): void {
    const { k } = this;
    const { int } = k;
    const seamOf = (tile: Scalar): Scalar => int.load(int.shl(tile, 2), 4 * AT.seams);
    const listed = k.variable(4 * AT.woken);
    k.range(queue, end, 4, (entry) => {
      const tile = int.load(entry);
      int.store(listed, 0, tile);
      k.assign(listed, int.add(listed, int.mul(int.and(seamOf(tile), kind), 4 / kind)));
    });
    k.range(4 * AT.woken, listed, 4, (entry) => {
      const tile = int.load(entry);
      visit(tile, seamOf(tile));
    });
  }

  private rowsAt(base: Scalar, plane: number): Vector[] {
    const { vec } = this.k;
    return Array.from({ length: ROWS / vec.lanes }, (_, index) =>
      vec.load(base, 4 * (plane * PLANE_STRIDE + index * vec.lanes)),
    );
  }

  private storeRows(base: Scalar, plane: number, rows: readonly Vector[]): void {
    const { vec } = this.k;
    for (const [index, cells] of rows.entries()) vec.store(base, 4 * (plane * PLANE_STRIDE + index * vec.lanes), cells);
  }

  private upsideDown(rows: readonly Vector[]): Vector[] {
    const { vec } = this.k;
    const lanes = Array.from({ length: vec.lanes }, (_, lane) => vec.lanes - 1 - lane);
    return rows.map((cells) => vec.permute(cells, lanes)).reverse();
  }

  private copyUp(middle: Scalar): void {
    const image = this.k.int.sub(middle, 4 * (ROWS - this.fold.oddY));
    for (let plane = 0; plane < this.planes; plane++)
      this.storeRows(image, plane, this.upsideDown(this.rowsAt(middle, plane)));
  }

  /** A mirror image changes only beside tiles that are awake anyway. A turned one wakes others. */
  private copyAcross(tile: Scalar, middle: Scalar, nextQueue: NextQueue): void {
    const { k, fold } = this;
    const { int, vec } = k;
    const turns = fold.across === 'turn';
    const own = int.mul(tile, 4 * ROWS);
    const opposite = int.sub(int.sub(int.shl(middle, 1), own), 4 * ROWS);
    const image = int.add(turns ? opposite : own, 4 * ((turns ? fold.oddY : 0) - STRIP_WORDS));
    let changedRows = int.constant(0);
    for (let plane = 0; plane < this.planes; plane++) {
      const edge = this.rowsAt(int.add(this.target, own), plane).map((cells) => {
        const nibble = vec.and(vec.shr(cells, STEP + fold.oddX), vec.constant(15));
        return vec.shl(vec.shuffle(vec.constant(REVERSED_NIBBLES), nibble), COLUMNS);
      });
      const rows = turns ? this.upsideDown(edge) : edge;
      this.storeRows(int.add(this.target, image), plane, rows);
      if (!turns) continue;
      for (const [index, old] of this.rowsAt(int.add(this.source, image), plane).entries())
        changedRows = int.or(changedRows, int.shl(vec.nonZeroLanes(vec.xor(old, rows[index])), index * vec.lanes));
    }
    if (!turns) return;
    const reaches = [(1 << STEP) - 1, -1, -1 << (ROWS - STEP - fold.oddY)];
    for (const [index, rows] of reaches.entries()) {
      const neighbour = int.add(int.shr(opposite, Math.log2(4 * ROWS)), index - 1);
      nextQueue.queue(int.select(is(changedRows, 'anyOf', rows), neighbour, SPARE_TILE));
    }
  }
}
