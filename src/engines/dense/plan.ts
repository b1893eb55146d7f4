import { planesFor } from '../../base/planes.js';
import { compileRule, seenPlanesOf } from '../../circuit/compile.js';
import type { Target } from '../../kernels/ir/program.js';
import { type Grid, isTwisted } from '../../topology/grid.js';
import type { CircuitJob } from '../engine.js';
import { RowLayout } from './layout.js';
import { seamWordsFor } from './seams.js';

/** What a strip does at the ends of its rows, and what lies above and below the grid unless it has seams. */
export type Edges = 'zero' | 'reflect' | 'torus';

/** How a grid is laid out and walked. */
export interface Plan {
  readonly layout: RowLayout;
  readonly edges: Edges;
  /** The room for the tables of seams.ts: 0 unless the edges are shifted, twisted or joined at a corner. */
  readonly seamWords: number;
  /** The planes that neighbours see, which alone have ghosts. */
  readonly seenPlanes: number;
  /** What a row costs. */
  readonly gates: number;
  /** Rows in a strip, which is straight code: its row sums stay in registers. */
  readonly stripRows: number;
  /** Rows by which the wavefront moves at a time; whole strips. */
  readonly chunkRows: number;
  /** The depth of the halos, and so the most generations in a wavefront. */
  readonly depth: number;
  /** How many slabs the threads should share. */
  readonly slabs: number;
}

/** A chunk's rows, in both buffers, should stay in the first-level cache; a wavefront's in the second. */
const CHUNK_BYTES = 12 * 1024;
const WAVEFRONT_BYTES = 320 * 1024;
/** A strip's code should fit in the processor's cache of decoded instructions. */
const STRIP_GATES = 800;
const MAX_STRIP_ROWS = 12;
/** Rows this short leave room in the first-level cache for strips twice as tall, which gains AVX-512 a twentieth. */
const SHORT_ROW_BYTES = 640;
/** On a Zen 5 a strip gains a sixth if it fits in the first-level cache with its result, and taller ones can lose a third. */
const ZEN5 = { shortRowBytes: 192, cacheBytes: 48 * 1024, fewestRows: 6, mostRows: 16 };
const MIN_DEPTH = 8;
const MAX_DEPTH = 64;
/** Halo rows are computed twice. A slab this many times as tall as its halo wastes 2%. */
const ROWS_PER_HALO_ROW = 48;
/** On a small grid the call of a pass costs more than that, unless the pass has this many cells. */
const CELLS_A_PASS = 2 ** 25 + 2 ** 23;
/** Below this many cells a slab is done before another thread could take it. */
const MIN_SLAB_CELLS = 2 ** 17;
/** Where there is plenty of work, smaller shares even out threads of unequal speed. */
const SLABS_PER_THREAD = 4;
const TALL_SLAB_ROWS = 2048;
/** Up to this size a grid with seams stays in cache, and does better whole than with halos or threads. */
const WHOLE_GRID_CELLS = 2 ** 21;

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, Math.floor(value)));

function edgesOf(grid: Grid): Edges {
  if (!isTwisted(grid)) return grid.kind as Edges;
  return grid.shiftX !== 0 || grid.twist === 'width' ? 'torus' : 'zero';
}

const mirroredNeighbourhood = (index: number): number =>
  ((index & 0o111) << 2) | (index & 0o222) | ((index & 0o444) >> 2);

/** Whether rows beyond the top and bottom can advance by themselves, as a torus's do. Mirrored rows need a rule that is too. */
function allowsHalos({ rule, grid }: CircuitJob): boolean {
  if (grid.kind === 'torus') return grid.shiftY === 0;
  return (
    grid.twist === 'width' &&
    rule.family === 'circuit' &&
    rule.phases.every((table) => table.every((next, index) => next === table[mirroredNeighbourhood(index)]))
  );
}

function tallestStrip({ vectorBytes, tuning }: Target, rowBytes: number): number {
  if (tuning !== 'zen5') return MAX_STRIP_ROWS * (vectorBytes === 64 && rowBytes <= SHORT_ROW_BYTES ? 2 : 1);
  if (rowBytes <= ZEN5.shortRowBytes) return 2 * MAX_STRIP_ROWS;
  const fitting = Math.floor(ZEN5.cacheBytes / (2 * rowBytes)) - 1;
  return fitting >= ZEN5.fewestRows ? Math.min(fitting, ZEN5.mostRows) : MAX_STRIP_ROWS;
}

export const hasWalls = ({ edges, seamWords }: Plan): boolean => edges !== 'torus' && seamWords === 0;

/** Plans for `rows` rows of the job's grid. */
export function planFor(job: CircuitJob, rows: number): Plan {
  const { rule, grid, backend } = job;
  const hasSeams = isTwisted(grid);
  const staysWhole = hasSeams && rows * grid.width <= WHOLE_GRID_CELLS;
  const threads = staysWhole ? 1 : job.threads;
  const layout = new RowLayout(grid.width, planesFor(rule.states), backend.vectorBytes / 4);
  const edges = edgesOf(grid);
  const rowBytes = 4 * layout.rowStride;

  const gates = Math.max(1, ...compileRule(rule, backend.basis).map((circuit) => circuit.gatesPerRow));
  const tallest = tallestStrip(backend, rowBytes);
  const stripRows = 2 * clamp(Math.min(STRIP_GATES / gates, rows + 1) / 2, 1, tallest / 2);
  const chunkRows = stripRows * clamp(Math.min(CHUNK_BYTES / (2 * rowBytes), rows) / stripRows, 1, 4);

  const busyThreads = clamp((rows * grid.width) / MIN_SLAB_CELLS, 1, Math.min(threads, rows));
  const slabs = busyThreads === 1 ? 1 : busyThreads * clamp(rows / busyThreads / TALL_SLAB_ROWS, 1, SLABS_PER_THREAD);

  const cacheDepth = clamp(WAVEFRONT_BYTES / (2 * rowBytes) - chunkRows, MIN_DEPTH, MAX_DEPTH);
  const shareDepth = rows / slabs / ROWS_PER_HALO_ROW;
  const callDepth = Math.min(CELLS_A_PASS / (rows * grid.width), 2 * shareDepth);
  const cheapDepth = Math.max(shareDepth, callDepth, Math.min(MIN_DEPTH, rows / slabs));
  return {
    layout,
    edges,
    seamWords: hasSeams ? seamWordsFor(grid, layout, edges === 'zero') : 0,
    seenPlanes: seenPlanesOf(rule, backend.basis),
    gates,
    stripRows,
    chunkRows,
    slabs,
    depth: staysWhole || (hasSeams && !allowsHalos(job)) ? 1 : clamp(cheapDepth, 1, cacheDepth),
  };
}
