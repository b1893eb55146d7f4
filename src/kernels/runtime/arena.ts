import { LifeError } from '../../base/errors.js';
import { platform } from '../../base/platform.js';
import { MAX_ARENA_BYTES, PAGE_BYTES } from './arena-size.js';

const HUGE_PAGE_WORTH = 4 * 2 ** 20;
const WORDS_MOVED_AT_ONCE = 2 ** 22;

const pagesFor = (bytes: number): number => Math.max(1, Math.ceil(bytes / PAGE_BYTES));

export interface ArenaOptions {
  /** Lets other threads work on it. */
  readonly shared?: boolean;
  /** How far it may grow. */
  readonly maxBytes?: number;
  /** Lets `maxBytes` pass `MAX_ARENA_BYTES`, up to the back end's `maxArenaBytes`. */
  readonly wide?: boolean;
}

/** The memory that kernels work on, on every back end. It starts as zeros, and a page costs nothing until it is touched. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  /** Replaced when the arena grows. */
  words: Int32Array;
  readonly shared: boolean;
  private readonly maxPages: number;
  /** Where a wide arena lives once it has outgrown WebAssembly's memory. */
  private wideWords: Int32Array | undefined;

  constructor(bytes: number, { shared = false, maxBytes = 0, wide = false }: ArenaOptions = {}) {
    this.shared = shared;
    this.maxPages = pagesFor(Math.min(Math.max(bytes, maxBytes), wide ? Infinity : MAX_ARENA_BYTES));
    const maximum = Math.min(this.maxPages, pagesFor(MAX_ARENA_BYTES));
    this.memory = allocating(bytes, () => new WebAssembly.Memory({ initial: pagesFor(bytes), maximum, shared }));
    this.words = inHugePages(new Int32Array(this.memory.buffer));
  }

  get bytes(): number {
    return this.words.byteLength;
  }

  /** Keeps the contents. Throws a `memory` error past `maxBytes`, and then nothing has changed. */
  growTo(bytes: number): void {
    if (bytes <= this.bytes) return;
    this.words = allocating(bytes, () => {
      if (pagesFor(bytes) > this.maxPages) throw new RangeError('past the maximum');
      if (bytes > MAX_ARENA_BYTES) return this.widened().subarray(0, (pagesFor(bytes) * PAGE_BYTES) / 4);
      this.memory.grow(pagesFor(bytes - this.bytes));
      return inHugePages(new Int32Array(this.memory.buffer));
    });
  }

  /** Hands the pages back now, where the platform can, instead of at some later garbage collection. Do not use the arena again. */
  release(): void {
    platform.releasePages?.(this.words);
  }

  /** Moves piece by piece, so that the contents are never resident twice. */
  private widened(): Int32Array {
    if (this.wideWords) return this.wideWords;
    this.wideWords = inHugePages(platform.alignedWords(this.maxPages * PAGE_BYTES));
    for (let at = 0; at < this.words.length; at += WORDS_MOVED_AT_ONCE) {
      const piece = this.words.subarray(at, at + WORDS_MOVED_AT_ONCE);
      this.wideWords.set(piece, at);
      platform.releasePages?.(piece);
    }
    return this.wideWords;
  }
}

function inHugePages(words: Int32Array): Int32Array {
  if (words.byteLength >= HUGE_PAGE_WORTH) platform.preferHugePages?.(words);
  return words;
}

function allocating<T>(bytes: number, allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    throw new LifeError('memory', `could not get ${Math.ceil(bytes / 2 ** 20)} MB of memory`, { cause });
  }
}
