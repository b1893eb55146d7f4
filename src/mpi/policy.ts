// When a pattern is shared among the ranks, and when it goes back to rank 0. Times are in milliseconds.
import { suitsFingerprints } from '../analysis/cycles/fingerprints.js';
import { type Box, maxBig } from '../base/box.js';
import { planesFor } from '../base/planes.js';
import {
  ashLeaves,
  boxLeaves,
  gridLeaves,
  isBusyGrid,
  LEAF_COPY_TIME,
  leafBytes,
  restingLeaves,
} from '../engines/auto/sizing.js';
import type { Settings } from '../engines/settings.js';
import type { Cells } from '../pattern/cells.js';
import type { Space } from '../pattern/space.js';
import { isSparse } from '../pattern/states.js';
import type { Universe } from '../universe/universe.js';
import type { Review } from './shared-engine.js';

/** How some generations went. */
export interface Pace {
  readonly ms: number;
  readonly generations: number;
  /** Where they ended, and where the current call will. */
  readonly generation: bigint;
  readonly target: bigint;
  /** Whether `untilStable` is looking at every generation. */
  readonly isWatched: boolean;
}

/** What an exchange costs besides its messages' way: the calls, and waiting for a rank that is a little late. */
const LEAST_EXCHANGE = 0.4;
/** Ranks meet to learn of signals and errors, and to move borders: at most this often, and after this many times a meeting's cost. */
const [SHORTEST_SLICE, MEETINGS_PER_SLICE] = [50, 200];
/** Sharing takes at least this many exchanges' work in a generation: in long passes, and when every generation is looked at. */
const [LEAST_STEP, LEAST_WATCHED_STEP] = [1 / 40, 2];
/** Compiling kernels and warming up, which a move costs besides its leaves. */
const LEAST_MOVE = 50;
/** So many leaves are shared from the start, rather than be loaded twice. */
const MANY_LEAVES = 2 ** 14;
/** Bands hold cells this far apart. */
const WIDEST = 2n ** 34n;
/** One rank takes the cells back if it has this many bytes for each leaf and plane, which leaves room to look for periods. */
const ROOMY_LEAF = 1024;
/** Rank 0 may spend this share of a long job on trials of what leaps or skips periods. Each is half as long as the sharing before it. */
const TRIAL_SHARE = 1 / 8;
/** The first, before any sharing, lasts this long at most. */
const FIRST_TRIAL = 500;
/** Under `tiles` that can gain only once all has settled, so the job has to be this many times longer. */
const SETTLED_ONLY = 2 ** 8;

/** About the occupied leaves, without reading cells that are made on demand. */
export function leavesOf(cells: Cells): number {
  const { enclosure, expectedPopulation = Infinity } = cells;
  if (!enclosure) return restingLeaves(cells);
  return Math.min(boxLeaves(enclosure), Math.ceil(expectedPopulation));
}

/** Whether all of the cells are in memory as a tree. */
export const isTree = (cells: Cells): boolean => isSparse(cells) && !cells.enclosure;

const isNarrow = (box: Box | null): box is Box => box !== null && box.width < WIDEST && box.height < WIDEST;

/** Every rank has one, but only rank 0's decisions count. */
export class SharingPolicy {
  readonly exchangeMs: number;
  readonly sliceMs: number;
  /** A generation that the caller is known to want, after the current call. */
  goal = 0n;
  /** Set once rank 0 has been found too small. */
  needsAllMemory = false;
  private soloMs = 0;
  private sharedMs = 0;
  /** Since the last move. */
  private stayMs = 0;
  /** How long the cells stay on rank 0 at least. */
  private leastStay = 0;
  private lastMoveMs = 0;
  /** What sharing has cost lately, beside one rank. */
  private lossMs = 0;
  private losses = 0;
  private firstLeaves = 0;

  /** `solo` are the settings of rank 0 alone, and `memory` is what all ranks have together. */
  constructor(
    private readonly space: Space,
    private readonly solo: Settings,
    private readonly size: number,
    private readonly memory: number,
    meetingMs: number,
  ) {
    this.exchangeMs = LEAST_EXCHANGE + 2 * meetingMs;
    this.sliceMs = Math.max(SHORTEST_SLICE, MEETINGS_PER_SLICE * meetingMs);
  }

  /** Whether it was told to use an engine that holds every cell. Those are always shared. */
  get isFixed(): boolean {
    return this.solo.engine === 'dense' || this.solo.engine === 'gpu';
  }

  opensShared(cells: Cells): boolean {
    if (this.isFixed) return true;
    const { grid, rule } = this.space;
    if (this.staysAlone) return false;
    if (rule.birthsFromEmpty) return gridLeaves(grid) > 0;
    const leaves = leavesOf(cells);
    this.firstLeaves = leaves;
    if (leaves < MANY_LEAVES || !isNarrow(cells.enclosure ?? cells.bounds())) return false;
    // A tree may be a machine for HashLife, which only rank 0 can tell.
    return !isTree(cells) || ((isBusyGrid(grid, leaves) || this.solo.engine === 'tiles') && this.fitsAll(leaves));
  }

  noteMove(ms: number): void {
    [this.lastMoveMs, this.stayMs, this.lossMs] = [ms, 0, 0];
  }

  isReviewDue(ms: number): boolean {
    return ms >= this.sliceMs / 4;
  }

  /** After rank 0 has run out of memory: whether the ranks together may do better. */
  needsMoreMemory(universe: Universe): boolean {
    const { bounds } = universe;
    if (this.staysAlone || this.needsAllMemory || !isNarrow(bounds)) return false;
    this.needsAllMemory = this.fitsAll(ashLeaves(bounds, universe.population));
    return this.needsAllMemory;
  }

  shouldShare(pace: Pace, universe: Universe): boolean {
    const { ms, generations, isWatched } = pace;
    this.soloMs += ms;
    this.stayMs += ms;
    const stepMs = ms / generations;
    if (this.staysAlone || generations === 0) return false;
    if (universe.engine !== 'tiles' && universe.engine !== 'dense') return false;
    if (stepMs < this.exchangeMs * (isWatched ? LEAST_WATCHED_STEP : LEAST_STEP) || this.stayMs < this.leastStay)
      return false;
    const forecast = this.forecast(pace);
    if (!isWatched && this.soloMs < Math.min(FIRST_TRIAL, this.allowance(forecast / this.size))) return false;
    const { bounds } = universe;
    if (!isNarrow(bounds)) return false;
    const leaves = ashLeaves(bounds, universe.population);
    const cost = this.moveMs(leaves);
    // Short calls are taken to go on for as long again.
    const gain = Math.max(forecast, this.soloMs + this.sharedMs) * (1 - 1 / this.size);
    // A soup soon gets quicker than its forecast, while a pattern that grows only gets dearer to move.
    const isGrowing = this.losses === 0 && leaves > 4 * this.firstLeaves;
    return gain > cost && (isGrowing || this.stayMs > 2 * cost * 2 ** this.losses);
  }

  shouldGather(pace: Pace, { aloneMs, leaves }: Review): boolean {
    const { ms, isWatched } = pace;
    this.sharedMs += ms;
    this.stayMs += ms;
    this.lossMs = Math.max(0, this.lossMs + ms - aloneMs);
    const fits = leaves * planesFor(this.space.rule.states) * ROOMY_LEAF <= this.solo.memory;
    if (this.isFixed || this.needsAllMemory || !fits) return false;
    const [cost, forecast] = [this.moveMs(leaves), this.forecast(pace)];
    if (this.lossMs > 4 * cost && Math.max(forecast, this.sharedMs) > 4 * cost) {
      this.losses++;
      this.leastStay = 0;
      return true;
    }
    const trial = this.sharedMs / 2;
    if (
      isWatched ||
      this.stayMs < trial ||
      trial < 2 * cost ||
      this.soloMs + trial + 2 * cost > this.allowance(forecast)
    )
      return false;
    this.leastStay = trial;
    return true;
  }

  private get staysAlone(): boolean {
    return this.size === 1 || suitsFingerprints(this.space.grid);
  }

  private forecast({ ms, generations, generation, target }: Pace): number {
    return (ms / generations) * Number(maxBig(target, this.goal) - generation);
  }

  /** For all of rank 0's trials. */
  private allowance(forecast: number): number {
    return (TRIAL_SHARE * (this.sharedMs + forecast)) / (this.solo.engine === 'tiles' ? SETTLED_ONLY : 1);
  }

  private moveMs(leaves: number): number {
    return Math.max(LEAST_MOVE + leaves * LEAF_COPY_TIME, this.lastMoveMs);
  }

  private fitsAll(leaves: number): boolean {
    return 2 * leafBytes(leaves, planesFor(this.space.rule.states)) <= this.memory;
  }
}
