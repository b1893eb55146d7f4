import { LifeError } from '../base/errors.js';
import { platform } from '../base/platform.js';
import { parseBytes } from '../base/quantities.js';
import { backendNamed } from '../kernels/backends.js';
import type { Backend } from '../kernels/runtime/backend.js';

export const ENGINE_NAMES = ['auto', 'dense', 'tiles', 'hashlife', 'gpu', 'reference', 'streamlife'] as const;
export const BACKEND_NAMES = ['auto', 'avx512', 'avx2', 'wasm'] as const;
/** @internal */
export const MAX_THREADS = 1024;

export type EngineName = (typeof ENGINE_NAMES)[number];
export type BackendName = (typeof BACKEND_NAMES)[number];

/** What runs a pattern. None of these changes the result. */
export interface EngineOptions {
  /** `auto`, the default, measures as it runs and moves the pattern to the fastest engine. */
  readonly engine?: EngineName;
  /** Which generated code runs. `auto`, the default, is the widest that the processor has. */
  readonly backend?: BackendName;
  /** The most threads to use. The default comes from the machine. */
  readonly threads?: number;
  /** The most memory for the engine: bytes, or text such as `'8G'`. The default comes from the machine. */
  readonly memory?: number | string;
}

/** @internal */
export interface Settings {
  readonly engine: EngineName;
  readonly backend: Backend;
  readonly threads: number;
  readonly memory: number;
}

/** @internal */
export function oneOf<T extends string>(what: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw new LifeError('argument', `unknown ${what} '${String(value)}'; the choices are ${choices.join(', ')}`);
}

/** @internal Checks the options, and fills in the defaults. */
export function settingsFrom(options: EngineOptions): Settings {
  const {
    engine = 'auto',
    backend = 'auto',
    threads = platform.defaultThreads(),
    memory = platform.defaultMemory(),
  } = options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS)
    throw new LifeError('argument', `threads has to be a whole number from 1 to ${MAX_THREADS}`);
  const bytes = typeof memory === 'string' ? parseBytes(memory) : memory;
  if (!Number.isFinite(bytes) || bytes < 1)
    throw new LifeError('argument', "memory has to be a number of bytes, or text such as '8G'");
  return {
    engine: oneOf('engine', engine, ENGINE_NAMES),
    backend: backendNamed(oneOf('back end', backend, BACKEND_NAMES)),
    threads,
    memory: Math.floor(bytes),
  };
}
