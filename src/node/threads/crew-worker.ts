// A thread that runs one crew's kernel after another.
import { getEnvironmentData, parentPort } from 'node:worker_threads';
import type { KernelFunction } from '../../kernels/runtime/backend.js';
import { Board, type CrewOrder } from '../../kernels/runtime/crew-board.js';
import { instantiateKernel } from '../../kernels/wasm/instantiate.js';
import { functionAt } from '../native/executable.js';
import { adoptSetUpLock, SET_UP_LOCK } from '../native/set-up-lock.js';
import { type System, system } from '../native/system.js';

function bind({ code, memory }: CrewOrder): KernelFunction {
  if ('module' in code) return instantiateKernel(code.module, memory as WebAssembly.Memory);
  return functionAt(system() as System, code.address).bind(null, memory as bigint);
}

adoptSetUpLock(getEnvironmentData(SET_UP_LOCK) as Int32Array);
parentPort?.on('message', (order: CrewOrder) => new Board(order.board).follow(bind(order)));
