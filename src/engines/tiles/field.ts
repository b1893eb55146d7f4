import { planesFor } from '../../base/planes.js';
import { compileRule } from '../../circuit/compile.js';
import { defineKernel } from '../../kernels/ir/builder.js';
import { cachedKernel } from '../../kernels/runtime/backend.js';
import { startCrew } from '../../kernels/runtime/crew.js';
import type { CircuitJob } from '../engine.js';
import { type Thresholds, thresholdsOf } from '../thresholds.js';
import type { TileEdges } from './code/ghosts.js';
import { defineStep } from './code/kernel.js';
import { clearOutside, describeEdges } from './grid-edges.js';
import { PLANE_WORDS, rowsOf, SIDE, TILE_X, TILE_Y } from './layout.js';
import { PopulationCounter } from './population.js';
import { TileStore } from './store.js';
import { STEP_COST } from './task.js';
import { type Budget, type StepKernel, tailWordsFor, WorkList } from './work-list.js';

/** Sweeping starts when there are this many tiles. */
const FIRST_SWEEP = 96;
/** Keeps the kernel's counters small. */
const MOST_BUDGET = 2 ** 24;

/** More tiles than a store holds. */
const NEVER_SHARED = 2 ** 28;

/** Tiles that take steps. */
export class TileField {
  readonly planes: number;
  readonly store: TileStore;
  readonly workList: WorkList;
  /** The buffer that holds the present. */
  buffer = 0;
  /** Generations a step. It is odd, so a buffer's parity tells the rule's phase. */
  stride = 1;
  /** The cost of its steps so far, in visits. */
  work = 0;
  private readonly counter: PopulationCounter;
  private readonly budget: Budget = { steps: 0, work: 0, tiles: 0, sharing: 0 };
  private readonly thresholds: Thresholds;
  /** The work after which threads help. */
  private threadsAt: number;
  private stepKernel: StepKernel | undefined;
  /** Whether the list and the older buffers are of no use, as after any change that no step made. */
  private isStale = true;
  /** Steps until the ring comes back to the buffer at which history last began. */
  private firstRingSteps = 0;
  private hasStepped = false;
  /** Until then, the kernels need know nothing of edges. */
  private hasMetEdge = false;
  private nextSweep = FIRST_SWEEP;
  private steps = 0;
  /** The x and y of edited tiles, which no longer hold their windows' results, and the step that next writes that buffer. */
  private edits: { readonly places: Int32Array; readonly step: number }[] = [];

  /** `firstPhase` is the rule's phase at buffer 0. */
  constructor(
    readonly job: CircuitJob,
    edges: TileEdges,
    readonly buffers: number,
    private readonly firstPhase: number,
  ) {
    const { grid, memory, threads } = job;
    this.planes = planesFor(job.rule.states);
    this.thresholds = thresholdsOf(job);
    this.threadsAt = this.thresholds.tileThreads;
    this.store = new TileStore({
      backend: job.backend,
      planes: this.planes,
      buffers,
      memory,
      shared: threads > 1,
      tailWords: tailWordsFor(threads),
      edges,
      edgeWords: describeEdges(grid, edges),
    });
    this.workList = new WorkList(this.store);
    this.counter = new PopulationCounter(job.backend, this.store);
  }

  /** The same cells in a ring of another length. */
  copy(buffers: number, memory: number): TileField {
    const { planes, store } = this;
    const { words } = store;
    const copy = new TileField({ ...this.job, memory }, store.shape.edges, buffers, this.firstPhase);
    copy.buffer = this.buffer & 1;
    copy.stride = this.stride;
    copy.work = this.work;
    copy.threadsAt = this.threadsAt;
    copy.store.reserve(store.count);
    store.forEachTile((tile) => {
      const from = tile + rowsOf(this.buffer, planes);
      const to = copy.store.obtain(words[tile + TILE_X], words[tile + TILE_Y]) + rowsOf(copy.buffer, planes);
      for (let plane = 0; plane < planes * PLANE_WORDS; plane += PLANE_WORDS)
        for (let row = plane; row < plane + SIDE; row++) copy.store.words[to + row] = words[from + row];
    });
    return copy;
  }

  /** Threads take a while to start, which they can do while the field is being filled. */
  startThreads(): void {
    const { backend, threads } = this.job;
    if (threads === 1) return;
    this.threadsAt = 0;
    const idle = cachedKernel(backend, 'tiles idle', () => defineKernel(backend, () => {}));
    const crew = startCrew(idle, this.store.arena, threads);
    crew.run(0, threads, 0, 0, 0, 0);
    crew.dispose();
  }

  /** With the ghosts outside a grid. */
  countCells(): number {
    return this.counter.total(this.buffer);
  }

  /** Whether every turn of the ring from now on is the same. */
  get isSettled(): boolean {
    return !this.isStale && this.firstRingSteps === 0 && this.edits.length === 0 && this.workList.count === 0;
  }

  /** About how many tiles the next step will visit. */
  get activity(): number {
    return this.isStale ? this.store.count : this.workList.count;
  }

  get isAtSeam(): boolean {
    return this.store.edgeCount > 0 && this.store.shape.edges.kind === 'seams';
  }

  /** Call this after changing cells. Every tile is then visited for a turn of the ring. */
  forgetHistory(): void {
    this.isStale = true;
    this.counter.forget();
  }

  /** The same for the tiles on the frontier, which leaves the others asleep. `births` is their gain in population. */
  wakeEdited(births: number): void {
    const { store, workList, counter } = this;
    if (store.edgeCount > 0) counter.forget();
    counter.add(this.buffer, births);
    if (this.isStale || workList.frontierCount === 0) return;
    const { words } = store;
    const places = new Int32Array(2 * workList.frontierCount);
    for (let at = 0, entry = workList.frontierList; at < places.length; at += 2, entry++) {
      const tile = (words[entry] & ~15) >>> 2;
      places[at] = words[tile + TILE_X];
      places[at + 1] = words[tile + TILE_Y];
    }
    this.edits.push({ places, step: this.steps + this.buffers - 1 });
    this.finishStep();
  }

  setStride(stride: number): void {
    if (stride === this.stride) return;
    this.stride = stride;
    this.releaseKernel();
    this.forgetHistory();
  }

  /** Completes the list for the next step. That may make tiles at a seam, after which the stride has to be 1. */
  prepare(): void {
    if (this.isStale) this.beginHistory();
    else this.sweepIfDue();
    for (; this.edits[0]?.step === this.steps; this.edits.shift()) {
      const [{ places }] = this.edits;
      for (let at = 0; at < places.length; at += 2) this.workList.add(this.store.obtain(places[at], places[at + 1]));
    }
    // The buffer that is about to be written holds cells that no step put there.
    if (this.firstRingSteps === 1) this.workList.addAll();
  }

  /**
   * Takes from one to `mostSteps` steps, though no second once `work` has reached `pause`, and returns how many.
   * `prepare` comes before it, and `finishStep` after.
   */
  step(mostSteps: number, pause: number): number {
    const { workList, buffer, counter, budget } = this;
    const next = (buffer + 1) % this.buffers;
    const hasEdges = this.store.edgeCount > 0;
    if (hasEdges && !this.hasMetEdge) this.releaseKernel();
    this.hasMetEdge ||= hasEdges;
    const stepKernel = this.stepKernel ?? this.bindKernel();
    this.work += workList.count + STEP_COST;
    if (hasEdges || workList.mayRepeat) counter.forget();
    counter.beforeStep(workList, next);

    const work = Math.max(0, Math.min(pause - this.work, MOST_BUDGET)) | 0;
    const isWatched = this.firstRingSteps > 0 || counter.isFollowing;
    const toEdits = this.edits.length > 0 ? this.edits[0].step - this.steps : mostSteps;
    budget.steps = isWatched ? 0 : Math.min(mostSteps - 1, toEdits - 1, MOST_BUDGET);
    budget.work = work;
    budget.tiles = this.nextSweep;
    budget.sharing = this.work >= this.threadsAt ? this.thresholds.tileSharing : NEVER_SHARED;
    const steps = workList.visit(stepKernel, buffer, budget);
    this.work += work - budget.work;
    counter.afterStep(next);
    if (this.firstRingSteps > 0) this.firstRingSteps--;
    this.hasStepped = true;
    this.steps += steps;
    this.buffer = (buffer + steps) % this.buffers;
    return steps;
  }

  /** Makes the tiles that the step has woken. If there is no room for them, the cells are right all the same. */
  finishStep(): void {
    const { isStale, buffer } = this;
    this.isStale = true;
    if (this.store.edgeCount > 0) this.workList.copyGhosts(buffer, 'frontier');
    this.workList.makeAbsent(buffer);
    this.isStale = isStale;
  }

  dispose(): void {
    this.releaseKernel();
    this.store.arena.release();
  }

  private sweepIfDue(): void {
    const { store } = this;
    if (store.count < this.nextSweep) return;
    store.run('sweep', this.workList.stamp);
    this.planSweep();
  }

  private planSweep(): void {
    const { count, mostTiles } = this.store;
    this.nextSweep = Math.min(Math.max(2 * count, FIRST_SWEEP), (count + mostTiles) >> 1);
  }

  /** Makes it as if the plane had been empty for a turn of the ring, so that every live cell is a change. */
  private beginHistory(): void {
    const { store, workList, buffer, planes } = this;
    this.counter.forget();
    this.edits = [];
    workList.restart();
    if (this.hasStepped) {
      store.run('clearOthers', 4 * rowsOf(buffer, planes));
      this.sweepIfDue();
    } else this.planSweep();
    if (store.edgeCount > 0) {
      clearOutside(this.job.grid, store, buffer);
      workList.copyGhosts(buffer, 'all');
    }
    workList.addAllReaders(buffer);
    this.firstRingSteps = this.buffers;
    this.isStale = false;
  }

  private bindKernel(): StepKernel {
    const { rule, backend, threads } = this.job;
    const { stride, firstPhase } = this;
    const { edges: all } = this.store.shape;
    const edges = this.hasMetEdge && (stride === 1 || all.kind !== 'seams') ? all : undefined;
    const key = `tiles ${rule.digest} ${firstPhase} ${stride} ${edges?.kind ?? ''}`;
    const kernel = cachedKernel(backend, key, () => {
      const circuits = compileRule(rule, backend.basis);
      const phases = firstPhase ? circuits.toReversed() : circuits;
      return defineStep(backend, phases, stride, edges);
    });
    const { arena } = this.store;
    this.stepKernel = {
      call: kernel.bind(arena),
      crew: threads > 1 ? startCrew(kernel, arena, threads) : undefined,
      threads,
    };
    return this.stepKernel;
  }

  private releaseKernel(): void {
    this.stepKernel?.crew?.dispose();
    this.stepKernel = undefined;
  }
}
