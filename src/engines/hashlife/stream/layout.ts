// StreamLife's memo is in HashLife's heap. A question about one or two nodes is a branch, and its answer that branch's results:
//
//   question   first node   second node, or 0   tag   0   answer   second answer   1
//
// A tag is an address before the first record, which no node has and a collection leaves alone. Node 0 is every question
// about empty nodes, and its own answer. Questions are answered a batch at a time, on a stack in a block of the heap:
//
//   | header | rows for motion.ts | frames -> |
import { type HeapLayout, RECORD, WIDEST_VECTOR } from '../layout.js';

/** What can be asked; see code/layers.ts and code/lanes.ts. */
export const Question = { lanes: 0, merged: 1, sorted: 2, evolved: 3, advanced: 4 } as const;

/** An `advanced` question's tag also tells the length of the step, by `stepLevel`. */
export const tagOf = (question: number, stepLevel = 0): number => RECORD * (1 + question + stepLevel);

export const Header = {
  /** The frame that works next. */
  frame: 0,
  /** While it waits for HashLife's full results: the level, address and length of a list of branches. */
  wantedLevel: 1,
  wanted: 2,
  wantedCount: 3,
  words: WIDEST_VECTOR,
} as const;

export const ROWS_WORDS = 64 * WIDEST_VECTOR;
export const FIRST_FRAME = Header.words + ROWS_WORDS;

/** A frame works through a queue of questions of one kind and level. The lists of its batch follow the queue. */
export const StreamFrame = { question: 0, level: 1, count: 2, cursor: 3, stage: 4, queue: 8 } as const;

/** For each question of a batch: how many it may ask at once, how many keys it may look up, and how long all its lists may be. */
export const [MOST_ASKED, MOST_KEYS, MOST_LISTED] = [9, 18, 112];

export const questionsInBatch = ({ mostKeys }: HeapLayout): number => Math.floor(mostKeys / MOST_KEYS);

export const streamFrameWords = (layout: HeapLayout): number =>
  StreamFrame.queue + (MOST_ASKED + MOST_LISTED) * questionsInBatch(layout) + WIDEST_VECTOR;
