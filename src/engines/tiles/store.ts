// The arena holds tile 0, `capacity` records, the store's header, the hash buckets, and a tail for `WorkList`.
// Until the first step, the tail serves for blocks of rows on their way into tiles.
import { LifeError } from '../../base/errors.js';
import { megabytes } from '../../base/quantities.js';
import { Arena } from '../../kernels/runtime/arena.js';
import { MAX_ARENA_BYTES, PAGE_BYTES } from '../../kernels/runtime/arena-size.js';
import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import type { TileEdges } from './code/ghosts.js';
import { bindRoutine, type Routine } from './code/maintenance.js';
import { BLOCK, BLOCK_ROOM } from './code/paste.js';
import { CHAIN, FLAGS, IN_USE, recordWordsFor, TILE_X, TILE_Y } from './layout.js';
import { FARTHEST_TILE, HASH_X, HASH_Y, STORE_HEADER } from './store-header.js';

export const TAIL_SLACK = 64;
const FIRST_CAPACITY = 128;
/**
 * A store this large grows fourfold, since each growth reads every record, and unused ones cost nothing.
 * A smaller one only doubles: V8 collects its whole heap when buffers have grown by 64 MB.
 */
const LARGE_BYTES = 2 ** 25;

/** A power of two, from one to two for each tile. */
const bucketsFor = (capacity: number): number => 2 ** (32 - Math.clz32((capacity - 1) | 15));

export interface StoreShape {
  readonly backend: Backend;
  readonly planes: number;
  /** An even number. */
  readonly buffers: number;
  /** The most bytes to hold. */
  readonly memory: number;
  readonly shared: boolean;
  /** The size of the tail is `tailWords * (capacity + TAIL_SLACK)`. */
  readonly tailWords: number;
  readonly edges: TileEdges;
  /** The header's words from `STORE_HEADER.inner` on. */
  readonly edgeWords: readonly number[];
}

/** The tiles that exist, found by position and linked to their neighbours. */
export class TileStore {
  readonly arena: Arena;
  readonly recordWords: number;
  readonly mostTiles: number;
  /** Replaced whenever a tile is made. */
  words: Int32Array;
  capacity = 0;
  /** The index of the header's first word. */
  header = 0;
  tail = 0;
  /** Called before the tail moves. What it returns is called afterwards. */
  saveTail: (words: Int32Array) => () => void = () => (): void => {};
  private readonly routines: Partial<Record<Routine, KernelFunction>> = {};

  constructor(readonly shape: StoreShape) {
    this.recordWords = recordWordsFor(shape.buffers, shape.planes);
    // A tile also takes up to two hash buckets, and the arena is a whole number of pages.
    const room = Math.min(shape.memory, MAX_ARENA_BYTES) - PAGE_BYTES - this.bytesFor(1);
    this.mostTiles = Math.max(0, Math.floor(room / (4 * (this.recordWords + shape.tailWords + 2))));
    if (this.mostTiles === 0) throw this.outOfMemory();
    this.arena = new Arena(0, {
      backend: shape.backend,
      shared: shape.shared,
      maxBytes: this.bytesFor(this.mostTiles),
    });
    this.words = this.arena.words;
    // The header starts at word 0, and `reserve` moves it.
    this.words[STORE_HEADER.end] = this.words[STORE_HEADER.recordBytes] = 4 * this.recordWords;
    this.words.set(shape.edgeWords, STORE_HEADER.inner);
    this.reserve(Math.min(FIRST_CAPACITY, this.mostTiles));
  }

  get count(): number {
    return this.words[this.header + STORE_HEADER.count];
  }

  get edgeCount(): number {
    return this.words[this.header + STORE_HEADER.edgeCount];
  }

  /** The records from `recordWords` up to here have been used. */
  get end(): number {
    return this.words[this.header + STORE_HEADER.end] >>> 2;
  }

  /** Runs a kernel of maintenance.ts. */
  run(routine: Routine, a = 0, b = 0, c = 0): number {
    this.routines[routine] ??= bindRoutine(routine, this.shape, this.arena);
    return this.routines[routine](this.header << 2, a, b, c, 0);
  }

  /** Makes room for this many tiles in all, or throws a `memory` error and changes nothing. */
  reserve(capacity: number): void {
    if (capacity <= this.capacity) return;
    if (capacity > this.mostTiles) throw this.outOfMemory();
    const [oldHeader, oldEnd] = [this.header, this.bytesFor(this.capacity) / 4];
    this.arena.growTo(this.bytesFor(capacity));
    const { words } = this.arena;
    const old = words.slice(oldHeader, oldHeader + STORE_HEADER.words);
    const restoreTail = this.saveTail(words);
    words.fill(0, oldHeader, oldEnd);

    const header = (capacity + 1) * this.recordWords;
    this.words = words;
    this.capacity = capacity;
    this.header = header;
    this.tail = header + STORE_HEADER.words + bucketsFor(capacity);
    words.set(old, header);
    words[header + STORE_HEADER.capacity] = capacity;
    words[header + STORE_HEADER.buckets] = (header + STORE_HEADER.words) << 2;
    words[header + STORE_HEADER.hashShift] = Math.clz32(bucketsFor(capacity)) + 1;
    if (this.count > 0) this.run('rehash');
    restoreTail();
  }

  /** Call this when a kernel could not make a tile. If it returns, the kernel may try again. */
  makeRoom(): void {
    const { count, capacity, mostTiles } = this;
    if (count < capacity) throw tooWide();
    const growth = this.arena.bytes < LARGE_BYTES ? 2 : 4;
    this.reserve(Math.max(Math.min(growth * count, mostTiles), count + 1));
  }

  /** 0 when there is none. */
  find(x: number, y: number): number {
    const { words, header } = this;
    const square = (Math.imul(x >> 2, HASH_X) + Math.imul(y >> 2, HASH_Y)) >>> words[header + STORE_HEADER.hashShift];
    let tile = words[header + STORE_HEADER.words + (square ^ (x & 3) ^ ((y & 3) << 2))] >>> 2;
    while (tile !== 0 && (words[tile + TILE_X] !== x || words[tile + TILE_Y] !== y)) tile = words[tile + CHAIN] >>> 2;
    return tile;
  }

  obtain(x: number, y: number): number {
    return this.find(x, y) || this.create(x, y);
  }

  /** Visits the newest records first. Tiles that `visit` makes may or may not be visited. */
  forEachTile(visit: (tile: number) => void): void {
    const { recordWords } = this;
    for (let tile = this.end - recordWords; tile > 0; tile -= recordWords)
      if (this.words[tile + FLAGS] & IN_USE) visit(tile);
  }

  private create(x: number, y: number): number {
    if (Math.abs(x) > FARTHEST_TILE || Math.abs(y) > FARTHEST_TILE) throw tooWide();
    if (this.count === this.capacity) this.makeRoom();
    return this.run('obtain', x, y) >>> 2;
  }

  private bytesFor(capacity: number): number {
    const tail = Math.max((capacity + TAIL_SLACK) * this.shape.tailWords, BLOCK.words + BLOCK_ROOM + 1);
    return 4 * ((capacity + 1) * this.recordWords + STORE_HEADER.words + bucketsFor(Math.max(capacity, 1)) + tail);
  }

  private outOfMemory(): LifeError {
    const room = megabytes(Math.min(this.shape.memory, MAX_ARENA_BYTES));
    return new LifeError('memory', `the tiles engine needs more than ${room} for this pattern`);
  }
}

export const tooWide = (): LifeError =>
  new LifeError('limit', 'the pattern is too wide for the tiles engine; hashlife has no such limit');
