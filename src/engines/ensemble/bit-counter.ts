import { upTo } from '../../base/arithmetic.js';
import { fullAdder } from '../../circuit/features.js';
import { laneCounts } from '../../kernels/ir/bit-counts.js';
import type { KernelBuilder } from '../../kernels/ir/builder.js';
import type { Vector } from '../../kernels/ir/program.js';

/** Bits wait in this many binary digits, so only one vector in sixteen has to be counted. */
const DIGITS = 4;

/** Kernel code that counts the set bits in each lane of many vectors, with carry-save adders as in Harley and Seal's method. */
export class BitCounter {
  private readonly variables: Vector[];
  /** The digits, and last the total, as they stand within a block of straight code. */
  private values: Vector[];
  private waiting: (Vector | undefined)[] = [];

  constructor(private readonly k: KernelBuilder) {
    this.variables = upTo(DIGITS + 1).map(() => k.variable(k.vec.zero()));
    this.values = [...this.variables];
  }

  add(bits: Vector, digit = 0): void {
    const { k, values, waiting } = this;
    const other = waiting[digit];
    if (digit === DIGITS) this.count(bits, digit);
    else if (!other) waiting[digit] = bits;
    else {
      waiting[digit] = undefined;
      const before = values[digit];
      const [sum, carry] =
        k.target.basis === 'ternary'
          ? this.inPlace(before, other, bits)
          : fullAdder(k.vec, 'binary', before, other, bits);
      values[digit] = sum;
      this.add(carry, digit + 1);
    }
  }

  /** Has to end each block that adds. */
  endBlock(): void {
    for (const [digit, bits] of this.waiting.entries()) if (bits) this.count(bits, digit);
    for (const [index, variable] of this.variables.entries())
      if (this.values[index] !== variable) this.k.assign(variable, this.values[index]);
    [this.values, this.waiting] = [[...this.variables], []];
  }

  total(): Vector {
    for (let digit = 0; digit < DIGITS; digit++) this.count(this.values[digit], digit);
    return this.values[DIGITS];
  }

  /** The carry comes from the sum, so that each gate may overwrite an input. */
  private inPlace(before: Vector, a: Vector, b: Vector): [sum: Vector, carry: Vector] {
    const sum = this.k.vec.lookup(before, a, b, 0x96);
    return [sum, this.k.vec.lookup(a, b, sum, 0xd4)];
  }

  private count(bits: Vector, digit: number): void {
    const { vec } = this.k;
    this.values[DIGITS] = vec.add(this.values[DIGITS], vec.shl(laneCounts(this.k, bits), digit));
  }
}
