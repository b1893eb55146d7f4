// Kernel code for finding one's way in the plane of layout.ts.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../kernels/ir/program.js';
import { AT, COLUMNS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';

export const TILE_BYTES = 4 * ROWS;

/** The quotient and the remainder of a number below 2^20. */
export function divide({ int }: KernelBuilder, number: Scalar, divisor: number): [quotient: Scalar, remainder: Scalar] {
  // The reciprocal has 12 bits, so the estimate of a quotient below 2^11 is at most one too low.
  const shift = 11 + Math.ceil(Math.log2(divisor));
  const estimate = int.shr(int.mul(number, Math.floor(2 ** shift / divisor)), shift);
  const rest = int.sub(number, int.mul(estimate, divisor));
  const quotient = int.select(is(rest, 'ge', divisor), int.add(estimate, 1), estimate);
  return [quotient, int.sub(number, int.mul(quotient, divisor))];
}

/** A tile's strip, and its first row. */
export function placeOf(k: KernelBuilder, tile: Scalar): [strip: Scalar, y: Scalar] {
  const [strip, halves] = divide(k, k.int.shl(tile, 1), (2 * STRIP_WORDS) / ROWS);
  return [strip, k.int.mul(halves, ROWS / 2)];
}

/** A tile's worth of rows from a byte address on. */
export const rowsAt = ({ vec }: KernelBuilder, base: Int, plane = 0): Vector[] =>
  Array.from({ length: ROWS / vec.lanes }, (_, index) =>
    vec.load(base, 4 * (plane * PLANE_STRIDE + index * vec.lanes)),
  );

export function storeRows({ vec }: KernelBuilder, base: Int, plane: number, rows: readonly Vector[]): void {
  for (const [index, cells] of rows.entries()) vec.store(base, 4 * (plane * PLANE_STRIDE + index * vec.lanes), cells);
}

/** Empties a tile's worth of rows in both copies, `offset` bytes into them. */
export function clearRows(k: KernelBuilder, offset: Scalar, planes: number): void {
  const zeros = new Array<Vector>(ROWS / k.vec.lanes).fill(k.vec.zero());
  for (const copy of [AT.planeA, AT.planeB])
    for (let plane = 0; plane < planes; plane++) storeRows(k, k.int.add(offset, 4 * copy), plane, zeros);
}

/** Bit i tells whether row i has anything. */
export const rowsInUse = ({ int, vec }: KernelBuilder, rows: readonly Vector[]): Scalar =>
  rows.map((cells) => vec.nonZeroLanes(cells)).reduceRight((lower, bits) => int.or(int.shl(lower, vec.lanes), bits));

export function upsideDown({ vec }: KernelBuilder, rows: readonly Vector[]): Vector[] {
  const lanes = Array.from({ length: vec.lanes }, (_, lane) => vec.lanes - 1 - lane);
  return rows.map((cells) => vec.permute(cells, lanes)).reverse();
}

/** Each number below 16 with its four bits in reverse order, a byte for each. */
const REVERSED_NIBBLES = [0x0c040800, 0x0e060a02, 0x0d050901, 0x0f070b03];
const REVERSED_BYTES = [0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f];

/** Each word with its bits in reverse order, and then `odd` places higher. */
export function mirrored({ int, vec }: KernelBuilder, cells: Vector, odd: Scalar): Vector {
  const reversed = (nibbles: Vector): Vector =>
    vec.shuffle(vec.constant(REVERSED_NIBBLES), vec.and(nibbles, vec.constant(0x0f0f0f0f)));
  const bytes = vec.or(vec.shl(reversed(cells), 4), reversed(vec.shr(cells, 4)));
  const word = vec.shuffle(bytes, vec.constant(REVERSED_BYTES));
  return vec.add(word, vec.and(word, vec.splat(int.sub(0, odd))));
}

/** The last `STEP` cells of that, which are all that a margin needs. */
export function mirroredEdge({ int, vec }: KernelBuilder, cells: Vector, odd: Scalar): Vector {
  const doubled = vec.add(cells, vec.and(cells, vec.splat(int.sub(odd, 1))));
  const nibble = vec.and(vec.shr(doubled, STEP + 1), vec.constant(15));
  return vec.shl(vec.shuffle(vec.constant(REVERSED_NIBBLES), nibble), COLUMNS);
}

export const highestBitOf = ({ int }: KernelBuilder, word: Scalar): Scalar => int.xor(int.leadingZeros(word), 31);

/** As `absorb`. */
export function absorbed({ int }: KernelBuilder, hash: Scalar, word: Scalar): Scalar {
  const product = int.mul(int.xor(hash, word), 0x9e3779b1 | 0);
  return int.xor(product, int.shr(product, 15));
}
