// Kernel code that builds the next step's queue. Changed tiles append themselves, and the neighbours that their
// changes reach, to the woken list. From there each tile enters the queue once. None of it branches on the data.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { AT, COLUMNS, INNER_COLUMNS, NEIGHBOURS, ROWS, SPARE_TILE, STEP } from './layout.js';

/** A little under how many tiles one tile wakes. */
const WOKEN_PER_TILE = 2;

/** Fills the tables that the kernel reads. */
export function writeQueueTables(words: Int32Array): void {
  for (let set = 0; set < 1 << NEIGHBOURS.length; set++) {
    const packed = NEIGHBOURS.filter((_, bit) => (set >> bit) & 1);
    words.set(packed, AT.spread + 8 * set);
  }
  words.fill(SPARE_TILE, AT.idle, AT.fold);
}

/** 1 in the lanes where `cells` has any of the columns, else 0. */
export const anyOf = ({ vec }: KernelBuilder, cells: Vector, columns: number): Vector =>
  vec.min(vec.and(cells, vec.constant(columns)), vec.constant(1));

/** The queue that one step builds for the next. */
export class NextQueue {
  private readonly stamp: Scalar;
  /** Byte addresses: the woken list's first entry that was not looked at, its end, and the queue's end. */
  private readonly unread: Scalar;
  private readonly woken: Scalar;
  readonly queued: Scalar;

  constructor(
    private readonly k: KernelBuilder,
    queue: Scalar,
    private readonly hasBlockedTiles: boolean,
  ) {
    const { int } = k;
    this.stamp = int.add(int.and(int.load(0, 4 * AT.stamp), 0xfffffff), 1);
    int.store(0, 4 * AT.stamp, this.stamp);
    int.store(0, 4 * (AT.stamps + SPARE_TILE), this.stamp);
    for (const list of [AT.reached, AT.reachedBytes]) k.vec.store(0, 4 * list, k.vec.zero());
    this.unread = k.variable(4 * AT.woken);
    this.woken = k.variable(4 * AT.woken);
    this.queued = k.variable(queue);
  }

  /** `quads` are the changes in each four rows of a vector's tiles. */
  noteChanges(quads: readonly Vector[]): void {
    const { vec } = this.k;
    const bits = this.reachedNeighbours(quads);
    const set = bits.reduceRight((higher, bit) => vec.add(vec.add(higher, higher), bit));
    const count = bits.reduce((sum, bit) => vec.add(sum, bit));
    vec.store(0, 4 * AT.reached, vec.shl(set, 5));
    vec.store(0, 4 * AT.reachedBytes, vec.shl(count, 2));
  }

  /** The pieces of code that wake what the changes which were last noted reach. Their tiles end at `end` in the queue. */
  waking(end: Scalar): (() => void)[] {
    const { int, vec } = this.k;
    return Array.from({ length: vec.lanes }, (_, lane) => () => {
      const [spread, bytes] = [AT.reached, AT.reachedBytes].map((list) => int.load(0, 4 * (list + lane)));
      this.append(int.load(end, 4 * (lane - vec.lanes)), spread, bytes);
    });
  }

  /** Wakes those of a tile's `NEIGHBOURS` that are bits of `set`. */
  wakeAround(tile: Scalar, set: Scalar): void {
    const { int } = this.k;
    this.append(tile, int.shl(set, 5), int.shl(int.bitCount(set), 2));
  }

  /**
   * A vector's share of the queueing, as pieces to lay out among the rule's gates, where scalar work is nearly free.
   * While the woken list has less than a share, they work on spare tiles. It saves a tenth of the time.
   */
  share(): (() => void)[] {
    const { k, unread } = this;
    const count = WOKEN_PER_TILE * k.vec.lanes;
    let first: Scalar;
    const choose = (): void => {
      const after = k.int.add(unread, 4 * count);
      const enough = is(after, 'le', this.woken);
      first = k.int.select(enough, unread, 4 * AT.idle);
      k.assign(unread, k.int.select(enough, after, unread));
    };
    return [choose, ...Array.from({ length: count }, (_, index) => () => this.queue(k.int.load(first, 4 * index)))];
  }

  /** Queues the rest of the woken list. */
  finish(): void {
    this.k.range(this.unread, this.woken, 4, (at) => this.queue(this.k.int.load(at)));
  }

  private append(tile: Scalar, spread: Scalar, bytes: Scalar): void {
    const { k, woken } = this;
    const { int, vec } = k;
    for (let offset = 0; offset < 32; offset += k.target.vectorBytes)
      vec.store(woken, offset, vec.add(vec.splat(tile), vec.load(spread, 4 * AT.spread + offset)));
    k.assign(woken, int.add(woken, bytes));
  }

  private queue(tile: Scalar): void {
    const { k, queued } = this;
    const { int } = k;
    const last = int.load(int.shl(tile, 2), 4 * AT.stamps);
    const stamp = this.hasBlockedTiles ? int.select(is(last, 'lt', 0), last, this.stamp) : this.stamp;
    int.store(int.shl(tile, 2), 4 * AT.stamps, stamp);
    int.store(queued, 0, tile);
    k.assign(queued, int.select(is(last, 'eq', stamp), queued, int.add(queued, 4)));
  }

  /** For each lane, vector i tells whether a change lies within a margin of `NEIGHBOURS[i]`. */
  private reachedNeighbours(quads: readonly Vector[]): Vector[] {
    const { k } = this;
    const { vec } = k;
    const upper = quads.slice(0, ROWS / 8 + 1).reduce(vec.or);
    const lower = quads.slice(ROWS / 8 - 1).reduce(vec.or);
    const [west, east] = [((1 << STEP) - 1) << STEP, ((1 << STEP) - 1) << COLUMNS];
    return [
      anyOf(k, vec.or(upper, lower), INNER_COLUMNS),
      anyOf(k, quads[0], INNER_COLUMNS),
      anyOf(k, quads[quads.length - 1], INNER_COLUMNS),
      anyOf(k, upper, west),
      anyOf(k, lower, west),
      anyOf(k, upper, east),
      anyOf(k, lower, east),
    ];
  }
}
