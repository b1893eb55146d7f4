import type { Condition, Int, Scalar, ScalarBinary, ScalarUnary } from './program.js';
import type { Recorder } from './recorder.js';

const COMMUTATIVE: ReadonlySet<ScalarBinary> = new Set(['add', 'mul', 'and', 'or', 'xor']);

/** A kernel's operations on 32-bit integers. Shift counts are taken modulo 32. */
export class IntegerOps {
  constructor(private readonly recorder: Recorder) {}

  constant(value: number): Scalar {
    return this.recorder.pure('scalar', 'constant', [value], (out) => ({ op: 'copy', out, from: value }));
  }

  add = (a: Int, b: Int): Scalar => this.binary('add', a, b);
  sub = (a: Int, b: Int): Scalar => this.binary('sub', a, b);
  mul = (a: Int, b: Int): Scalar => this.binary('mul', a, b);
  and = (a: Int, b: Int): Scalar => this.binary('and', a, b);
  or = (a: Int, b: Int): Scalar => this.binary('or', a, b);
  xor = (a: Int, b: Int): Scalar => this.binary('xor', a, b);
  shl = (a: Int, count: Int): Scalar => this.binary('shl', a, count);
  /** Shifts zeros in. */
  shr = (a: Int, count: Int): Scalar => this.binary('shr', a, count);
  /** Shifts the sign in. */
  sar = (a: Int, count: Int): Scalar => this.binary('sar', a, count);
  rotl = (a: Int, count: number): Scalar => this.binary('rotl', a, count);
  bitCount = (a: Scalar): Scalar => this.count('bitCount', a);
  /** 32 for zero. */
  leadingZeros = (a: Scalar): Scalar => this.count('leadingZeros', a);
  /** 32 for zero. */
  trailingZeros = (a: Scalar): Scalar => this.count('trailingZeros', a);

  /** `a` where the condition holds, else `b`, without a branch. */
  select(condition: Condition, a: Int, b: Int): Scalar {
    return this.recorder.fresh('scalar', (out) => ({ op: 'select', out, condition, a, b }));
  }

  /** Signed. */
  min = (a: Int, b: Int): Scalar => this.select({ left: a, comparison: 'lt', right: b }, a, b);
  max = (a: Int, b: Int): Scalar => this.select({ left: a, comparison: 'gt', right: b }, a, b);

  /** Narrow loads are unsigned. A negative offset costs WebAssembly an addition. */
  load(base: Int, offset = 0, bits: 8 | 16 | 32 = 32): Scalar {
    return this.recorder.fresh('scalar', (out) => ({ op: 'loadScalar', out, bits, at: { base, offset } }));
  }

  store(base: Int, offset: number, a: Int, bits: 8 | 16 | 32 = 32): void {
    this.recorder.append({ op: 'storeScalar', bits, at: { base, offset }, a });
  }

  /** Asks for a cache line ahead of its use. WebAssembly ignores it. */
  prefetch(base: Int, offset = 0): void {
    this.recorder.append({ op: 'prefetch', at: { base, offset } });
  }

  /** Stores `a` in an aligned word if that holds `expected`, in one step for all threads. Returns what it held. */
  compareExchange(base: Int, offset: number, expected: Int, a: Int): Scalar {
    return this.recorder.fresh('scalar', (out) => ({ op: 'compareExchange', out, at: { base, offset }, expected, a }));
  }

  /** Other threads see the stores before it ahead of those after it, and the loads before it come first too. */
  fence(): void {
    this.recorder.append({ op: 'fence' });
  }

  private binary(name: ScalarBinary, first: Int, b: Int): Scalar {
    if (typeof first === 'number' && typeof b !== 'number' && COMMUTATIVE.has(name)) return this.binary(name, b, first);
    const a = typeof first === 'number' ? this.constant(first) : first;
    return this.recorder.pure('scalar', name, [a, b], (out) => ({ op: 'scalar', out, name, a, b }));
  }

  private count(name: ScalarUnary, a: Scalar): Scalar {
    return this.recorder.pure('scalar', name, [a], (out) => ({ op: 'count', out, name, a }));
  }
}
