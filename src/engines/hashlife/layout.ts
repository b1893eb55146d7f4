// All of HashLife's state is in one arena, which generated code and TypeScript both address in 32-bit words:
//
//   | node 0 | control | scratch | threads | records and tables -> | leaf bits | directory | frames | marks |
//
// A node's number is the address of its first record of 8 words. Node 0 is all zeros, so it is the empty node of
// every level, and its own result. Equal nodes have equal numbers. Each thread has its own control words and scratch.
//
//   branch   nw  ne  sw  se  full  partial  stamp  weight
//   leaf     its cells, as the `LeafFormat` has them, in one record or more
//
// A branch's result is its middle square, some generations on. For a branch of level L, `full` is the result after
// 2^(L-2) generations, and `partial` the result after the smaller count that `stamp` names.
import { roundUp } from '../../base/bits.js';
import { LEAF_LEVEL } from '../../quadtree/quadtree.js';
import type { LeafFormat } from './leaf-format.js';

export const RECORD_SHIFT = 3;
export const RECORD = 1 << RECORD_SHIFT;
/** The words of 32 records, which share a word in each bitmap. */
export const GROUP = 32 * RECORD;
export const groupOf = (address: number): number => address >>> 8;
export const bitOf = (address: number): number => 1 << (address >>> RECORD_SHIFT);
export const Branch = { full: 4, partial: 5, stamp: 6, weight: 7 } as const;

/** What a result holds while it is no node. */
export const UNKNOWN = 1;
export const PENDING = 2;
export const isNode = (result: number): boolean => (result & (RECORD - 1)) === 0;

/**
 * An entry in one of the index's tables lies in the first free slot from the start of its bucket:
 *
 *     | 1 | bits of the hash | the number of the node's record |
 *      ------- the tag ------
 */
export const BUCKET = 8;
/** Tables start on a cache line. */
export const LINE_WORDS = 16;
export const IN_USE = 1 << 31;

/** What the directory has for each table. `room` counts down the entries that it takes before it has to grow. */
export const Table = { start: 0, slotMask: 1, room: 2, words: 4 } as const;
export const LEAF_TABLE = 0;

/** The table of the branches whose youngest child this is. */
export const tableOf = ({ segmentShift }: HeapLayout, child: number): number => 1 + (child >>> segmentShift);

/** Single words, after the largest node 0. */
export const Control = {
  /** Where the next record goes. */
  top: 80,
  /** A stage starts only while `top` is below this. */
  limit: 81,
  directory: 82,
  /** How many tables are listed as out of room. */
  crowded: 83,
  /** The bits of an entry's tag. */
  tagMask: 84,
  /** A bit for each record, set where a leaf starts. */
  leafBits: 85,
  /** The frame that works next. */
  frame: 86,
  /** The frame of the base level; those of higher levels follow it. */
  baseFrame: 87,
  /** The frame past the root's. */
  endFrame: 88,
  /** How many partial results the last call made. */
  partials: 89,
  /** A thread's own: how many results its last call made, and a word that its next is to touch, or 0. */
  results: 90,
  touch: 91,
  /** How many batches the last call finished. */
  batches: 92,
  /** Changes when a thread stops, so that the others do. */
  round: 93,
} as const;

/** Each level has a frame, in which it works through a queue of branches whose results are wanted. */
export const Frame = {
  count: 0,
  /** Where in the queue the batch in hand starts. */
  cursor: 1,
  stage: 2,
  /** `Branch.full` or `Branch.partial`: which result the queue wants. */
  field: 3,
  /** For partial results: their stamp, and how their generations fall on the two halves of the work. */
  stamp: 4,
  plan: 5,
  queue: 8,
} as const;

/** What the batch in hand does next. */
export const Stage = { split: 0, regroup: 1, join: 2, joinMiddles: 3 } as const;

/** Which results the two halves of a partial result's work want. Without a second, it takes the parts' middles. */
export const StagePlan = { partialOnly: 0, fullOnly: 1, fullThenPartial: 2 } as const;

/** The sizes that depend on the job, and the places that follow from them. */
export interface HeapLayout {
  readonly format: LeafFormat;
  /** The level of the branches whose children are leaves. */
  readonly baseLevel: number;
  /** What a leaf takes, in whole records. */
  readonly leafWords: number;
  /** How many branches are worked on together. */
  readonly batch: number;
  /** How many nodes can be looked up together. */
  readonly mostKeys: number;
  /**
   * Scratch: the keys to look up. Those of branches are their children, and those of leaves their cells.
   * Word j of key i is at `j * column + i`.
   */
  readonly column: number;
  readonly keys: number;
  readonly leaves: number;
  /** Scratch: what a lookup hands from pass to pass. */
  readonly tables: number;
  readonly buckets: number;
  readonly tags: number;
  readonly doubts: number;
  /** Scratch: the places in the directory of tables that are out of room, and two lists of nodes to enter anew. */
  readonly crowded: number;
  readonly entering: number;
  /** Scratch: the nodes found for TypeScript. */
  readonly found: number;
  /** Scratch, of threads alone: where parts were queued, by their hash. */
  readonly places: number;
  /** Scratch: the base case's own. */
  readonly baseCase: number;
  /** How many threads have scratch of their own, and how many words each has. */
  readonly threads: number;
  readonly threadWords: number;
  /** What the control words of whoever has this scratch lie past those of `Control`. Not 0 for one of several threads. */
  readonly own: number;
  readonly firstRecord: number;
  /** Where in a frame the parts of its batch are listed, up to nine for each branch. */
  readonly parts: number;
  readonly frameWords: number;
  /** The most words of records that one stage of a batch makes. */
  readonly stageWords: number;
  /** A segment of the heap is 2^segmentShift words. */
  readonly segmentShift: number;
  /** A new table's size. It still takes a whole list of keys once it is out of room. */
  readonly leastSlots: number;
}

export const leavesInSquare = ({ level }: LeafFormat): number => 4 ** (LEAF_LEVEL - level);

export const placeSlots = ({ batch }: Pick<HeapLayout, 'batch'>): number => 16 * batch;

/** Vector loops may run this far past the end of a list. */
export const WIDEST_VECTOR = 16;

/** Where memory is `tight`, batches and tables are small. */
export function layoutFor(format: LeafFormat, baseCaseWords: number, tight: boolean, threads = 0): HeapLayout {
  const [batch, segmentShift, leastSlots] = tight ? [4, 11, 256] : [256, 16, 8192];
  const leafWords = roundUp(format.words, RECORD);
  const mostKeys = Math.max(roundUp(5 * batch, WIDEST_VECTOR), leavesInSquare(format));
  const column = mostKeys + WIDEST_VECTOR;
  let end = 96;
  const take = (words: number): number => {
    end += words;
    return end - words;
  };
  return {
    format,
    baseLevel: format.level + 1,
    leafWords,
    batch,
    mostKeys,
    segmentShift,
    leastSlots,
    column,
    keys: take(4 * column),
    leaves: take(format.words * column),
    tables: take(column),
    buckets: take(column),
    tags: take(column),
    doubts: take(column),
    crowded: take(column),
    entering: take(2 * column),
    found: take(column),
    baseCase: take(roundUp(baseCaseWords, WIDEST_VECTOR)),
    places: end,
    threads,
    threadWords: end + placeSlots({ batch }),
    own: 0,
    firstRecord: threads === 0 ? end : (1 + threads) * (end + placeSlots({ batch })),
    parts: Frame.queue + 9 * batch,
    frameWords: Frame.queue + 18 * batch + WIDEST_VECTOR,
    stageWords: leafWords * mostKeys,
  };
}

const SCRATCH = [
  'keys',
  'leaves',
  'tables',
  'buckets',
  'tags',
  'doubts',
  'entering',
  'found',
  'places',
  'baseCase',
] as const;

/** The layout as one of several threads sees it. */
export function threadLayout(layout: HeapLayout, thread: number): HeapLayout {
  const own = (1 + thread) * layout.threadWords;
  return { ...layout, own, ...Object.fromEntries(SCRATCH.map((list) => [list, layout[list] + own])) };
}
