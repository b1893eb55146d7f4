import { lowBits, wordsFor } from '../base/bits.js';
import type { Box } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { megabytes } from '../base/quantities.js';
import { newLeaf } from '../quadtree/leaves.js';
import { treeBounds, treePopulation } from '../quadtree/measure.js';
import { NodeStore } from '../quadtree/node-store.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree, type Window } from '../quadtree/quadtree.js';
import { rebuildTree } from '../quadtree/rebuild.js';
import { TreeBuilder } from '../quadtree/tree-builder.js';
import { DOUBLE_LEVELS, forEachNode } from '../quadtree/walk.js';
import type { Cells } from './cells.js';

/** The cells of a tree that does not change. */
export class TreeCells implements Cells {
  readonly planes: number;
  private readonly source: Quadtree;
  private knownPopulation: bigint | undefined;
  private knownBounds: Box | null | undefined;

  constructor(tree: Quadtree) {
    this.planes = tree.planes;
    this.source = tree;
  }

  population(): bigint {
    this.knownPopulation ??= treePopulation(this.source);
    return this.knownPopulation;
  }

  bounds(): Box | null {
    this.knownBounds ??= treeBounds(this.source);
    return this.knownBounds;
  }

  readRows(window: Window, into: Int32Array): void {
    readTreeRows(this.source, window, into);
  }

  tree(): Quadtree {
    return this.source;
  }
}

export const emptyCells = (planes: number): Cells => new TreeCells(new NodeStore(planes).tree(0n, 0n, LEAF_LEVEL, 0));

/** `Cells.readRows` for a tree. */
function readTreeRows(tree: Quadtree, { x, y, width, height }: Window, into: Int32Array): void {
  const { planes } = tree;
  const span = wordsFor(width);
  into.fill(0, 0, height * planes * span);
  const [skipX, skipY] = [Number((x - tree.x) & 31n), Number((y - tree.y) & 31n)];
  const range = {
    column: (x - tree.x) >> 5n,
    row: (y - tree.y) >> 5n,
    columns: wordsFor(skipX + width),
    rows: wordsFor(skipY + height),
  };
  const words = newLeaf(planes);
  forEachNode(tree, LEAF_LEVEL, range, (node: number, column: number, leafRow: number): void => {
    tree.readLeaf(node, words);
    // The leaf's first `skipX` columns end word `column - 1`, and the others start word `column`.
    const inWindow = lowBits(skipX + width - column * LEAF_SIDE);
    const endsWord = skipX > 0 && column > 0;
    const top = leafRow * LEAF_SIDE - skipY;
    for (let row = Math.max(top, 0), end = Math.min(top + LEAF_SIDE, height); row < end; row++) {
      for (let plane = 0; plane < planes; plane++) {
        const word = words[plane * LEAF_SIDE + row - top] & inWindow;
        const at = (row * planes + plane) * span + column;
        if (endsWord) into[at - 1] |= word << (32 - skipX);
        if (column < span) into[at] |= word >>> skipX;
      }
    }
  });
}

const WIDEST_READ = 2 ** 20;
/** A leaf's words in one plane, and its share of the branches and the hash tables. */
export const LEAF_BYTES = 160;

/** The cells in a box, fetched through `readRows`. It costs the box's area, and stops at a tree of `mostBytes`. */
export function treeFromRows(
  cells: Pick<Cells, 'planes' | 'readRows'>,
  box: Box | null,
  mostBytes = Infinity,
): Quadtree {
  const { planes } = cells;
  if (!box) return emptyCells(planes).tree();
  const builder = new TreeBuilder(planes, box.x, box.y);
  putRows(builder, cells, box, 0, 0, mostBytes);
  return builder.finish();
}

/** Puts the cells in a box into a builder, with the box's corner at that of the leaf in `leafX`, `leafY`. */
export function putRows(
  builder: TreeBuilder,
  cells: Pick<Cells, 'planes' | 'readRows'>,
  box: Box,
  leafX: number,
  leafY: number,
  mostBytes = Infinity,
): void {
  const { planes } = cells;
  const rows = new Int32Array(LEAF_SIDE * planes * wordsFor(Math.min(Number(box.width), WIDEST_READ)));
  const words = newLeaf(planes);
  for (let top = 0; top < box.height; top += LEAF_SIDE) {
    const height = Math.min(Number(box.height) - top, LEAF_SIDE);
    words.fill(0);
    for (let left = 0; left < box.width; left += WIDEST_READ) {
      const width = Math.min(Number(box.width) - left, WIDEST_READ);
      const span = wordsFor(width);
      cells.readRows({ x: box.x + BigInt(left), y: box.y + BigInt(top), width, height }, rows);
      for (let column = 0; column < span; column++) {
        if (!gatherLeaf(rows, span, column, height, words)) continue;
        const leaf = builder.putLeaf(leafX + left / LEAF_SIDE + column, leafY + top / LEAF_SIDE, words);
        // Nodes are numbered as they are made, so a new leaf's number is their count.
        if (leaf * LEAF_BYTES > mostBytes)
          throw new LifeError('memory', `a tree of these cells needs more than the limit of ${megabytes(mostBytes)}`);
      }
    }
  }
}

/** Copies one column of words of some packed rows into a leaf, and tells whether it has any cells. */
function gatherLeaf(rows: Int32Array, span: number, column: number, height: number, words: Int32Array): boolean {
  const planes = words.length / LEAF_SIDE;
  let any = 0;
  for (let plane = 0; plane < planes; plane++) {
    for (let row = 0; row < height; row++) {
      const word = rows[(row * planes + plane) * span + column];
      words[plane * LEAF_SIDE + row] = word;
      any |= word;
    }
  }
  return any !== 0;
}

/** A lasting copy of an engine's tree, without its empty margins. */
export const copyTree = (tree: Quadtree): Quadtree => rebuildTree(tree, tree.planes);

/** One whose leaves' places are exact as doubles. A deeper tree has wide empty margins, and its corner is too far away. */
export const nearTree = (tree: Quadtree): Quadtree => (tree.level > DOUBLE_LEVELS ? copyTree(tree) : tree);
