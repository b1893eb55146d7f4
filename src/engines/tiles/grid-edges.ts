// The edges of a bounded grid. Positions count from its top-left cell. Each layer also holds "ghosts": in the ring
// just outside the grid, copies of the cells that show there. So a window at the edge advances like any other, but
// only by one generation a step, and what it computes for positions outside is thrown away.
import { lowBits, lowestBit } from '../../base/bits.js';
import { cellSeenAt } from '../../topology/edges.js';
import type { Grid } from '../../topology/grid.js';
import { ALL_COLUMNS, cornersOf, DEPTH, PLANE_WORDS, rowsOf, SIDE, startOf, TILE_X, TILE_Y, tileAt } from './layout.js';
import type { TileStore } from './store.js';
import { FARTHEST_TILE } from './store-header.js';
import type { WorkList } from './work-list.js';

/** The first and last tile along a side whose windows do not reach its first or last cell. */
const innerRange = (side: number): number[] =>
  side > 0 ? [1, tileAt(side - DEPTH - 1, 1) - 1] : [-FARTHEST_TILE, FARTHEST_TILE];

export const innerTiles = (grid: Grid): number[] => [...innerRange(grid.width), ...innerRange(grid.height)];

/** Which of a tile's columns or rows lie along a side, leaving out `inset` cells at both ends. */
function within(tile: number, parity: number, side: number, inset: number): number {
  if (side === 0) return ALL_COLUMNS;
  const start = startOf(tile, parity);
  return lowBits(Math.min(side - inset - start, SIDE)) & ~lowBits(inset - start);
}

/** The bits of a tile's rows that are inside the grid. */
export const columnsInside = (grid: Grid, x: number, parity: number, inset = 0): number =>
  within(x, parity, grid.width, inset);

/** Bit r tells whether a tile's row r is inside the grid. */
export const rowsInside = (grid: Grid, y: number, parity: number, inset = 0): number =>
  within(y, parity, grid.height, inset);

const isNearEnd = (cell: number, side: number): boolean => side > 0 && (cell < 2 || cell >= side - 2);

/** The position outside a side's first or last cell. Other cells stay as they are. */
const stepOut = (cell: number, side: number): number =>
  side === 0 ? cell : cell === 0 ? -1 : cell === side - 1 ? side : cell;

/** Keeps the cells outside a grid right. */
export class GridEdges {
  private readonly planes: number;
  /** What the tiles that are being visited held before, `SIDE * planes` words each. */
  private before = new Int32Array(0);

  constructor(
    private readonly grid: Grid,
    private readonly store: TileStore,
    private readonly workList: WorkList,
    /** The planes that need ghosts. */
    private readonly seenPlanes: number,
  ) {
    this.planes = store.shape.planes;
  }

  /** Call this before the kernel overwrites a layer of these tiles. */
  remember(tiles: readonly number[], layer: number): void {
    const { planes } = this;
    const { words } = this.store;
    if (this.before.length < tiles.length * planes * SIDE)
      this.before = new Int32Array(2 * tiles.length * planes * SIDE);
    const { before } = this;
    let kept = 0;
    for (const tile of tiles) {
      for (let plane = 0, rows = tile + rowsOf(layer, planes); plane < planes; plane++, rows += PLANE_WORDS)
        for (let row = 0; row < SIDE; row++) before[kept++] = words[rows + row];
    }
  }

  /** Then this: it puts back what was outside, copies the changes on the border to their ghosts, and wakes readers. */
  mend(tiles: readonly number[], layer: number): void {
    const { grid, planes, before, store } = this;
    const parity = layer & 1;
    let kept = 0;
    for (const tile of tiles) {
      const { words } = store;
      const columns = columnsInside(grid, words[tile + TILE_X], parity);
      const inside = rowsInside(grid, words[tile + TILE_Y], parity);
      let corners = 0;
      for (let plane = 0, rows = tile + rowsOf(layer, planes); plane < planes; plane++, rows += PLANE_WORDS) {
        for (let row = 0; row < SIDE; row++, kept++) {
          const change = (words[rows + row] ^ before[kept]) & columns & -((inside >> row) & 1);
          words[rows + row] = before[kept] ^ change;
          before[kept] = change;
          corners |= cornersOf(row, change);
        }
      }
      this.workList.addReaders(tile, parity, corners);
    }
    for (const [index, tile] of tiles.entries()) this.copyBorder(tile, layer, before, index * planes * SIDE);
  }

  /** Makes all of a layer's ghosts anew. `tiles` are all those at the edge. */
  refresh(tiles: readonly number[], layer: number): void {
    const { grid, planes, store } = this;
    const { words } = store;
    for (const tile of tiles) {
      const columns = columnsInside(grid, words[tile + TILE_X], layer & 1);
      const inside = rowsInside(grid, words[tile + TILE_Y], layer & 1);
      for (let plane = 0, rows = tile + rowsOf(layer, planes); plane < planes; plane++, rows += PLANE_WORDS)
        for (let row = 0; row < SIDE; row++) words[rows + row] &= columns & -((inside >> row) & 1);
    }
    this.remember(tiles, layer);
    for (const [index, tile] of tiles.entries()) this.copyBorder(tile, layer, this.before, index * planes * SIDE);
  }

  /** Updates the ghosts of those of a tile's border cells that are marked in the rows at `at`. */
  private copyBorder(tile: number, layer: number, marks: Int32Array, at: number): void {
    const { grid, store, seenPlanes } = this;
    if (grid.kind === 'zero') return;
    const parity = layer & 1;
    const [x, y] = [store.words[tile + TILE_X], store.words[tile + TILE_Y]];
    const [innerColumns, innerRows] = [columnsInside(grid, x, parity, 1), rowsInside(grid, y, parity, 1)];
    for (let row = 0; row < SIDE; row++) {
      let marked = 0;
      for (let plane = 0; plane < seenPlanes; plane++) marked |= marks[at + plane * SIDE + row];
      for (let bits = marked & ~(innerColumns & -((innerRows >> row) & 1)); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const word = tile + rowsOf(layer, this.planes) + row;
        let code = 0;
        for (let plane = 0; plane < seenPlanes; plane++)
          code |= ((store.words[word + plane * PLANE_WORDS] >> bit) & 1) << plane;
        this.copyCell(startOf(x, parity) + bit, startOf(y, parity) + row, layer, code);
      }
    }
  }

  /** A cell shows beside the cells that show beside it, so its ghosts are found by looking out and back. */
  private copyCell(u: number, v: number, layer: number, code: number): void {
    const { grid } = this;
    // Away from the corners, straight out and straight back is enough.
    if (!this.isNearCorner(u, v)) {
      const [farU, farV] = cellSeenAt(grid, stepOut(u, grid.width), stepOut(v, grid.height)) as [number, number];
      if (!this.isNearCorner(farU, farV)) {
        this.setGhost(stepOut(farU, grid.width), stepOut(farV, grid.height), layer, code);
        return;
      }
    }
    this.forEachOutside(u, v, (outU, outV) => {
      const [farU, farV] = cellSeenAt(this.grid, outU, outV) as [number, number];
      this.forEachOutside(farU, farV, (ghostU, ghostV) => {
        const [seenU, seenV] = cellSeenAt(this.grid, ghostU, ghostV) as [number, number];
        if (seenU === u && seenV === v) this.setGhost(ghostU, ghostV, layer, code);
      });
    });
  }

  /** On a grid one cell across, a cell has two ghosts, and every cell counts as near a corner. */
  private isNearCorner(u: number, v: number): boolean {
    const { width, height } = this.grid;
    return width === 1 || height === 1 || (isNearEnd(u, width) && isNearEnd(v, height));
  }

  private forEachOutside(u: number, v: number, visit: (u: number, v: number) => void): void {
    const { width, height } = this.grid;
    for (let y = v - 1; y <= v + 1; y++) {
      for (let x = u - 1; x <= u + 1; x++)
        if ((width > 0 && (x < 0 || x >= width)) || (height > 0 && (y < 0 || y >= height))) visit(x, y);
    }
  }

  private setGhost(u: number, v: number, layer: number, code: number): void {
    const { store } = this;
    const parity = layer & 1;
    const [x, y] = [tileAt(u, parity), tileAt(v, parity)];
    const tile = store.obtain(x, y);
    const row = v - startOf(y, parity);
    const bit = 1 << (u - startOf(x, parity));
    let changes = 0;
    for (let plane = 0; plane < this.seenPlanes; plane++) {
      const word = tile + rowsOf(layer, this.planes) + plane * PLANE_WORDS + row;
      const change = (store.words[word] ^ -((code >> plane) & 1)) & bit;
      store.words[word] ^= change;
      changes |= change;
    }
    this.workList.addReaders(tile, parity, cornersOf(row, changes));
  }
}
