import type { Condition, Instruction, Int } from '../ir/program.js';
import type { Operand } from '../regalloc/lifetimes.js';
import { fitsByte, RAX } from './assembler.js';
import type { Machine } from './machine.js';
import { ARITHMETIC, CONDITION, COUNT, GENERAL, LOAD, SHIFT_BY_CONSTANT, SHIFT_BY_REGISTER } from './opcodes.js';

type Binary = Extract<Instruction, { op: 'scalar' }>;

export function arithmeticWithConstant(m: Machine, row: number, target: Operand, value: number): void {
  const short = fitsByte(value | 0);
  m.asm.general(short ? GENERAL.arithmetic8 : GENERAL.arithmetic32, row, target);
  if (short) m.asm.bytes.push(value & 0xff);
  else m.asm.int32(value);
}

function testBits(m: Machine, register: number, bits: Int): void {
  if (typeof bits === 'number') {
    m.asm.general(GENERAL.testConstant, 0, register);
    m.asm.int32(bits);
  } else {
    m.asm.general(GENERAL.test, register, m.scalars.readAnywhere(bits));
  }
}

/** Sets the flags, and returns the condition code that is then true. */
export function compare(m: Machine, { left, comparison, right }: Condition): number {
  const register = m.inRegister(left);
  if (comparison === 'anyOf' || comparison === 'noneOf') testBits(m, register, right);
  else if (right === 0) m.asm.general(GENERAL.test, register, register);
  else if (typeof right === 'number') arithmeticWithConstant(m, ARITHMETIC.compare, register, right);
  else m.asm.general(8 * ARITHMETIC.compare + 3, register, m.scalars.readAnywhere(right));
  return CONDITION[comparison];
}

const operandOf = (m: Machine, value: Int): Operand =>
  typeof value === 'number' ? m.inRegister(value) : m.scalars.readAnywhere(value);

/** Writes the code for an instruction on scalars alone. Returns false for any other. */
export function lowerScalar(m: Machine, s: Instruction): boolean {
  const { asm, scalars } = m;
  switch (s.op) {
    case 'copy': {
      if (s.out.kind === 'vector') return false;
      if (typeof s.from === 'number') {
        m.moveConstant(scalars.write(s.out), s.from);
      } else {
        const from = scalars.readAnywhere(s.from);
        m.move(scalars.write(s.out), from);
      }
      return true;
    }
    case 'scalar':
      if (typeof s.b === 'number') withConstant(m, s, s.b);
      else withScalar(m, s, scalars.read(s.a), scalars.read(s.b));
      return true;
    case 'count': {
      const a = scalars.read(s.a);
      const out = scalars.write(s.out);
      asm.bytes.push(0xf3);
      asm.general(COUNT[s.name], out, a);
      return true;
    }
    case 'select': {
      const code = compare(m, s.condition);
      scalars.releaseInputs();
      const [a, b] = [operandOf(m, s.a), operandOf(m, s.b)];
      const out = scalars.write(s.out);
      if (out !== a) m.move(out, b);
      asm.general(GENERAL.cmov | (out === a ? code ^ 1 : code), out, out === a ? b : a);
      return true;
    }
    case 'loadScalar': {
      const at = m.address(s.at);
      asm.general(LOAD[s.bits], scalars.write(s.out), at);
      return true;
    }
    case 'storeScalar': {
      const at = m.address(s.at);
      if (typeof s.a === 'number' && s.bits === 32) {
        asm.general(GENERAL.storeConstant, 0, at);
        asm.int32(s.a);
        return true;
      }
      const a = m.inRegister(s.a);
      if (s.bits === 16) asm.bytes.push(0x66);
      asm.general(s.bits === 8 ? GENERAL.storeByte : GENERAL.store, a, at, s.bits === 8 ? 8 : 32);
      return true;
    }
    case 'prefetch':
      asm.general(GENERAL.prefetch, 1, m.address(s.at));
      return true;
    case 'compareExchange':
      compareExchange(m, s);
      return true;
    case 'fence':
      // x86 keeps stores in order, and loads too.
      return true;
    default:
      return false;
  }
}

/** The instruction works on EAX, which trades places with a temporary meanwhile. */
function compareExchange(m: Machine, s: Extract<Instruction, { op: 'compareExchange' }>): void {
  const { asm, scalars } = m;
  const [at, a, held] = [m.address(s.at), m.inRegister(s.a), scalars.temporary()];
  if (typeof s.expected === 'number') m.moveConstant(held, s.expected);
  else m.move(held, scalars.readAnywhere(s.expected));
  const trade = (): void => {
    if (held !== RAX) asm.general(GENERAL.exchange, held, RAX);
  };
  trade();
  asm.bytes.push(GENERAL.lock);
  asm.general(
    GENERAL.compareExchange,
    a === RAX ? held : a,
    'base' in at && at.index === RAX ? { ...at, index: held } : at,
  );
  trade();
  scalars.releaseInputs();
  m.move(scalars.write(s.out), held);
}

function withConstant(m: Machine, { name, ...s }: Binary, b: number): void {
  const { asm } = m;
  const a = m.scalars.read(s.a);
  const out = m.scalars.write(s.out);
  if (name === 'add' || name === 'sub') {
    asm.general(GENERAL.lea, out, { base: a, offset: (name === 'add' ? b : -b) | 0 });
  } else if (name === 'mul') {
    asm.general(GENERAL.multiplyByConstant, out, a);
    asm.int32(b);
  } else if (name === 'and' || name === 'or' || name === 'xor') {
    m.move(out, a);
    arithmeticWithConstant(m, ARITHMETIC[name], out, b);
  } else {
    m.move(out, a);
    asm.general(GENERAL.shift, SHIFT_BY_CONSTANT[name], out);
    asm.bytes.push(b & 31);
  }
}

function withScalar(m: Machine, { name, ...s }: Binary, a: number, b: number): void {
  const { asm } = m;
  const out = m.scalars.write(s.out, s.a);
  if (name === 'rotl') throw new Error('a rotation takes a constant count');
  if (name === 'shl' || name === 'shr' || name === 'sar') {
    asm.vex(SHIFT_BY_REGISTER[name], 16, out, b, a);
  } else if (name === 'add' && out !== a && out !== b) {
    asm.general(GENERAL.lea, out, { base: a, index: b, offset: 0 });
  } else if (name === 'sub' && out === b && out !== a) {
    asm.general(GENERAL.negate, 3, out);
    asm.general(8 * ARITHMETIC.add + 3, out, a);
  } else {
    if (out !== b) m.move(out, a);
    asm.general(name === 'mul' ? GENERAL.multiply : 8 * ARITHMETIC[name] + 3, out, out === b ? a : b);
  }
}
