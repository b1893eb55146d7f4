import { planesFor } from '../../base/planes.js';
import { compileRule, seenPlanesOf } from '../../circuit/compile.js';
import { type Grid, hasPlainEdges } from '../../topology/grid.js';
import type { CircuitJob } from '../engine.js';
import { RowLayout } from './layout.js';

/** What a kernel does at the grid's edges. With `given`, it runs one generation, and its caller fills the ghosts. */
export type Edges = 'zero' | 'reflect' | 'torus' | 'given';

/** How a grid is laid out and walked. */
export interface Plan {
  readonly layout: RowLayout;
  readonly edges: Edges;
  /** The planes that neighbours see, which alone have ghosts. */
  readonly seenPlanes: number;
  /** Rows in a strip, which is straight code: its row sums stay in registers. */
  readonly stripRows: number;
  /** Rows by which the wavefront moves at a time; whole strips. */
  readonly chunkRows: number;
  /** The most generations in a pass, which is also the depth of the halos. */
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
const MIN_DEPTH = 8;
const MAX_DEPTH = 64;
/** Halo rows are computed twice. A slab this many times as tall as its halo wastes 2%. */
const ROWS_PER_HALO_ROW = 48;
/** Below this many cells a slab is done before another thread could take it. */
const MIN_SLAB_CELLS = 2 ** 17;
/** Where there is plenty of work, smaller shares even out threads of unequal speed. */
const SLABS_PER_THREAD = 4;
const TALL_SLAB_ROWS = 2048;

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, Math.floor(value)));

const edgesOf = (grid: Grid): Edges => (hasPlainEdges(grid) ? (grid.kind as Edges) : 'given');

/** Plans for `rows` rows of the job's grid. */
export function planFor({ rule, grid, backend, threads }: CircuitJob, rows: number): Plan {
  const layout = new RowLayout(grid.width, planesFor(rule.states), backend.vectorBytes / 4);
  const edges = edgesOf(grid);
  const rowBytes = 4 * layout.rowStride;

  const gates = Math.max(1, ...compileRule(rule, backend.basis).map((circuit) => circuit.gatesPerRow));
  const stripRows = 2 * clamp(Math.min(STRIP_GATES / gates, rows + 1) / 2, 1, MAX_STRIP_ROWS / 2);
  const chunkRows = stripRows * clamp(Math.min(CHUNK_BYTES / (2 * rowBytes), rows) / stripRows, 1, 4);

  const busyThreads = clamp((rows * grid.width) / MIN_SLAB_CELLS, 1, Math.min(threads, rows));
  const slabs = busyThreads === 1 ? 1 : busyThreads * clamp(rows / busyThreads / TALL_SLAB_ROWS, 1, SLABS_PER_THREAD);

  const cacheDepth = clamp(WAVEFRONT_BYTES / (2 * rowBytes) - chunkRows, MIN_DEPTH, MAX_DEPTH);
  const cheapDepth = Math.max(rows / slabs / ROWS_PER_HALO_ROW, Math.min(MIN_DEPTH, rows / slabs));
  return {
    layout,
    edges,
    seenPlanes: seenPlanesOf(rule, backend.basis),
    stripRows,
    chunkRows,
    slabs,
    depth: edges === 'given' ? 1 : clamp(cheapDepth, 1, cacheDepth),
  };
}
