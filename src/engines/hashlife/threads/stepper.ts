import { platform } from '../../../base/platform.js';
import { type Crew, startCrew } from '../../../kernels/runtime/crew.js';
import type { Job } from '../../engine.js';
import { thresholdsOf } from '../../thresholds.js';
import type { BaseCase } from '../code/kernels.js';
import { roundKernel } from '../code/kernels.js';
import type { RootVisitor } from '../collector.js';
import type { Threading } from '../engine.js';
import { type NodeHeap, THREADS_SHARE } from '../heap.js';
import { Control, threadLayout } from '../layout.js';
import { BranchStepper, RESULTS_A_CALL, type Step } from '../stepper.js';
import type { EnterTogether } from '../tables.js';
import { Chunks } from './chunks.js';
import { Hiring } from './hiring.js';
import { endOf, type Task, Tasks } from './tasks.js';

/** The calling thread alone hands out the tasks of every round. */
const MOST_THREADS = 32;
/** A task that waits for its thieves keeps its stack. */
const STACKS_A_THREAD = 8;
/** The most slots of a growing table that one takes in a round. */
const SLOTS_A_THREAD = 2 ** 15;

const enteringWith =
  (heap: NodeHeap, crew: Crew, controls: readonly number[]): EnterTogether =>
  (source, from, slots) => {
    const threads = Math.min(controls.length, slots);
    const share = Math.min(SLOTS_A_THREAD, Math.floor(slots / threads));
    crew.run(0, threads, 0, source, from, share);
    const nodes = controls.slice(0, threads).reduce((sum, own) => sum + heap.words[own + Control.results], 0);
    return { slots: threads * share, nodes };
  };

interface StepCrew {
  readonly crew: Crew;
  readonly chunks: Chunks;
  /** The `own` of each thread. */
  readonly controls: readonly number[];
}

/** Takes steps on several threads where that pays. Between rounds, only the caller touches the heap. */
class ThreadedStepper extends BranchStepper {
  private readonly hiring: Hiring;
  private helpers: StepCrew | undefined;
  /** Those of the step, if threads work on it. */
  private tasks: Tasks | undefined;
  private running: Task[] = [];

  constructor(heap: NodeHeap, base: BaseCase, job: Job) {
    super(heap, base);
    this.hiring = new Hiring(thresholdsOf(job).hashlifeThreads);
  }

  override get isDone(): boolean {
    return this.tasks ? this.tasks.all.size === 0 : super.isDone;
  }

  override prepare(): void {
    if (this.step && !this.tasks && this.hiring.wants(this.step)) this.share(this.step);
    if (this.tasks) this.helpers?.chunks.refill();
    else super.prepare();
  }

  override work(step: Step): void {
    const { results, batches } = step;
    if (this.helpers && this.tasks) this.runRound(this.helpers, this.tasks, step);
    else super.work(step);
    this.hiring.record(step.results - results, step.batches - batches);
  }

  override finish(step: Step): number {
    this.tasks = undefined;
    this.hiring.ended(step);
    return super.finish(step);
  }

  override abandon(): void {
    super.abandon();
    this.tasks = undefined;
  }

  /** A collection is under way, which ends the chunks. */
  override visitRoots(visit: RootVisitor): void {
    this.helpers?.chunks.retireAll();
    super.visitRoots(visit);
  }

  override dispose(): void {
    this.helpers?.crew.dispose();
  }

  protected override *busyFrames(): Iterable<number> {
    const { tasks } = this;
    if (!tasks) return yield* super.busyFrames();
    for (const { stack, level, top } of tasks.all)
      for (let each = level; each <= top; each++) yield tasks.frameAt(stack, each);
  }

  /** Starts the step again, since threads know no pending results. Those that it has made are in the memo. */
  private share(step: Step): void {
    const { heap } = this;
    const { layout } = heap;
    super.abandon();
    this.step = step;
    this.helpers ??= this.hire();
    const height = step.level + 1 - layout.baseLevel;
    const fitting = Math.floor((2 * THREADS_SHARE * heap.mostWords) / (height * layout.frameWords));
    const stacks = Math.min(STACKS_A_THREAD * layout.threads, Math.max(fitting, 1));
    const haveFrames = heap.reachFrames(stacks * height);
    this.tasks = new Tasks(heap, step.level, haveFrames ? stacks : 1);
  }

  private hire(): StepCrew {
    const { backend, layout, arena } = this.heap;
    const controls = Array.from({ length: layout.threads }, (_, thread) => threadLayout(layout, thread).own);
    const crew = startCrew(roundKernel(backend, layout, this.base), arena, layout.threads);
    this.heap.tables.enterTogether = enteringWith(this.heap, crew, controls);
    return { crew, chunks: new Chunks(this.heap, controls), controls };
  }

  private runRound({ crew, chunks, controls }: StepCrew, tasks: Tasks, step: Step): void {
    const { words, layout } = this.heap;
    const running = this.assign(tasks);
    for (const [thread, task] of running.entries()) {
      const own = controls[thread];
      words[own + Control.baseFrame] = tasks.frameAt(task.stack, layout.baseLevel);
      words[own + Control.frame] = tasks.frameAt(task.stack, task.level);
      words[own + Control.endFrame] = tasks.frameAt(task.stack, endOf(task));
      words[own + Control.touch] = chunks.nextToTouch();
    }
    crew.run(0, running.length, RESULTS_A_CALL, Number(running.length < layout.threads && tasks.canDivide), 0, 0);
    for (const [thread, task] of running.entries()) {
      const own = controls[thread];
      step.results += words[own + Control.results];
      step.partials += words[own + Control.partials];
      step.batches += words[own + Control.batches];
      const height = ((words[own + Control.frame] - words[own + Control.baseFrame]) | 0) / layout.frameWords;
      tasks.reach(task, layout.baseLevel + height);
    }
  }

  /** Picks a task for as many threads as can have one. A task keeps its thread if it can, whose cache has its nodes. */
  private assign(tasks: Tasks): Task[] {
    const ready = new Set<Task>();
    for (const task of tasks.all) if (task.level < endOf(task)) ready.add(task);
    const kept = this.running.map((task) => ready.delete(task) && task);
    const others = [...ready];
    const running: Task[] = [];
    for (let thread = 0; thread < this.heap.layout.threads; thread++) {
      const task = kept[thread] || others.pop() || tasks.steal();
      if (task) running.push(task);
    }
    this.running = running;
    return running;
  }
}

/** Threads meet every millisecond, so one that waits for a core would hold up all the others. */
export const threadingFor = (job: Job, cores = platform.crew ? platform.defaultThreads() : 1): Threading => ({
  threads: Math.min(job.threads, cores, MOST_THREADS),
  stepperFor: (heap: NodeHeap, base: BaseCase): BranchStepper => new ThreadedStepper(heap, base, job),
});
