// The edges of a bounded grid. Positions count from its top-left cell. Each buffer also holds "ghosts": just outside the
// grid, copies of the cells that show there. So a window at the edge advances like any other, and what it computes for
// positions outside is thrown away. There are three kinds of edge:
//
//   walls   have no ghosts, and the window is cleared beyond them after each generation
//   wraps   of a torus have ghosts as deep as a long step, which advance just as their cells do
//   seams   of any other grid have ghosts one cell deep, so a step beside them is one generation
import { lowBits } from '../../base/bits.js';
import type { Grid } from '../../topology/grid.js';
import type { TileEdges } from './code/ghosts.js';
import {
  ALL_COLUMNS,
  AT_EDGE,
  DEPTH,
  FLAGS,
  PLANE_WORDS,
  rowsOf,
  SIDE,
  startOf,
  TILE_X,
  TILE_Y,
  tileAt,
} from './layout.js';
import type { TileStore } from './store.js';
import { FARTHEST_TILE } from './store-header.js';

/** The first and last tile along a side whose windows do not reach its first or last cell. */
const innerRange = (side: number): number[] =>
  side > 0 ? [1, tileAt(side - DEPTH - 1, 1) - 1] : [-FARTHEST_TILE, FARTHEST_TILE];

/** Which of a tile's columns or rows lie along a side. */
function within(tile: number, parity: number, side: number): number {
  if (side === 0) return ALL_COLUMNS;
  const start = startOf(tile, parity);
  return lowBits(Math.min(side - start, SIDE)) & ~lowBits(-start);
}

/** The bits of a tile's rows that are inside the grid. */
export const columnsInside = (grid: Grid, x: number, parity: number): number => within(x, parity, grid.width);

/** Bit r tells whether a tile's row r is inside the grid. */
export const rowsInside = (grid: Grid, y: number, parity: number): number => within(y, parity, grid.height);

/** The words of a store's header from `STORE_HEADER.inner` on. */
export const describeEdges = ({ width, height }: Grid, { words }: TileEdges): number[] => [
  ...innerRange(width),
  ...innerRange(height),
  width,
  height,
  ...words,
];

/** Empties a buffer outside the grid. */
export function clearOutside(grid: Grid, store: TileStore, buffer: number): void {
  const { words } = store;
  const { planes } = store.shape;
  store.forEachTile((tile) => {
    if (!(words[tile + FLAGS] & AT_EDGE)) return;
    const columns = columnsInside(grid, words[tile + TILE_X], buffer & 1);
    const inside = rowsInside(grid, words[tile + TILE_Y], buffer & 1);
    for (let plane = 0, rows = tile + rowsOf(buffer, planes); plane < planes; plane++, rows += PLANE_WORDS)
      for (let row = 0; row < SIDE; row++) words[rows + row] &= columns & -((inside >> row) & 1);
  });
}
