import type { Box } from '../base/box.js';

/** A leaf is 32×32 cells: one word a row and plane, word `plane * 32 + row`, bit 0 leftmost. */
export const LEAF_LEVEL = 5;
export const LEAF_SIDE = 32;

/**
 * A square of side 2^level whose equal parts may be shared. Node 0 is empty at every level, and no other node is.
 * A node's number means something only together with its level.
 */
export interface Quadtree {
  readonly planes: number;
  /** The square's top-left cell. It need not be aligned to anything, so moving a tree costs nothing. */
  readonly x: bigint;
  readonly y: bigint;
  /** At least `LEAF_LEVEL`. */
  readonly level: number;
  readonly root: number;
  /** Quadrants are 0 north-west, 1 north-east, 2 south-west, 3 south-east. `node` is not 0, and is above the leaves. */
  child(node: number, level: number, quadrant: number): number;
  /** Writes a leaf's `32 * planes` words. `node` is not 0. */
  readLeaf(node: number, into: Int32Array): void;
  /** How many cells are not in state 0; exact up to 2^53. Remembered, so asking again costs nothing. */
  weight(node: number, level: number): number;
  /** The same nodes in flat arrays, if they are at hand. */
  readonly numbered?: NumberedNodes | undefined;
}

/** See numbered.ts. */
export interface NumberedNodes {
  readonly slots: Int32Array;
  readonly levels: Int32Array;
}

/**
 * A rectangle small enough to hold as packed rows. With `span = ceil(width / 32)`, the cell in column c of row r is
 * bit `c % 32` of word `(r * planes + plane) * span + floor(c / 32)`. The spare bits of a row's last word are 0.
 */
export interface Window {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: number;
  readonly height: number;
}

export const boxOf = ({ x, y, width, height }: Window): Box => ({ x, y, width: BigInt(width), height: BigInt(height) });
