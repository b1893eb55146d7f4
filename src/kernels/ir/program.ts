// The small language that kernels are written in. `KernelBuilder` records it, and each emitter translates it.
import type { Basis } from '../../circuit/circuit.js';

/** What a kernel has to know of the machine that it is built for. */
export interface Target {
  /** 16, 32 or 64. A vector is `vectorBytes / 16` blocks of 128 bits, and `vectorBytes / 4` lanes of 32. */
  readonly vectorBytes: number;
  readonly basis: Basis;
  /** A processor on which some kernels have been found to do better in another form. */
  readonly tuning?: 'zen5' | undefined;
}

/** A 32-bit integer. Arithmetic wraps. */
export interface Scalar {
  readonly kind: 'scalar';
  readonly id: number;
}

export interface Vector {
  readonly kind: 'vector';
  readonly id: number;
}

export type Value = Scalar | Vector;

/** A scalar, or a constant. */
export type Int = Scalar | number;

/** `below` and `notBelow` are unsigned; `lt` to `ge` are signed; `anyOf` and `noneOf` ask for common bits. */
export type Comparison = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge' | 'below' | 'notBelow' | 'anyOf' | 'noneOf';

export interface Condition {
  readonly left: Int;
  readonly comparison: Comparison;
  readonly right: Int;
}

export type LaneBits = 16 | 32 | 64;
/** The widths of lane that have arithmetic. */
export type NumberBits = 8 | 16 | 32;

export type ScalarBinary = 'add' | 'sub' | 'mul' | 'and' | 'or' | 'xor' | 'shl' | 'shr' | 'sar' | 'rotl';
export type ScalarUnary = 'bitCount' | 'leadingZeros' | 'trailingZeros';
export type VectorBinary =
  'and' | 'or' | 'xor' | 'andNot' | `${'add' | 'sub' | 'min'}${NumberBits}` | `excess${8 | 16}` | 'mul32' | 'max32';

/** A byte's place in the arena: `base`, unsigned, plus a constant. */
export interface Address {
  readonly base: Int;
  readonly offset: number;
}

/** Gives `out` its value. Only `copy` may write to a value that already has one. */
export type Instruction =
  | { op: 'copy'; out: Value; from: Value | number }
  | { op: 'scalar'; out: Scalar; name: ScalarBinary; a: Scalar; b: Int }
  | { op: 'count'; out: Scalar; name: ScalarUnary; a: Scalar }
  | { op: 'select'; out: Scalar; condition: Condition; a: Int; b: Int }
  | { op: 'loadScalar'; out: Scalar; bits: 8 | 16 | 32; at: Address }
  | { op: 'storeScalar'; bits: 8 | 16 | 32; at: Address; a: Int }
  | { op: 'prefetch'; at: Address }
  | { op: 'compareExchange'; out: Scalar; at: Address; expected: Int; a: Int }
  | { op: 'fence' }
  | { op: 'constant'; out: Vector; bytes: Uint8Array }
  | { op: 'splat'; out: Vector; a: Scalar }
  | { op: 'load'; out: Vector; at: Address }
  | { op: 'loadBlocks'; out: Vector; blocks: readonly Address[] }
  | { op: 'store'; at: Address; a: Vector }
  | { op: 'storeBlock'; at: Address; a: Vector; block: number }
  | { op: 'vector'; out: Vector; name: VectorBinary; a: Vector; b: Vector }
  | { op: 'lookup'; out: Vector; a: Vector; b: Vector; c: Vector; table: number }
  | { op: 'shift'; out: Vector; direction: 'left' | 'right' | 'rotate'; laneBits: LaneBits; a: Vector; count: number }
  | { op: 'shiftBy'; out: Vector; direction: 'left' | 'right'; a: Vector; count: Scalar }
  | { op: 'shuffle'; out: Vector; a: Vector; indices: Vector }
  | { op: 'zip'; out: Vector; half: 'low' | 'high'; laneBits: 8 | LaneBits; a: Vector; b: Vector }
  | { op: 'unzipBlocks'; out: Vector; parity: number; a: Vector; b: Vector }
  | { op: 'slide'; out: Vector; low: Vector; high: Vector; lanes: number }
  | { op: 'permute'; out: Vector; a: Vector; lanes: readonly number[] }
  | { op: 'nonZeroLanes'; out: Scalar; a: Vector }
  | { op: 'lane'; out: Scalar; a: Vector; lane: number };

/** `exit` leaves the innermost loop; `return` ends the kernel. */
export type Statement =
  | Instruction
  | { op: 'if'; condition: Condition; whenTrue: Statement[]; whenFalse: Statement[] }
  | { op: 'loop'; body: Statement[] }
  | { op: 'exit'; condition: Condition }
  | { op: 'return'; a: Int };

export const PARAMETER_COUNT = 5;

/** A function of five scalars (the values with the first ids) and an arena, which returns a scalar. */
export interface Program {
  readonly values: readonly Value[];
  readonly body: readonly Statement[];
  /** The bytes that an address's `base` counts in. With 4, native code reaches 16 GB. Offsets always count bytes. */
  readonly addressUnit: 1 | 4;
}
