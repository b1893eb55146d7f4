import { LifeError } from '../../base/errors.js';
import { megabytes } from '../../base/quantities.js';
import { type Cells, ForwardingCells } from '../../pattern/cells.js';
import { TreeCells } from '../../pattern/tree-cells.js';
import { LEAF_LEVEL } from '../../quadtree/quadtree.js';
import { sideOf } from '../../quadtree/squares.js';
import type { Engine, Job } from '../engine.js';
import type { BaseCase } from './code/kernels.js';
import { collectGarbage, type RootVisitor } from './collector.js';
import { fits, NodeHeap } from './heap.js';
import { HeapTree } from './heap-tree.js';
import { RECORD } from './layout.js';
import { loadTree } from './load.js';
import { Pace } from './pace.js';
import { Root } from './root.js';
import { BranchStepper, type Step } from './stepper.js';

/** With less of the heap free than this after a collection, a run would do little else but collect. */
const LEAST_FREE_SHARE = 1 / 24;

/** How a run may use several threads. It is handed in, so that a bundle can do without. */
export interface Threading {
  readonly threads: number;
  stepperFor(heap: NodeHeap, base: BaseCase): BranchStepper;
}

export class HashLife extends ForwardingCells implements Engine {
  readonly planes: number;
  generation = 0n;
  protected readonly heap: NodeHeap;
  protected readonly stepper: BranchStepper;
  protected root: Root;
  private pace = new Pace(0);
  /** The cells as they can be read, until the root changes or its nodes move. */
  protected view: Cells | undefined;
  /** The rest of a collection that a step has started. */
  protected collection: Iterator<void> | undefined;

  constructor(
    protected readonly job: Job,
    base: BaseCase,
    threading?: Threading,
  ) {
    super();
    this.heap = new NodeHeap(job, base, threading?.threads);
    this.planes = base.format.planes;
    this.stepper =
      threading && this.heap.layout.threads > 1
        ? threading.stepperFor(this.heap, base)
        : new BranchStepper(this.heap, base);
    this.root = new Root(this.heap, 0, LEAF_LEVEL, 0n, 0n);
  }

  /** Replaces the pattern, and keeps the memo. On a `memory` error nothing has changed. */
  reload(cells: Cells, generation: bigint): void {
    this.abandonStep();
    const before = this.heap.top;
    const load = (): void => {
      const tree = cells.tree();
      const half = sideOf(tree.level - 1);
      this.root = new Root(this.heap, loadTree(this.heap, tree), tree.level, tree.x + half, tree.y + half);
    };
    if (!this.tryWithRoom(load, false)) throw this.outOfMemory(generation);
    this.generation = generation;
    this.pace = new Pace(Math.abs(this.heap.top - before) / RECORD);
    this.view = undefined;
  }

  advance(generations: bigint, deadline: number): void {
    const end = this.generation + generations;
    while (this.generation < end) {
      this.proceed(end - this.generation);
      if (performance.now() >= deadline) return;
    }
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    const { root } = this;
    this.abandonStep();
    this.view = undefined;
    if (state === 0 && !root.contains(x, y)) return true;
    this.withRoom(() => {
      while (!root.contains(x, y)) root.expand();
      root.setCell(x, y, state);
    });
    return true;
  }

  dispose(): void {
    this.stepper.dispose();
    this.heap.arena.release();
  }

  protected get cells(): Cells {
    const { x, y, level, node } = this.root;
    this.view ??= new TreeCells(new HeapTree(this.heap, x, y, level, this.heap.current(node)));
    return this.view;
  }

  /** Does a slice of the work on the generations that are left. */
  protected proceed(left: bigint): void {
    const { step } = this.stepper;
    if (step && this.collection) this.collectForStep(step, this.collection);
    else if (step && step.generations <= left) this.work(step);
    else if (step) this.stepper.abandon();
    else if (this.root.node === 0) this.generation += left;
    else this.work(this.beginStep(left));
  }

  protected learnFrom(step: Step): void {
    this.pace.learnFrom(step);
  }

  private beginStep(left: bigint): Step {
    const { root, heap } = this;
    this.view = undefined;
    // Full results start in the rule's first phase, and take an even number of generations.
    const phase = this.job.rule.phaseCount > 1 ? Number(this.generation & 1n) : 0;
    const generations = phase === 0 ? this.pace.next(left) : 1n;
    this.withRoom(() => {
      root.fit(generations);
      heap.reachLevel(root.level);
    });
    const step = this.stepper.begin(root.node, root.level, generations, phase);
    step.following = Number(left / generations) - 1;
    return step;
  }

  /** Takes the step a little further. */
  private work(step: Step): void {
    const { stepper, root } = this;
    if (!stepper.isDone) {
      if (this.heap.prepareSome()) return;
      if (fits(() => stepper.prepare())) stepper.work(step);
      else this.collection = this.collect(true);
    }
    if (!stepper.isDone) return;
    root.node = stepper.finish(step);
    root.level--;
    this.generation += step.generations;
    this.view = undefined;
    this.learnFrom(step);
  }

  /** Takes the collection a little further. If it ends with too little room, shorter steps may still fit. */
  private collectForStep(step: Step, collection: Iterator<void>): void {
    this.view = undefined;
    if (!collection.next().done) return;
    this.collection = undefined;
    if (this.hasRoom && fits(() => this.stepper.prepare())) return;
    this.stepper.abandon();
    if (!this.pace.retreatFrom(step)) throw this.outOfMemory();
  }

  protected abandonStep(): void {
    if (this.collection) this.finish(this.collection);
    this.stepper.abandon();
  }

  /** If the heap fills up during `change`, collects garbage and tries once more. Returns whether it was made. */
  private tryWithRoom(change: () => void, keepMemo = true): boolean {
    if (fits(change)) return true;
    this.finish(this.collect(keepMemo));
    return this.hasRoom && fits(change);
  }

  protected withRoom(change: () => void): void {
    if (!this.tryWithRoom(change)) throw this.outOfMemory();
  }

  protected get hasRoom(): boolean {
    return this.heap.top < (1 - LEAST_FREE_SHARE) * this.heap.end;
  }

  protected collect(keepMemo: boolean): Iterator<void> {
    // Cells cannot be counted while their nodes move, but the counts move with them.
    const { node, level } = this.root;
    new HeapTree(this.heap, 0n, 0n, level, node).weight(node, level);
    const roots = (visit: RootVisitor): void => {
      this.root.node = visit(this.root.node);
      this.stepper.visitRoots(visit);
    };
    return collectGarbage(this.heap, roots, keepMemo);
  }

  private finish(collection: Iterator<void>): void {
    while (!collection.next().done);
    this.collection = this.view = undefined;
  }

  private outOfMemory(generation: bigint = this.generation): LifeError {
    const room = megabytes(Math.min(this.job.memory, this.job.backend.maxArenaBytes));
    return new LifeError('memory', `the pattern does not fit in HashLife's ${room} at generation ${generation}`);
  }
}
