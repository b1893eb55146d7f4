// Every word of 32 cells is a hash of the seed and of its place in the box, so any part can be made on its own.
import { bitCount, highestBit, lowBits, lowestBit, wordsFor } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import { absorb, mix } from '../base/mixing.js';
import { platform } from '../base/platform.js';
import { memoryShortage } from '../base/quantities.js';
import { boxOf, LEAF_SIDE, type Quadtree, type Window } from '../quadtree/quadtree.js';
import type { Cells } from './cells.js';
import { LEAF_BYTES, treeFromRows } from './tree-cells.js';

/** Counting more cells than this takes minutes, which is wasted on a box that nothing here could hold. */
const MOST_COUNTED_UNHELD = 2 ** 40;

export const ROUND_SALT = 0x632be5ab;

/** One of a seed's two keys, from its bytes in UTF-8. */
export function keyOfSeed(seed: string, index: 0 | 1): number {
  const salt = index === 0 ? 0x243f6a88 : 0x13198a2e;
  const bytes = /^\d*$/.test(seed) ? undefined : new TextEncoder().encode(seed);
  let hash = salt;
  for (let at = 0; at < (bytes ?? seed).length; at++)
    hash = mix(absorb(hash, bytes?.[at] ?? seed.charCodeAt(at))) + salt;
  return mix(hash);
}

/** A density in units of 2^-32. */
export const thresholdOf = (density: number): number => Math.round(density * 2 ** 32);

/**
 * 32 cells, each alive when its own random fraction is below `threshold / 2^32`. All are compared at once, a binary
 * digit a round, until none is undecided: one round at density 1/2, and about seven for any other.
 */
function randomWord(counter: number, key: number, threshold: number): number {
  const base = (mix(counter) + key) | 0;
  let alive = 0;
  let undecided = -1;
  for (let digits = threshold, round = 0; digits !== 0 && undecided !== 0; digits <<= 1, round++) {
    const zeros = mix((base + Math.imul(round, ROUND_SALT)) | 0);
    if (digits < 0) alive |= undecided & zeros;
    undecided &= digits < 0 ? ~zeros : zeros;
  }
  return alive;
}

class RandomCells implements Cells {
  readonly planes = 1;
  readonly enclosure: Box;
  private readonly width: number;
  private readonly height: number;
  private readonly threshold: number;
  private readonly keys: readonly [number, number];
  private knownPopulation: bigint | undefined;
  private knownBounds: Box | null | undefined;
  private wholeTree: Quadtree | undefined;
  private mostTreeBytes: number | undefined;

  constructor(box: Box, density: number, seed: string) {
    this.enclosure = box;
    this.width = Number(box.width);
    this.height = Number(box.height);
    this.threshold = thresholdOf(density);
    this.keys = [keyOfSeed(seed, 0), keyOfSeed(seed, 1)];
  }

  get expectedPopulation(): number {
    return (this.width * this.height * this.threshold) / 2 ** 32;
  }

  limitedTo(bytes: number): Cells {
    return Object.assign(new RandomCells(this.enclosure, 0, ''), this, { mostTreeBytes: bytes });
  }

  population(): bigint {
    if (this.knownPopulation === undefined) {
      if (this.width * this.height > MOST_COUNTED_UNHELD) this.checkFits(this.enclosure);
      const words = new Int32Array(wordsFor(this.width));
      let count = 0;
      for (let row = 0; row < this.height; row++) {
        this.generate(row, 0, words);
        for (let index = 0; index < words.length; index++) count += bitCount(words[index]);
      }
      this.knownPopulation = BigInt(count);
    }
    return this.knownPopulation;
  }

  bounds(): Box | null {
    if (this.knownBounds === undefined) this.knownBounds = this.findBounds();
    return this.knownBounds;
  }

  readRows(window: Window, into: Int32Array): void {
    const span = wordsFor(window.width);
    into.fill(0, 0, window.height * span);
    if (!intersectBoxes(boxOf(window), this.enclosure)) return;
    const [left, top] = [Number(window.x - this.enclosure.x), Number(window.y - this.enclosure.y)];
    const shift = left & 31;
    const words = new Int32Array(span + 1);
    for (let row = Math.max(0, -top); row < Math.min(window.height, this.height - top); row++) {
      this.generate(top + row, Math.floor(left / 32), words);
      for (let index = 0; index < span; index++) {
        into[row * span + index] = (words[index] >>> shift) | ((words[index + 1] << 1) << (31 - shift));
      }
      into[(row + 1) * span - 1] &= lowBits(window.width - 32 * (span - 1));
    }
  }

  tree(region?: Box): Quadtree {
    if (region && !this.wholeTree) return this.treeOf(intersectBoxes(region, this.enclosure));
    this.wholeTree ??= this.treeOf(this.enclosure);
    return this.wholeTree;
  }

  private treeOf(box: Box | null): Quadtree {
    this.checkFits(box);
    return treeFromRows(this, box);
  }

  private checkFits(box: Box | null): void {
    const cells = box ? Number(box.width * box.height) : 0;
    const rarerShare = Math.min(this.threshold, 2 ** 32 - this.threshold) / 2 ** 32;
    // Leaves that are empty, full or one cell short of either are shared, and cost next to nothing.
    const mean = rarerShare * LEAF_SIDE ** 2;
    const bytes = Math.floor((cells / LEAF_SIDE ** 2) * (1 - Math.exp(-mean) * (1 + mean)) * LEAF_BYTES);
    const allowed = this.mostTreeBytes ?? platform.defaultMemory();
    if (bytes > allowed) throw memoryShortage('a tree of these random cells needs about', bytes, allowed);
  }

  /** Fills `words` with a row's words from number `first` on; those outside the box are 0. */
  private generate(row: number, first: number, words: Int32Array): void {
    const [start, key] = [mix(this.keys[0] + mix(row)), mix(this.keys[1] ^ mix(~row))];
    const span = wordsFor(this.width);
    const [from, to] = [Math.max(0, -first), Math.min(words.length, span - first)];
    const threshold = this.threshold | 0;
    words.fill(0);
    if (this.threshold === 2 ** 32) words.fill(-1, from, to);
    else for (let at = from; at < to; at++) words[at] = randomWord((start + first + at) | 0, key, threshold);
    if (first + to === span) words[to - 1] &= lowBits(this.width - 32 * (span - 1));
  }

  /** Works inward from each side, so a soup of any usual density costs only its rim. */
  private findBounds(): Box | null {
    if (this.threshold === 0) return null;
    const rowWords = new Int32Array(wordsFor(this.width));
    const word = new Int32Array(1);
    const rowIsEmpty = (row: number): boolean => {
      this.generate(row, 0, rowWords);
      return rowWords.every((cells) => cells === 0);
    };
    let [top, bottom, left, right] = [0, this.height - 1, 0, rowWords.length - 1];
    while (top <= bottom && rowIsEmpty(top)) top++;
    if (top > bottom) return null;
    while (rowIsEmpty(bottom)) bottom--;
    const columnsOf = (index: number): number => {
      let columns = 0;
      for (let row = top; row <= bottom && columns !== -1; row++) {
        this.generate(row, index, word);
        columns |= word[0];
      }
      return columns;
    };
    while (columnsOf(left) === 0) left++;
    while (columnsOf(right) === 0) right--;
    const [x, lastX] = [32 * left + lowestBit(columnsOf(left)), 32 * right + highestBit(columnsOf(right))];
    const [width, height] = [BigInt(lastX - x + 1), BigInt(bottom - top + 1)];
    return { x: this.enclosure.x + BigInt(x), y: this.enclosure.y + BigInt(top), width, height };
  }
}

/** A box of cells, each alive with probability `density`. They depend on the seed and on their place in the box. */
export const randomCells = (box: Box, density: number, seed: string): Cells => new RandomCells(box, density, seed);
