import { roundUp } from '../../../base/bits.js';
import type { KernelFunction } from '../../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../../rule/circuit/rule.js';
import { HeapFull, type NodeHeap } from '../heap.js';
import { Branch, Control, PENDING, RECORD, UNKNOWN } from '../layout.js';
import { type BranchStepper, RESULTS_A_CALL } from '../stepper.js';
import { streamKernel } from './code/kernel.js';
import { FIRST_FRAME, Header, Question, StreamFrame, streamFrameWords, tagOf } from './layout.js';

/** Work that pauses now and then, so that its caller can look at the clock. It may throw `HeapFull`. */
export type Resumption<T> = Generator<void, T>;

/** A node, and two layers of which it is the union. */
export interface Layered {
  readonly union: number;
  readonly forward: number;
  readonly backward: number;
}

/** An answer takes about as many lookups as this many of HashLife's results. */
const ANSWER_COST = 2;
/** The stack is made for so many more levels than are needed. */
const SPARE_LEVELS = 4;

/** Drives the kernel that takes steps in layers, and gets it HashLife's results. */
export class LayerStepper {
  /** Of all its work, in HashLife's results. */
  cost = 0;
  private pauseAt = RESULTS_A_CALL;
  private stack: { readonly start: number; readonly levels: number } | undefined;
  private kernel: KernelFunction | undefined;
  /** The level whose full results take as long as the step. */
  private stepLevel = 0;

  /** Layers that may meet in a branch of `mergeLevel` are left to `results`, as one. */
  constructor(
    private readonly heap: NodeHeap,
    private readonly results: BranchStepper,
    private readonly rule: CircuitRule,
    private readonly mergeLevel: number,
  ) {}

  /** The middle of a branch after 2^exponent generations. The exponent is from `mergeLevel - 2` to `level - 3`. */
  *advance(forward: number, backward: number, level: number, exponent: number): Resumption<Layered> {
    this.stepLevel = exponent + 2;
    const advanced = yield* this.ask(Question.advanced, level, forward, backward);
    [forward, backward] = [this.heap.at(advanced + Branch.full), this.heap.at(advanced + Branch.partial)];
    if (forward === 0 || backward === 0) return { union: forward || backward, forward, backward };
    const merged = yield* this.ask(Question.merged, level - 1, forward, backward);
    return { union: this.heap.at(merged + Branch.full), forward, backward };
  }

  /** Gives up the step, if there is one. The answers that it has found stay in the memo. */
  abandon(): void {
    const { heap, stack } = this;
    const { words, layout } = heap;
    this.results.abandon();
    if (!stack) return;
    const last = heap.at(stack.start + Header.frame);
    for (let frame = stack.start + FIRST_FRAME; frame <= last; frame += streamFrameWords(layout))
      for (let at = words[frame + StreamFrame.cursor]; at < words[frame + StreamFrame.count]; at++)
        words[heap.at(frame + StreamFrame.queue + at) + Branch.full] = UNKNOWN;
    words[stack.start + Header.frame] = words[stack.start + Header.wantedCount] = 0;
  }

  /** Before a collection, which frees the stack. */
  release(): void {
    this.abandon();
    this.stack = undefined;
  }

  /** Returns the question's node, once that has its answer. */
  private *ask(question: number, level: number, first: number, second: number): Resumption<number> {
    const { heap } = this;
    const stack = this.stackFor(level);
    const node = heap.branch([first, second, tagOf(question, question === Question.advanced ? this.stepLevel : 0), 0]);
    if (heap.words[node + Branch.full] !== UNKNOWN) return node;
    const frame = stack + FIRST_FRAME;
    heap.words.fill(0, frame, frame + StreamFrame.queue);
    heap.words[frame + StreamFrame.question] = question;
    heap.words[frame + StreamFrame.level] = level;
    heap.words[frame + StreamFrame.count] = 1;
    heap.words[frame + StreamFrame.queue] = node;
    heap.words[stack + Header.frame] = frame;
    heap.words[node + Branch.full] = PENDING;
    while (heap.words[node + Branch.full] === PENDING) {
      if (!heap.prepareSome()) this.work(stack);
      else this.pauseAt = 0;
      if (this.cost < this.pauseAt) continue;
      this.pauseAt = this.cost + RESULTS_A_CALL;
      yield;
    }
    heap.words[stack + Header.frame] = 0;
    return node;
  }

  /** One call of a kernel: HashLife's while its results are wanted, and else StreamLife's. */
  private work(stack: number): void {
    const { heap, results } = this;
    heap.prepare();
    const { step } = results;
    if (step) {
      this.cost -= step.results;
      results.work(step);
      this.cost += step.results;
      if (results.isDone) results.abandon();
      return;
    }
    this.kernel ??= streamKernel(heap.backend, heap.layout, this.rule).bind(heap.arena);
    this.cost += ANSWER_COST * this.kernel(stack, RESULTS_A_CALL / ANSWER_COST, this.stepLevel, this.mergeLevel, 0);
    const [wanted, count] = [heap.at(stack + Header.wanted), heap.words[stack + Header.wantedCount]];
    if (count === 0) return;
    heap.words[stack + Header.wantedCount] = 0;
    results.beginFull(heap.words.subarray(wanted, wanted + count), heap.words[stack + Header.wantedLevel]);
  }

  /** Questions nest less deep than their first has levels. */
  private stackFor(level: number): number {
    const { heap } = this;
    if (this.stack && this.stack.levels >= level) return this.stack.start;
    const levels = level + SPARE_LEVELS;
    const words = roundUp(FIRST_FRAME + levels * streamFrameWords(heap.layout), RECORD);
    const start = heap.allocate(words);
    if (start === undefined) throw new HeapFull();
    heap.passForLeaves(start, start + words);
    heap.words[Control.limit] = 0;
    heap.words.fill(0, start, start + Header.words);
    this.stack = { start, levels };
    return start;
  }
}
