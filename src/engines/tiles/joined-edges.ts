// Where the ghosts of a grid's edges come from.
import { planesFor } from '../../base/planes.js';
import { seenPlanesOf } from '../../circuit/compile.js';
import { cellSeenAt, wrap } from '../../topology/edges.js';
import type { Grid } from '../../topology/grid.js';
import type { CircuitJob } from '../engine.js';
import { type TileEdges, WALLS } from './code/ghosts.js';
import { SeamWriter } from './code/seams.js';
import { WrapWriter } from './code/wraps.js';
import { DEPTH, SIDE, tileAt } from './layout.js';
import { MOST_WRAPS, WRAP } from './store-header.js';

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
  if (grid.kind === 'infinite' || grid.kind === 'zero') return WALLS;
  const wraps = grid.kind === 'torus' && Math.min(grid.width || DEPTH, grid.height || DEPTH) >= DEPTH;
  const [kind, Writer, planes] = wraps
    ? (['wraps', WrapWriter, planesFor(rule.states)] as const)
    : (['seams', SeamWriter, seenPlanesOf(rule, backend.basis)] as const);
  const seams = wraps ? [] : seamsOf(grid);
  return {
    kind,
    key: `${kind} ${planes}`,
    words: [seams.length, 0, ...(wraps ? wrapWordsOf(grid) : seams.flat())],
    ghosts: (k, allocator, task, tile): void => new Writer(k, allocator, task, planes).copyTile(tile),
  };
}
