import type { CycleMemory, RepeatFinder } from '../analysis/cycles/finder.js';
import { repeatFinder } from '../analysis/cycles/first-repeat.js';
import { roundUp } from '../base/bits.js';
import { type Box, minBig } from '../base/box.js';
import type { Holding } from '../checkpoint/resumable.js';
import type { Job } from '../engines/engine.js';
import type { Earlier, Moment } from '../engines/landmark.js';
import { startEngine } from '../engines/select.js';
import type { EngineName } from '../engines/settings.js';
import type { Cells } from '../pattern/cells.js';
import { countStates, withoutTrailingZeros } from '../pattern/state-populations.js';
import type { SaveOptions } from '../platform/node/files/patterns.js';
import type { RunOptions } from '../universe/simulation.js';
import { readOnFirstRank } from './gather.js';
import { SharedLandmark } from './landmark.js';
import type { Details, Outcome, Placement } from './placement.js';
import type { SharingPolicy } from './policy.js';
import type { Ranks } from './ranks.js';
import { redistribute } from './redistribute.js';
import { saveTogether } from './save.js';
import type { SharedEngine } from './shared-engine.js';

/** Cautious guesses at a rank's speed and the network's, until the first slice has been timed. */
const FIRST_LEAVES_PER_MS = 5000;
const FIRST_EXCHANGE_MS = 2;
/** Looking for a cycle costs reductions, at a rate that can jump, so its slices have this many generations at most. */
const WATCHED_SLICE = 128;

/** Every rank holds some rows. */
export class Shared implements Placement {
  private finder: RepeatFinder | undefined;
  /** The slowest rank's, so that all work out the same slices. */
  private msPerGeneration: number;
  /** Since the last review. Short runs add up to one. */
  private unreviewed = { ms: 0, busyMs: 0, generations: 0 };

  constructor(
    private readonly ranks: Ranks,
    readonly cells: SharedEngine,
    private readonly details: Details,
    private readonly job: Job,
    private readonly policy: SharingPolicy,
    leaves: number,
  ) {
    this.msPerGeneration = Math.max(leaves / ranks.size / FIRST_LEAVES_PER_MS, FIRST_EXCHANGE_MS);
  }

  get generation(): bigint {
    return this.cells.generation;
  }

  get engine(): EngineName {
    return this.cells.name;
  }

  get adapter(): string | undefined {
    return this.cells.adapter;
  }

  get holding(): Holding {
    return this.engine === 'tiles' ? { band: this.cells.ownRegion } : 'even rows';
  }

  get own(): Cells {
    return this.cells.own;
  }

  get cycleMemory(): CycleMemory | undefined {
    const memory = this.finder?.memory();
    for (const landmark of memory?.landmarks ?? []) if (landmark instanceof SharedLandmark) landmark.followBorders();
    return memory;
  }

  set cycleMemory(memory: CycleMemory | undefined) {
    this.finder = memory && this.newFinder(memory);
  }

  population = (): bigint => this.cells.population();
  bounds = (): Box | null => this.cells.bounds();

  statePopulations(): bigint[] | undefined {
    if (this.job.rule.states === 2) return undefined;
    return withoutTrailingZeros(this.ranks.sum(countStates(this.job, this.own).map(Number)).map(BigInt));
  }

  cellsIn(box: Box): Cells {
    return redistribute(this.ranks, this.own, this.cells.division, Array(this.ranks.size).fill(box));
  }

  save(path: string, options: SaveOptions): void {
    const data = { ...this.details, generation: this.generation, cells: this.own };
    saveTogether(this.ranks, this.cells, data, path, options);
  }

  readOnFirstRank(read: (cells: Cells) => void): void {
    readOnFirstRank(this.ranks, this.cells, read);
  }

  async runSlice(target: bigint, { untilStable = false }: RunOptions): Promise<Outcome> {
    const { ranks, cells, unreviewed, policy } = this;
    this.finder = untilStable ? (this.finder ?? this.newFinder()) : undefined;
    const [from, start, waited] = [cells.generation, performance.now(), ranks.waited];
    cells.goal = this.finder ? minBig(target, this.finder.skipsTo ?? from) : target;
    const count = minBig((this.isWatched ? target : cells.goal) - from, this.sliceLength());
    const cycle = this.finder?.advance(cells, count);
    if (!this.finder) cells.advance(count);
    const ownMs = performance.now() - start;
    unreviewed.busyMs += ownMs - (ranks.waited - waited);
    const [ms] = ranks.max([ownMs]);
    // One quick slice is no reason for a very long one.
    this.msPerGeneration = Math.max(ms / Number(count), this.msPerGeneration / 8);
    unreviewed.ms += ms;
    unreviewed.generations += Number(cells.generation - from);
    const stable = cycle && { kind: cycle.kind, period: cycle.period };
    if (stable || !policy.isReviewDue(unreviewed.ms)) return { stable, shouldMove: false };
    this.unreviewed = { ms: 0, busyMs: 0, generations: 0 };
    const review = cells.review(unreviewed.busyMs, unreviewed.generations);
    const pace = { ...unreviewed, generation: cells.generation, target, isWatched: this.isWatched };
    return { stable, shouldMove: policy.shouldGather(pace, review) };
  }

  dispose(): void {
    this.cells.dispose();
    this.finder = undefined;
  }

  private get isWatched(): boolean {
    return this.finder !== undefined && this.finder.skipsTo === undefined;
  }

  /** Whole passes, unless a single one would keep a signal waiting too long. */
  private sliceLength(): bigint {
    const { depth, stride } = this.cells;
    const affordable = Math.min(this.policy.sliceMs / this.msPerGeneration, this.isWatched ? WATCHED_SLICE : Infinity);
    const passes = Math.floor(affordable / depth);
    return BigInt(passes > 0 ? passes * depth : Math.min(depth, roundUp(2 * affordable, stride)));
  }

  private newFinder(memory?: CycleMemory): RepeatFinder {
    const landmarkOf = (moment: Moment): Earlier => new SharedLandmark(this.ranks, this.cells, moment);
    return repeatFinder(this.job, startEngine, { landmarkOf, memory });
  }
}
