import {
  type Address,
  type Condition,
  type Int,
  PARAMETER_COUNT,
  type Program,
  type Value,
  type Vector,
} from '../ir/program.js';
import { localsFor } from './locals.js';
import { pushSigned, pushUnsigned, type WasmFunction } from './module.js';
import { COMPARE, OP, SCALAR, VECTOR } from './opcodes.js';

/** Writes stack code. A scalar is in a local, and a vector has one for each of its blocks. */
export class WasmWriter implements WasmFunction {
  readonly code: number[] = [];
  readonly scalars: number;
  readonly vectors: number;
  private readonly locals: number[];
  private readonly addressUnit: number;

  constructor(
    program: Program,
    readonly blocks: number,
  ) {
    const { numbers, counts } = localsFor(program, blocks);
    this.addressUnit = program.addressUnit;
    this.scalars = counts.scalar - PARAMETER_COUNT;
    this.vectors = counts.vector * blocks;
    this.locals = program.values.map(({ kind, id }) =>
      kind === 'scalar' ? numbers[id] : counts.scalar + blocks * numbers[id],
    );
  }

  op(...bytes: number[]): void {
    this.code.push(...bytes);
  }

  vectorOp(opcode: number, immediates: Iterable<number> = []): void {
    this.code.push(OP.vectorPrefix);
    pushUnsigned(this.code, opcode);
    this.code.push(...immediates);
  }

  get(value: Value | number, block = 0): void {
    if (typeof value === 'number') {
      this.code.push(OP.const);
      pushSigned(this.code, value);
    } else {
      this.code.push(OP.localGet);
      pushUnsigned(this.code, this.locals[value.id] + block);
    }
  }

  set(value: Value, block = 0): void {
    this.code.push(OP.localSet);
    pushUnsigned(this.code, this.locals[value.id] + block);
  }

  /** `compute` leaves each block of `out` on the stack. */
  setBlocks(out: Vector, compute: (block: number) => void): void {
    for (let block = 0; block < this.blocks; block++) {
      compute(block);
      this.set(out, block);
    }
  }

  fill(byte: number): void {
    this.vectorOp(VECTOR.const, Array(16).fill(byte));
  }

  condition({ left, comparison, right }: Condition): void {
    this.get(left);
    this.get(right);
    this.op(COMPARE[comparison]);
    if (comparison === 'noneOf') this.op(OP.isZero);
  }

  /** Pushes the address, lets `instruction` write the stored value and the opcode, and adds the immediates. */
  access({ base, offset }: Address, instruction: () => void, alignmentShift = 0): void {
    this.pushBase(base, Math.min(offset, 0));
    instruction();
    this.code.push(alignmentShift);
    pushUnsigned(this.code, Math.max(offset, 0));
  }

  private pushBase(base: Int, negativeOffset: number): void {
    this.get(base);
    if (this.addressUnit === 4) this.op(OP.const, 2, SCALAR.shl);
    if (negativeOffset === 0) return;
    this.get(negativeOffset);
    this.op(SCALAR.add);
  }
}
