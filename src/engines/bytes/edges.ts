// What lies beyond the rectangle of cells that a byte grid holds.
import { cellSeenAt } from '../../topology/edges.js';
import { type Grid, isTwisted } from '../../topology/grid.js';
import type { ByteLayout } from './layout.js';

/** With `none` the ghosts are left alone: they are empty, or `ghostPairs` fills them. */
export type Edge = 'none' | 'wrap' | 'mirror';

export function edgeOf(grid: Grid, side: 'width' | 'height'): Edge {
  if (grid[side] === 0 || isTwisted(grid)) return 'none';
  return grid.kind === 'torus' ? 'wrap' : grid.kind === 'reflect' ? 'mirror' : 'none';
}

/** For a twisted grid: the place of each ghost, then that of the cell which it shows, counted from the top-left cell. */
export function ghostPairs(grid: Grid, { width, height, pitch }: ByteLayout): Float64Array {
  const pairs: number[] = [];
  for (let v = -1; v <= height; v++) {
    for (let u = -1; u <= width; u += v < 0 || v === height ? 1 : width + 1) {
      const seen = cellSeenAt(grid, u, v);
      if (seen) pairs.push(v * pitch + u, seen[1] * pitch + seen[0]);
    }
  }
  return Float64Array.from(pairs);
}

/** Fills the ghost rows above or below the cells, which start at `cells`. */
export function fillGhostRows(
  bytes: Uint8Array,
  cells: number,
  { height, pitch, width }: ByteLayout,
  reach: number,
  edge: Edge,
  isTop: boolean,
): void {
  if (edge === 'none') return;
  for (let depth = 0; depth < reach; depth++) {
    const ghost = isTop ? -1 - depth : height + depth;
    const start = cells + pitch * (isTop === (edge === 'wrap') ? height - 1 - depth : depth);
    bytes.copyWithin(cells + pitch * ghost, start, start + width);
  }
}
