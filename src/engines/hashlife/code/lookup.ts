// Nodes are looked up a list at a time, with a key in each lane, in three passes: hash, guess and check. After
// each of the last two, the keys in doubt are searched for one by one.
// Each pass asks for the cache lines that the next one reads, so that the misses of a whole list overlap.
import { is } from '../../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../../kernels/ir/program.js';
import { Branch, BUCKET, Control, RECORD, RECORD_SHIFT, Table, UNKNOWN } from '../layout.js';
import { countEntry, enterNode, entryFor, hashKey, hashKeys, keyWords, type NodeKind, probe } from './hashing.js';
import { type HeapCode, sequence } from './heap-code.js';
import { padKeys } from './keys.js';

/** The most keys that are looked up one by one. */
const SHORT_LIST = 8;

/** Picks out, of the nodes that a lookup finds or makes, those whose `full` has a bit of `mask`. */
export interface Watch {
  readonly mask: Scalar;
  visit(node: Scalar): void;
}

/** Where in scratch each word of the keys is listed. */
const columnsOf = (w: HeapCode, kind: NodeKind): number[] =>
  sequence(keyWords(w, kind), (word) => (kind === 'leaf' ? w.layout.leaves : w.layout.keys) + word * w.layout.column);

/** Where the doubts of a pass are listed: a word for each 32 keys. */
const doubtsAt = ({ layout }: HeapCode, pass: 'guess' | 'check'): number =>
  layout.doubts + (pass === 'guess' ? 0 : layout.column / 2);

/** Lists a bit for each of the first `count` keys, from those that `bitsFor` gives for each vector. */
function listDoubts(w: HeapCode, list: number, count: Int, bitsFor: (first: Scalar) => Scalar): void {
  const { k } = w;
  const { int } = k;
  const doubts = k.variable(0);
  w.eachVector(count, (first) => {
    const bits = bitsFor(first);
    k.assign(doubts, int.or(int.select(is(first, 'noneOf', 31), 0, doubts), int.shl(bits, first)));
    w.store(int.shr(first, 5), list, doubts);
  });
  const last = int.sub(count, 1);
  w.store(int.shr(last, 5), list, int.and(doubts, int.sub(int.shl(2, last), 1)));
}

/** Lists the oldest node in each key's bucket that has its tag, or else node 0 and a doubt. */
function guessNodes(w: HeapCode, count: Int, out: Scalar): void {
  const { int, vec } = w.k;
  const tagMask = w.load(Control.tagMask);
  const [noRecord, recordMask] = [vec.splat(int.sub(0, tagMask)), vec.splat(int.xor(tagMask, -1))];
  listDoubts(w, doubtsAt(w, 'guess'), count, (first) => {
    const tags = w.loadVector(first, w.layout.tags);
    // Taking the right tag off an entry leaves a record's number, and any other leaves something larger.
    const entries = w.wordsAt(first, w.layout.buckets, BUCKET).map((entry) => vec.xor(entry, tags));
    const least = vec.min(
      entries.reduce((a, b) => vec.min(a, b)),
      noRecord,
    );
    const at = int.add(out, first);
    w.storeVector(at, 0, vec.shl(vec.and(least, recordMask), RECORD_SHIFT));
    for (let lane = 0; lane < vec.lanes; lane++) w.prefetch(w.load(at, lane));
    return vec.nonZeroLanes(vec.and(least, noRecord));
  });
}

/** Writes a key's node at the top of the heap, where it counts for nothing until `keepNode`. */
function draftNode(w: HeapCode, kind: NodeKind, key: Scalar): Scalar {
  const node = w.loadOwn(Control.top);
  for (const [at, column] of columnsOf(w, kind).entries()) w.store(node, at, w.load(key, column));
  if (kind === 'branch') w.storeBlock(node, Branch.full, w.k.vec.constant([UNKNOWN, 0, 0, 0]));
  return node;
}

function keepNode(w: HeapCode, kind: NodeKind, node: Scalar): void {
  const { int } = w.k;
  if (kind === 'leaf') {
    const record = int.shr(node, RECORD_SHIFT);
    const word = int.add(w.load(Control.leafBits), int.shr(record, 5));
    w.store(word, 0, int.or(w.load(word), int.shl(1, record)));
  }
  w.storeOwn(Control.top, int.add(node, kind === 'leaf' ? w.layout.leafWords : RECORD));
}

/** Searches in full for one key, and returns the node found or made. */
function findOrMake(w: HeapCode, kind: NodeKind, key: Scalar, tagMask: Vector): Scalar {
  const { k } = w;
  const { int, vec } = k;
  const tag = w.load(key, w.layout.tags);
  const node = k.variable(0);
  const otherTags = (entries: Vector): Vector => vec.min(entries, vec.and(vec.xor(entries, vec.splat(tag)), tagMask));
  const probes = w.isShared ? k.variable(0) : undefined;
  probe(w, key, otherTags, (slot) => {
    const entry = w.isShared ? k.variable(w.load(slot)) : w.load(slot);
    k.if(is(entry, 'eq', 0), () => {
      k.assign(node, draftNode(w, kind, key));
      if (w.isShared) {
        // Another thread may take the slot first, even for this very key.
        k.assign(entry, int.compareExchange(slot, 0, 0, entryFor(w, key, node)));
        k.if(is(entry, 'eq', 0), () => {
          keepNode(w, kind, node);
          countEntry(w, key, slot);
        });
      } else {
        keepNode(w, kind, node);
        enterNode(w, key, node, slot);
      }
      k.exitIf(is(entry, 'eq', 0));
    });
    const record = int.xor(entry, tag);
    k.if(is(record, 'noneOf', w.load(Control.tagMask)), () => {
      k.assign(node, int.shl(record, RECORD_SHIFT));
      const differences = columnsOf(w, kind).map((column, at) => int.xor(w.load(node, at), w.load(key, column)));
      k.exitIf(is(differences.reduce(int.or), 'eq', 0));
    });
    if (!probes) return;
    // Many threads could fill a table within one stage. The node then stays out of the index, which costs only sharing.
    w.increase(probes, 1);
    const isFull = is(probes, 'gt', int.add(w.load(w.load(key, w.layout.tables), Table.slotMask), BUCKET));
    k.if(isFull, () => {
      k.assign(node, draftNode(w, kind, key));
      keepNode(w, kind, node);
      k.exitIf(isFull);
    });
  });
  return node;
}

/** Lists a doubt for each key whose guess is wrong, or is watched. */
function checkGuesses(w: HeapCode, kind: NodeKind, count: Int, out: Scalar, watch?: Watch): void {
  const { int, vec } = w.k;
  const watched = watch && vec.splat(watch.mask);
  listDoubts(w, doubtsAt(w, 'check'), count, (first) => {
    const columns = columnsOf(w, kind);
    const words = w.wordsAt(int.add(out, first), 0, watched ? RECORD : columns.length);
    const faults = columns.reduce(
      (sum, column, at) => vec.orDifference(sum, words[at], w.loadVector(first, column)),
      watched ? vec.and(words[Branch.full], watched) : vec.zero(),
    );
    return vec.nonZeroLanes(faults);
  });
}

/** Searches in full for a key, and lists its node at `out`. */
function settle(w: HeapCode, kind: NodeKind, key: Scalar, tagMask: Vector, out: Scalar, watch?: Watch): void {
  const node = findOrMake(w, kind, key, tagMask);
  w.store(w.k.int.add(out, key), 0, node);
  if (watch) w.k.if(is(w.load(node, Branch.full), 'anyOf', watch.mask), () => watch.visit(node));
}

/**
 * Lists at `out` the nodes with the first `count` keys in scratch, and makes those that are new.
 * It may write up to a vector past the end of that list.
 */
export function internKeys(w: HeapCode, kind: NodeKind, count: Int, out: Scalar, watch?: Watch): void {
  const { k } = w;
  const { int, vec } = k;
  if (kind === 'branch') padKeys(w, count);
  hashKeys(w, kind, count, (first) => columnsOf(w, kind).map((column) => w.loadVector(first, column)));
  guessNodes(w, count, out);
  const tagMask = vec.splat(w.load(Control.tagMask));
  const settleDoubts = (first: Scalar, bits: Scalar): void => {
    const doubts = k.variable(bits);
    k.loop(() => {
      k.exitIf(is(doubts, 'eq', 0));
      const key = int.add(first, int.trailingZeros(doubts));
      k.assign(doubts, int.and(doubts, int.sub(doubts, 1)));
      settle(w, kind, key, tagMask, out, watch);
    });
  };
  const doubtsOf = (pass: 'guess' | 'check', first: Scalar): Scalar => w.load(int.shr(first, 5), doubtsAt(w, pass));
  // New keys need no node, so they are entered while the guesses are on their way.
  w.each(count, (first) => settleDoubts(first, doubtsOf('guess', first)), 32);
  checkGuesses(w, kind, count, out, watch);
  w.each(
    count,
    (first) => settleDoubts(first, int.and(doubtsOf('check', first), int.xor(doubtsOf('guess', first), -1))),
    32,
  );
}

/** The same for branches, where they are often few. The passes cost a short list more than they save. */
export function internBranches(w: HeapCode, count: Scalar, out: Scalar, watch: Watch): void {
  const oneByOne = (): void => {
    w.each(count, (key) =>
      hashKey(
        w,
        key,
        columnsOf(w, 'branch').map((column) => w.load(key, column)),
      ),
    );
    const tagMask = w.k.vec.splat(w.load(Control.tagMask));
    w.each(count, (key) => settle(w, 'branch', key, tagMask, out, watch));
  };
  w.k.if(is(count, 'gt', SHORT_LIST), () => internKeys(w, 'branch', count, out, watch), oneByOne);
}
