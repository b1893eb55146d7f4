import type { KernelFunction } from '../../kernels/runtime/backend.js';
import { type BaseCase, stepKernel } from './code/kernels.js';
import type { RootVisitor } from './collector.js';
import type { NodeHeap } from './heap.js';
import { Branch, Control, Frame, PENDING, Stage, StagePlan, UNKNOWN } from './layout.js';

/** How many results to make between looks at the clock. */
export const RESULTS_A_CALL = 8192;
const SMALL_COUNT = 2n ** 30n;
const MOST_LARGE_STAMPS = 2 ** 14;

/** One step, while it is in the frames. */
export interface Step {
  readonly generations: bigint;
  /** The level of the branch whose result is wanted. */
  readonly level: number;
  /** How many results it has made, how many of those are partial, and in how many batches. */
  results: number;
  partials: number;
  batches: number;
  /** How many steps as long the caller wants after it. */
  following: number;
}

/** Drives the kernel that finds one branch's partial result. */
export class BranchStepper {
  step: Step | undefined;
  private runFrames: KernelFunction | undefined;
  private readonly largeStamps = new Map<bigint, number>();
  private lastLargeStamp = 0;

  constructor(
    protected readonly heap: NodeHeap,
    protected readonly base: BaseCase,
  ) {}

  /** `generations` is less than 2^(level-2). A `phase` other than 0 is for one generation only. */
  begin(branch: number, level: number, generations: bigint, phase: number): Step {
    const { heap } = this;
    const { words } = heap;
    this.planFrames(level, generations, phase);
    const frame = heap.frameAt(level);
    words[frame + Frame.count] = 1;
    words[frame + Frame.cursor] = 0;
    words[frame + Frame.field] = Branch.partial;
    words[frame + Frame.queue] = branch;
    words[Control.endFrame] = heap.frameAt(level + 1);
    const known = words[branch + Branch.stamp] === words[frame + Frame.stamp];
    words[Control.frame] = known ? words[Control.endFrame] : frame;
    if (!known) {
      words[branch + Branch.stamp] = words[frame + Frame.stamp];
      words[branch + Branch.partial] = PENDING;
    }
    this.step = { generations, level, results: 0, partials: 0, batches: 0, following: 0 };
    return this.step;
  }

  /** Starts on the full results of up to nine batches of branches of one level. `abandon` ends it, done or not. */
  beginFull(branches: Int32Array, level: number): Step {
    const { heap } = this;
    const { words } = heap;
    const frame = heap.frameAt(level);
    let count = 0;
    for (let at = 0; at < branches.length; at++) {
      const branch = branches[at] >>> 0;
      if (words[branch + Branch.full] !== UNKNOWN) continue;
      words[branch + Branch.full] = PENDING;
      words[frame + Frame.queue + count++] = branch;
    }
    words[frame + Frame.count] = count;
    words[frame + Frame.cursor] = 0;
    words[frame + Frame.field] = Branch.full;
    words[Control.endFrame] = heap.frameAt(level + 1);
    words[Control.frame] = count === 0 ? words[Control.endFrame] : frame;
    this.step = { generations: 1n << BigInt(level - 2), level, results: 0, partials: 0, batches: 0, following: 0 };
    return this.step;
  }

  get isDone(): boolean {
    return this.heap.words[Control.frame] === this.heap.words[Control.endFrame];
  }

  /** Makes sure of room for `work`, or throws `HeapFull`. */
  prepare(): void {
    this.heap.prepare();
  }

  /** Works for a millisecond or so, or until the heap is full. */
  work(step: Step): void {
    const { heap } = this;
    this.runFrames ??= stepKernel(heap.backend, heap.layout, this.base).bind(heap.arena);
    step.results += this.runFrames(RESULTS_A_CALL, 0, 0, 0, 0);
    step.partials += heap.words[Control.partials];
    step.batches += heap.words[Control.batches];
  }

  /** Ends a step that is done, and returns its result. */
  finish({ level }: Step): number {
    this.step = undefined;
    return this.heap.at(this.heap.at(this.heap.frameAt(level) + Frame.queue) + Branch.partial);
  }

  /** Gives up the step, if there is one. The results that it has made stay in the memo. */
  abandon(): void {
    const { heap } = this;
    const { words } = heap;
    for (const frame of this.busyFrames()) {
      for (let index = words[frame + Frame.cursor]; index < words[frame + Frame.count]; index++) {
        const branch = heap.at(frame + Frame.queue + index);
        const field = words[frame + Frame.field];
        words[branch + field] = UNKNOWN;
        if (field === Branch.partial) words[branch + Branch.stamp] = 0;
      }
      words[frame + Frame.stage] = Stage.split;
    }
    this.step = undefined;
  }

  /** The step's `Roots`: the nodes in its frames, of which parts need the results that they have got for it. */
  visitRoots(visit: RootVisitor): void {
    const { heap } = this;
    const { words, layout } = heap;
    for (const frame of this.busyFrames()) {
      const [cursor, count] = [words[frame + Frame.cursor], words[frame + Frame.count]];
      for (let at = frame + Frame.queue + cursor; at < frame + Frame.queue + count; at++)
        words[at] = visit(heap.at(at));
      const stage = words[frame + Frame.stage];
      if (stage === Stage.split) continue;
      const parts = Math.min(count - cursor, layout.batch) * (stage === Stage.regroup ? 9 : 4);
      const field = stage === Stage.joinMiddles ? undefined : words[frame - layout.frameWords + Frame.field];
      for (let at = frame + layout.parts; at < frame + layout.parts + parts; at++)
        words[at] = visit(heap.at(at), field);
    }
  }

  dispose(): void {}

  protected *busyFrames(): Iterable<number> {
    if (!this.step) return;
    const { heap } = this;
    for (let frame = heap.at(Control.frame); frame < heap.at(Control.endFrame); frame += heap.layout.frameWords)
      yield frame;
  }

  /** Each level takes its own bit of the count in full results, and leaves the lower bits to the level below. */
  private planFrames(top: number, generations: bigint, phase: number): void {
    const { words, layout } = this.heap;
    let left = generations;
    let stamp = this.stampFor(left) + phase;
    for (let level = top, half = 1n << BigInt(top - 3); level >= layout.baseLevel; level--, half >>= 1n) {
      const frame = this.heap.frameAt(level);
      words[frame + Frame.stamp] = stamp;
      words[frame + Frame.plan] =
        left < half ? StagePlan.partialOnly : left === half ? StagePlan.fullOnly : StagePlan.fullThenPartial;
      if (left === half) return;
      if (left > half) {
        left -= half;
        stamp = this.stampFor(left);
      }
    }
  }

  /** Twice a small count, which the base case reads. Large counts get negative numbers as they come. */
  private stampFor(generations: bigint): number {
    if (generations < SMALL_COUNT) return 2 * Number(generations);
    if (this.largeStamps.size === MOST_LARGE_STAMPS) this.largeStamps.clear();
    const stamp = this.largeStamps.get(generations) ?? --this.lastLargeStamp;
    this.largeStamps.set(generations, stamp);
    return stamp;
  }
}
