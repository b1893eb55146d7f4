// The edges of a bounded grid. Positions count from its top-left cell. Each buffer also holds "ghosts": just outside the
// grid, copies of the cells that show there. So a window at the edge advances like any other, and what it computes for
// positions outside is thrown away. There are three kinds of edge:
//
//   walls   have no ghosts, and the window is cleared beyond them after each generation
//   wraps   of a torus have ghosts as deep as a long step, which advance just as their cells do
//   seams   of any other grid have ghosts one cell deep, so a step beside them is one generation
import { lowBits } from '../../base/bits.js';
import { planesFor } from '../../base/planes.js';
import { seenPlanesOf } from '../../circuit/compile.js';
import { cellSeenAt, wrap } from '../../topology/edges.js';
import type { Grid } from '../../topology/grid.js';
import type { CircuitJob } from '../engine.js';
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
import { FARTHEST_TILE, MOST_WRAPS, WRAP } from './store-header.js';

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

/** The seam whose ghosts run from `first` to `last`, in a line that shows a line of cells. */
function seamOf(grid: Grid, first: readonly number[], last: readonly number[]): number[] {
  const [a, b] = [first, last].map(([u, v]) => cellSeenAt(grid, u, v) as number[]);
  if (b[0] + b[1] < a[0] + a[1]) return seamOf(grid, last, first);
  return [...a, b[0] + 1, b[1] + 1, ...first, Math.sign(last[0] - first[0]), Math.sign(last[1] - first[1])];
}

function seamsOf(grid: Grid): number[][] {
  const { width, height, shiftX, shiftY } = grid;
  // A shifted side wraps around at one of these cuts. Along an unbounded one, a seam only has to cover tile 0.
  const stretches = (length: number, shift: number): number[][] => {
    const cuts = [...new Set([0, shift, length - shift, length])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => [cuts[index], end - 1]);
  };
  const [outerColumns, outerRows] = [width, height].map((side) => (side > 0 ? [-1, side] : []));
  return [
    ...outerRows.flatMap((v) => stretches(width || 2 * SIDE, shiftX).map(([a, b]) => seamOf(grid, [a, v], [b, v]))),
    ...outerColumns.flatMap((u) => stretches(height || 2 * SIDE, shiftY).map(([a, b]) => seamOf(grid, [u, a], [u, b]))),
    ...outerRows.flatMap((v) => outerColumns.map((u) => seamOf(grid, [u, v], [u, v]))),
  ];
}

/** The wraps that fill a box of ghosts, which lies wholly beyond the same edges. */
function wrapsInto(grid: Grid, u: number, v: number, width: number, height: number): number[][] {
  if (width === 0 || height === 0) return [];
  const [x, y] = cellSeenAt(grid, u, v) as number[];
  const [across, down] = [Math.min(width, (grid.width || SIDE) - x), Math.min(height, (grid.height || SIDE) - y)];
  const moves = [u - x, v - y];
  return [
    [x, y, across, down, ...moves.map((move) => tileAt(move, 0)), ...moves.map((move) => wrap(move, SIDE))],
    ...wrapsInto(grid, u + across, v, width - across, down),
    ...wrapsInto(grid, u, v + down, width, height - down),
  ];
}

function wrapWordsOf(grid: Grid): number[] {
  const spans = (side: number): number[][] =>
    side > 0
      ? [
          [0, side],
          [-DEPTH, DEPTH],
          [side, DEPTH],
        ]
      : [[0, SIDE]];
  const wraps = spans(grid.height)
    .flatMap(([v, height]) => spans(grid.width).map(([u, width]) => wrapsInto(grid, u, v, width, height)))
    // The first box is the grid itself.
    .slice(1)
    .flat();
  return Array.from(
    { length: WRAP.words * MOST_WRAPS },
    (_, at) => wraps[at % MOST_WRAPS]?.[Math.floor(at / MOST_WRAPS)] ?? 0,
  );
}

export function edgesOf({ grid, rule, backend }: CircuitJob): TileEdges {
  if (grid.kind === 'infinite' || grid.kind === 'zero') return { kind: 'walls', planes: 0 };
  return grid.kind === 'torus' && Math.min(grid.width || DEPTH, grid.height || DEPTH) >= DEPTH
    ? { kind: 'wraps', planes: planesFor(rule.states) }
    : { kind: 'seams', planes: seenPlanesOf(rule, backend.basis) };
}

/** The words of a store's header from `STORE_HEADER.inner` on. */
export function describeEdges(grid: Grid, { kind }: TileEdges): number[] {
  const { width, height } = grid;
  const seams = kind === 'seams' ? seamsOf(grid) : [];
  const words = kind === 'wraps' ? wrapWordsOf(grid) : seams.flat();
  return [...innerRange(width), ...innerRange(height), width, height, seams.length, 0, ...words];
}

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
