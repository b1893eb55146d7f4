import type { Program, Target } from '../ir/program.js';
import type { Arena } from '../runtime/arena.js';
import { MAX_ARENA_BYTES } from '../runtime/arena-size.js';
import type { Backend, Kernel, KernelFunction } from '../runtime/backend.js';
import { emitWasm } from './emit.js';
import { instantiateKernel } from './instantiate.js';
import { wasmModule } from './module.js';

export function wasmBackendFor(target: Target): Backend {
  return {
    ...target,
    name: 'wasm',
    maxArenaBytes: MAX_ARENA_BYTES,
    compile(program: Program): Kernel {
      const body = emitWasm(program, target);
      // Whether memory is shared is part of a module's type.
      const modules = new Map<boolean, WebAssembly.Module>();
      const codeFor = ({ shared }: Arena): { module: WebAssembly.Module } => {
        const module = modules.get(shared) ?? new WebAssembly.Module(wasmModule(body, shared));
        modules.set(shared, module);
        return { module };
      };
      return {
        codeFor,
        bind: (arena: Arena): KernelFunction =>
          instantiateKernel(codeFor(arena).module, arena.memory as WebAssembly.Memory),
      };
    },
  };
}

export const wasmBackend: Backend = wasmBackendFor({ vectorBytes: 16, basis: 'binary' });
