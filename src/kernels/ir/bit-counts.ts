import type { KernelBuilder } from './builder.js';
import type { Vector } from './program.js';

/** The bit counts of 0..15, a byte each. */
const NIBBLE_COUNTS = [0x02010100, 0x03020201, 0x03020201, 0x04030302];

/** The set bits in each lane of up to seven vectors, added up. */
export function laneCounts({ vec }: KernelBuilder, ...vectors: readonly Vector[]): Vector {
  const bytes = vectors
    .flatMap((cells) => [cells, vec.shr(cells, 4)])
    .map((nibbles) => vec.shuffle(vec.constant(NIBBLE_COUNTS), vec.and(nibbles, vec.constant(0x0f0f0f0f))))
    .reduce(vec.addBytes);
  return vec.shr(vec.mul(bytes, vec.constant(0x01010101)), 24);
}
