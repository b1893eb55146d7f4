import type { Logic } from '../../circuit/circuit.js';
import { IntegerOps } from './integer-ops.js';
import {
  type Comparison,
  type Condition,
  type Int,
  PARAMETER_COUNT,
  type Program,
  type Scalar,
  type Target,
  type Value,
  type Vector,
} from './program.js';
import { Recorder } from './recorder.js';
import { schedule } from './schedule.js';
import { VectorOps } from './vector-ops.js';

export const is = (left: Int, comparison: Comparison, right: Int): Condition => ({ left, comparison, right });

const OPPOSITE: Record<Comparison, Comparison> = {
  eq: 'ne',
  ne: 'eq',
  lt: 'ge',
  ge: 'lt',
  le: 'gt',
  gt: 'le',
  below: 'notBelow',
  notBelow: 'below',
  anyOf: 'noneOf',
  noneOf: 'anyOf',
};

export const opposite = (condition: Condition): Condition => ({
  ...condition,
  comparison: OPPOSITE[condition.comparison],
});

/**
 * Writes a kernel, in the order in which it will run. A value may be used inside the block that made it, after it
 * was made; anything else goes through a variable. Equal operations on equal values are recorded once.
 */
export class KernelBuilder {
  readonly int: IntegerOps;
  readonly vec: VectorOps & Logic<Vector>;

  constructor(
    readonly target: Target,
    private readonly recorder: Recorder,
  ) {
    this.int = new IntegerOps(recorder);
    this.vec = new VectorOps(recorder, target);
  }

  /** A value that `assign` may change. To keep what it holds across an assignment, make another variable of it. */
  variable(initial: Int): Scalar;
  variable(initial: Vector): Vector;
  variable(initial: Value | number): Value {
    const out = this.recorder.newValue(typeof initial === 'number' ? 'scalar' : initial.kind);
    this.recorder.markVariable(out);
    this.recorder.append({ op: 'copy', out, from: initial });
    return out;
  }

  assign(variable: Scalar, value: Int): void;
  assign(variable: Vector, value: Vector): void;
  assign(variable: Value, value: Value | number): void {
    this.recorder.assign(variable, value);
  }

  if(condition: Condition, whenTrue: () => void, whenFalse: () => void = (): void => {}): void {
    this.recorder.append({
      op: 'if',
      condition,
      whenTrue: this.recorder.block(whenTrue),
      whenFalse: this.recorder.block(whenFalse),
    });
  }

  /** Repeats until `exitIf` or `return`. */
  loop(body: () => void): void {
    this.recorder.append({ op: 'loop', body: this.recorder.block(body) });
  }

  exitIf(condition: Condition): void {
    this.recorder.append({ op: 'exit', condition });
  }

  /** Runs `body` for start, start + step, ... while that is less than `end` (signed). */
  range(start: Int, end: Int, step: number, body: (index: Scalar) => void): void {
    const index = this.variable(start);
    this.if(is(index, 'lt', end), () =>
      this.loop(() => {
        body(index);
        this.assign(index, this.int.add(index, step));
        this.exitIf(is(index, 'ge', end));
      }),
    );
  }

  /**
   * Lets the vector instructions of straight code change places, which gains AVX2 up to a fifteenth. None of them may load
   * what the code stores, store where another does, or read a variable that it assigns.
   */
  inAnyOrder(body: () => void): void {
    if (this.target.vectorBytes === 32) this.recorder.reordered(body, schedule);
    else body();
  }

  return(value: Int): void {
    this.recorder.append({ op: 'return', a: value });
  }
}

/** Records a kernel. It gets five parameters, and returns 0 unless it says otherwise. */
export function defineKernel(
  target: Target,
  write: (k: KernelBuilder, parameters: readonly Scalar[]) => void,
  { addressUnit = 1 }: { addressUnit?: 1 | 4 } = {},
): Program {
  const recorder = new Recorder();
  const parameters = Array.from({ length: PARAMETER_COUNT }, () => recorder.newValue('scalar'));
  const builder = new KernelBuilder(target, recorder);
  const recorded = recorder.finish(() => {
    write(builder, parameters);
    builder.return(0);
  });
  return { ...recorded, addressUnit };
}
