// A collection marks what to keep, and slides it to the bottom of the heap, which keeps the nodes in order of age.
// It works in slices, and between them the cells can be read:
//
//   | moved, with their children's new numbers | free | not moved yet, with the old numbers |
//                                              to     movedUpTo
//
// A child may lie on either side, since threads make nodes in chunks of their own.
import { bitCount, highestBit, lowestBit } from '../../base/bits.js';
import type { NodeHeap } from './heap.js';
import { Branch, bitOf, Control, GROUP, groupOf, isNode, LEAF_TABLE, RECORD, tableOf, UNKNOWN } from './layout.js';

/** Takes a node that has to survive, with the result in its `field` if one is named. Returns the node's new number. */
export type RootVisitor = (node: number, field?: number) => number;
export type Roots = (visit: RootVisitor) => void;

/** About how much of the heap their tables leave to the nodes. */
const NODE_SHARE = 0.7;
/**
 * Of the room that the roots leave, the shares for young nodes, and for those and older nodes' results together.
 * Keeping more young nodes costs more time in moving them than their results save.
 */
const YOUNG_SHARE = 0.05;
const MEMO_SHARE = 0.6;
const GROUPS_A_SLICE = 2048;
const BRANCHES_A_SLICE = 2 ** 17;

/** Frees the nodes that `roots` do not need, but for the part of the memo that is most likely to be used again. */
export function* collectGarbage(heap: NodeHeap, roots: Roots, keepMemo: boolean): Generator<void> {
  const collection = new Collection(heap);
  roots((node, field) => {
    collection.mark(node);
    if (field !== undefined) collection.markResult(node, field);
    return node;
  });
  while (!collection.markBelow()) yield;
  if (keepMemo) yield* collection.markMemo();
  heap.moving = collection;
  const counts = yield* collection.compact();
  heap.moving = undefined;
  roots((node) => collection.moved(node));
  yield* heap.reindex(counts);
}

class Collection {
  private movedUpTo: number;
  private readonly words: Int32Array;
  private readonly leafBits: Int32Array;
  /** For each group, a word with a bit for each record that is kept, and then how many are kept before the group. */
  private readonly marks: Int32Array;
  private readonly groups: number;
  private keptWords = 0;
  /** Marked branches whose children may not be yet. */
  private readonly open: number[] = [];
  /** Where the next node moves to. */
  private to: number;

  constructor(private readonly heap: NodeHeap) {
    this.words = heap.words;
    this.leafBits = heap.leafBits;
    this.marks = heap.marks.fill(0);
    this.groups = Math.ceil(heap.top / GROUP);
    this.movedUpTo = this.to = heap.layout.firstRecord;
    // What lies before the first record stays, and counts as kept.
    for (let address = 0; address < this.to; address += RECORD) this.markRecord(address);
    for (const { start, slots } of heap.tables.blocks) heap.passForLeaves(start, start + slots);
    heap.passForLeaves(heap.top, this.groups * GROUP);
  }

  /** Marks a node, and leaves what is below it to `markBelow`. */
  mark(node: number): void {
    if (!this.isMarked(node)) this.markNew(node);
  }

  /** Goes on below the marked nodes for one slice, and tells whether that was all. */
  markBelow(): boolean {
    for (let left = BRANCHES_A_SLICE; left > 0 && this.open.length > 0; left--) {
      const branch = this.open.pop() as number;
      for (let quadrant = 0; quadrant < 4; quadrant++) this.mark(this.words[branch + quadrant] >>> 0);
    }
    return this.open.length === 0;
  }

  markResult(branch: number, field: number): void {
    const result = this.words[branch + field] >>> 0;
    if (isNode(result)) this.mark(result);
  }

  /** Marks the youngest branches, and then older ones that are marked anyway, with their results. */
  *markMemo(): Generator<void> {
    const room = NODE_SHARE * this.heap.end - this.keptWords;
    const [youngEnd, memoEnd] = [this.keptWords + YOUNG_SHARE * room, this.keptWords + MEMO_SHARE * room];
    for (let group = this.groups - 1; group >= 0 && this.keptWords < memoEnd; group--) {
      this.markBranches(group, this.keptWords < youngEnd ? -1 : this.marks[2 * group]);
      while (!this.markBelow()) yield;
      if (group % GROUPS_A_SLICE === 0) yield;
    }
  }

  /** Where a marked node goes. */
  moved(node: number): number {
    const at = 2 * groupOf(node);
    return RECORD * (this.marks[at + 1] + bitCount(this.marks[at] & ~-bitOf(node)));
  }

  current(node: number): number {
    return node < this.movedUpTo ? this.moved(node) : node;
  }

  childOf(branch: number, child: number): number {
    if (branch >= this.to) return this.current(child);
    return child < this.to ? child : this.unmoved(child);
  }

  /** Returns how many of the nodes go in each table. */
  *compact(): Generator<void, Int32Array> {
    const { marks, groups } = this;
    const counts = new Int32Array(tableOf(this.heap.layout, this.keptWords - 1) + 1);
    for (let group = 0, before = 0; group < groups; group++) {
      marks[2 * group + 1] = before;
      before += bitCount(marks[2 * group]);
    }
    for (let group = 0; group < groups; group++) {
      this.moveGroup(group, counts);
      if (group % GROUPS_A_SLICE === 0) yield;
    }
    this.words[Control.top] = this.to;
    return counts;
  }

  /** The reverse of `moved`. */
  private unmoved(node: number): number {
    const { marks } = this;
    const keptBefore = node / RECORD;
    let group = 0;
    for (let stride = 1 << highestBit(this.groups); stride > 0; stride >>= 1)
      if (group + stride < this.groups && marks[2 * (group + stride) + 1] <= keptBefore) group += stride;
    let records = marks[2 * group];
    for (let kept = marks[2 * group + 1]; kept < keptBefore; kept++) records &= records - 1;
    return group * GROUP + RECORD * lowestBit(records);
  }

  private markNew(node: number): void {
    if ((this.leafBits[groupOf(node)] & bitOf(node)) !== 0) {
      for (let at = 0; at < this.heap.layout.leafWords; at += RECORD) this.markRecord(node + at);
      return;
    }
    this.markRecord(node);
    this.open.push(node);
  }

  /** Marks the branches among some of a group's records, with their results. */
  private markBranches(group: number, records: number): void {
    const { firstRecord, leafWords } = this.heap.layout;
    const [starts, startsBefore] = [this.leafBits[group], group > 0 ? this.leafBits[group - 1] : 0];
    let inLeaves = starts;
    for (let later = 1; later < leafWords / RECORD; later++)
      inLeaves |= (starts << later) | (startsBefore >>> (32 - later));
    for (let left = records & ~inLeaves; left !== 0; left &= left - 1) {
      const branch = group * GROUP + RECORD * lowestBit(left);
      if (branch < firstRecord) continue;
      this.mark(branch);
      this.markResult(branch, Branch.full);
      this.markResult(branch, Branch.partial);
    }
  }

  private moveGroup(group: number, counts: Int32Array): void {
    const { words, leafBits } = this;
    const { layout } = this.heap;
    const leaves = leafBits[group];
    leafBits[group] = 0;
    for (let left = this.marks[2 * group]; left !== 0; left &= left - 1) {
      const { to } = this;
      const from = group * GROUP + RECORD * lowestBit(left);
      if (from < this.movedUpTo) continue;
      const isLeaf = (leaves & bitOf(from)) !== 0;
      const size = isLeaf ? layout.leafWords : RECORD;
      if (isLeaf) {
        for (let at = 0; at < size; at++) words[to + at] = words[from + at];
        leafBits[groupOf(to)] |= bitOf(to);
      }
      counts[isLeaf ? LEAF_TABLE : tableOf(layout, this.moveBranch(from, to))]++;
      this.movedUpTo = from + size;
      this.to = to + size;
    }
  }

  /** A result that is not kept is forgotten. Returns the branch's youngest child. */
  private moveBranch(from: number, to: number): number {
    const { words } = this;
    let youngest = 0;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const child = this.moved(words[from + quadrant] >>> 0);
      words[to + quadrant] = child;
      youngest = Math.max(youngest, child);
    }
    const stamp = words[from + Branch.stamp];
    const partial = stamp === 0 ? UNKNOWN : this.movedResult(words[from + Branch.partial] >>> 0);
    words[to + Branch.full] = this.movedResult(words[from + Branch.full] >>> 0);
    words[to + Branch.partial] = partial;
    words[to + Branch.stamp] = partial === UNKNOWN ? 0 : stamp;
    words[to + Branch.weight] = words[from + Branch.weight];
    return youngest;
  }

  private movedResult(result: number): number {
    if (!isNode(result)) return result;
    return this.isMarked(result) ? this.moved(result) : UNKNOWN;
  }

  private isMarked(node: number): boolean {
    return (this.marks[2 * groupOf(node)] & bitOf(node)) !== 0;
  }

  private markRecord(address: number): void {
    this.marks[2 * groupOf(address)] |= bitOf(address);
    this.keptWords += RECORD;
  }
}
