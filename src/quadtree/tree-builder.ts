// What is written collects in a table of leaves by position, and is flushed into a shared tree centred on the origin:
// at the end, when the table gets large, and before a long run, which is painted straight into the tree.
import { lowBits } from '../base/bits.js';
import { LifeError } from '../base/errors.js';
import { codeOfState } from '../base/planes.js';
import { ITEM_WORDS, insertItems } from './insert-items.js';
import { KeyTable } from './key-table.js';
import { newLeaf, paintRow } from './leaves.js';
import { NodeStore } from './node-store.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree } from './quadtree.js';
import { grown } from './resizing.js';
import { sideOf, trimmedTree } from './squares.js';

const LONG_RUN = 2 ** 14;
const MOST_DRAFT_WORDS = 2 ** 24;
const FARTHEST_LEAF = 2 ** (53 - LEAF_LEVEL);
/** In the table, a value from 0 up is a finished leaf, -1 is a new entry, and `DRAFT - n` is the draft at word n. */
const DRAFT = -2;

const highWord = (value: number): number => Math.floor(value / 2 ** 32) | 0;

/** Makes a tree from cells in any order, at whole-number offsets from an origin. A later write replaces an earlier. */
export class TreeBuilder {
  protected readonly planes: number;
  private readonly originX: bigint;
  private readonly originY: bigint;
  private readonly store: NodeStore;
  private level = LEAF_LEVEL + 1;
  private root = 0;
  /** The tree spans this many leaves on each side of the origin. */
  private reach = 1;
  private table = new KeyTable();
  /** An item for each entry of the table, with its number. */
  private places = new Float64Array(4 * ITEM_WORDS);
  protected drafts: Int32Array;
  private draftEnd = 0;
  private lastEntry = 0;

  constructor(planes: number, originX = 0n, originY = 0n) {
    this.planes = planes;
    this.originX = originX;
    this.originY = originY;
    this.store = new NodeStore(planes);
    this.drafts = newLeaf(planes);
  }

  set(x: number, y: number, state: number): void {
    const row = this.draft(Math.floor(x / LEAF_SIDE), Math.floor(y / LEAF_SIDE)) + (y & 31);
    paintRow(this.drafts, row, this.planes, 1 << (x & 31), codeOfState(state));
  }

  /** Sets `length` cells from x, y rightward. A long run costs about the logarithm of its length. */
  fillRun(x: number, y: number, length: number, state: number): void {
    const code = codeOfState(state);
    if (length >= LONG_RUN) {
      this.paintLongRun(x, x + length, y, code);
      return;
    }
    const leafY = Math.floor(y / LEAF_SIDE);
    let leafX = Math.floor(x / LEAF_SIDE);
    for (let from = x & 31, to = from + length; to > from; from = 0, to -= LEAF_SIDE) {
      const row = this.draft(leafX++, leafY) + (y & 31);
      paintRow(this.drafts, row, this.planes, lowBits(to) & ~lowBits(from), code);
    }
  }

  /** Replaces the leaf whose top-left cell is 32 * leafX, 32 * leafY, and gives its node. */
  putLeaf(leafX: number, leafY: number, words: Int32Array, at = 0): number {
    const leaf = this.store.leaf(words, at);
    const entry = this.entry(leafX, leafY);
    this.table.set(entry, leaf);
    return leaf;
  }

  /** What has been written so far. Its leaves are aligned with the origin. */
  finish(): Quadtree {
    this.flush();
    const half = sideOf(this.level - 1);
    return trimmedTree(this.store, this.originX - half, this.originY - half, this.level, this.root);
  }

  private entry(leafX: number, leafY: number): number {
    const last = this.lastEntry;
    if (last !== 0) {
      // Rows are mostly written left to right, so the leaf is often the last one, or the one that was added after it.
      const { places } = this;
      const at = ITEM_WORDS * last;
      if (places[at] === leafX && places[at + 1] === leafY) return last;
      if (last < this.table.size && places[at + ITEM_WORDS] === leafX && places[at + ITEM_WORDS + 1] === leafY) {
        return ++this.lastEntry;
      }
    }
    this.cover(leafX, leafY);
    const entry = this.table.entry(0, leafX | 0, leafY | 0, highWord(leafX), highWord(leafY));
    const at = ITEM_WORDS * entry;
    if (at === this.places.length) this.places = grown(this.places);
    this.places[at] = leafX;
    this.places[at + 1] = leafY;
    this.places[at + 2] = entry;
    this.lastEntry = entry;
    return entry;
  }

  /** Where in `drafts` a leaf can be edited. */
  protected draft(leafX: number, leafY: number): number {
    const entry = this.entry(leafX, leafY);
    const value = this.table.get(entry);
    if (value <= DRAFT) return DRAFT - value;
    if (this.draftEnd >= MOST_DRAFT_WORDS) {
      this.flush();
      return this.draft(leafX, leafY);
    }
    const start = this.draftEnd;
    if (start === this.drafts.length) this.drafts = grown(this.drafts);
    this.draftEnd += LEAF_SIDE * this.planes;
    this.store.readLeaf(value < 0 ? this.flushedLeaf(leafX, leafY) : value, this.drafts, start);
    this.table.set(entry, DRAFT - start);
    return start;
  }

  private flushedLeaf(leafX: number, leafY: number): number {
    let node = this.root;
    let x = leafX + this.reach;
    let y = leafY + this.reach;
    for (let half = this.reach; half >= 1 && node !== 0; half /= 2) {
      node = this.store.child(node, (y < half ? 0 : 2) + (x < half ? 0 : 1));
      if (x >= half) x -= half;
      if (y >= half) y -= half;
    }
    return node;
  }

  /** Grows the tree until it holds a leaf. */
  private cover(leafX: number, leafY: number): void {
    const { store } = this;
    while (!(Math.max(leafX, leafY, -1 - leafX, -1 - leafY) < this.reach)) {
      if (this.reach >= FARTHEST_LEAF) throw new LifeError('limit', 'cells lie more than 2^53 apart');
      this.root = store.branch(
        store.branch(0, 0, 0, store.child(this.root, 0)),
        store.branch(0, 0, store.child(this.root, 1), 0),
        store.branch(0, store.child(this.root, 2), 0, 0),
        store.branch(store.child(this.root, 3), 0, 0, 0),
      );
      this.level++;
      this.reach *= 2;
    }
  }

  private flush(): void {
    const { store, table, places, drafts, reach } = this;
    if (table.size === 0) return;
    const items = places.subarray(ITEM_WORDS, ITEM_WORDS * (table.size + 1));
    this.root = insertItems(store, this.root, reach, items, (old, item) => {
      const value = table.get(items[item + 2] | 0);
      return value <= DRAFT ? store.leaf(drafts, DRAFT - value) : value < 0 ? old : value;
    });
    this.table = new KeyTable();
    this.draftEnd = 0;
    this.lastEntry = 0;
  }

  private paintLongRun(from: number, to: number, y: number, code: number): void {
    const { store, planes } = this;
    this.cover(Math.floor(from / LEAF_SIDE), Math.floor(y / LEAF_SIDE));
    this.cover(Math.ceil(to / LEAF_SIDE) - 1, 0);
    this.flush();
    const crossed = new KeyTable();
    const words = newLeaf(planes);
    const paint = (node: number, level: number, left: number, top: number, side: number): number => {
      if (left >= to || left + side <= from || y < top || y >= top + side) return node;
      // Equal nodes that the run crosses from side to side come out equal.
      const entry = left >= from && left + side <= to ? crossed.entry(level, node) : 0;
      if (entry !== 0 && crossed.get(entry) >= 0) return crossed.get(entry);
      if (level === LEAF_LEVEL) {
        store.readLeaf(node, words);
        paintRow(words, y - top, planes, lowBits(to - left) & ~lowBits(from - left), code);
        return crossed.set(entry, store.leaf(words));
      }
      const half = side / 2;
      const part = (quadrant: number): number =>
        paint(store.child(node, quadrant), level - 1, left + (quadrant & 1) * half, top + (quadrant >> 1) * half, half);
      return crossed.set(entry, store.branch(part(0), part(1), part(2), part(3)));
    };
    const corner = -this.reach * LEAF_SIDE;
    this.root = paint(this.root, this.level, corner, corner, -2 * corner);
  }
}
