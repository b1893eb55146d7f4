import { NumberedHash } from './sha256.js';

export const SOUP_SIDE = 16;

/** Mirrors each 16-bit half of a word. */
function mirrored(word: number): number {
  const pairs = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  const nibbles = ((pairs >>> 2) & 0x33333333) | ((pairs & 0x33333333) << 2);
  const bytes = ((nibbles >>> 4) & 0x0f0f0f0f) | ((nibbles & 0x0f0f0f0f) << 4);
  return ((bytes >>> 8) & 0x00ff00ff) | ((bytes & 0x00ff00ff) << 8);
}

/** apgsearch's asymmetric soups: the hash of the seed and the soup's number, 16 bits to a row, high bit leftmost. */
export class Soups {
  private readonly hash: NumberedHash;
  private readonly rows = new Int32Array(SOUP_SIDE);

  constructor(seed: string) {
    this.hash = new NumberedHash(seed);
  }

  /** One word a row, bit 0 leftmost. They are overwritten by the next call. */
  rowsOf(number: number): Int32Array {
    const digest = this.hash.digest(number);
    for (let word = 0; word < digest.length; word++) {
      const two = mirrored(digest[word]);
      this.rows[2 * word] = two >>> 16;
      this.rows[2 * word + 1] = two & 0xffff;
    }
    return this.rows;
  }
}
