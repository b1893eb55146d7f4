// https://webassembly.github.io/spec/core/appendix/index-instructions.html

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  return: 0x0f,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  const: 0x41,
  isZero: 0x45,
  noResult: 0x40,
  vectorPrefix: 0xfd,
  atomicPrefix: 0xfe,
} as const;

/** These follow `atomicPrefix`: https://webassembly.github.io/threads/core/binary/instructions.html */
export const ATOMIC = { fence: 0x03, compareExchange: 0x48 } as const;

export const COMPARE = {
  eq: 0x46,
  ne: 0x47,
  lt: 0x48,
  below: 0x49,
  gt: 0x4a,
  le: 0x4c,
  ge: 0x4e,
  notBelow: 0x4f,
  anyOf: 0x71,
  noneOf: 0x71,
} as const;

export const SCALAR = {
  leadingZeros: 0x67,
  trailingZeros: 0x68,
  bitCount: 0x69,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  sar: 0x75,
  shr: 0x76,
  rotl: 0x77,
} as const;

export const LOAD = { 8: 0x2d, 16: 0x2f, 32: 0x28 } as const;
export const STORE = { 8: 0x3a, 16: 0x3b, 32: 0x36 } as const;

/** These follow `vectorPrefix`. */
export const VECTOR = {
  load: 0x00,
  store: 0x0b,
  const: 0x0c,
  shuffle: 0x0d,
  swizzle: 0x0e,
  splat: 0x11,
  extractLane: 0x1b,
  equal: 0x37,
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  bitselect: 0x52,
  add8: 0x6e,
  sub8: 0x71,
  excess8: 0x73,
  min8: 0x77,
  add16: 0x8e,
  sub16: 0x91,
  excess16: 0x93,
  min16: 0x97,
  bitmask: 0xa4,
  add32: 0xae,
  sub32: 0xb1,
  mul32: 0xb5,
  min32: 0xb7,
  max32: 0xb9,
} as const;

export const SHIFT = { left: { 16: 0x8b, 32: 0xab, 64: 0xcb }, right: { 16: 0x8d, 32: 0xad, 64: 0xcd } } as const;
