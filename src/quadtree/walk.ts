import { lowestBit } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { reduceTree, UNKNOWN } from './build-node.js';
import { clipLeaf, liveInRow, newLeaf, stateInLeaf } from './leaves.js';
import { treeBounds } from './measure.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree } from './quadtree.js';
import { sideOf } from './squares.js';

/** A cell that is not in state 0. */
export interface LiveCell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

/** Columns and rows of a tree's nodes of one level, counted from the tree's corner. They may lie outside the tree. */
export interface NodeRange {
  readonly column: bigint;
  readonly row: bigint;
  readonly columns: number;
  readonly rows: number;
}

/** Below this many levels above the nodes sought, offsets are exact as doubles. */
export const DOUBLE_LEVELS = 50;

/** Visits the nodes of one level, at most the tree's, that are in range and not empty, with their place in the range. */
export function forEachNode(
  tree: Quadtree,
  level: number,
  { column, row, columns, rows }: NodeRange,
  visit: (node: number, column: number, row: number) => void,
): void {
  const descend = (node: number, height: number, x: number, y: number, side: number): void => {
    if (height === level) {
      visit(node, x, y);
      return;
    }
    const half = side / 2;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const left = x + (quadrant & 1) * half;
      const top = y + (quadrant >> 1) * half;
      if (left >= columns || top >= rows || left + half <= 0 || top + half <= 0) continue;
      const child = tree.child(node, height, quadrant);
      if (child !== 0) descend(child, height - 1, left, top, half);
    }
  };
  // The upper levels can be thousands, more than a browser's stack takes.
  const pending = [{ node: tree.root, height: tree.level, x: -column, y: -row }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, height, x, y } = next;
    const side = sideOf(height - level);
    if (node === 0 || x >= columns || y >= rows || x + side <= 0n || y + side <= 0n) continue;
    if (height - level <= DOUBLE_LEVELS) {
      descend(node, height, Number(x), Number(y), Number(side));
      continue;
    }
    const half = side >> 1n;
    for (let quadrant = 3; quadrant >= 0; quadrant--) {
      const [left, top] = [quadrant & 1 ? x + half : x, quadrant & 2 ? y + half : y];
      pending.push({ node: tree.child(node, height, quadrant), height: height - 1, x: left, y: top });
    }
  }
}

/**
 * Visits every leaf that has cells in `region`, with the cells outside it cleared. Offsets count leaves from the tree's
 * corner. `words` is reused from call to call.
 */
export function forEachLeaf(
  tree: Quadtree,
  region: Box | null,
  visit: (leafX: number, leafY: number, words: Int32Array) => void,
): void {
  const side = sideOf(tree.level);
  // Only a very large square can be too large, and then what counts is where its cells are.
  const whole = tree.level > DOUBLE_LEVELS ? treeBounds(tree) : { x: tree.x, y: tree.y, width: side, height: side };
  const box = region ? intersectBoxes(whole, region) : whole;
  if (!box) return;
  const [across, down] = [leavesAlong(box.x - tree.x, box.width), leavesAlong(box.y - tree.y, box.height)];
  const range = { column: BigInt(across.first), row: BigInt(down.first), columns: across.count, rows: down.count };
  const words = newLeaf(tree.planes);
  forEachNode(tree, LEAF_LEVEL, range, (node: number, column: number, row: number): void => {
    tree.readLeaf(node, words);
    const left = column === 0 ? across.start : 0;
    const top = row === 0 ? down.start : 0;
    const right = column === across.count - 1 ? across.end : LEAF_SIDE;
    const bottom = row === down.count - 1 ? down.end : LEAF_SIDE;
    const isWhole = right - left === LEAF_SIDE && bottom - top === LEAF_SIDE;
    if (isWhole || clipLeaf(words, left, top, right, bottom)) visit(across.first + column, down.first + row, words);
  });
}

/** The leaves that a stretch of cells touches, and where it starts in the first and ends in the last. */
function leavesAlong(offset: bigint, length: bigint): { first: number; count: number; start: number; end: number } {
  const lastCell = offset + length - 1n;
  const [first, last] = [Number(offset >> 5n), Number(lastCell >> 5n)];
  if (!Number.isSafeInteger(last)) throw new LifeError('limit', 'the pattern is too wide to go through cell by cell');
  return { first, count: last - first + 1, start: Number(offset & 31n), end: Number(lastCell & 31n) + 1 };
}

/** How many leaves would have cells if nothing were shared; exact up to 2^53. */
export function countLeaves(tree: Quadtree): number {
  const counts = [0, 1];
  const root = reduceTree(tree, {
    shortcut: (_, level) => (level === LEAF_LEVEL ? 1 : UNKNOWN),
    leaf: () => 1,
    branch: (nw, ne, sw, se) => counts.push(counts[nw] + counts[ne] + counts[sw] + counts[se]) - 1,
  });
  return counts[root];
}

/** The nodes of one level that lie side by side and are not empty, left to right. */
interface Strip {
  readonly level: number;
  readonly y: bigint;
  readonly nodes: number[];
  readonly lefts: bigint[];
}

const LONGEST_STRIP = 2 ** 20;

const overlaps = (start: bigint, length: bigint, from: bigint, size: bigint): boolean =>
  start < from + size && start + length > from;

/** The upper (0) or lower (1) half of a strip, without the nodes that miss the region. */
function halfStrip(tree: Quadtree, strip: Strip, south: number, region: Box): Strip {
  const half = sideOf(strip.level - 1);
  const result: Strip = { level: strip.level - 1, y: south ? strip.y + half : strip.y, nodes: [], lefts: [] };
  if (!overlaps(result.y, half, region.y, region.height)) return result;
  for (let index = 0; index < 2 * strip.nodes.length; index++) {
    const child = tree.child(strip.nodes[index >> 1], strip.level, 2 * south + (index & 1));
    if (child === 0) continue;
    const left = index & 1 ? strip.lefts[index >> 1] + half : strip.lefts[index >> 1];
    if (!overlaps(left, half, region.x, region.width)) continue;
    result.nodes.push(child);
    result.lefts.push(left);
  }
  if (result.nodes.length > LONGEST_STRIP)
    throw new LifeError('limit', 'too many cells in a row to list; give a region');
  return result;
}

function* cellsOfStrip(tree: Quadtree, { y, nodes, lefts }: Strip, region: Box): Generator<LiveCell> {
  const [top, bottom] = [Number(region.y - y), Number(region.y + region.height - y)];
  const leaves = nodes.map((node: number, index: number): Int32Array => {
    const words = newLeaf(tree.planes);
    tree.readLeaf(node, words);
    clipLeaf(words, Number(region.x - lefts[index]), top, Number(region.x + region.width - lefts[index]), bottom);
    return words;
  });
  for (let row = 0; row < LEAF_SIDE; row++) {
    const rowY = y + BigInt(row);
    for (let index = 0; index < leaves.length; index++) {
      for (let live = liveInRow(leaves[index], row); live !== 0; live &= live - 1) {
        const column = lowestBit(live);
        yield { x: lefts[index] + BigInt(column), y: rowY, state: stateInLeaf(leaves[index], column, row) };
      }
    }
  }
}

/** The live cells within a box in reading order: row by row, left to right. */
export function* cellsInOrder(tree: Quadtree, box: Box): Generator<LiveCell> {
  const strips: Strip[] =
    tree.root === 0 ? [] : [{ level: tree.level, y: tree.y, nodes: [tree.root], lefts: [tree.x] }];
  for (let strip = strips.pop(); strip; strip = strips.pop()) {
    if (strip.nodes.length === 0) continue;
    if (strip.level === LEAF_LEVEL) yield* cellsOfStrip(tree, strip, box);
    else strips.push(halfStrip(tree, strip, 1, box), halfStrip(tree, strip, 0, box));
  }
}
