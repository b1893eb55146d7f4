import { wordsFor } from '../base/bits.js';
import type { Box } from '../base/box.js';
import { planesFor } from '../base/planes.js';
import { newLeaf } from '../quadtree/leaves.js';
import { LEAF_SIDE, type Quadtree, type Window } from '../quadtree/quadtree.js';
import { rebuildTree } from '../quadtree/rebuild.js';
import type { Cells } from './cells.js';
import { TreeCells } from './tree-cells.js';

export const isSparse = (cells: Cells): boolean => cells instanceof TreeCells || cells.isSparse === true;

/** The same cells with empty planes added or taken away. Nothing is copied until it is read. */
export function withEmptyPlanesTo(cells: Cells, planes: number): Cells {
  if (planes === cells.planes) return cells;
  return {
    planes,
    isSparse: isSparse(cells),
    enclosure: cells.enclosure,
    expectedPopulation: cells.expectedPopulation,
    limitedTo: (bytes: number): Cells => withEmptyPlanesTo(cells.limitedTo?.(bytes) ?? cells, planes),
    population: (): bigint => cells.population(),
    bounds: (): Box | null => cells.bounds(),
    readStates: (window: Window, into: Uint8Array): boolean => cells.readStates?.(window, into) ?? false,
    readRows(window: Window, into: Int32Array): void {
      const span = wordsFor(window.width);
      const [before, after] = [cells.planes * span, planes * span];
      const rows = before < after ? into : new Int32Array(window.height * before);
      cells.readRows(window, rows);
      for (let row = window.height - 1; row >= 0; row--) {
        into.set(rows.subarray(row * before, row * before + Math.min(before, after)), row * after);
        into.fill(0, row * after + before, (row + 1) * after);
      }
    },
    tree(region?: Box): Quadtree {
      const tree = cells.tree(region);
      const leaf = newLeaf(Math.max(planes, cells.planes));
      const [own, kept] = [cells.planes, planes].map((count) => leaf.subarray(0, LEAF_SIDE * count));
      const readLeaf = (node: number, into: Int32Array): void => {
        tree.readLeaf(node, own);
        into.set(kept);
      };
      const { x, y, level, root } = tree;
      return { planes, x, y, level, root, child: tree.child.bind(tree), weight: tree.weight.bind(tree), readLeaf };
    },
  };
}

/** The cells of a row whose number in planes 1 and up is above `oldest`. */
function olderThan(words: Int32Array, row: number, oldest: number): number {
  let older = 0;
  for (let index = row + LEAF_SIDE, digits = oldest; index < words.length; index += LEAF_SIDE, digits >>= 1) {
    older = digits & 1 ? older & words[index] : older | words[index];
  }
  return older;
}

/** The cells as a rule with this many states holds them: cells in a state that it lacks are dead. */
export function withStates(cells: Cells, states: number): Cells {
  const planes = planesFor(states);
  const oldest = states - 2;
  if (oldest >= 2 ** (cells.planes - 1) - 1) return withEmptyPlanesTo(cells, planes);
  const kept = newLeaf(planes);
  const dropOld = (words: Int32Array): Int32Array => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      const young = ~olderThan(words, row, oldest);
      for (let index = row; index < kept.length; index += LEAF_SIDE) kept[index] = words[index] & young;
    }
    return kept;
  };
  return new TreeCells(rebuildTree(cells.tree(), planes, dropOld));
}

/** The cells in this many planes. Cells whose state needs more are dead. */
export const withPlanes = (cells: Cells, planes: number): Cells => withStates(cells, 2 ** (planes - 1) + 1);
