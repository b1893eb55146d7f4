import { LifeError } from '../../base/errors.js';
import { megabytes } from '../../base/quantities.js';
import { Arena } from '../../kernels/runtime/arena.js';
import { MAX_ARENA_BYTES } from '../../kernels/runtime/arena-size.js';
import { type Crew, startCrew } from '../../kernels/runtime/crew.js';
import { ForwardingCells } from '../../pattern/cells.js';
import { phaseAt } from '../../rule/family.js';
import { isFiniteGrid, isTwisted } from '../../topology/grid.js';
import type { Job } from '../engine.js';
import { thresholdsOf } from '../thresholds.js';
import { edgeOf, fillGhostRows, ghostPairs } from './edges.js';
import type { StoredExtent } from './extents.js';
import { stepKernel } from './kernel.js';
import { type ByteLayout, layoutFor, RECORD_WORDS, taskBytes } from './layout.js';
import { followedFor, joinPatches } from './lone-patch.js';
import { DATA_AT, type Stepper } from './stepper.js';
import { ByteStore } from './store.js';

/** Several tasks for each thread even out their loads, but each has its own scratch. */
const TASKS_PER_THREAD = 8;
const SCRATCH_PER_THREAD = 2 ** 19;
const SCRATCH_SHARE = 1 / 4;
/** Where this share of a finite grid is due, all of it is computed, and for some generations nobody asks what changed. */
const BUSY_SHARE = 7 / 8;
const BUSY_GENERATIONS = 16;

/** A rectangle of cells, a byte each, that advances a generation at a time. With `tracks`, it skips what cannot change. */
export class ByteGrid extends ForwardingCells {
  readonly planes: number;
  store: ByteStore;
  private readonly arena: Arena;
  private readonly tasks: number;
  private readonly ghosts: Float64Array | undefined;
  private crew: Crew | undefined;
  private patches = 0;
  private cellsDone = 0;
  /** For how many more generations the patches stay as they are. */
  private busyFor = 0;

  constructor(
    protected readonly job: Job,
    protected readonly stepper: Stepper,
    extents: readonly StoredExtent[],
    private readonly tracks: boolean,
  ) {
    super();
    const { threads, memory, grid } = job;
    const perThread = Math.max(1, Math.min(TASKS_PER_THREAD, Math.floor(SCRATCH_PER_THREAD / taskBytes(stepper))));
    const affordable = Math.floor((SCRATCH_SHARE * Math.min(memory, MAX_ARENA_BYTES)) / taskBytes(stepper));
    this.tasks = threads === 1 ? 1 : Math.max(1, Math.min(threads * perThread, affordable));
    const { extent, layout } = this.firstThatFits(extents);
    this.arena = new Arena(layout.bytes, {
      backend: job.backend,
      shared: threads > 1,
      maxBytes: isFiniteGrid(grid) ? 0 : memory,
    });
    this.store = new ByteStore(job, stepper, this.arena, layout, extent);
    if (stepper.data) this.store.bytes.set(stepper.data, DATA_AT);
    this.planes = this.store.planes;
    this.ghosts = isTwisted(grid) ? ghostPairs(grid, layout) : undefined;
  }

  protected get cells(): ByteStore {
    return this.store;
  }

  /** Whether the two buffers will only take turns from now on. */
  get isSettled(): boolean {
    return this.tracks && this.busyFor === 0 && this.store.work.isEmpty;
  }

  /** Computes the generation after `generation`, and up to `more` after that. Returns how many it has. */
  step(generation: bigint, more = 0): number {
    const { store, job } = this;
    const { work, layout } = store;
    if (this.busyFor === 0) this.plan();
    this.fillGhosts();
    this.cellsDone += work.cellsTaken;
    const { byteThreads, byteSharing } = thresholdsOf(this.job);
    const isShared = this.cellsDone >= byteThreads && work.cellsTaken >= byteSharing;
    // The kernel clears the ghosts east of a patch, and cannot fill those of a twisted grid again.
    const mayFollow =
      more > 0 && this.busyFor === 0 && !store.isEdited && !this.ghosts && !(isShared && this.tasks > 1);
    const allowed = mayFollow ? joinPatches(this.arena.words, store, this.stepper, this.patches, more) : 0;
    if (allowed > 0) this.patches = 1;
    const perTask = Math.max(1, Math.ceil(this.patches / (isShared ? this.tasks : 1)));
    this.crew ??= startCrew(
      stepKernel(job.backend, this.stepper, job.rule.reach, edgeOf(job.grid, 'width')),
      this.arena,
      job.threads,
    );
    const [from, to] = [layout.buffers[store.buffer], layout.buffers[store.buffer ^ 1]];
    this.crew.run(
      0,
      Math.ceil(this.patches / perTask),
      perTask,
      from,
      to,
      2 * this.patches + phaseAt(job.rule, generation),
    );
    const generations = 1 + (allowed && followedFor(this.arena.words, store, allowed));
    store.buffer ^= generations & 1;
    if (this.busyFor > 0) store.survey.touchAll();
    if (this.busyFor === 0 || --this.busyFor === 0) this.noteChanges();
    store.isEdited = false;
    return generations;
  }

  dispose(): void {
    this.crew?.dispose();
    this.arena.release();
  }

  /** Moves the live cells to the first of the extents that fits. If none does, nothing changes. */
  protected moveTo(extents: readonly StoredExtent[]): void {
    const { extent, layout } = this.firstThatFits(extents);
    const windows = this.store.occupied();
    this.arena.growTo(layout.bytes);
    // The new store starts in its first buffer.
    const [, spare] = layout.buffers;
    this.store.packAt(spare, windows);
    this.store = new ByteStore(this.job, this.stepper, this.arena, layout, extent);
    let at = spare;
    for (const window of windows) {
      this.store.paste(window, this.store.bytes.subarray(at));
      at += window.width * window.height;
    }
    this.store.bytes.fill(0, spare, at);
  }

  private firstThatFits(extents: readonly StoredExtent[]): { extent: StoredExtent; layout: ByteLayout } {
    const { rule, memory, grid } = this.job;
    const choices = extents.map((extent) => ({
      extent,
      layout: layoutFor(this.stepper, rule.reach, this.tasks, extent.columns.length, extent.rows.length),
    }));
    const choice = choices.find(({ layout }) => layout.bytes <= Math.min(memory, MAX_ARENA_BYTES));
    if (choice) return choice;
    const { width, height, bytes } = choices[choices.length - 1].layout;
    const cells = isFiniteGrid(grid) ? `a ${width}x${height} grid` : `the ${width}x${height} box around the pattern`;
    const needs = `${cells} needs ${megabytes(bytes)} of memory in this rule`;
    if (bytes > MAX_ARENA_BYTES)
      throw new LifeError('limit', `${needs}, and one process holds at most 4 GB of such cells`);
    throw new LifeError('memory', `${needs}, and the limit is ${megabytes(memory)}`);
  }

  private plan(): void {
    const { work, layout } = this.store;
    const { width, height } = layout;
    // Where a change at an edge shows is not worked out: the whole border is due.
    if (this.ghosts && (work.overflows.across || work.overflows.down)) {
      for (const top of [0, height - 1]) work.add(0, top, width, top + 1);
      for (const left of [0, width - 1]) work.add(left, 0, left + 1, height);
    }
    const take = (): number => work.take(this.arena.words, this.job.backend.vectorBytes);
    this.patches = take();
    if (this.tracks && !(isFiniteGrid(this.job.grid) && work.cellsTaken >= BUSY_SHARE * width * height)) return;
    work.add(0, 0, width, height);
    this.patches = take();
    this.busyFor = this.tracks ? BUSY_GENERATIONS : Infinity;
  }

  private fillGhosts(): void {
    const { store, job, ghosts } = this;
    const { bytes, layout, extent } = store;
    const cells = store.placeOf(0, 0);
    if (ghosts) for (let at = 0; at < ghosts.length; at += 2) bytes[cells + ghosts[at]] = bytes[cells + ghosts[at + 1]];
    const edge = edgeOf(job.grid, 'height');
    if (!extent.halo?.top) fillGhostRows(bytes, cells, layout, job.rule.reach, edge, true);
    if (!extent.halo?.bottom) fillGhostRows(bytes, cells, layout, job.rule.reach, edge, false);
  }

  private noteChanges(): void {
    const { store } = this;
    const { words } = this.arena;
    const { width, records } = store.layout;
    for (let index = 0, at = records / 4; index < this.patches; index++, at += RECORD_WORDS) {
      if (store.isEdited) store.work.add(words[at], words[at + 1], Math.min(width, words[at + 2]), words[at + 3]);
      if (words[at + 4] < words[at + 6])
        store.changed(words[at + 4], words[at + 5], Math.min(width, words[at + 6]), words[at + 7]);
    }
  }
}
