// A thread that runs one crew's kernel after another.
import { parentPort } from 'node:worker_threads';
import type { KernelFunction } from '../../kernels/runtime/backend.js';
import { instantiateKernel } from '../../kernels/wasm/instantiate.js';
import { functionAt } from '../native/executable.js';
import { type Libc, libc } from '../native/libc.js';
import { Board, type CrewOrder } from './crew-board.js';

function bind({ code, memory }: CrewOrder): KernelFunction {
  if ('module' in code) return instantiateKernel(code.module, memory);
  const c = libc() as Libc;
  // Shared memory grows in place.
  return functionAt(c, code.address).bind(null, c.koffi.address(new Uint8Array(memory.buffer, 0, 1)));
}

parentPort?.on('message', (order: CrewOrder) => new Board(order.board).follow(bind(order)));
