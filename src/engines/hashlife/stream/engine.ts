import type { CircuitRule } from '../../../rule/circuit/rule.js';
import type { Job } from '../../engine.js';
import { thresholdsOf } from '../../thresholds.js';
import { circuitBaseCase } from '../code/base-case.js';
import { HashLife } from '../engine.js';
import { fits } from '../heap.js';
import { Root } from '../root.js';
import { BranchStepper, type Step } from '../stepper.js';
import { threadingFor } from '../threads/stepper.js';
import { StepChoice } from './choice.js';
import { hasOpposingStreams } from './sample.js';
import { type Layered, LayerStepper, type Resumption } from './stepper.js';

/** Each level takes a frame of the stack. */
const HIGHEST_LEVEL = 128;

interface LayeredStep {
  /** It takes 2^exponent generations. */
  readonly exponent: number;
  readonly work: Resumption<void>;
  readonly costBefore: number;
}

/** HashLife whose long steps are in two layers. Between steps the cells are one tree, which is read and edited as ever. */
export class StreamLife extends HashLife {
  private readonly choice: StepChoice;
  private readonly layers: LayerStepper;
  private layered: LayeredStep | undefined;
  /** What the last step in layers ended with. The next one starts from it, unless the root has changed. */
  private sorted: Layered | undefined;
  /** Whether no step has ended since the last collection, so that another would free nothing more. */
  private isCollected = false;

  /** With `chooses`, it is plain HashLife until layers prove cheaper. */
  constructor(job: Job<CircuitRule>, chooses: boolean) {
    const { mergeLevel, sortingDoublings } = thresholdsOf(job);
    const base = circuitBaseCase(job.rule);
    super(job, base, threadingFor(job));
    // Its lists of branches are too short to share among threads.
    const results = new BranchStepper(this.heap, base);
    this.layers = new LayerStepper(this.heap, results, job.rule, mergeLevel);
    const hasStreams = (): boolean => hasOpposingStreams(this.heap, results, this.root);
    this.choice = new StepChoice(mergeLevel - 2, sortingDoublings, chooses ? hasStreams : undefined);
  }

  get runsAs(): 'streamlife' | undefined {
    return this.choice.isLayered ? 'streamlife' : undefined;
  }

  get isCommitted(): boolean {
    return this.layered !== undefined;
  }

  protected override proceed(left: bigint): void {
    if (this.collection && !this.stepper.step) {
      this.view = undefined;
      if (this.collection.next().done) this.collection = undefined;
      return;
    }
    if (!this.stepper.step && this.root.node !== 0) this.layered ??= this.beginLayered(left);
    if (!this.layered) super.proceed(left);
    else if (left >> BigInt(this.layered.exponent) === 0n) this.abandonStep();
    else this.workLayered(this.layered);
  }

  protected override learnFrom(step: Step): void {
    super.learnFrom(step);
    this.choice.endedPlain(step.generations, step.results);
    this.isCollected = false;
  }

  protected override abandonStep(): void {
    if (this.layered) this.layers.abandon();
    this.layered = undefined;
    super.abandonStep();
  }

  protected override collect(keepMemo: boolean): Iterator<void> {
    this.layers.release();
    this.sorted = undefined;
    return super.collect(keepMemo);
  }

  private beginLayered(left: bigint): LayeredStep | undefined {
    const exponent = this.root.level > HIGHEST_LEVEL ? undefined : this.choice.exponentFor(left);
    if (exponent === undefined) return undefined;
    return { exponent, work: this.stepInLayers(exponent), costBefore: this.layers.cost };
  }

  private *stepInLayers(exponent: number): Resumption<void> {
    const { root } = this;
    const generations = 1n << BigInt(exponent);
    this.view = undefined;
    // Else all cells start in one layer, and are sorted as soon as they have been through the kernel.
    const start = this.sorted?.union === root.node ? this.sorted : { forward: root.node, backward: 0 };
    const [forward, backward] = [start.forward, start.backward].map(
      (node) => new Root(this.heap, node, root.level, 0n, 0n),
    );
    root.fit(generations);
    for (const layer of [forward, backward]) layer.resize(root.level);
    this.heap.reachLevel(root.level);
    this.sorted = yield* this.layers.advance(forward.node, backward.node, root.level, exponent);
    root.node = this.sorted.union;
    root.level--;
    this.generation += generations;
    this.view = undefined;
  }

  /** A collection drops the stack, so a step that fills the memory starts again, and the second time it is shorter. */
  private workLayered({ exponent, work, costBefore }: LayeredStep): void {
    let isDone = false;
    const hasFitted = fits(() => {
      isDone = work.next().done === true;
    });
    const cost = this.layers.cost - costBefore;
    if (isDone) {
      this.layered = undefined;
      this.isCollected = false;
      this.choice.endedLayered(exponent, cost);
    } else if (!hasFitted) {
      this.abandonStep();
      if (this.isCollected) this.choice.retreatFrom(exponent, cost);
      this.isCollected = true;
      this.collection = this.collect(true);
    } else if (!this.choice.allows(exponent, cost)) this.abandonStep();
  }
}
