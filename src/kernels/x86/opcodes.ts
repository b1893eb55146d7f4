// Intel 64 and IA-32 Software Developer's Manual, volume 2. Where AVX2 and AVX-512 have the same opcode, it stands once.
import type { Opcode } from './assembler.js';

/** The low half of Jcc and CMOVcc. Flipping bit 0 gives the opposite. */
export const CONDITION = {
  below: 2,
  notBelow: 3,
  eq: 4,
  noneOf: 4,
  ne: 5,
  anyOf: 5,
  lt: 12,
  ge: 13,
  le: 14,
  gt: 15,
} as const;

/** The row of the arithmetic group: opcode `8n + 3` for a register, and `/n` for an immediate. */
export const ARITHMETIC = { add: 0, or: 1, and: 4, sub: 5, xor: 6, compare: 7 } as const;

/** `/n` of opcode C1. */
export const SHIFT_BY_CONSTANT = { rotl: 0, shl: 4, shr: 5, sar: 7 } as const;

/** After the prefix F3. */
export const COUNT = { bitCount: 0x1b8, trailingZeros: 0x1bc, leadingZeros: 0x1bd } as const;

export const LOAD = { 8: 0x1b6, 16: 0x1b7, 32: 0x8b } as const;

export const GENERAL = {
  lock: 0xf0,
  exchange: 0x87,
  compareExchange: 0x1b1,
  push: 0x50,
  pop: 0x58,
  multiplyByConstant: 0x69,
  arithmetic32: 0x81,
  arithmetic8: 0x83,
  test: 0x85,
  storeByte: 0x88,
  store: 0x89,
  move: 0x8b,
  lea: 0x8d,
  moveConstant: 0xb8,
  shift: 0xc1,
  return: 0xc3,
  storeConstant: 0xc7,
  negate: 0xf7,
  testConstant: 0xf7,
  prefetch: 0x118,
  cmov: 0x140,
  multiply: 0x1af,
} as const;

const p66 = (map: number, code: number, more: Partial<Opcode> = {}): Opcode => ({ prefix: 1, map, code, ...more });

/** BMI2. */
export const SHIFT_BY_REGISTER = {
  shl: p66(2, 0xf7),
  sar: { prefix: 2, map: 2, code: 0xf7 },
  shr: { prefix: 3, map: 2, code: 0xf7 },
} satisfies Record<string, Opcode>;

export const VECTOR = {
  load: { prefix: 2, map: 1, code: 0x6f },
  store: { prefix: 2, map: 1, code: 0x7f },
  and: p66(1, 0xdb),
  andNot: p66(1, 0xdf),
  or: p66(1, 0xeb),
  xor: p66(1, 0xef),
  add8: p66(1, 0xfc),
  add16: p66(1, 0xfd),
  add32: p66(1, 0xfe),
  sub8: p66(1, 0xf8),
  sub16: p66(1, 0xf9),
  sub32: p66(1, 0xfa),
  mul32: p66(2, 0x40),
  excess8: p66(1, 0xd8),
  excess16: p66(1, 0xd9),
  min8: p66(1, 0xda),
  min16: p66(2, 0x3a),
  min32: p66(2, 0x3b),
  max32: p66(2, 0x3f),
  shuffle: p66(2, 0x00),
  permute: p66(2, 0x36),
  permuteInBlocks: p66(1, 0x70),
  broadcast: p66(2, 0x58),
  fromScalar: p66(1, 0x6e),
  extractLane: p66(3, 0x16),
  insertBlock: p66(3, 0x38, { memoryBytes: 16 }),
  extractBlock: p66(3, 0x39, { memoryBytes: 16 }),
} satisfies Record<string, Opcode>;

export const AVX2 = {
  equal: p66(1, 0x76),
  signMask: { prefix: 0, map: 1, code: 0x50 },
  alignBytes: p66(3, 0x0f),
  pickBlocks: p66(3, 0x46),
} satisfies Record<string, Opcode>;

export const AVX512 = {
  lookup: p66(3, 0x25),
  alignLanes: p66(3, 0x03),
  pickBlocks: p66(3, 0x43),
  testLanes: p66(2, 0x27),
  fromMask: { prefix: 0, map: 1, code: 0x93 },
} satisfies Record<string, Opcode>;

/** `/6` shifts left and `/2` right. With AVX-512, `/1` rotates left. */
export const VECTOR_SHIFT = { 16: p66(1, 0x71), 32: p66(1, 0x72), 64: p66(1, 0x73, { quad: true }) } as const;

/** Lanes of 32 bits, by the count in the low lane of a register. */
export const VECTOR_SHIFT_BY = { left: p66(1, 0xf2), right: p66(1, 0xd2) } as const;

export const ZIP = {
  low: { 8: p66(1, 0x60), 16: p66(1, 0x61), 32: p66(1, 0x62), 64: p66(1, 0x6c, { quad: true }) },
  high: { 8: p66(1, 0x68), 16: p66(1, 0x69), 32: p66(1, 0x6a), 64: p66(1, 0x6d, { quad: true }) },
} as const;

export const VZEROUPPER = [0xc5, 0xf8, 0x77] as const;
