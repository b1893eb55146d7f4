import { LifeError } from '../../base/errors.js';
import { wasmBackend } from '../wasm/backend.js';
import type { Arena } from './arena.js';
import type { Backend, InstructionSet, Kernel } from './backend.js';
import { type Crew, soloCrew } from './crew.js';

/** What the platform offers to kernels and engines. */
export interface Host {
  /** `auto` gives the fastest. A named back end that cannot run here throws an `unsupported` error that says why. */
  backend(name: InstructionSet | 'auto'): Backend;
  /** How many threads to use when the user does not say. */
  defaultThreads(): number;
  /** How many bytes to use when the user does not say. */
  defaultMemory(): number;
  /** More than one thread needs a shared arena. Threads start on the first `run` that has several tasks. */
  crew(kernel: Kernel, arena: Arena, threads: number): Crew;
  /** Zeros that start on a cache line, where the host can tell. */
  alignedWords(bytes: number): Int32Array;
  /** A hint for large arrays, best given before they are touched. */
  preferHugePages(array: ArrayBufferView): void;
  /** Frees the memory behind an array that will not be used again. */
  releasePages(array: ArrayBufferView): void;
}

/** What works everywhere. The package's Node entry replaces these. */
export const host: Host = {
  backend(name: InstructionSet | 'auto'): Backend {
    if (name === 'auto' || name === 'wasm') return wasmBackend;
    throw new LifeError('unsupported', `the ${name} back end needs Node; use wasm`);
  },
  defaultThreads: (): number => 1,
  defaultMemory: (): number => 2 ** 30,
  crew: soloCrew,
  alignedWords: (bytes: number): Int32Array => new Int32Array(bytes / 4),
  preferHugePages(): void {},
  releasePages(): void {},
};
