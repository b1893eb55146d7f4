// A kernel is a System V function: (arena, a, b, c, d, e) in RDI, RSI, RDX, RCX, R8, R9, and its result in EAX.
import type { Program, Target } from '../ir/program.js';
import { type FlatStatement, flatten } from '../regalloc/flatten.js';
import { findLifetimes, type Lifetime, pin } from '../regalloc/lifetimes.js';
import { Assembler, RAX, RSP } from './assembler.js';
import { compare, lowerScalar } from './lower-scalar.js';
import { lowerVector } from './lower-vector.js';
import { Machine } from './machine.js';
import { ARITHMETIC, GENERAL, VZEROUPPER } from './opcodes.js';

export const AVX2_TARGET: Target = { vectorBytes: 32, basis: 'binary' };
export const AVX512_TARGET: Target = { vectorBytes: 64, basis: 'ternary' };

const PARAMETERS = [6, 2, 1, 8, 9];
const CALLEE_SAVED = [3, 5, 12, 13, 14, 15];
/** No step needs more than four general registers at once. */
const NEVER_PINNED = [0, 1, 2, 6];
const PINNABLE = [3, 5, 8, 9, 10, 11, 12, 13, 14, 15];
const SCALAR_REGISTERS = [...NEVER_PINNED, ...PINNABLE];
const PINNABLE_VECTORS = [15, 14, 13, 12];
/** Where `enter` leaves room for the frame's size. */
const FRAME_SIZE_AT = 16;

export interface MachineCode {
  /** Instructions, then constants. It runs at any address that is a multiple of the vector size. */
  readonly bytes: Uint8Array;
  readonly instructionBytes: number;
}

export function emitX86(program: Program, target: Target, asm: Assembler = new Assembler()): MachineCode {
  const flat = flatten(program.body, () => asm.newLabel());
  const lifetimes = findLifetimes(program.values, flat);
  const pinned = { scalars: pin(lifetimes, 'scalar', PINNABLE), vectors: pin(lifetimes, 'vector', PINNABLE_VECTORS) };
  const m = new Machine(asm, target.vectorBytes, lifetimes, program.addressUnit);
  const vectorRegisters = Array.from({ length: m.avx512 ? 32 : 16 }, (_, register) => register);
  const exit = asm.newLabel();
  enter(m);

  const { steps } = flat;
  steps.forEach((step, start) => {
    if (start === 0 || step.op === 'label') {
      let end = start + 1;
      while (end < steps.length && steps[end].op !== 'label') end++;
      m.scalars.startRegion(start, end, unpinned(SCALAR_REGISTERS, pinned.scalars, start, end));
      m.vectors.startRegion(start, end, unpinned(vectorRegisters, pinned.vectors, start, end));
    }
    lower(m, step, exit);
    m.scalars.endStep();
    m.vectors.endStep();
  });

  asm.place(exit);
  leave(m);
  asm.patch32(FRAME_SIZE_AT, m.frameBytes);
  const instructionBytes = asm.bytes.length;
  m.appendConstants();
  return { bytes: asm.finish(), instructionBytes };
}

export const frameBytesOf = (code: Uint8Array): number =>
  new DataView(code.buffer, code.byteOffset).getInt32(FRAME_SIZE_AT, true);

function unpinned(registers: readonly number[], pinned: readonly Lifetime[], start: number, end: number): number[] {
  const taken = pinned.filter((each) => each.start < end && each.end >= start).map((each) => each.pinned);
  return registers.filter((register) => !taken.includes(register));
}

function lower(m: Machine, step: FlatStatement, exit: number): void {
  if (step.op === 'label') {
    m.asm.place(step.label);
  } else if (step.op === 'jump') {
    m.asm.jump(step.label, step.condition && compare(m, step.condition));
  } else if (step.op === 'return') {
    m.move(RAX, m.inRegister(step.a));
    m.asm.jump(exit);
  } else if (!lowerScalar(m, step)) {
    lowerVector(m, step);
  }
}

/** Makes an aligned frame, and brings the parameters to their homes. */
function enter(m: Machine): void {
  const { asm } = m;
  for (const register of CALLEE_SAVED) asm.withRegister(GENERAL.push, register);
  asm.general(GENERAL.move, RAX, RSP, 64);
  asm.general(GENERAL.arithmetic32, ARITHMETIC.sub, RSP, 64);
  asm.int32(0);
  asm.general(GENERAL.arithmetic8, ARITHMETIC.and, RSP, 64);
  asm.bytes.push(-m.vectorBytes & 0xff);
  asm.general(GENERAL.store, RAX, { base: RSP, offset: 0 }, 64);

  // By way of the stack, since one parameter's home may be where another arrives.
  const slots = PARAMETERS.map(() => m.newSlot(4));
  for (const [id, slot] of slots.entries()) asm.general(GENERAL.store, PARAMETERS[id], slot);
  for (const [id, slot] of slots.entries()) {
    const lifetime = m.lifetimes[id];
    lifetime.memory = slot;
    if (lifetime.pinned !== undefined) m.move(lifetime.pinned, slot);
  }
}

function leave({ asm }: Machine): void {
  asm.general(GENERAL.move, RSP, { base: RSP, offset: 0 }, 64);
  for (const register of CALLEE_SAVED.toReversed()) asm.withRegister(GENERAL.pop, register);
  asm.bytes.push(...VZEROUPPER, GENERAL.return);
}
