import { is } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { Control, RECORD, RECORD_SHIFT } from '../layout.js';
import { enterNode, entryFor, hashKeys, keyWords, type NodeKind, probe } from './hashing.js';
import type { HeapCode } from './heap-code.js';

/** What a range of the heap holds. */
export const Source = { records: 0, leafTable: 1, branchTable: 2 } as const;

/**
 * Enters in the index the first of the nodes that a range holds or lists. Returns where it stopped.
 * One of several threads takes only tables, and counts its entries in its `Control.results` instead of in their room.
 */
export function enterNodes(w: HeapCode, [source, from, to]: readonly Scalar[]): Scalar {
  const { k } = w;
  const { int } = k;
  const { entering, column, mostKeys, leafWords } = w.layout;
  const lists = { branch: entering, leaf: entering + column };
  const counts = { branch: k.variable(0), leaf: k.variable(0) };
  const next = k.variable(from);
  /** Without a branch: each list takes the node, and keeps it only if its count goes up. */
  const listNodes = (readNext: () => [node: Scalar, kinds: Record<NodeKind, Scalar>]): void =>
    w.each(mostKeys, () => {
      k.exitIf(is(next, 'notBelow', to));
      const [node, kinds] = readNext();
      for (const kind of ['branch', 'leaf'] as const) {
        w.store(counts[kind], lists[kind], node);
        w.increase(counts[kind], kinds[kind]);
      }
    });
  const fromRecords = (): void =>
    listNodes(() => {
      const node = k.variable(next);
      const record = int.shr(node, RECORD_SHIFT);
      const leaf = int.and(int.shr(w.load(int.add(w.load(Control.leafBits), int.shr(record, 5))), record), 1);
      w.increase(next, leafWords === RECORD ? RECORD : int.select(is(leaf, 'eq', 0), RECORD, leafWords));
      return [node, { leaf, branch: int.xor(leaf, 1) }];
    });
  const fromTable = (): void => {
    const recordMask = int.xor(w.load(Control.tagMask), -1);
    listNodes(() => {
      const entry = w.load(next);
      const [node, inUse] = [int.shl(int.and(entry, recordMask), RECORD_SHIFT), int.shr(entry, 31)];
      w.prefetch(node);
      w.increase(next, 1);
      const leaf = int.select(is(source, 'eq', Source.leafTable), inUse, 0);
      return [node, { leaf, branch: int.xor(leaf, inUse) }];
    });
  };
  if (w.isShared) fromTable();
  else k.if(is(source, 'eq', Source.records), fromRecords, fromTable);
  for (const kind of ['branch', 'leaf'] as const)
    k.if(is(counts[kind], 'ne', 0), () => enterList(w, kind, lists[kind], counts[kind]));
  return next;
}

/** Keeps only the bits of `mask` in a range of whole vectors. */
export function maskEntries(w: HeapCode, [from, words, mask]: readonly Scalar[]): number {
  const { int, vec } = w.k;
  const kept = vec.splat(mask);
  w.eachVector(words, (at) => w.storeVector(int.add(from, at), 0, vec.and(w.loadVector(int.add(from, at)), kept)));
  return 0;
}

function enterList(w: HeapCode, kind: NodeKind, list: number, count: Scalar): void {
  const { k } = w;
  w.pad(count, list);
  hashKeys(w, kind, count, (first) => w.wordsAt(first, list, keyWords(w, kind)));
  if (w.isShared) {
    w.storeOwn(Control.results, k.int.add(w.loadOwn(Control.results), count));
    w.each(count, (key) => {
      const entry = entryFor(w, key, w.load(key, list));
      const visit = (slot: Scalar): void => k.exitIf(is(k.int.compareExchange(slot, 0, 0, entry), 'eq', 0));
      probe(w, key, (entries) => entries, visit);
    });
    return;
  }
  w.each(count, (key) => {
    const free = k.variable(0);
    const visit = (slot: Scalar): void => {
      k.assign(free, slot);
      k.exitIf(is(w.load(slot), 'eq', 0));
    };
    probe(w, key, (entries) => entries, visit);
    enterNode(w, key, w.load(key, list), free);
  });
}
