import { compileRule } from '../../../circuit/compile.js';
import { defineKernel } from '../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../../rule/circuit/rule.js';
import type { HeapLayout } from '../layout.js';
import type { NodeKind } from './hashing.js';
import { internKeys } from './lookup.js';
import { enterNodes } from './reindex.js';
import { runFrames } from './step.js';
import { Writer } from './writer.js';

function kernelOf(
  backend: Backend,
  layout: HeapLayout,
  name: string,
  write: (w: Writer, parameters: readonly Scalar[]) => Int,
): Kernel {
  return cachedKernel(backend, `hashlife ${layout.planes} ${layout.batch} ${name}`, () =>
    defineKernel(backend, (k, parameters) => k.return(write(new Writer(k, layout), parameters)), { addressUnit: 4 }),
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

/** See `runFrames`. */
export const stepKernel = (backend: Backend, layout: HeapLayout, rule: CircuitRule): Kernel =>
  kernelOf(backend, layout, `step ${rule.digest}`, (w, [budget]) =>
    runFrames(w, compileRule(rule, backend.basis), budget),
  );
