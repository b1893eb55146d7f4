import { LifeError } from '../base/errors.js';
import { platform } from '../base/platform.js';
import type { Backend, InstructionSet } from './runtime/backend.js';
import { wasmBackend } from './wasm/backend.js';

declare module '../base/platform.js' {
  interface Platform {
    backend?: typeof backendNamed;
  }
}

/** `auto` gives the fastest. A named back end that cannot run here throws an `unsupported` error that says why. */
export function backendNamed(name: InstructionSet | 'auto'): Backend {
  if (platform.backend) return platform.backend(name);
  if (name === 'auto' || name === 'wasm') return wasmBackend;
  throw new LifeError('unsupported', `the ${name} back end needs Node; use wasm`);
}
