// The index finds a node by its key. It is many small hash tables: one for the leaves, and one for each segment of
// the heap, which has the branches whose youngest child lies in that segment. A run mostly works with nodes that were
// made at about the same time, so few tables are in use at once, and they stay in the cache and its TLB.
// A table grows by itself, so that most entries never move.

import type { Arena } from '../../kernels/runtime/arena.js';
import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import { enterKernel, maskKernel } from './code/kernels.js';
import { Source } from './code/reindex.js';
import { Control, type HeapLayout, IN_USE, LEAF_TABLE, LINE_WORDS, RECORD, Table, tableOf } from './layout.js';

const MOST_LOAD = 0.72;
/** Until the heap has filled this share of its memory, tables that grow again grow fourfold, which halves the entries that move. */
const ROOMY_SHARE = 1 / 4;

/** A table's words, in the heap. */
export interface TableBlock {
  readonly start: number;
  readonly slots: number;
}

/** What the tables need of the heap that they lie in. */
interface TableSpace {
  readonly backend: Backend;
  readonly layout: HeapLayout;
  readonly arena: Arena;
  readonly words: Int32Array;
  readonly top: number;
  readonly end: number;
  readonly mostWords: number;
  at(address: number): number;
  allocate(words: number): number | undefined;
  passForLeaves(start: number, end: number): void;
}

/** Has several threads enter the nodes that the first of some slots list. Tells how many slots and nodes those were. */
export type EnterTogether = (source: number, from: number, slots: number) => { slots: number; nodes: number };

export class HashTables {
  enterTogether: EnterTogether | undefined;
  /** Every block that is or was a table, and those that may be used again. */
  blocks: TableBlock[] = [];
  private spare: TableBlock[] = [];
  /** The first segment that may have nodes, but has no table. */
  private nextSegment = 0;
  private growing: { readonly old: TableBlock; next: number } | undefined;
  private enterNodes: KernelFunction | undefined;

  constructor(private readonly heap: TableSpace) {}

  /**
   * Makes new tables for a heap that holds only nodes, of which `counts` tells how many go in each.
   * Returns false if they do not fit.
   */
  *rebuild(counts: Int32Array): Generator<void, boolean> {
    const { heap } = this;
    const { firstRecord, leastSlots } = heap.layout;
    const end = heap.top;
    [this.blocks, this.spare, this.nextSegment] = [[], [], counts.length - 1];
    heap.words.fill(0, heap.at(Control.directory), this.addressOf(tableOf(heap.layout, heap.end) + 1));
    heap.words[Control.crowded] = 0;
    this.growing = undefined;
    for (const [table, count] of counts.entries()) {
      const slots = 2 ** Math.ceil(Math.log2((count + 2) / MOST_LOAD));
      if (!this.replace(table, Math.max(slots, leastSlots))) return false;
      if (table % 256 === 255) yield;
    }
    // Node 0 is both a leaf and a branch, and its hash is 0.
    for (const table of [LEAF_TABLE, tableOf(heap.layout, 0)]) heap.words[this.blockOf(table).start] = IN_USE;
    for (let next = firstRecord; next < end; yield) next = this.enter(Source.records, next, end);
    this.passOverTables();
    return true;
  }

  /** Gives new segments their tables, and crowded tables more slots. Returns false if those do not fit. */
  update(): boolean {
    while (this.heap.words[Control.crowded] > 0) if (!this.growSome()) return false;
    return this.coverSegments();
  }

  /** Takes a crowded table one slice further into more slots. Returns false if there is none, or those do not fit. */
  growSome(): boolean {
    const { heap } = this;
    if (heap.words[Control.crowded] === 0) return false;
    const table = heap.words[heap.layout.crowded + heap.words[Control.crowded] - 1] / Table.words;
    if (!this.growing) {
      const old = this.blockOf(table);
      const factor =
        old.slots > heap.layout.leastSlots && heap.top + 4 * old.slots < ROOMY_SHARE * heap.mostWords ? 4 : 2;
      if (!this.coverSegments() || !this.replace(table, factor * old.slots)) return false;
      this.passOverTables();
      this.growing = { old, next: old.start };
    }
    const { old, next } = this.growing;
    const end = old.start + old.slots;
    const source = table === LEAF_TABLE ? Source.leafTable : Source.branchTable;
    const shared = this.enterTogether?.(source, next, end - next);
    if (shared) heap.words[this.addressOf(table) + Table.room] -= shared.nodes;
    this.growing.next = shared ? next + shared.slots : this.enter(source, next, end);
    if (this.growing.next < end) return true;
    this.spare.push(old);
    this.growing = undefined;
    heap.words[Control.crowded]--;
    return true;
  }

  /** While the heap's top is below this, every node's segment has its table. */
  get limit(): number {
    return Math.max(this.heap.top, this.nextSegment * 2 ** this.heap.layout.segmentShift) + RECORD;
  }

  /** Takes some bits out of every entry's tag. */
  clearTagBits(bits: number): void {
    const { backend, layout, arena, words } = this.heap;
    const mask = maskKernel(backend, layout).bind(arena);
    for (const { start, slots } of this.blocks) mask(start, slots, ~bits, 0, 0);
    words[Control.tagMask] &= ~bits;
  }

  private coverSegments(): boolean {
    const { segmentShift, leastSlots } = this.heap.layout;
    for (const last = (this.heap.top - 1) >>> segmentShift; this.nextSegment <= last; this.nextSegment++) {
      if (!this.replace(1 + this.nextSegment, leastSlots)) return false;
    }
    this.passOverTables();
    return true;
  }

  /** A segment that is all tables needs none of its own. */
  private passOverTables(): void {
    this.nextSegment = Math.max(this.nextSegment, this.heap.top >>> this.heap.layout.segmentShift);
  }

  private addressOf(table: number): number {
    return this.heap.at(Control.directory) + table * Table.words;
  }

  private blockOf(table: number): TableBlock {
    const at = this.addressOf(table);
    return { start: this.heap.at(at + Table.start), slots: this.heap.at(at + Table.slotMask) + 1 };
  }

  /** Gives a table new slots, all free. */
  private replace(table: number, slots: number): boolean {
    const start = this.takeBlock(slots);
    if (start === undefined) return false;
    const { words } = this.heap;
    const at = this.addressOf(table);
    words.fill(0, start, start + slots);
    words[at + Table.start] = start;
    words[at + Table.slotMask] = slots - 1;
    words[at + Table.room] = slots * MOST_LOAD;
    return true;
  }

  private takeBlock(slots: number): number | undefined {
    const index = this.spare.findLastIndex((block) => block.slots >= slots);
    if (index >= 0) {
      const [block] = this.spare.splice(index, 1);
      if (block.slots > slots) this.spare.push({ start: block.start + slots, slots: block.slots - slots });
      return block.start;
    }
    const padding = this.heap.top % LINE_WORDS;
    const start = this.heap.allocate(padding + slots);
    if (start === undefined) return undefined;
    this.heap.passForLeaves(start, start + padding);
    this.blocks.push({ start: start + padding, slots });
    return start + padding;
  }

  /** Enters the first nodes of a range, and returns where it stopped. */
  private enter(source: number, from: number, to: number): number {
    const { backend, layout, arena } = this.heap;
    this.enterNodes ??= enterKernel(backend, layout).bind(arena);
    return this.enterNodes(source, from, to, 0, 0) >>> 0;
  }
}
