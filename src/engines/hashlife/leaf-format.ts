import type { IntegerOps } from '../../kernels/ir/integer-ops.js';
import type { Scalar } from '../../kernels/ir/program.js';

/** How the heap's leaves hold their cells. A leaf of zeros is empty. A "square" is a leaf of a `Quadtree`: 32×32 cells. */
export interface LeafFormat {
  /** Tells formats apart, in the keys of kernels. */
  readonly name: string;
  /** Of the squares. */
  readonly planes: number;
  /** A leaf's side is 2^level, and less than a square's. */
  readonly level: number;
  /** How many words hold its cells: a multiple of four. */
  readonly words: number;
  /**
   * Writes the keys of a square's leaves, with word j of leaf n at `first + n * apart + j * column`. The digits of n in
   * base 4 are the quadrants on the way down to the leaf, the lowest digit first.
   */
  split(square: Int32Array, words: Int32Array, first: number, column: number, apart: number): void;
  /** Writes the square that a branch of that size holds. */
  join(nodes: Nodes, branch: number, square: Int32Array): void;
  /** Writes the code that counts a leaf's cells which are not in state 0. */
  weigh(int: IntegerOps, wordAt: (word: number) => Scalar): Scalar;
  setCell(key: Int32Array, x: number, y: number, state: number): void;
}

export interface Nodes {
  readonly words: Int32Array;
  child(branch: number, quadrant: number): number;
}
