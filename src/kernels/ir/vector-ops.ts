import type { Logic } from '../../circuit/circuit.js';
import type { Address, Int, LaneBits, NumberBits, Scalar, Target, Vector, VectorBinary } from './program.js';
import type { Recorder } from './recorder.js';

/** A kernel's operations on vectors. A lane is 32 bits unless an argument says otherwise; lane 0 has the lowest address. */
export class VectorOps implements Logic<Vector> {
  /** 32-bit lanes in a vector. */
  readonly lanes: number;
  /** 128-bit blocks in a vector. */
  readonly blocks: number;

  constructor(
    private readonly recorder: Recorder,
    private readonly target: Target,
  ) {
    this.lanes = target.vectorBytes / 4;
    this.blocks = target.vectorBytes / 16;
  }

  /** The same word in every lane, or a list of words, repeated to fill the vector. */
  constant(words: number | readonly number[]): Vector {
    const list = typeof words === 'number' ? [words] : words;
    const filled = Int32Array.from({ length: this.lanes }, (_, lane) => list[lane % list.length]);
    return this.recorder.pure('vector', 'vectorConstant', [...filled], (out) => ({
      op: 'constant',
      out,
      bytes: new Uint8Array(filled.buffer),
    }));
  }

  /** A constant with `numberAt(i)` in its i-th lane of this many bits. */
  numbers(bits: NumberBits, numberAt: (lane: number) => number): Vector {
    const list = new { 8: Int8Array, 16: Int16Array, 32: Int32Array }[bits]((32 * this.lanes) / bits);
    for (let lane = 0; lane < list.length; lane++) list[lane] = numberAt(lane);
    return this.constant([...new Int32Array(list.buffer)]);
  }

  splat(a: Scalar): Vector {
    return this.recorder.pure('vector', 'splat', [a], (out) => ({ op: 'splat', out, a }));
  }

  zero = (): Vector => this.constant(0);
  not = (a: Vector): Vector => this.xor(a, this.constant(-1));
  and = (a: Vector, b: Vector): Vector => this.commutative('and', a, b);
  or = (a: Vector, b: Vector): Vector => this.commutative('or', a, b);
  xor = (a: Vector, b: Vector): Vector => this.commutative('xor', a, b);
  /** a and not b */
  andNot = (a: Vector, b: Vector): Vector => this.binary('andNot', a, b);
  addBytes = (a: Vector, b: Vector): Vector => this.add(a, b, 8);
  add = (a: Vector, b: Vector, bits: NumberBits = 32): Vector => this.commutative(`add${bits}`, a, b);
  sub = (a: Vector, b: Vector, bits: NumberBits = 32): Vector => this.binary(`sub${bits}`, a, b);
  /** By how much `a` passes `b`, unsigned: 0 where it does not. */
  excess = (a: Vector, b: Vector, bits: NumberBits = 32): Vector =>
    bits === 32 ? this.sub(this.max(a, b), b) : this.binary(`excess${bits}`, a, b);
  mul = (a: Vector, b: Vector): Vector => this.commutative('mul32', a, b);
  /** Unsigned. */
  min = (a: Vector, b: Vector, bits: NumberBits = 32): Vector => this.commutative(`min${bits}`, a, b);
  /** Unsigned. */
  max = (a: Vector, b: Vector): Vector => this.commutative('max32', a, b);

  /** Bit `4a + 2b + c` of `table`. Only for a target whose basis is ternary. */
  lookup(a: Vector, b: Vector, c: Vector, table: number): Vector {
    if (this.target.basis !== 'ternary') throw new Error('this target has two-input gates only');
    return this.recorder.pure('vector', 'lookup', [a, b, c, table], (out) => ({ op: 'lookup', out, a, b, c, table }));
  }

  /** Each bit from `a` where `mask` has a 1, else from `b`. */
  blend(mask: Vector, a: Vector, b: Vector): Vector {
    return this.target.basis === 'ternary'
      ? this.lookup(mask, a, b, 0xca)
      : this.xor(this.and(this.xor(a, b), mask), b);
  }

  orOfThree(a: Vector, b: Vector, c: Vector): Vector {
    return this.target.basis === 'ternary' ? this.lookup(a, b, c, 0xfe) : this.or(this.or(a, b), c);
  }

  /** `sum | (a ^ b)`: gathers differences. */
  orDifference(sum: Vector, a: Vector, b: Vector): Vector {
    return this.target.basis === 'ternary' ? this.lookup(sum, a, b, 0xf6) : this.or(sum, this.xor(a, b));
  }

  /** Toward the high bits of each lane. */
  shl = (a: Vector, count: number, laneBits: LaneBits = 32): Vector => this.shift('left', a, count, laneBits);
  shr = (a: Vector, count: number, laneBits: LaneBits = 32): Vector => this.shift('right', a, count, laneBits);

  /** By a count from 0 to 31 that is known only when the kernel runs. */
  shiftBy(direction: 'left' | 'right', a: Vector, count: Scalar): Vector {
    return this.recorder.pure('vector', `${direction}By`, [a, count], (out) => ({
      op: 'shiftBy',
      out,
      direction,
      a,
      count,
    }));
  }

  /** A target with three-input gates has an instruction for it. */
  rotl = (a: Vector, count: number): Vector =>
    this.target.basis === 'ternary'
      ? this.shift('rotate', a, count, 32)
      : this.or(this.shl(a, count), this.shr(a, 32 - count));

  /** Within each block, byte i becomes byte `indices[i]` (0..15) of `a`, or 0 where the index has its top bit set. */
  shuffle(a: Vector, indices: Vector): Vector {
    return this.recorder.pure('vector', 'shuffle', [a, indices], (out) => ({ op: 'shuffle', out, a, indices }));
  }

  /** Within each block, the lanes of one half of `a` and `b` in turn: a0 b0 a1 b1 ... */
  zip(half: 'low' | 'high', laneBits: 8 | LaneBits, a: Vector, b: Vector): Vector {
    return this.recorder.pure('vector', `zip${half}`, [laneBits, a, b], (out) => ({
      op: 'zip',
      out,
      half,
      laneBits,
      a,
      b,
    }));
  }

  /** Transposes the 4×4 words in each block of four vectors. */
  transpose([a, b, c, d]: readonly Vector[]): Vector[] {
    return (['low', 'high'] as const).flatMap((half) => {
      const [top, bottom] = [this.zip(half, 32, a, b), this.zip(half, 32, c, d)];
      return [this.zip('low', 64, top, bottom), this.zip('high', 64, top, bottom)];
    });
  }

  /** The even blocks (parity 0) or the odd ones of `a` and then of `b`. */
  unzipBlocks(parity: number, a: Vector, b: Vector): Vector {
    return this.recorder.pure('vector', 'unzipBlocks', [parity, a, b], (out) => ({
      op: 'unzipBlocks',
      out,
      parity,
      a,
      b,
    }));
  }

  /** Of as many vectors as each has blocks: block j of vector i becomes block i of vector j. */
  transposeBlocks(vectors: readonly Vector[]): readonly Vector[] {
    const half = this.blocks / 2;
    let now = vectors;
    for (let size = 1; size < this.blocks; size *= 2) {
      const before = now;
      now = before.map((_, at) =>
        this.unzipBlocks(Math.floor(at / half), before[2 * (at % half)], before[2 * (at % half) + 1]),
      );
    }
    return now;
  }

  /** What a load would give, `lanes` lanes into `low`, if `high` followed it in memory. Two instructions on AVX2. */
  slide(low: Vector, high: Vector, lanes: number): Vector {
    if (lanes === 0 || lanes === this.lanes) return lanes === 0 ? low : high;
    return this.recorder.pure('vector', 'slide', [low, high, lanes], (out) => ({ op: 'slide', out, low, high, lanes }));
  }

  /** Lane i becomes lane `lanes[i]` of `a`, from any block. */
  permute(a: Vector, lanes: readonly number[]): Vector {
    return this.recorder.pure('vector', 'permute', [a, ...lanes], (out) => ({ op: 'permute', out, a, lanes }));
  }

  /** Bit i tells whether lane i is not zero. */
  nonZeroLanes(a: Vector): Scalar {
    return this.recorder.pure('scalar', 'nonZeroLanes', [a], (out) => ({ op: 'nonZeroLanes', out, a }));
  }

  lane(a: Vector, lane: number): Scalar {
    return this.recorder.pure('scalar', 'lane', [a, lane], (out) => ({ op: 'lane', out, a, lane }));
  }

  /** Needs no alignment. Loads are never shared or moved. A negative offset costs WebAssembly an addition. */
  load(base: Int, offset = 0): Vector {
    return this.recorder.fresh('vector', (out) => ({ op: 'load', out, at: { base, offset } }));
  }

  /** One address for each block. */
  loadBlocks(blocks: readonly Address[]): Vector {
    if (blocks.length !== this.blocks) throw new Error(`a vector has ${this.blocks} blocks`);
    return this.recorder.fresh('vector', (out) => ({ op: 'loadBlocks', out, blocks }));
  }

  store(base: Int, offset: number, a: Vector): void {
    this.recorder.append({ op: 'store', at: { base, offset }, a });
  }

  storeBlock(base: Int, offset: number, a: Vector, block: number): void {
    this.recorder.append({ op: 'storeBlock', at: { base, offset }, a, block });
  }

  private shift(direction: 'left' | 'right' | 'rotate', a: Vector, count: number, laneBits: LaneBits): Vector {
    if (count === 0) return a;
    if (count >= laneBits) return this.zero();
    return this.recorder.pure('vector', direction, [a, count, laneBits], (out) => ({
      op: 'shift',
      out,
      direction,
      laneBits,
      a,
      count,
    }));
  }

  private commutative(name: VectorBinary, a: Vector, b: Vector): Vector {
    return a.id <= b.id ? this.binary(name, a, b) : this.binary(name, b, a);
  }

  private binary(name: VectorBinary, a: Vector, b: Vector): Vector {
    return this.recorder.pure('vector', name, [a, b], (out) => ({ op: 'vector', out, name, a, b }));
  }
}
