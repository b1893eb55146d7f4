// Whether streams of ships pass each other, as a few squares and their results suggest.
import { bitCount } from '../../../base/bits.js';
import { newLeaf } from '../../../quadtree/leaves.js';
import { LEAF_SIDE } from '../../../quadtree/quadtree.js';
import { sampleNodes } from '../../../quadtree/sample.js';
import { fits, type NodeHeap } from '../heap.js';
import { HeapTree } from '../heap-tree.js';
import { Branch, isNode, RECORD } from '../layout.js';
import type { Root } from '../root.js';
import type { BranchStepper } from '../stepper.js';
import { AXES, DIRECTIONS, DX, DY } from './ships.js';

/** Ships count as passing if they are in one region of this level. */
const REGION_LEVEL = 12;
const [REGIONS, SQUARES_A_REGION] = [16, 16];
/** So many of the regions have to have ships that go opposite ways. */
const ENOUGH = 4;
/** Fewer cells than this may be sparks. */
const SHIP_CELLS = 3;
const MARGIN = LEAF_SIDE / 4;

export function hasOpposingStreams(heap: NodeHeap, stepper: BranchStepper, root: Root): boolean {
  const tree = new HeapTree(heap, 0n, 0n, root.level, root.node);
  const { baseLevel } = heap.layout;
  const level = Math.min(root.level, REGION_LEVEL);
  let opposing = 0;
  for (const region of sampleNodes(tree, REGIONS, level)) {
    const squares = Int32Array.from(sampleNodes(tree, SQUARES_A_REGION, baseLevel, region, level));
    const step = stepper.beginFull(squares, baseLevel);
    while (!stepper.isDone && fits(() => stepper.prepare())) stepper.work(step);
    stepper.abandon();
    const seen = squares.reduce((directions, branch) => directions | directionsOf(heap, branch >>> 0), 0);
    if ((seen & (seen >> AXES)) !== 0) opposing++;
  }
  return opposing >= ENOUGH;
}

const square = /* @__PURE__ */ newLeaf(1);

/** A bit for each direction in which a move would give a square's result, if that is known and could be a ship. */
function directionsOf(heap: NodeHeap, branch: number): number {
  const { words, layout } = heap;
  const result = heap.at(branch + Branch.full);
  if (!isNode(result)) return 0;
  const leaf = words.subarray(result, result + RECORD);
  if (leaf.reduce((cells, word) => cells + bitCount(word), 0) < SHIP_CELLS) return 0;
  layout.format.join(heap, branch, square);
  let directions = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const [left, top] = [MARGIN - 2 * DX[direction], MARGIN - 2 * DY[direction]];
    const moved = (word: number): number =>
      ((square[top + 2 * word] >>> left) & 0xffff) | ((square[top + 2 * word + 1] >>> left) << 16);
    let word = 0;
    while (word < RECORD && leaf[word] === moved(word)) word++;
    if (word === RECORD) directions |= 1 << direction;
  }
  return directions;
}
