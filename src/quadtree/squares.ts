import { LifeError } from '../base/errors.js';
import type { NodeStore } from './node-store.js';
import { LEAF_LEVEL, type Quadtree } from './quadtree.js';

export const sideOf = (level: number): bigint => 1n << BigInt(level);

/** A little above what HashLife reaches. The walks that only read a tree take one small call a level. */
export const DEEPEST_LEVEL = 4100;

/** The lowest level, from the leaves up, whose side is at least `cells`. */
export function levelFor(cells: bigint): number {
  const level = Math.max(LEAF_LEVEL, (cells - 1n).toString(2).length);
  if (level > DEEPEST_LEVEL) throw new LifeError('limit', `a pattern can span at most 2^${DEEPEST_LEVEL} cells`);
  return level;
}

/** The sixteen grandchildren of a node, in reading order. */
function grandchildren(store: NodeStore, node: number): number[] {
  const nodes: number[] = [];
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4; column++) {
      const child = store.child(node, (row & 2) + (column >> 1));
      nodes.push(store.child(child, 2 * (row & 1) + (column & 1)));
    }
  }
  return nodes;
}

/** Where in a 4×4 block the 2×2 blocks start: quadrants first, since they keep the most alignment. */
const HALF_SQUARES = [0, 2, 8, 10, 5, 1, 4, 6, 9];

/** A tree of the store without its empty margins. Its corner moves by a multiple of half its new side. */
export function trimmedTree(store: NodeStore, x: bigint, y: bigint, level: number, root: number): Quadtree {
  if (root === 0) return store.tree(0n, 0n, LEAF_LEVEL, 0);
  for (; level > LEAF_LEVEL + 1; level--) {
    const nodes = grandchildren(store, root);
    const occupied = nodes.reduce((bits, node, index) => (node === 0 ? bits : bits | (1 << index)), 0);
    const at = HALF_SQUARES.find((start) => (occupied & ~(0b110011 << start)) === 0);
    if (at === undefined) break;
    root = store.branch(nodes[at], nodes[at + 1], nodes[at + 4], nodes[at + 5]);
    x += BigInt(at & 3) << BigInt(level - 2);
    y += BigInt(at >> 2) << BigInt(level - 2);
  }
  return store.tree(x, y, level, root);
}

/** The tree that each moved tree reads from, so that moving again adds no layer of calls. */
const sources = /* @__PURE__ */ new WeakMap<Quadtree, Quadtree>();

export function movedTree(tree: Quadtree, dx: bigint, dy: bigint): Quadtree {
  const source = sources.get(tree) ?? tree;
  const moved: Quadtree = {
    planes: tree.planes,
    x: tree.x + dx,
    y: tree.y + dy,
    level: tree.level,
    root: tree.root,
    child: source.child.bind(source),
    readLeaf: source.readLeaf.bind(source),
    numbered: source.numbered,
    weight: source.weight.bind(source),
  };
  sources.set(moved, source);
  return moved;
}
