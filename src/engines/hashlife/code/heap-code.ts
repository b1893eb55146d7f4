import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Address, Int, Scalar, Vector } from '../../../kernels/ir/program.js';
import type { HeapLayout } from '../layout.js';

/** An address in words: a base, and a constant to add. */
export type Place = readonly [base: Int, offset: number];

export const sequence = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

/** A kernel builder with what all of HashLife's code shares: addresses in words, and loops over lists. */
export class HeapCode {
  /** For one of several threads, the layout is the first's, and this thread's scratch lies `shift` words further on. */
  constructor(
    readonly k: KernelBuilder,
    readonly layout: HeapLayout,
    private readonly shift?: Scalar,
  ) {}

  load = (base: Int, offset = 0): Scalar => this.k.int.load(...this.address(base, offset));
  store = (base: Int, offset: number, value: Int): void => this.k.int.store(...this.address(base, offset), value);
  loadVector = (base: Int, offset = 0): Vector => this.k.vec.load(...this.address(base, offset));
  storeVector = (base: Int, offset: number, value: Vector): void =>
    this.k.vec.store(...this.address(base, offset), value);
  storeBlock = (base: Int, offset: number, value: Vector, block = 0): void =>
    this.k.vec.storeBlock(...this.address(base, offset), value, block);

  /** For code that is handed a place in scratch. */
  inScratch(address: number): Int {
    return this.shift ? this.k.int.add(this.shift, address) : address;
  }

  prefetch(base: Int): void {
    this.k.int.prefetch(base);
  }

  /** Whether other threads work on the heap meanwhile. */
  get isShared(): boolean {
    return this.shift !== undefined;
  }

  /** For the control words that each thread has for itself. */
  loadOwn = (control: number): Scalar => this.load(this.layout.own + control);
  storeOwn = (control: number, value: Int): void => this.store(this.layout.own + control, 0, value);

  /** Adds to a word that other threads add to, and returns what it held. */
  addShared(base: Int, offset: number, amount: number): Scalar {
    const { k } = this;
    const held = k.variable(0);
    k.loop(() => {
      k.assign(held, this.load(base, offset));
      k.exitIf(is(k.int.compareExchange(base, 4 * offset, held, k.int.add(held, amount)), 'eq', held));
    });
    return held;
  }

  increase(variable: Scalar, by: Int): void {
    this.k.assign(variable, this.k.int.add(variable, by));
  }

  /** Runs `body` for 0, step, 2 step… below `count`, which is not 0. */
  each(count: Int, body: (index: Scalar) => void, step = 1): void {
    const index = this.k.variable(0);
    this.k.loop(() => {
      body(index);
      this.increase(index, step);
      this.k.exitIf(is(index, 'ge', count));
    });
  }

  /** Runs `body` for the first index of each vector of a list. Spare lanes that will be addresses need `pad`. */
  eachVector(count: Int, body: (first: Scalar) => void): void {
    this.each(count, body, this.k.vec.lanes);
  }

  /** Puts node 0 in the spare lanes after the first `count` entries of `lists`. */
  pad(count: Int, ...lists: number[]): void {
    for (const list of lists) this.storeVector(count, list, this.k.vec.zero());
  }

  /**
   * Loads `count` words, a multiple of four, from each of the addresses that a list has for the lanes.
   * Vector j of the result has word j of each.
   */
  wordsAt(first: Scalar, list: number, count: number): Vector[] {
    const { vec } = this.k;
    // A few addresses at a time, since there are more lanes than registers.
    const rows = sequence(4, (laneInBlock) => {
      const addresses = sequence(vec.blocks, (block) => this.load(first, list + 4 * block + laneInBlock));
      return sequence(count / 4, (part) => this.loadBlocks(laneInBlock, (lane) => [addresses[lane >> 2], 4 * part]));
    });
    return sequence(count / 4, (part) => vec.transpose(rows.map((row) => row[part]))).flat();
  }

  /** Fills each block from the place of one of its four lanes. */
  loadBlocks(laneInBlock: number, placeOf: (lane: number) => Place): Vector {
    const { vec } = this.k;
    return vec.loadBlocks(
      sequence(vec.blocks, (block): Address => {
        const [base, offset] = placeOf(4 * block + laneInBlock);
        return { base, offset: 4 * offset };
      }),
    );
  }

  /** A base, and an offset in bytes. Only the constants that point into a thread's scratch are as large as its `own`. */
  private address(base: Int, offset: number): [base: Int, bytes: number] {
    const { shift } = this;
    const constant = typeof base === 'number' ? base + offset : offset;
    if (!shift || constant < this.layout.own) return [base, 4 * offset];
    return [typeof base === 'number' ? shift : this.k.int.add(base, shift), 4 * constant];
  }
}
