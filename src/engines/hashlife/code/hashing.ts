import { lowBits } from '../../../base/bits.js';
import { is } from '../../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../../kernels/ir/program.js';
import { BUCKET, Control, IN_USE, RECORD_SHIFT, Table } from '../layout.js';
import type { HeapCode } from './heap-code.js';

export type NodeKind = 'branch' | 'leaf';

export const keyWords = (w: HeapCode, kind: NodeKind): number => (kind === 'leaf' ? w.layout.format.words : 4);

const QUADRANT_FACTORS = [0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1];

/** What a hash needs of integers, or of vectors of them. */
interface Arithmetic<T> {
  constant(value: number): T;
  add(a: T, b: T): T;
  mul(a: T, b: T): T;
  xor(a: T, b: T): T;
  shr(a: T, count: number): T;
}

function hashOf<T>(ops: Arithmetic<T>, kind: NodeKind, words: readonly T[]): T {
  const folded = (hash: T): T => ops.xor(hash, ops.shr(hash, 15));
  const stir = (hash: T): T => folded(ops.mul(hash, ops.constant(0x9e3779b1)));
  if (kind === 'leaf') return stir(stir(words.reduce((sum, word) => ops.xor(stir(sum), word))));
  // Nodes' numbers differ in their low bits, so a sum of products will do, and those need not wait for each other.
  const products = words.map((word, quadrant) => ops.mul(word, ops.constant(QUADRANT_FACTORS[quadrant])));
  return stir(folded(products.reduce((sum, product) => ops.add(sum, product))));
}

/** `hashKeys` for one branch's key. */
export function hashKey(w: HeapCode, key: Scalar, children: readonly Scalar[]): void {
  const { int } = w.k;
  const { tables, buckets, tags, segmentShift } = w.layout;
  const segment = children.map((child) => int.shr(child, segmentShift)).reduce(int.max);
  const table = int.add(w.load(Control.directory), int.shl(int.add(segment, 1), Math.log2(Table.words)));
  const hash = hashOf<Scalar>(int, 'branch', children);
  const bucket = int.add(w.load(table, Table.start), int.and(int.and(hash, -BUCKET), w.load(table, Table.slotMask)));
  w.prefetch(bucket);
  w.store(key, tables, table);
  w.store(key, buckets, bucket);
  w.store(key, tags, int.or(int.and(hash, w.load(Control.tagMask)), IN_USE));
}

/** Lists each key's table, bucket and tag, and asks for the bucket. A key of zeros hashes to 0. */
export function hashKeys(w: HeapCode, kind: NodeKind, count: Int, wordsOf: (first: Scalar) => Vector[]): void {
  const { int, vec } = w.k;
  const { tables, buckets, tags, segmentShift } = w.layout;
  const directory = w.load(Control.directory);
  const tagMask = vec.splat(w.load(Control.tagMask));
  const firstTable = vec.splat(kind === 'leaf' ? directory : int.add(directory, Table.words));
  w.eachVector(count, (first) => {
    const words = wordsOf(first);
    const segments = vec.shr(words.reduce(vec.max), segmentShift);
    w.storeVector(
      first,
      tables,
      kind === 'leaf' ? firstTable : vec.add(firstTable, vec.shl(segments, Math.log2(Table.words))),
    );
    const hash = hashOf<Vector>(vec, kind, words);
    const table = kind === 'leaf' ? [0, 1].map((at) => vec.splat(w.load(directory, at))) : w.wordsAt(first, tables, 4);
    const slots = vec.and(hash, vec.and(table[Table.slotMask], vec.constant(-BUCKET)));
    w.storeVector(first, buckets, vec.add(table[Table.start], slots));
    w.storeVector(first, tags, vec.or(vec.and(hash, tagMask), vec.constant(IN_USE)));
    for (let lane = 0; lane < vec.lanes; lane++) w.prefetch(w.load(first, buckets + lane));
  });
}

/** Visits a key's slots until `visit` exits the loop. It passes over the first entries of the bucket that `skip` picks. */
export function probe(
  w: HeapCode,
  key: Scalar,
  skip: (entries: Vector) => Vector,
  visit: (slot: Scalar) => void,
): void {
  const { k } = w;
  const { int, vec } = k;
  const bucket = w.load(key, w.layout.buckets);
  // A wider load would wait for the next cache line.
  const entries = vec.lanes > BUCKET ? w.loadBlocks(0, (lane) => [bucket, lane % BUCKET]) : w.loadVector(bucket);
  // The bucket's last entry is never passed over, since the slot after it may lie past the table.
  const skipped = int.and(vec.nonZeroLanes(skip(entries)), lowBits(Math.min(vec.lanes, BUCKET - 1)));
  const slot = k.variable(int.add(bucket, int.trailingZeros(int.add(skipped, 1))));
  k.loop(() => {
    visit(slot);
    const table = w.load(key, w.layout.tables);
    const start = w.load(table, Table.start);
    // The bucket's neighbour in its cache line comes next, whichever side that is on.
    const flip = int.and(bucket, BUCKET);
    const next = int.and(int.sub(int.add(int.xor(slot, flip), 1), start), w.load(table, Table.slotMask));
    k.assign(slot, int.xor(int.add(start, next), flip));
  });
}

export const entryFor = (w: HeapCode, key: Scalar, node: Scalar): Scalar =>
  w.k.int.or(w.k.int.shr(node, RECORD_SHIFT), w.load(key, w.layout.tags));

/** Puts a key's node in a free slot. A table that runs out of room stops the next stage, and still has slots for this one. */
export function enterNode(w: HeapCode, key: Scalar, node: Scalar, slot: Scalar): void {
  const { k } = w;
  const { int } = k;
  w.store(slot, 0, entryFor(w, key, node));
  const table = w.load(key, w.layout.tables);
  const room = int.sub(w.load(table, Table.room), 1);
  w.store(table, Table.room, room);
  k.if(is(room, 'eq', 0), () => {
    const crowded = w.load(Control.crowded);
    w.store(crowded, w.layout.crowded, int.sub(table, w.load(Control.directory)));
    w.store(Control.crowded, 0, int.add(crowded, 1));
    w.store(Control.limit, 0, 0);
  });
}

/** Counts a thread's new entry. Threads would fight over a table's `room`, so one bucket in several counts for them all. */
export function countEntry(w: HeapCode, key: Scalar, slot: Scalar): void {
  const { k } = w;
  const { int } = k;
  const buckets = w.layout.leastSlots / 256;
  k.if(is(slot, 'noneOf', (buckets - 1) * BUCKET), () => {
    const table = w.load(key, w.layout.tables);
    k.if(is(int.sub(w.addShared(table, Table.room, -buckets), 1), 'below', buckets), () =>
      w.store(w.addShared(Control.crowded, 0, 1), w.layout.crowded, int.sub(table, w.load(Control.directory))),
    );
  });
}
