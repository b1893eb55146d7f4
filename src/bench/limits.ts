// What one core of this machine can do at best.
import { defineKernel } from '../kernels/ir/builder.js';
import { Arena } from '../kernels/runtime/arena.js';
import type { Backend } from '../kernels/runtime/backend.js';
import { secondsFor } from './variant.js';

/** Enough chains to fill the vector units, and few enough for sixteen registers; each is this many gates long. */
const [CHAINS, CHAIN_GATES] = [12, 64];
const ROUNDS = 20_000;
/** Larger than a cache. */
const COPIED_BYTES = 2 ** 27;
const TRIALS = 7;

const leastSeconds = (work: () => void): number => Math.min(...Array.from({ length: TRIALS }, () => secondsFor(work)));

/** Vector gates a second, with nothing to load and nothing to wait for. */
export function peakGateRate(backend: Backend): number {
  const { vectorBytes, basis } = backend;
  const program = defineKernel(backend, (k, [rounds]) => {
    const { vec } = k;
    k.range(0, rounds, 1, () => {
      const [a, b, ...chains] = Array.from({ length: CHAINS + 2 }, (_, index) => vec.load(0, index * vectorBytes));
      for (let gate = 0; gate < CHAIN_GATES; gate++)
        for (const [index, chain] of chains.entries())
          chains[index] =
            basis === 'ternary' ? vec.lookup(chain, a, b, 0xe8) : gate & 1 ? vec.and(chain, a) : vec.xor(chain, b);
      for (const [index, chain] of chains.entries()) vec.store(0, (index + 2) * vectorBytes, chain);
    });
  });
  const call = backend.compile(program).bind(new Arena((CHAINS + 2) * vectorBytes, { backend }));
  return (ROUNDS * CHAINS * CHAIN_GATES) / leastSeconds(() => call(ROUNDS, 0, 0, 0, 0));
}

/** Bytes a second, read and written, in a copy through main memory. */
export function memoryRate(): number {
  const bytes = new Uint8Array(2 * COPIED_BYTES).fill(1);
  return (2 * COPIED_BYTES) / leastSeconds(() => bytes.copyWithin(0, COPIED_BYTES));
}
