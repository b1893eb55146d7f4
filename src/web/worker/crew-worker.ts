// A thread that runs one crew's kernel after another.
import { Board, type CrewOrder } from '../../kernels/runtime/crew-board.js';
import { instantiateKernel } from '../../kernels/wasm/instantiate.js';

self.onmessage = ({ data: { code, memory, board } }: MessageEvent<CrewOrder>): void => {
  if ('module' in code) new Board(board).follow(instantiateKernel(code.module, memory as WebAssembly.Memory));
};
