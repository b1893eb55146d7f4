// Cuts a grid's rows into slabs that fit the device's buffers.
import { wordsFor } from '../../base/bits.js';
import { LifeError } from '../../base/errors.js';
import { planesFor } from '../../base/planes.js';
import { megabytes } from '../../base/quantities.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { Grid } from '../../topology/grid.js';
import { evenShares } from '../dense/slabs.js';
import type { GpuJob } from './platform.js';
import { SHAPES } from './tuning.js';
import { lineWordsFor } from './wgsl/slab.js';
import { DEEPEST_PASS, keptWords } from './wgsl/tile.js';

/** One dispatch takes one slab, so this bounds its time. It also lets a survey count in 32 bits. */
const MOST_SLAB_CELLS = 2 ** 30;
/** Every shader takes at least this many rows in a workgroup, halos allowed for. */
const ROWS_PER_WORKGROUP = 32;

/** The rows that a device is to hold. All but `rule.next` is plain data, which can cross to another thread. */
export interface Assignment {
  readonly rule: CircuitRule;
  readonly grid: Grid;
  readonly memory: number;
  readonly top: number;
  readonly rows: number;
  /** Set when the rows are a share of the grid: the caller then brings in up to this many rows before each pass. */
  readonly sharedDepth?: number;
}

export const wholeGrid = ({ rule, grid, memory }: GpuJob): Assignment => ({
  rule,
  grid,
  memory,
  top: 0,
  rows: grid.height,
});

export const describeNeed = ({ width, height }: Grid, bytes: number): string =>
  `a ${width}x${height} grid needs ${megabytes(bytes)} on the GPU`;

export function checkMemory({ grid, memory }: Pick<GpuJob, 'grid' | 'memory'>, bytes: number): void {
  if (bytes > memory)
    throw new LifeError('memory', `${describeNeed(grid, bytes)}, and the limit is ${megabytes(memory)}`);
}

export type Limits = Pick<
  GPUSupportedLimits,
  'maxBufferSize' | 'maxStorageBufferBindingSize' | 'maxComputeWorkgroupsPerDimension'
>;

export interface SlabLayout {
  readonly planes: number;
  /** The words of cells in one plane of a row. */
  readonly span: number;
  /** A row in a buffer, with all its planes and ghosts. */
  readonly rowBytes: number;
  readonly halo: number;
  readonly heights: readonly number[];
}

export function slabLayoutFor({ rule, grid, rows, sharedDepth }: Assignment, limits: Limits): SlabLayout {
  const [planes, span] = [planesFor(rule.states), wordsFor(grid.width)];
  const rowBytes = 4 * planes * lineWordsFor(span);
  const rowsInBuffer = Math.floor(Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize) / rowBytes);
  const halo = sharedDepth ?? Math.max(1, Math.min(DEEPEST_PASS, Math.floor(rowsInBuffer / 4)));
  const workgroups = limits.maxComputeWorkgroupsPerDimension;
  const tallest = Math.min(
    rowsInBuffer - 2 * halo,
    Math.floor(MOST_SLAB_CELLS / grid.width),
    workgroups * ROWS_PER_WORKGROUP,
  );
  if (tallest < 1 || span > workgroups * Math.min(...SHAPES.map(keptWords)))
    throw new LifeError('limit', `a grid ${grid.width} cells wide is too wide for this GPU; use the dense engine`);
  return { planes, span, rowBytes, halo, heights: evenShares(rows, Math.ceil(rows / tallest)) };
}
