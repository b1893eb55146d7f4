import { newLeaf } from '../../quadtree/leaves.js';
import { BITMAP, BITMAP_LEVEL, paint } from '../../quadtree/numbered.js';
import { LEAF_LEVEL, LEAF_SIDE, type NumberedNodes, type Quadtree } from '../../quadtree/quadtree.js';
import type { NodeHeap } from './heap.js';
import { leavesInSquare } from './layout.js';

/** Copies a tree into the heap, a level at a time so that nodes are looked up in lists. Returns its root. */
export function loadTree(heap: NodeHeap, tree: Quadtree): number {
  if (tree.root === 0) return 0;
  // A bitmap has no nodes for leaves that are smaller than it.
  if (tree.numbered && (heap.layout.format.level >= BITMAP_LEVEL || !tree.numbered.slots.includes(BITMAP)))
    return loadNumbered(heap, tree, tree.numbered);
  // For each level, the places of its distinct nodes' children among those of the level below. Node 0 comes first.
  const levels: Int32Array[] = [];
  let nodes: Uint32Array = Uint32Array.of(0, tree.root);
  for (let level = tree.level; level > LEAF_LEVEL; level--) {
    const places = new Int32Array(4 * nodes.length);
    levels.push(places);
    nodes = listChildren(tree, nodes, level, places);
  }
  return (
    levels.reduceRight((below, places) => loadBranches(heap, places, below), loadLeaves(heap, tree, nodes))[1] >>> 0
  );
}

/** Returns the distinct children, and writes their places among those in `places`. */
function listChildren(tree: Quadtree, nodes: Uint32Array, level: number, places: Int32Array): Uint32Array {
  const children = new Uint32Array(places.length);
  // Sized once and keyed by one word, this table is several times as fast as a `KeyTable`.
  const shift = Math.clz32(1.25 * places.length);
  const slots = new Int32Array(2 ** (32 - shift));
  let count = 1;
  for (let at = 4; at < places.length; at++) {
    const child = tree.child(nodes[at >> 2], level, at & 3);
    if (child === 0) continue;
    let slot = Math.imul(child, 0x9e3779b1) >>> shift;
    while (slots[slot] !== 0 && children[slots[slot]] !== child) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === 0) {
      children[count] = child;
      slots[slot] = count++;
    }
    places[at] = slots[slot];
  }
  return children.subarray(0, count);
}

/** Makes branches 1 to `count - 1`, `most` at a time, from the keys that `makeKeys` puts in scratch. */
function loadInLists(
  heap: NodeHeap,
  count: number,
  most: number,
  makeKeys: (first: number, size: number) => void,
): Int32Array {
  const { found } = heap.layout;
  const copies = new Int32Array(count);
  for (let first = 1; first < count; first += most) {
    const size = Math.min(most, count - first);
    makeKeys(first, size);
    heap.intern('branch', size);
    copies.set(heap.words.subarray(found, found + size), first);
  }
  return copies;
}

function loadBranches(heap: NodeHeap, places: Int32Array, below: Int32Array): Int32Array {
  const { keys, column, mostKeys } = heap.layout;
  return loadInLists(heap, places.length / 4, mostKeys, (first, size) => {
    const { words } = heap;
    for (let at = 0; at < 4 * size; at++) words[keys + (at & 3) * column + (at >> 2)] = below[places[4 * first + at]];
  });
}

/** A leaf of a `Quadtree` becomes several of the heap's leaves, and the branches above those. */
function loadLeaves(heap: NodeHeap, tree: Quadtree, nodes: Uint32Array): Int32Array {
  const { keys, found, leaves, column, mostKeys, format } = heap.layout;
  const square = newLeaf(format.planes);
  const parts = leavesInSquare(format);
  return loadInLists(heap, nodes.length, Math.floor(mostKeys / parts), (first, size) => {
    for (let index = 0; index < size; index++) {
      tree.readLeaf(nodes[first + index], square);
      format.split(square, heap.words, leaves + index, column, size);
    }
    for (let count = (parts * size) / 4; count >= size; count /= 4) {
      heap.intern(4 * count === parts * size ? 'leaf' : 'branch', 4 * count);
      for (let quadrant = 0; quadrant < 4; quadrant++)
        heap.words.copyWithin(keys + quadrant * column, found + quadrant * count, found + (quadrant + 1) * count);
    }
  });
}

/** Each of these nodes is one of the heap's, so none has to be hashed on the way. */
function loadNumbered(heap: NodeHeap, tree: Quadtree, numbered: NumberedNodes): number {
  const { found, mostKeys, format } = heap.layout;
  const { firsts, nexts } = chainsByLevel(numbered, tree, format.level);
  const copies = new Int32Array(tree.root + 1);
  const nodes = new Int32Array(mostKeys);
  // Each loop is a small function of its own, which V8 optimises early in a short load.
  for (let level = format.level; level <= tree.level; level++) {
    for (let next = firsts[level]; next !== 0; ) {
      const size = followChain(nexts, next, nodes);
      next = nexts[nodes[size - 1]];
      if (level === format.level) paintLeaves(heap, numbered.slots, nodes, size);
      else writeKeys(heap, numbered.slots, copies, nodes, size);
      heap.intern(level === format.level ? 'leaf' : 'branch', size);
      scatter(heap.words.subarray(found, found + size), nodes, copies);
    }
  }
  return copies[tree.root] >>> 0;
}

function followChain(nexts: Int32Array, first: number, into: Int32Array): number {
  let size = 0;
  for (let node = first; node !== 0 && size < into.length; node = nexts[node]) into[size++] = node;
  return size;
}

function scatter(values: Int32Array, places: Int32Array, into: Int32Array): void {
  for (let at = 0; at < values.length; at++) into[places[at]] = values[at];
}

function writeKeys(
  { words, layout }: NodeHeap,
  slots: Int32Array,
  copies: Int32Array,
  nodes: Int32Array,
  size: number,
): void {
  const { keys, column } = layout;
  for (let index = 0; index < size; index++) {
    const at = 4 * nodes[index];
    words[keys + index] = copies[slots[at]];
    words[keys + column + index] = copies[slots[at + 1]];
    words[keys + 2 * column + index] = copies[slots[at + 2]];
    words[keys + 3 * column + index] = copies[slots[at + 3]];
  }
}

/** Links the nodes that the root reaches, from `lowest` up, in a chain for each level. */
function chainsByLevel(
  { slots, levels }: NumberedNodes,
  tree: Quadtree,
  lowest: number,
): { firsts: Int32Array; nexts: Int32Array } {
  const [firsts, nexts] = [new Int32Array(tree.level + 1), new Int32Array(tree.root + 1)];
  // Until its turn comes, a node's link tells whether it is reached.
  nexts[tree.root] = 1;
  for (let node = tree.root; node > 0; node--) {
    if (nexts[node] === 0) continue;
    const level = levels[node];
    nexts[node] = firsts[level];
    firsts[level] = node;
    for (let at = 4 * node; level > lowest && at < 4 * node + 4; at++) nexts[slots[at]] = 1;
  }
  return { firsts, nexts };
}

/** Makes the keys of leaves, by drawing as many as fit in a square, which the format then splits. */
function paintLeaves({ words, layout }: NodeHeap, slots: Int32Array, nodes: Int32Array, size: number): void {
  const { format, leaves, column } = layout;
  const [square, parts] = [newLeaf(format.planes), leavesInSquare(format)];
  for (let first = 0; first < size; first += parts) {
    for (let word = 0; word < square.length; word++) square[word] = 0;
    for (let part = 0; part < parts && first + part < size; part++) {
      let x = 0;
      let y = 0;
      for (let digits = part, half = LEAF_SIDE / 2; digits > 0; digits >>= 2, half >>= 1) {
        x += half * (digits & 1);
        y += half * ((digits >> 1) & 1);
      }
      paint(slots, nodes[first + part], format.level, x, y, square);
    }
    format.split(square, words, leaves + first, column, 1);
  }
}
