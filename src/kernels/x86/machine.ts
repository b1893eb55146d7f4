import type { Address, Int } from '../ir/program.js';
import type { Lifetime, Memory, Operand } from '../regalloc/lifetimes.js';
import { RegisterFile } from '../regalloc/register-file.js';
import { type Assembler, type Opcode, RDI, RSP } from './assembler.js';
import { GENERAL, VECTOR } from './opcodes.js';

/** The state that the lowering of every instruction shares: registers, the stack frame and the constant pool. */
export class Machine {
  readonly scalars: RegisterFile;
  readonly vectors: RegisterFile;
  /** The frame's first 8 bytes keep the caller's stack pointer. */
  frameBytes = 8;
  private readonly constants = new Map<string, { label: number; bytes: Uint8Array }>();

  constructor(
    readonly asm: Assembler,
    readonly vectorBytes: number,
    readonly lifetimes: readonly Lifetime[],
    private readonly addressUnit: 1 | 4,
  ) {
    this.scalars = new RegisterFile(lifetimes, {
      newSlot: (): Memory => this.newSlot(4),
      load: (register: number, from: Memory): void => this.move(register, from),
      store: (to: Memory, register: number): void => asm.general(GENERAL.store, register, to),
    });
    this.vectors = new RegisterFile(lifetimes, {
      newSlot: (): Memory => this.newSlot(vectorBytes),
      load: (register: number, from: Memory): void => this.moveVector(register, from),
      store: (to: Memory, register: number): void => this.vector(VECTOR.store, register, 0, to),
    });
  }

  get avx512(): boolean {
    return this.vectorBytes === 64;
  }

  newSlot(bytes: number): Memory {
    const offset = Math.ceil(this.frameBytes / bytes) * bytes;
    this.frameBytes = offset + bytes;
    return { base: RSP, offset };
  }

  /** Encodes with EVEX for AVX-512, which reaches all 32 registers, and with VEX for AVX2. */
  vector(
    op: Opcode,
    reg: number,
    source: number,
    rm: Operand,
    immediate?: number,
    size: number = this.vectorBytes,
  ): void {
    if (this.avx512) this.asm.evex(op, size, reg, source, rm, immediate);
    else this.asm.vex(op, size, reg, source, rm, immediate);
  }

  /** Like every move here, this leaves the flags alone. */
  move(to: number, from: Operand): void {
    if (to !== from) this.asm.general(GENERAL.move, to, from);
  }

  moveConstant(to: number, value: number): void {
    this.asm.withRegister(GENERAL.moveConstant, to);
    this.asm.int32(value);
  }

  moveVector(to: number, from: Operand): void {
    if (to !== from) this.vector(VECTOR.load, to, 0, from);
  }

  inRegister(value: Int): number {
    if (typeof value !== 'number') return this.scalars.read(value);
    const register = this.scalars.temporary();
    this.moveConstant(register, value);
    return register;
  }

  /** RDI holds the arena's start throughout. */
  address({ base, offset }: Address): Memory {
    const whole = typeof base === 'number' ? (base >>> 0) * this.addressUnit + offset : Infinity;
    if (whole < 2 ** 31) return { base: RDI, offset: whole };
    if (offset >= 2 ** 31) throw new Error('an offset has to be less than 2^31');
    return { base: RDI, index: this.inRegister(base), scale: this.addressUnit, offset };
  }

  constant(bytes: Uint8Array): Memory {
    const key = bytes.join();
    const entry = this.constants.get(key) ?? { label: this.asm.newLabel(), bytes };
    this.constants.set(key, entry);
    return { label: entry.label };
  }

  appendConstants(): void {
    while (this.asm.bytes.length % this.vectorBytes !== 0) this.asm.bytes.push(0xcc);
    for (const { label, bytes } of this.constants.values()) {
      this.asm.place(label);
      this.asm.bytes.push(...bytes);
    }
  }
}
