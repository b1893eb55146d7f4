// Operations on lists of nodes of one level, so that the heap's kernels look many up at once. A list of keys has four
// children for each branch, or a record of words for each leaf. The nine parts are those of hashlife/code/keys.ts.
import type { NodeKind } from '../hashlife/code/hashing.js';
import type { NodeHeap } from '../hashlife/heap.js';

export type List = readonly number[];

/** Finds or makes the node of each key. */
export function intern(heap: NodeHeap, kind: NodeKind, keys: List): number[] {
  const { column, mostKeys, found, format } = heap.layout;
  const [start, width] = kind === 'leaf' ? [heap.layout.leaves, format.words] : [heap.layout.keys, 4];
  const nodes = new Array<number>(keys.length / width);
  for (let key = 0, end = 0; key < keys.length; ) {
    const { words } = heap;
    const first = end;
    let count = 0;
    // Most of a layer is empty, and needs no lookup.
    for (; key < keys.length && count < mostKeys; key += width) {
      let any = 0;
      for (let word = 0; word < width; word++) {
        words[start + word * column + count] = keys[key + word];
        any |= keys[key + word];
      }
      nodes[end++] = any === 0 ? 0 : ++count;
    }
    if (count > 0) heap.intern(kind, count);
    for (let at = first; at < end; at++) if (nodes[at] !== 0) nodes[at] = heap.at(found + nodes[at] - 1);
  }
  return nodes;
}

export function childrenOf({ words }: NodeHeap, branches: List): number[] {
  const children = new Array<number>(4 * branches.length);
  for (let at = 0; at < children.length; at++) children[at] = words[branches[at >> 2] + (at & 3)] >>> 0;
  return children;
}

/** From each run of `length` entries, those at `places`. */
function pick(list: List, length: number, places: List): number[] {
  const picked = new Array<number>((list.length / length) * places.length);
  for (let first = 0, end = 0; first < list.length; first += length)
    for (let at = 0; at < places.length; at++) picked[end++] = list[first + places[at]];
  return picked;
}

const CORNER_PARTS = [0, 2, 6, 8];
const BETWEEN_PARTS = [1, 3, 4, 5, 7];
/** The keys of those, among sixteen grandchildren. */
const BETWEEN_KEYS = [1, 4, 3, 6, 2, 3, 8, 9, 3, 6, 9, 12, 6, 7, 12, 13, 9, 12, 11, 14];
const MIDDLE_KEY = [3, 6, 9, 12];
const QUARTER_KEYS = [0, 1, 3, 4, 1, 2, 4, 5, 3, 4, 6, 7, 4, 5, 7, 8];

/** The nine overlapping parts of each branch, in reading order. */
export function partsOf(heap: NodeHeap, branches: List): number[] {
  const children = childrenOf(heap, branches);
  const between = intern(heap, 'branch', pick(childrenOf(heap, children), 16, BETWEEN_KEYS));
  const parts = new Array<number>(9 * branches.length);
  for (let branch = 0; branch < branches.length; branch++) {
    for (let at = 0; at < 4; at++) parts[9 * branch + CORNER_PARTS[at]] = children[4 * branch + at];
    for (let at = 0; at < 5; at++) parts[9 * branch + BETWEEN_PARTS[at]] = between[5 * branch + at];
  }
  return parts;
}

export const middlesOf = (heap: NodeHeap, branches: List): number[] =>
  intern(heap, 'branch', pick(childrenOf(heap, childrenOf(heap, branches)), 16, MIDDLE_KEY));

/** Four overlapping branches from each nine nodes. */
export const regroup = (heap: NodeHeap, nines: List): number[] => intern(heap, 'branch', pick(nines, 9, QUARTER_KEYS));
