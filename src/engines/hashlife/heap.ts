import { lowBits, roundUp } from '../../base/bits.js';
import { LifeError } from '../../base/errors.js';
import { megabytes } from '../../base/quantities.js';
import { Arena } from '../../kernels/runtime/arena.js';
import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import type { Job } from '../engine.js';
import type { NodeKind } from './code/hashing.js';
import { type BaseCase, internKernel, weighKernel } from './code/kernels.js';
import {
  bitOf,
  Control,
  GROUP,
  groupOf,
  type HeapLayout,
  LINE_WORDS,
  layoutFor,
  RECORD,
  Table,
  tableOf,
} from './layout.js';
import { HashTables } from './tables.js';

const PAGE_WORDS = 2 ** 14;
const LEAST_WORDS = 2 * PAGE_WORDS;
const FIRST_END = 2 ** 18;
/** Between these the heap grows sixteenfold, and else fourfold. So its arena moves once, while there is little to copy. */
const [SMALL_END, LARGE_END] = [2 ** 19, 2 ** 26];
const TIGHT_MEMORY = 2 ** 24;
const FIRST_FRAMES = 32;
/** Narrowing the tags visits every entry, so they start out narrow enough for 512 MB of records. */
const LEAST_RECORD_BITS = 24;
/** How much of the heap may go to the threads' scratch, and as much again to the records that they have yet to fill. */
export const THREADS_SHARE = 1 / 32;

/** Under a cap of any size to speak of, the pattern that was loaded and the code take part of it. */
const roomOutside = (memory: number): number => (memory >= 2 ** 27 ? 2 ** 25 : 0);

/** Where the parts after the records start. */
interface Tail {
  readonly leafBits: number;
  readonly directory: number;
  readonly frames: number;
  readonly frameCount: number;
  readonly marks: number;
  readonly end: number;
}

/** A collection that has moved some nodes, and not yet all. */
interface Moving {
  /** Where a node is now, given its number from before the collection. */
  current(node: number): number;
  /** Where a branch's child is now, given what the branch has for it. */
  childOf(branch: number, child: number): number;
}

/** Thrown when the heap cannot grow. Its nodes are intact, and a collection may help. */
export class HeapFull extends Error {}

export function fits(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (error instanceof HeapFull) return false;
    throw error;
  }
}

/** The nodes, their index and the frames, in an arena that grows up to the job's memory. See layout.ts. */
export class NodeHeap {
  readonly layout: HeapLayout;
  readonly arena: Arena;
  readonly backend: Backend;
  readonly tables: HashTables = new HashTables(this);
  moving: Moving | undefined;
  mostWords: number;
  private tail: Tail;
  /** False while the index does not fit. */
  private isIndexed = false;
  private weigher: KernelFunction | undefined;
  private readonly interners: Record<NodeKind, KernelFunction>;

  constructor({ backend, memory }: Job, base: BaseCase, threads = 1) {
    this.backend = backend;
    const pages = Math.floor(Math.min(memory - roomOutside(memory), backend.maxArenaBytes) / (4 * PAGE_WORDS));
    this.mostWords = Math.max(pages * PAGE_WORDS, LEAST_WORDS);
    const alone = layoutFor(base.format, base.words, memory < TIGHT_MEMORY);
    const fitting = Math.min(
      threads,
      Math.floor((THREADS_SHARE * this.mostWords) / (alone.threadWords + 4 * alone.stageWords)),
    );
    this.layout = fitting > 1 ? layoutFor(base.format, base.words, memory < TIGHT_MEMORY, fitting) : alone;
    this.tail = this.tailFor(FIRST_END + base.words + this.layout.firstRecord - alone.firstRecord, FIRST_FRAMES);
    if (this.end < this.layout.firstRecord)
      throw new LifeError('memory', `the rule does not fit in ${megabytes(memory)}`);
    this.arena = new Arena(4 * this.tail.end, {
      backend,
      shared: fitting > 1,
      maxBytes: 4 * this.mostWords,
      wide: true,
    });
    this.interners = {
      branch: internKernel(backend, this.layout, 'branch').bind(this.arena),
      leaf: internKernel(backend, this.layout, 'leaf').bind(this.arena),
    };
    base.prepare?.(this.words, this.layout.baseCase);
    this.words[Control.top] = this.layout.firstRecord;
    this.words[Control.tagMask] = -1 << LEAST_RECORD_BITS;
    this.announceTail();
    Array.from(this.reindex(new Int32Array(tableOf(this.layout, this.top) + 1)));
  }

  get words(): Int32Array {
    return this.arena.words;
  }

  /** A word as a node's number or an address, which may need all 32 bits. */
  at(address: number): number {
    return this.arena.words[address] >>> 0;
  }

  /** Where a node is now, given its number from before the collection in progress, if there is one. */
  current(node: number): number {
    return this.moving ? this.moving.current(node) : node;
  }

  /** A branch's child, even in the middle of a collection. */
  child(branch: number, quadrant: number): number {
    const child = this.at(branch + quadrant);
    return this.moving ? this.moving.childOf(branch, child) : child;
  }

  /** Where the records end now, and where they have to end. */
  get top(): number {
    return this.at(Control.top);
  }

  get end(): number {
    return this.tail.leafBits;
  }

  /** A bit for each record, set where a leaf starts. */
  get leafBits(): Int32Array {
    return this.words.subarray(this.tail.leafBits, this.tail.directory);
  }

  /** Scratch for the collector: two words for each group of records. */
  get marks(): Int32Array {
    return this.words.subarray(this.tail.marks, this.tail.end);
  }

  frameAt(level: number): number {
    return this.tail.frames + (level - this.layout.baseLevel) * this.layout.frameWords;
  }

  /** Makes sure that one more list of keys can be looked up. The arena may grow, but nodes keep their numbers. */
  prepare(): void {
    if (this.top < this.at(Control.limit)) return;
    const { stageWords } = this.layout;
    if (!this.isIndexed || !this.tables.update() || !this.reach(this.top + stageWords + RECORD)) throw new HeapFull();
    this.words[Control.limit] = Math.min(this.tables.limit, this.end - stageWords);
    const lostTagBits =
      this.words[Control.tagMask] & lowBits(32 - Math.clz32((this.at(Control.limit) + stageWords) / RECORD));
    if (lostTagBits !== 0) this.tables.clearTagBits(lostTagBits);
  }

  /** Does a slice of what `prepare` may take seconds over in a large heap, and tells whether there was any. */
  prepareSome(): boolean {
    return this.isIndexed && this.tables.growSome();
  }

  /** Finds or makes a node for each of the first `count` keys in scratch, and lists them at `layout.found`. */
  intern(kind: NodeKind, count: number): void {
    this.prepare();
    this.interners[kind](count, 0, 0, 0, 0);
  }

  branch(children: readonly number[]): number {
    const { keys, column, found } = this.layout;
    for (let quadrant = 0; quadrant < 4; quadrant++) this.words[keys + quadrant * column] = children[quadrant];
    this.intern('branch', 1);
    return this.at(found);
  }

  /** Counts the cells of a branch of at most `HIGHEST_WEIGHED`, and of all below it. Not while nodes are moving. */
  weigh(branch: number, level: number): number {
    this.weigher ??= weighKernel(this.backend, this.layout).bind(this.arena);
    return this.weigher(branch, level - this.layout.baseLevel, 0, 0, 0);
  }

  /** Takes words for a table, and returns their address, or undefined if they do not fit. */
  allocate(words: number): number | undefined {
    const start = this.top;
    if (!this.reach(start + words)) return undefined;
    this.words[Control.top] = start + words;
    return start;
  }

  /** Has a collection take some records, which are no nodes, for leaves that nothing refers to. */
  passForLeaves(start: number, end: number): void {
    const { leafBits } = this;
    for (let at = start; at < end; at = GROUP * (groupOf(at) + 1))
      leafBits[groupOf(at)] |= -bitOf(at) & (groupOf(at) === groupOf(end) ? ~-bitOf(end) : -1);
  }

  /** Makes sure of a frame for each level up to this one. */
  reachLevel(level: number): void {
    if (!this.reachFrames(level - this.layout.baseLevel + 1)) throw new HeapFull();
  }

  /** Makes room for this many frames, if they fit. */
  reachFrames(frames: number): boolean {
    if (frames <= this.tail.frameCount) return true;
    const tail = this.tailFor(this.end, Math.ceil(1.5 * frames));
    return tail.leafBits >= this.top && this.moveTail(tail);
  }

  /** Builds the index anew, for a heap that holds only nodes. `counts` tells how many go in each table. */
  *reindex(counts: Int32Array): Generator<void> {
    this.words[Control.limit] = 0;
    this.isIndexed = yield* this.tables.rebuild(counts);
  }

  /** Lets the records reach an address, if the job's memory allows. Pages cost nothing until they are used. */
  private reach(address: number): boolean {
    while (address > this.end) {
      const wanted = Math.max((this.end > SMALL_END && this.end < LARGE_END ? 16 : 4) * this.end, 2 * address);
      const tail = this.tailFor(wanted, this.tail.frameCount);
      if (tail.leafBits < address) return false;
      this.moveTail(tail);
    }
    return true;
  }

  /** The tail after `wanted` words of records, or after as many as fit. */
  private tailFor(wanted: number, frameCount: number): Tail {
    const { layout } = this;
    const frameWords = frameCount * layout.frameWords;
    const wordsAGroup = GROUP + 3 + (Table.words * GROUP) / 2 ** layout.segmentShift;
    const groups = Math.floor(Math.min(wanted / GROUP, (this.mostWords - frameWords - 4 * LINE_WORDS) / wordsAGroup));
    const leafBits = groups * GROUP;
    const directory = roundUp(leafBits + groups, LINE_WORDS);
    const frames = roundUp(directory + Table.words * (tableOf(layout, leafBits) + 1), LINE_WORDS);
    return {
      leafBits,
      directory,
      frames,
      frameCount,
      marks: frames + frameWords,
      end: frames + frameWords + 2 * groups,
    };
  }

  private moveTail(tail: Tail): boolean {
    const old = this.tail;
    const dirty = this.words.length;
    try {
      this.arena.growTo(4 * tail.end);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      // The machine has less to give than the job allows, so ask for less.
      this.mostWords = Math.max(dirty, roundUp(tail.end / 2, PAGE_WORDS) - PAGE_WORDS);
      return false;
    }
    const { words } = this;
    const leafBits = words.slice(old.leafBits, old.leafBits + Math.ceil(this.top / GROUP));
    const directory = words.slice(old.directory, old.directory + Table.words * (tableOf(this.layout, this.top) + 1));
    const frames = words.slice(old.frames, old.marks);
    words.fill(0, tail.leafBits, dirty);
    words.set(leafBits, tail.leafBits);
    words.set(directory, tail.directory);
    words.set(frames, tail.frames);
    for (const pointer of [Control.frame, Control.endFrame]) words[pointer] += tail.frames - old.frames;
    this.tail = tail;
    this.announceTail();
    return true;
  }

  private announceTail(): void {
    const { words, tail } = this;
    words[Control.limit] = 0;
    words[Control.leafBits] = tail.leafBits;
    words[Control.directory] = tail.directory;
    words[Control.baseFrame] = tail.frames;
  }
}
