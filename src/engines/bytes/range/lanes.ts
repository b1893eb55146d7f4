import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { NumberBits, Scalar, Vector } from '../../../kernels/ir/program.js';
import type { VectorOps } from '../../../kernels/ir/vector-ops.js';
import type { Intervals } from '../../../rule/range/intervals.js';

const NOTHING = 0x80;

/** Arithmetic on counts of 8, 16 or 32 bits. A vector of cells has its counts in `size` vectors. */
export class CountLanes {
  /** The bytes of a count. */
  readonly size: number;
  private readonly vec: VectorOps;

  constructor(
    private readonly k: KernelBuilder,
    readonly bits: NumberBits,
  ) {
    this.size = bits / 8;
    this.vec = k.vec;
  }

  all = (value: number): Vector => this.vec.numbers(this.bits, () => value);
  add = (a: Vector, b: Vector): Vector => this.vec.add(a, b, this.bits);
  sub = (a: Vector, b: Vector): Vector => this.vec.sub(a, b, this.bits);

  /** The bytes of this many counts. */
  bytesOf(counts: Scalar): Scalar {
    return this.size === 1 ? counts : this.k.int.shl(counts, Math.log2(this.size));
  }

  /** One of a vector's `size` parts, with a byte in each lane. */
  widen(bytes: Vector, part = 0): Vector {
    const { vec, size } = this;
    if (size === 1) return bytes;
    const words = 4 / size;
    const spread = this.permute(bytes, (lane) => (part * vec.blocks + (lane >> 2)) * words + (lane % words));
    const first = vec.blocks === 1 ? 4 * words * part : 0;
    return vec.shuffle(
      spread,
      vec.numbers(8, (byte) => (byte % size ? NOTHING : first + (byte & 15) / size)),
    );
  }

  /** The low bytes of the lanes of `size` vectors, in order. */
  narrow(parts: readonly Vector[]): Vector {
    const { vec, size } = this;
    if (size === 1) return parts[0];
    const [perBlock, words] = [16 / size, 4 / size];
    const packed = parts
      .map((part, index) =>
        vec.shuffle(
          part,
          vec.numbers(8, (byte) => (Math.floor((byte & 15) / perBlock) === index ? (byte % perBlock) * size : NOTHING)),
        ),
      )
      .reduce((a, b) => vec.or(a, b));
    return this.permute(packed, (lane) => {
      const group = Math.floor(lane / words);
      return 4 * (group % vec.blocks) + Math.floor(group / vec.blocks) * words + (lane % words);
    });
  }

  /** Adds to each lane those a multiple of `stride` before it. The variable `carry` links one vector to the next. */
  prefixSums(values: Vector, stride: number, carry: Vector): Vector {
    const { vec } = this;
    const unit = stride * this.size;
    let sums = values;
    for (let bytes = unit; bytes < 8; bytes *= 2) sums = this.add(sums, vec.shl(sums, 8 * bytes, 64));
    sums = this.add(
      sums,
      vec.shuffle(
        sums,
        vec.numbers(8, (byte) => (byte & 8 ? 8 - unit + (byte % unit) : NOTHING)),
      ),
    );
    let totals = vec.shuffle(
      sums,
      vec.numbers(8, (byte) => 16 - unit + (byte % unit)),
    );
    for (let blocks = 1; blocks < vec.blocks; blocks *= 2) {
      const earlier = vec.slide(vec.zero(), totals, vec.lanes - 4 * blocks);
      [sums, totals] = [this.add(sums, earlier), this.add(totals, earlier)];
    }
    sums = this.add(sums, carry);
    this.k.assign(
      carry,
      this.add(
        carry,
        this.permute(totals, (lane) => vec.lanes - 4 + (lane & 3)),
      ),
    );
    return sums;
  }

  /** Adds to `start` the vectors at offsets from `base`, each times its factor. */
  weightedSum(base: Scalar, terms: readonly { offset: number; factor: number }[], start?: Vector): Vector {
    let total = start;
    for (const magnitude of new Set(terms.map(({ factor }) => Math.abs(factor)))) {
      let sum: Vector | undefined;
      for (const { offset } of terms.filter(({ factor }) => factor === magnitude)) {
        const term = this.vec.load(base, offset);
        sum = sum ? this.add(sum, term) : term;
      }
      sum ??= this.vec.zero();
      for (const { offset } of terms.filter(({ factor }) => factor === -magnitude))
        sum = this.sub(sum, this.vec.load(base, offset));
      // Bytes have no multiplication, and most factors are 1 or 2.
      for (let rest = magnitude; rest > 0; rest >>= 1, sum = this.add(sum, sum))
        if (rest & 1) total = total ? this.add(total, sum) : sum;
    }
    return total ?? this.vec.zero();
  }

  /** 0 where the count is in the set, else 1. */
  misses(counts: Vector, set: Intervals): Vector {
    const { vec, bits } = this;
    return set.reduce(
      (miss, [low, high]) =>
        vec.min(miss, vec.excess(this.sub(counts, this.all(low)), this.all(high - low), bits), bits),
      this.all(1),
    );
  }

  /** For moves of 32-bit lanes that change nothing in a vector of one block. */
  private permute(a: Vector, sourceOf: (lane: number) => number): Vector {
    const { vec } = this;
    return vec.blocks === 1
      ? a
      : vec.permute(
          a,
          Array.from({ length: vec.lanes }, (_, lane) => sourceOf(lane)),
        );
  }
}
