import { LifeError } from '../../../base/errors.js';
import type { Program, Target } from '../../../kernels/ir/program.js';
import type { Arena } from '../../../kernels/runtime/arena.js';
import { MAX_ARENA_BYTES } from '../../../kernels/runtime/arena-size.js';
import type { Backend, InstructionSet, Kernel, KernelCode, KernelFunction } from '../../../kernels/runtime/backend.js';
import { wasmBackend } from '../../../kernels/wasm/backend.js';
import { AVX2_TARGET, AVX512_TARGET, emitX86, frameBytesOf } from '../../../kernels/x86/emit.js';
import { detectFeatures } from '../../../kernels/x86/features.js';
import { addressBudget, addressSpace } from '../address-space.js';
import { functionAt, mapCode, type NativeFunction } from './executable.js';
import { limitMallocArenas } from './pages.js';
import { precompiledCode } from './precompiled.js';
import { type System, system } from './system.js';

type NativeName = Exclude<InstructionSet, 'wasm'>;

/** Unmaps a kernel's code once nothing can call it. */
const unmapper = new FinalizationRegistry<() => void>((unmap) => unmap());

/** An arena may move when it grows, and then its `words` change. */
function bindNative(os: System, call: NativeFunction, arena: Arena): KernelFunction {
  let words = arena.words;
  let start = os.koffi.address(words);
  return (a: number, b: number, c: number, d: number, e: number): number => {
    if (words !== arena.words) {
      words = arena.words;
      start = os.koffi.address(words);
    }
    return call(start, a | 0, b | 0, c | 0, d | 0, e | 0);
  };
}

function loadKernel(os: System, code: Uint8Array): Kernel {
  const { address, unmap } = mapCode(os, code, frameBytesOf(code));
  const call = functionAt(os, address);
  unmapper.register(call, unmap);
  return {
    bind: (arena: Arena): KernelFunction => bindNative(os, call, arena),
    codeFor: (): KernelCode => ({ address }),
  };
}

function nativeBackend(os: System, name: NativeName, target: Target): Backend {
  return {
    ...target,
    name,
    isNative: true,
    maxArenaBytes: 4 * MAX_ARENA_BYTES,
    compile: (program: Program): Kernel => loadKernel(os, emitX86(program, target).bytes),
    precompiled(key: string): Kernel | undefined {
      const code = precompiledCode(name, key);
      return code && loadKernel(os, code);
    },
  };
}

function probe(os: System, code: Uint8Array, eax: number): Int32Array {
  const { address, unmap } = mapCode(os, code, 0);
  const registers = new Int32Array(4);
  functionAt(os, address)(registers, eax, 0, 0, 0, 0);
  unmap();
  return registers;
}

/** Each native back end, or the reason why it cannot run here. */
function findNative(): Record<NativeName, Backend | string> {
  const neither = (reason: string): Record<NativeName, string> => ({ avx512: reason, avx2: reason });
  if (process.arch !== 'x64') return neither('this processor is not x86-64');
  const os = system();
  if (typeof os === 'string') return neither(os);
  if (addressSpace() < Infinity) limitMallocArenas(addressBudget().bytes / 16);
  try {
    const has = detectFeatures((code, eax) => probe(os, code, eax));
    return {
      avx512: has.avx512
        ? nativeBackend(os, 'avx512', { ...AVX512_TARGET, tuning: has.isZen5 ? 'zen5' : undefined })
        : 'this processor lacks AVX-512',
      avx2: has.avx2 ? nativeBackend(os, 'avx2', AVX2_TARGET) : 'this processor lacks AVX2',
    };
  } catch (error) {
    return neither((error as Error).message);
  }
}

let native: Record<NativeName, Backend | string> | undefined;

export function nodeBackend(name: InstructionSet | 'auto'): Backend {
  if (name === 'wasm') return wasmBackend;
  native ??= findNative();
  if (name === 'auto') return [native.avx512, native.avx2].find((each) => typeof each !== 'string') ?? wasmBackend;
  const backend = native[name];
  if (typeof backend === 'string')
    throw new LifeError('unsupported', `the ${name} back end cannot run here: ${backend}`);
  return backend;
}
