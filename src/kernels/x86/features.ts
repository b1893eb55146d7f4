// Detection as in the Intel 64 and IA-32 Software Developer's Manual, volume 1, sections 14.7 and 15.2.
import { Assembler, RDI } from './assembler.js';
import { GENERAL } from './opcodes.js';

const [EAX, ECX, EDX, EBX, ESI] = [0, 1, 2, 3, 6];
const CPUID = [0x0f, 0xa2];
const XGETBV = [0x0f, 0x01, 0xd0];
/** The first four letters of "AuthenticAMD". */
const AMD = 0x68747541;

/** Runs a probe with ECX = 0 and the given EAX, and gives EAX, ECX, EDX and EBX afterwards. */
export type Probe = (code: Uint8Array, eax: number) => Int32Array;

/** A function (out, eax) around one instruction. */
function probeCode(instruction: readonly number[]): Uint8Array {
  const asm = new Assembler();
  asm.withRegister(GENERAL.push, EBX);
  asm.general(GENERAL.move, EAX, ESI);
  asm.withRegister(GENERAL.moveConstant, ECX);
  asm.int32(0);
  asm.bytes.push(...instruction);
  for (const register of [EAX, ECX, EDX, EBX])
    asm.general(GENERAL.store, register, { base: RDI, offset: 4 * register });
  asm.withRegister(GENERAL.pop, EBX);
  asm.bytes.push(GENERAL.return);
  return asm.finish();
}

const hasBits = (word: number, ...bits: number[]): boolean => bits.every((bit) => ((word >>> bit) & 1) === 1);

/** Which instruction sets the processor has, and the operating system saves the registers of. */
export function detectFeatures(run: Probe): { avx2: boolean; avx512: boolean; isZen5?: boolean } {
  const cpuidCode = probeCode(CPUID);
  const cpuid = (leaf: number): Int32Array => run(cpuidCode, leaf);
  const [POPCNT, OSXSAVE, AVX] = [23, 27, 28];
  const [vendor, signature] = [cpuid(0), cpuid(1)];
  if (vendor[EAX] < 7 || !hasBits(signature[ECX], POPCNT, OSXSAVE, AVX)) return { avx2: false, avx512: false };

  const saved = run(probeCode(XGETBV), 0)[EAX];
  const extended = cpuid(7)[EBX];
  const [BMI1, AVX2, BMI2, AVX512F, AVX512DQ, AVX512BW, AVX512VL, LZCNT] = [3, 5, 8, 16, 17, 30, 31, 5];
  const avx2 =
    hasBits(saved, 1, 2) && hasBits(extended, BMI1, AVX2, BMI2) && hasBits(cpuid(0x80000001 | 0)[ECX], LZCNT);
  const avx512 = avx2 && hasBits(saved, 5, 6, 7) && hasBits(extended, AVX512F, AVX512DQ, AVX512BW, AVX512VL);
  const family = ((signature[EAX] >> 8) & 15) + ((signature[EAX] >> 20) & 255);
  return { avx2, avx512, isZen5: vendor[EBX] === AMD && family === 0x1a };
}
