import type { Program, Target } from '../ir/program.js';
import type { Arena } from './arena.js';

export type InstructionSet = 'avx512' | 'avx2' | 'wasm';

/** Nothing checks the addresses that a native kernel uses: its caller answers for them. */
export type KernelFunction = (a: number, b: number, c: number, d: number, e: number) => number;

/** A kernel in a form that can be posted to another thread. */
export type KernelCode = { module: WebAssembly.Module } | { address: bigint };

/** Compiled code. It can serve any number of arenas, so keep it: see `cachedKernel`. */
export interface Kernel {
  /** The function stays valid when the arena grows. */
  bind(arena: Arena): KernelFunction;
  codeFor(arena: Arena): KernelCode;
}

/** One kind of generated code. */
export interface Backend extends Target {
  readonly name: InstructionSet;
  /** Whether its kernels take an arena's address, and so need no WebAssembly memory. */
  readonly isNative?: boolean;
  /** The largest arena that its kernels can reach, with an `addressUnit` of 4. */
  readonly maxArenaBytes: number;
  compile(program: Program): Kernel;
  /** The kernel for a key of `cachedKernel`, if it was compiled when the package was built. */
  precompiled?(key: string): Kernel | undefined;
}

const CACHED_KERNELS = 64;
const caches = new WeakMap<Backend, Map<string, Kernel>>();

/** Compiles a kernel unless it was used lately. `key` has to name everything that the program depends on. */
export function cachedKernel(backend: Backend, key: string, define: () => Program): Kernel {
  const cache = caches.get(backend) ?? new Map<string, Kernel>();
  caches.set(backend, cache);
  const kernel = cache.get(key) ?? backend.precompiled?.(key) ?? backend.compile(define());
  cache.delete(key);
  cache.set(key, kernel);
  if (cache.size > CACHED_KERNELS) cache.delete(cache.keys().next().value as string);
  return kernel;
}
