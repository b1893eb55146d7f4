// Instruction formats: Intel 64 and IA-32 Software Developer's Manual, volume 2, chapter 2.

import type { Operand } from '../regalloc/lifetimes.js';

export const RAX = 0;
export const RSP = 4;
export const RDI = 7;

/** A VEX or EVEX opcode. `prefix` 0..3 stands for none, 66, F3, F2, and `map` 1..3 for 0F, 0F38, 0F3A. */
export interface Opcode {
  readonly prefix: number;
  readonly map: number;
  readonly code: number;
  /** EVEX.W; the VEX forms in use ignore it or need 0. */
  readonly quad?: boolean;
  /** The size of the memory operand where it is not the whole vector. */
  readonly memoryBytes?: number;
}

const baseOf = (rm: Operand): number => (typeof rm === 'number' ? rm : 'base' in rm ? rm.base : 0);
const indexOf = (rm: Operand): number => (typeof rm !== 'number' && 'base' in rm ? (rm.index ?? 0) : 0);
const bit = (value: number, index: number): number => (value >> index) & 1;

export const fitsByte = (value: number): boolean => value >= -128 && value <= 127;

/** Encodes instructions, and links jumps and constants to their labels. */
export class Assembler {
  readonly bytes: number[] = [];
  private readonly places: number[] = [];
  private readonly links: { at: number; label: number; immediateBytes: number }[] = [];

  newLabel(): number {
    return this.places.push(-1) - 1;
  }

  place(label: number): void {
    this.places[label] = this.bytes.length;
  }

  int32(value: number): void {
    this.bytes.push(value & 0xff, (value >> 8) & 0xff, (value >> 16) & 0xff, value >>> 24);
  }

  patch32(at: number, value: number): void {
    for (let i = 0; i < 4; i++) this.bytes[at + i] = (value >> (8 * i)) & 0xff;
  }

  /** `condition` is the low half of a Jcc opcode. */
  jump(label: number, condition?: number): void {
    if (condition === undefined) this.bytes.push(0xe9);
    else this.bytes.push(0x0f, 0x80 | condition);
    this.link(label, 0);
  }

  /** An instruction that names its register in the opcode, such as `push`. */
  withRegister(code: number, register: number): void {
    if (register > 7) this.bytes.push(0x41);
    this.bytes.push(code | (register & 7));
  }

  /** A general-register instruction. A `code` above 0xff is in the 0F map. Any immediate is the caller's to add. */
  general(code: number, reg: number, rm: Operand, bits: 8 | 32 | 64 = 32): void {
    const rex = (bits === 64 ? 8 : 0) | (bit(reg, 3) << 2) | (bit(indexOf(rm), 3) << 1) | bit(baseOf(rm), 3);
    if (rex !== 0 || bits === 8) this.bytes.push(0x40 | rex);
    if (code > 0xff) this.bytes.push(0x0f);
    this.bytes.push(code & 0xff);
    this.operands(reg, rm, 1, undefined);
  }

  vex(op: Opcode, size: number, reg: number, source: number, rm: Operand, immediate?: number): void {
    const tail = ((~source & 15) << 3) | (size === 32 ? 4 : 0) | op.prefix;
    const extensions = (bit(reg, 3) << 7) | (bit(indexOf(rm), 3) << 6) | (bit(baseOf(rm), 3) << 5);
    if (op.map === 1 && (extensions & 0x60) === 0) this.bytes.push(0xc5, (extensions ^ 0x80) | tail, op.code);
    else this.bytes.push(0xc4, (extensions ^ 0xe0) | op.map, tail, op.code);
    this.operands(reg, rm, 1, immediate);
  }

  evex(op: Opcode, size: number, reg: number, source: number, rm: Operand, immediate?: number): void {
    const x = typeof rm === 'number' ? bit(rm, 4) : bit(indexOf(rm), 3);
    const extensions = (bit(reg, 3) << 7) | (x << 6) | (bit(baseOf(rm), 3) << 5) | (bit(reg, 4) << 4);
    this.bytes.push(
      0x62,
      (extensions ^ 0xf0) | op.map,
      (op.quad ? 0x80 : 0) | ((~source & 15) << 3) | 4 | op.prefix,
      ((size >> 5) << 5) | (bit(~source, 4) << 3),
      op.code,
    );
    this.operands(reg, rm, op.memoryBytes ?? size, immediate);
  }

  finish(): Uint8Array {
    for (const { at, label, immediateBytes } of this.links)
      this.patch32(at, this.places[label] - (at + 4 + immediateBytes));
    return new Uint8Array(this.bytes);
  }

  private link(label: number, immediateBytes: number): void {
    this.links.push({ at: this.bytes.length, label, immediateBytes });
    this.int32(0);
  }

  /** ModRM, SIB, displacement and immediate. EVEX counts a one-byte displacement in units of the operand's size. */
  private operands(reg: number, rm: Operand, unit: number, immediate: number | undefined): void {
    const field = (reg & 7) << 3;
    if (typeof rm === 'number') {
      this.bytes.push(0xc0 | field | (rm & 7));
    } else if ('label' in rm) {
      this.bytes.push(field | 5);
      this.link(rm.label, immediate === undefined ? 0 : 1);
    } else {
      const base = rm.base & 7;
      const short = rm.offset % unit === 0 && fitsByte(rm.offset / unit);
      const mode = rm.offset === 0 && base !== 5 ? 0 : short ? 0x40 : 0x80;
      if (rm.index === undefined && base !== RSP) this.bytes.push(mode | field | base);
      else this.bytes.push(mode | field | 4, (rm.scale === 4 ? 0x80 : 0) | (((rm.index ?? RSP) & 7) << 3) | base);
      if (mode === 0x40) this.bytes.push((rm.offset / unit) & 0xff);
      if (mode === 0x80) this.int32(rm.offset);
    }
    if (immediate !== undefined) this.bytes.push(immediate & 0xff);
  }
}
