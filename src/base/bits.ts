/** The number of set bits in a 32-bit word. */
export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The index of the lowest set bit of a word that is not zero. */
export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** The index of the highest set bit of a word that is not zero. */
export const highestBit = (word: number): number => 31 - Math.clz32(word);

/** A word whose lowest `count` bits are set; a count outside 0..32 is clamped. */
export const lowBits = (count: number): number => (count >= 32 ? -1 : count <= 0 ? 0 : ~(-1 << count));

/** How many 32-bit words hold `bits` bits. */
export const wordsFor = (bits: number): number => Math.ceil(bits / 32);

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** For blocks of 16, 8, 4, 2 and 1 bits: the lower block of each pair. */
export const LOWER_BLOCKS: readonly number[] = [0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555];

/** The lowest bit of each byte of a word. */
export const BYTE_ONES = 0x01010101;

/** From the low four bits to the lowest bit of each byte, and back, by one multiplication. */
export const spreadToBytes = (bits: number): number => Math.imul(bits & 15, 0x204081) & BYTE_ONES;
export const gatherFromBytes = (bytes: number): number => Math.imul(bytes & BYTE_ONES, 0x10204080) >>> 28;
