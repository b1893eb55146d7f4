// Chooses how the shader is laid out by timing the job's own passes, so the trial does useful work.
import type { Basis } from '../../circuit/circuit.js';
import { compileRule } from '../../circuit/compile.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { Adapter } from './device.js';
import type { TileShape } from './wgsl/tile.js';

/** From the leanest to the one that needs the fewest registers. All fit the limits that WebGPU guarantees. */
export const SHAPES: readonly TileShape[] = [
  { columns: 4, rows: 16, across: 8, down: 32 },
  { columns: 2, rows: 16, across: 16, down: 16 },
  { columns: 2, rows: 8, across: 8, down: 32 },
  { columns: 1, rows: 4, across: 8, down: 32 },
];
export const DEPTHS: readonly number[] = [16, 32, 8];

/** A block beyond these would spill its registers, or overflow the instruction cache. */
const MOST_WORDS = 64;
const MOST_GATES = 2000;
/** A shorter job is over before other shaders would have been compiled. In milliseconds. */
const WORTH_A_TRIAL = 250;
/** The next candidate also waits until the job has run this many times as long as it has compiled. */
const RUN_PER_COMPILE = 2;
/** Each candidate counts with the best of this many batches. */
const SAMPLES = 3;

export interface ShaderPlan {
  readonly basis: Basis;
  readonly shape: TileShape;
  /** The most generations in a pass. */
  readonly depth: number;
}

/** In milliseconds. */
export interface Times {
  readonly running: number;
  readonly compiling: number;
}

/** Varies one choice at a time, and keeps whatever is faster. */
export class Tuner {
  /** What the next batch should use. */
  plan: ShaderPlan;
  private best: { plan: ShaderPlan; rate: number };
  private readonly untried: Partial<ShaderPlan>[];
  private elapsed = 0;
  private compileTime = 0;
  private samples = 0;

  constructor(rule: CircuitRule, { vendor, isSoftware }: Adapter, depths: readonly number[]) {
    const bases: Basis[] = vendor === 'nvidia' ? ['ternary', 'binary'] : ['binary', 'ternary'];
    const [{ planes, gatesPerRow }] = compileRule(rule, bases[0]);
    const shapes = SHAPES.filter(({ columns, rows }, index) => {
      const words = columns * rows;
      return index === SHAPES.length - 1 || (words * planes <= MOST_WORDS && words * gatesPerRow <= MOST_GATES);
    });
    // A software adapter is slow to compile large blocks.
    if (isSoftware) shapes.reverse();
    this.plan = { basis: bases[0], shape: shapes[0], depth: depths[0] };
    this.best = { plan: this.plan, rate: 0 };
    this.untried = [
      { basis: bases[1] },
      ...shapes.slice(1).map((shape) => ({ shape })),
      ...depths.slice(1).map((depth) => ({ depth })),
    ];
  }

  get isSettled(): boolean {
    return this.untried.length === 0 && this.plan === this.best.plan && this.samples >= SAMPLES;
  }

  /** Takes the times of a batch that ran with `plan`. */
  record(plan: ShaderPlan, generations: number, { running, compiling }: Times): void {
    if (this.isSettled) return;
    const rate = generations / running;
    if (rate > this.best.rate) this.best = { plan, rate };
    this.elapsed += running;
    this.compileTime += compiling;
    if (plan !== this.plan || ++this.samples < SAMPLES) return;
    const isDue = this.elapsed >= Math.max(WORTH_A_TRIAL, RUN_PER_COMPILE * this.compileTime);
    const change = isDue ? this.untried.shift() : undefined;
    this.plan = change ? { ...this.best.plan, ...change } : this.best.plan;
    if (change) this.samples = 0;
  }
}
