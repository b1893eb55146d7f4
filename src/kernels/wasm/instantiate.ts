import type { KernelFunction } from '../runtime/backend.js';

export function instantiateKernel(module: WebAssembly.Module, memory: WebAssembly.Memory): KernelFunction {
  return new WebAssembly.Instance(module, { arena: { memory } }).exports.kernel as KernelFunction;
}
