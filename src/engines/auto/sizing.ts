// Guesses at size, for choices that have to be made before anything can be measured.
import type { Box } from '../../base/box.js';
import type { Cells } from '../../pattern/cells.js';
import { isSparse } from '../../pattern/states.js';
import { newLeaf } from '../../quadtree/leaves.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree } from '../../quadtree/quadtree.js';
import { sampleNodes } from '../../quadtree/sample.js';
import { countLeaves } from '../../quadtree/walk.js';
import type { Grid } from '../../topology/grid.js';
import type { EngineKind, Job } from '../engine.js';

/** The order of magnitude of copying one leaf into an engine and first stepping it, in milliseconds. */
export const LEAF_COPY_TIME = 4e-3;

/** The least that a steady engine takes to step a leaf's cells once, in milliseconds. */
export const LEAF_STEP_TIME = 5e-6;
/** Likewise for a generation in which anything at all changes. A table has far more gates, or is looked up. */
export const leastStepTime = ({ rule }: Job): number => (rule.family === 'table' ? 1e-4 : 2e-5);

/** Nothing larger is copied on the off chance of a gain: a copy doubles the memory, and cannot be interrupted. */
export const MOST_SPARE_LEAVES = 2 ** 19;

/** HashLife gains by leaping, so it goes first only when asked for at least this many generations. */
const LONG_STEP = 128n;
/** In a table, so many leaves take longer to lay out than HashLife takes to learn a machine's parts. */
const MANY_TABLE_LEAVES = 256;
/** Machines and ash are sparse. Many leaves with this many cells each may be random. */
const SOUP_CELLS_PER_LEAF = 128;
const SOUP_LEAVES = 16;
/** They are, if this share of their blocks of 4×4 cells differ. */
const SOUP_VARIETY = 1 / 2;
/** Trees up to this level are counted, and larger ones sampled. */
const [COUNTED_LEVEL, SAMPLES] = [10, 32];
/** A grid counts as quiet when fewer than one of this many leaves has cells. */
const QUIET = 8;
const SMALL_GRID_LEAVES = 64;

const leavesOver = (width: number, height: number): number =>
  Math.ceil(width / LEAF_SIDE) * Math.ceil(height / LEAF_SIDE);

export const gridLeaves = ({ width, height }: Grid): number => leavesOver(width, height);

export const isBusyGrid = (grid: Grid, leaves: number): boolean =>
  gridLeaves(grid) > 0 && gridLeaves(grid) <= Math.max(SMALL_GRID_LEAVES, leaves * QUIET);

export const leafBytes = (leaves: number, planes: number): number => leaves * planes * LEAF_SIDE * 4;

export const boxLeaves = (box: Box | null): number => (box ? leavesOver(Number(box.width), Number(box.height)) : 0);

/** Ash is taken to have some eight cells in a leaf or more. */
export const ashLeaves = (bounds: Box | null, population: bigint): number =>
  Math.min(boxLeaves(bounds), Math.ceil(Number(population) / 8));

function treeLeaves(tree: Quadtree): number {
  if (tree.level <= COUNTED_LEVEL || tree.root === 0) return countLeaves(tree);
  const shares = sampleNodes(tree, SAMPLES).reduce((sum, leaf) => sum + 1 / tree.weight(leaf, LEAF_LEVEL), 0);
  return Math.ceil((tree.weight(tree.root, tree.level) * shares) / SAMPLES);
}

/** About the occupied leaves of cells at rest. Lazy cells are taken to fill their box, as a tree of them would be a copy. */
export const restingLeaves = (cells: Cells): number =>
  isSparse(cells) ? treeLeaves(cells.tree()) : boxLeaves(cells.bounds());

/** Likewise of an engine. Without its tree at hand, it is taken to hold ash. */
export function runningLeaves(engine: Cells, { holds }: EngineKind): number {
  if (holds === 'tree') return treeLeaves(engine.tree());
  return ashLeaves(engine.bounds(), engine.population());
}

/** The share of the blocks of 4×4 cells in some leaves that differ from all others. */
function varietyOf(tree: Quadtree): number {
  const [words, blocks] = [newLeaf(tree.planes), new Set<number>()];
  for (const leaf of sampleNodes(tree, SOUP_LEAVES)) {
    tree.readLeaf(leaf, words);
    for (let block = 0; block < 64; block++) {
      let hash = 0;
      for (let top = 4 * (block >> 3); top < words.length; top += LEAF_SIDE)
        for (let row = top; row < top + 4; row++) hash = (17 * hash + ((words[row] >>> (4 * block)) & 15)) | 0;
      blocks.add(hash);
    }
  }
  return blocks.size / (64 * SOUP_LEAVES);
}

const isSoup = (cells: Cells, leaves: number): boolean =>
  leaves >= SOUP_LEAVES &&
  Number(cells.population()) >= leaves * SOUP_CELLS_PER_LEAF &&
  varietyOf(cells.tree()) >= SOUP_VARIETY;

/** Ways to hold the cells, from the most promising to the least, for cells at rest that are to advance by `ahead`. */
export function openingOrder({ grid, rule }: Job, cells: Cells, leaves: number, ahead: bigint): EngineKind['holds'][] {
  if (isBusyGrid(grid, leaves)) return ['grid', 'leaves', 'tree'];
  const isLong = ahead >= LONG_STEP || (rule.family === 'table' && leaves >= MANY_TABLE_LEAVES);
  const suitsTree = isLong && isSparse(cells) && !isSoup(cells, leaves);
  return suitsTree ? ['tree', 'leaves', 'grid'] : ['leaves', 'tree', 'grid'];
}
