import { type Box, maxBig } from '../../base/box.js';
import { shortCount } from '../../base/counts.js';
import { LifeError } from '../../base/errors.js';
import type { Space } from '../../pattern/space.js';
import { extentOf, ROW_HEIGHTS, type Tiling, tilingOf } from '../lattice.js';
import { LONGEST_SIDE, MOST_SAMPLES, type Viewport } from '../viewport.js';

/** Which samples a picture shows, and how. */
export interface PictureLayout {
  readonly viewport: Viewport;
  /** The side of a sample in pixels. A grid line takes the last row and column of those. */
  readonly scale: number;
  readonly grid: boolean;
  /** On hexagons or triangles. `scale` is then the distance between columns. */
  readonly lattice?: LatticeLayout;
}

export interface LatticeLayout {
  readonly tiling: Tiling;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Whether all that is outside the raster is known to be empty. */
  readonly margin: boolean;
}

export interface LayoutWishes {
  readonly cellSize: number | undefined;
  readonly grid: boolean | undefined;
  readonly margin: boolean;
  /** Gives the lattice. Without it, cells are squares. */
  readonly space: Space | undefined;
  /** Without a cell size, cells grow until the longer side has about this many pixels, and shrink past twice that. */
  readonly side: number;
  /** Zooms out further and magnifies the samples again, so that lone specks can be seen. */
  readonly coarse?: boolean;
}

const LARGEST_AUTOMATIC_SCALE = 24;
export const SMALLEST_GRID_SCALE = 3;
export const USUAL_GRID_SCALE = 6;
const SIDES_PER_MARGIN = 32n;

export function checkCellSize(cellSize: number): number {
  const isValid = cellSize >= 1 ? Number.isInteger(cellSize) : Number.isInteger(Math.log2(cellSize));
  if (typeof cellSize === 'number' && isValid) return cellSize;
  const expected = 'a whole number of pixels, or 1/2, 1/4, 1/8 and so on';
  throw new LifeError('argument', `a cell size has to be ${expected}`);
}

function zoomFor(box: Box, { cellSize, side, coarse }: LayoutWishes): number {
  if (cellSize !== undefined) return Math.max(0, -Math.log2(cellSize));
  const excess = (maxBig(box.width, box.height) - 1n) / BigInt(coarse ? side / 2 : 2 * side);
  return excess === 0n ? 0 : excess.toString(2).length;
}

function checkSize(width: bigint, height: bigint): void {
  if (maxBig(width, height) <= LONGEST_SIDE && width * height <= MOST_SAMPLES) return;
  const size = `${shortCount(width, 9)} × ${shortCount(height, 9)}`;
  const limit = `the most is 65,535 a side and ${MOST_SAMPLES >> 20} megapixels`;
  throw new LifeError(
    'limit',
    `a picture of ${size} pixels is too large (${limit}); use a smaller cell size or region`,
  );
}

/** Lays out a picture of a box, or for `null` of the empty cells around the origin. */
export function layOutPicture(subject: Box | null, wishes: LayoutWishes): PictureLayout {
  const box = subject ?? { x: -3n, y: -3n, width: 6n, height: 6n };
  const zoom = zoomFor(box, wishes);
  const shift = BigInt(zoom);
  const margin = wishes.margin ? 1n + (maxBig(box.width, box.height) >> shift) / SIDES_PER_MARGIN : 0n;
  const cover = (start: bigint, length: bigint): [corner: bigint, samples: bigint] => {
    // With a margin to hide it, samples can start at a multiple of their size, as the nodes of most trees do.
    const first = wishes.margin ? (start >> shift) << shift : start;
    return [first - (margin << shift), ((start + length - 1n - first) >> shift) + 1n + 2n * margin];
  };
  const [[x, columns], [y, rows]] = [cover(box.x, box.width), cover(box.y, box.height)];
  const { space } = wishes;
  const lattice = space?.rule.lattice ?? 'square';
  const viewport = { x, y, width: Number(columns), height: Number(rows), zoom };
  const { size } = extentOf(lattice, true, viewport.width, viewport.height);
  const longest = Math.max(size[0] || 0, size[1] * ROW_HEIGHTS[lattice]);
  const fitting = Math.min(Math.floor(wishes.side / longest), LARGEST_AUTOMATIC_SCALE);
  const scale = Math.max(1, wishes.cellSize ?? fitting);
  checkSize(columns * BigInt(scale), rows * BigInt(scale));
  if (wishes.grid && scale < SMALLEST_GRID_SCALE) {
    throw new LifeError('argument', `grid lines need a cell size of at least ${SMALLEST_GRID_SCALE} pixels`);
  }
  const layout = { viewport, scale, grid: wishes.grid ?? (zoom === 0 && scale >= USUAL_GRID_SCALE) };
  if (!space || lattice === 'square') return layout;

  // Rows are a whole number of pixels apart, so that all cells look alike.
  const down = Math.round(scale * ROW_HEIGHTS[lattice]);
  const tiling = tilingOf(lattice, space.grid, viewport, { across: scale, down, origin: [0, 0] });
  const extent = extentOf(lattice, tiling.plain, viewport.width, viewport.height);
  const [width, height] = [Math.ceil(extent.size[0] * scale), Math.ceil(extent.size[1] * down)];
  checkSize(BigInt(width), BigInt(height));
  const origin = [extent.origin[0] * scale, extent.origin[1] * down] as const;
  return { ...layout, lattice: { tiling: { ...tiling, origin }, width, height, margin: wishes.margin } };
}

export const pixelsOf = ({ viewport, scale, lattice }: PictureLayout): number =>
  lattice ? lattice.width * lattice.height : viewport.width * viewport.height * scale ** 2;
