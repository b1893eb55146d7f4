import { defineKernel } from '../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../../kernels/runtime/backend.js';
import type { HeapLayout } from '../layout.js';
import type { LeafFormat } from '../leaf-format.js';
import type { NodeKind } from './hashing.js';
import { HeapCode } from './heap-code.js';
import { internKeys } from './lookup.js';
import { enterNodes, maskEntries } from './reindex.js';
import { runRound } from './rounds.js';
import { runFrames } from './step.js';
import { weighBranch } from './weigh.js';

/** All that HashLife knows of a rule: how leaves hold its cells, and how to advance the branches just above them. */
export interface BaseCase {
  /** Tells it from others of its format, in the keys of kernels. */
  readonly name: string;
  readonly format: LeafFormat;
  /** How much scratch it needs, at `layout.baseCase`. */
  readonly words: number;
  /** Puts its constants in that scratch. */
  prepare?(words: Int32Array, start: number): void;
  /**
   * Writes the code that turns the first `count` keys, of four leaves each, into the list of leaves in scratch: their
   * middles, up to half a leaf's side of generations on. `stamp` is twice the generations, plus the rule's phase in the first.
   */
  advance(w: HeapCode, count: Scalar, stamp: Scalar): void;
}

export function kernelOf(
  backend: Backend,
  layout: HeapLayout,
  name: string,
  write: (w: HeapCode, parameters: readonly Scalar[]) => Int,
): Kernel {
  return cachedKernel(backend, `hashlife ${layout.format.name} ${layout.batch} ${name}`, () =>
    defineKernel(backend, (k, parameters) => k.return(write(new HeapCode(k, layout), parameters)), { addressUnit: 4 }),
  );
}

/** Takes a count of keys in scratch, and lists their nodes at `found`. */
export const internKernel = (backend: Backend, layout: HeapLayout, kind: NodeKind): Kernel =>
  kernelOf(backend, layout, kind, (w, [count]) => {
    internKeys(w, kind, count, w.k.int.constant(layout.found));
    return 0;
  });

/** See `enterNodes`. */
export const enterKernel = (backend: Backend, layout: HeapLayout): Kernel =>
  kernelOf(backend, layout, 'enter', enterNodes);

/** See `weighBranch`. */
export const weighKernel = (backend: Backend, layout: HeapLayout): Kernel =>
  kernelOf(backend, layout, 'weigh', weighBranch);

/** See `maskEntries`. */
export const maskKernel = (backend: Backend, layout: HeapLayout): Kernel =>
  kernelOf(backend, layout, 'mask', maskEntries);

/** See `runFrames`. */
export const stepKernel = (backend: Backend, layout: HeapLayout, base: BaseCase): Kernel =>
  kernelOf(backend, layout, `step ${base.name}`, (w, [budget]) => runFrames(w, base.advance, budget));

/** See `runRound`. */
export const roundKernel = (backend: Backend, layout: HeapLayout, base: BaseCase): Kernel =>
  kernelOf(backend, layout, `round ${base.name}`, (w, parameters) => runRound(w, base.advance, parameters));
