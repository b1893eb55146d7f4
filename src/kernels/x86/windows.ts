// From Microsoft's "x64 calling convention" and "x64 prolog and epilog". Its callers pass arguments in RCX, RDX, R8, R9
// and then on the stack, and expect RDI, RSI and XMM6-15 to be kept besides all that a System V function keeps.
//
//     RSP  XMM6-15, padding | RSI | RDI | return address | home of four arguments | fifth | sixth
//          0                  168   176   184              192                      224     232
import { Assembler, RAX, RDI, RSP } from './assembler.js';
import { ARITHMETIC, GENERAL } from './opcodes.js';

const [RCX, RDX, RSI, R8, R9] = [1, 2, 6, 8, 9];
const CALL = 0xe8;
/** The SSE forms, since the code that finds out about AVX comes through here too. */
const MOVUPS = { load: 0x110, store: 0x111 };
const SAVED_BYTES = 168;
const FIFTH_ARGUMENT = 224;
const STACK_PAGE = 4096;
/** A kernel's return address, its pushes, and what aligning its frame may skip. */
const PROLOGUE_BYTES = 128;
const WIDEST_VECTOR = 64;

/** Puts an entry that Windows can call before a System V function of six integers, whose frame is of this size. */
export function withWindowsEntry(code: Uint8Array, frameBytes: number): Uint8Array {
  const asm = new Assembler();
  const moveStack = (operation: number): void => {
    asm.general(GENERAL.arithmetic32, operation, RSP, 64);
    asm.int32(SAVED_BYTES);
  };
  const moveVectors = (opcode: number): void => {
    for (let at = 0; at < 10; at++) asm.general(opcode, 6 + at, { base: RSP, offset: 16 * at });
  };
  for (const register of [RDI, RSI]) asm.withRegister(GENERAL.push, register);
  moveStack(ARITHMETIC.sub);
  moveVectors(MOVUPS.store);
  // A stack grows by one guard page at a time, so a large frame's pages are touched in order, as by `__chkstk`.
  for (let depth = STACK_PAGE; depth <= frameBytes + PROLOGUE_BYTES; depth += STACK_PAGE)
    asm.general(GENERAL.test, RAX, { base: RSP, offset: -depth });

  asm.general(GENERAL.move, RDI, RCX, 64);
  asm.general(GENERAL.move, RSI, RDX);
  asm.general(GENERAL.move, RDX, R8);
  asm.general(GENERAL.move, RCX, R9);
  asm.general(GENERAL.move, R8, { base: RSP, offset: FIFTH_ARGUMENT });
  asm.general(GENERAL.move, R9, { base: RSP, offset: FIFTH_ARGUMENT + 8 });
  asm.bytes.push(CALL);
  asm.int32(0);
  const afterCall = asm.bytes.length;

  moveVectors(MOVUPS.load);
  moveStack(ARITHMETIC.add);
  for (const register of [RSI, RDI]) asm.withRegister(GENERAL.pop, register);
  asm.bytes.push(GENERAL.return);
  while (asm.bytes.length % WIDEST_VECTOR !== 0) asm.bytes.push(0xcc);
  asm.patch32(afterCall - 4, asm.bytes.length - afterCall);

  const whole = new Uint8Array(asm.bytes.length + code.length);
  whole.set(asm.finish());
  whole.set(code, asm.bytes.length);
  return whole;
}
