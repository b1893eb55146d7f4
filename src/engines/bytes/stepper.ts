// What a rule family gives the byte grid: code for the next states of a rectangle of cells.
import type { KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';

/** The address of a stepper's `data`. */
export const DATA_AT = 64;

/**
 * A rectangle of the grid. Cells are bytes that hold their state. Those within the rule's reach of it are right,
 * beyond the grid's edges too. Those up to 128 bytes further on hold some state of the rule, and may be read.
 */
export interface Patch {
  /** The address of its top-left cell, which is a multiple of the vector size. */
  readonly source: Scalar;
  /** The bytes from one row to the next. */
  readonly pitch: Scalar;
  /** A multiple of the vector size. */
  readonly width: Scalar;
  readonly height: Scalar;
  /** The address of `scratchBytes` that no other thread uses. They keep whatever the last patch left. */
  readonly scratch: Scalar;
  readonly phase: Scalar;
  /** Of x + y at the top-left cell. */
  readonly parity: Scalar;
  /**
   * Loops over the patch, and stores the next states. Call it once. `row` writes the code that starts row y; what it
   * returns writes that for the vector of cells in column x, which is at address `at`.
   */
  fill(row: (y: Scalar) => (at: Scalar, x: Scalar) => Vector): void;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Stepper {
  /** Names everything that `write` depends on, besides the back end. */
  readonly key: string;
  /** What the grid is divided into. Each tile has at most one patch. The width is a multiple of 64. */
  readonly tile: Size;
  /** The largest patch: at least a tile. A pattern that fits in it is one patch, wherever it lies. */
  readonly largest: Size;
  readonly scratchBytes: number;
  /** Constants for the code, such as tables. They are copied to `DATA_AT`. */
  readonly data?: Uint8Array;
  write(k: KernelBuilder, patch: Patch): void;
}
