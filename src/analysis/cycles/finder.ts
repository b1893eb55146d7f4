import { type Box, uniteBoxes } from '../../base/box.js';
import type { Engine } from '../../engines/engine.js';
import { type Earlier, Landmark, type LandmarkKeeper, type Moment } from '../../engines/landmark.js';
import type { Cells } from '../../pattern/cells.js';
import type { Rule } from '../../rule/rule.js';
import { type HistoryEntry, SmallHistory, smallBounds } from './history.js';

/** Cells that have come back in place. */
export interface Cycle {
  readonly kind: 'empty' | 'still' | 'periodic';
  /** The least number of generations after which they do. */
  readonly period: number;
}

/** All that a finder knows, so that another can carry on and stop at the same generation. Checkpoints store it. */
export interface CycleMemory {
  readonly facts: {
    readonly found?: Cycle | undefined;
    /** Of a `FirstRepeatFinder`. The rest are a `CycleFinder`'s. */
    readonly epochs?: number;
    readonly origin?: bigint;
    readonly roundEnd?: bigint;
    readonly isSkipping?: boolean;
    readonly reach?: Box | null;
    readonly spreadingRounds?: number;
    readonly history?: readonly HistoryEntry[];
  };
  /** The recent one, then the old one. */
  readonly landmarks: readonly { readonly generation: bigint; readonly cells: Cells }[];
}

export type RepeatFinder = Pick<CycleFinder, 'advance' | 'memory'> & Partial<Pick<CycleFinder, 'skipsTo'>>;

export interface FinderOptions {
  readonly memory?: CycleMemory;
  /** For cells that are not all in this process. */
  readonly landmarkOf?: (moment: Moment) => Earlier;
}

/** Stands for the bounds of an empty grid that will come alive again. */
const ONE_CELL: Box = { x: 0n, y: 0n, width: 1n, height: 1n };
const SHORTEST_ROUND = 32n;
/** A round is this fraction of the generations so far. */
const ROUNDS_PER_AGE = 8n;
/** The box has to pass all earlier ones at this many rounds in a row for the pattern to count as spreading. */
const SPREADING_ROUNDS = 4;
/** A small pattern is cheap to watch, so it is watched this long whether it spreads or not. */
const SMALL_WATCH = 4096n;

/**
 * Advances an engine until its cells repeat. Periods are exact: they come from comparing cells, never hashes.
 *
 * A small pattern is remembered at every generation, so its first repeat is the one found. A large one is compared
 * with two landmarks, a recent one and an old one for long periods, and is found a little later. While a pattern
 * keeps spreading, which a periodic one cannot do for long, whole rounds are skipped, so 10^30 generations of a gun
 * stay within reach. Where it stops depends on the cells alone, never on the engine or the clock.
 */
export class CycleFinder {
  private readonly phases: bigint;
  private readonly history: SmallHistory;
  private found: Cycle | undefined;
  private origin: bigint | undefined;
  private roundEnd = 0n;
  private isSkipping = false;
  private reach: Box | null = null;
  private spreadingRounds = 0;
  private recent: Earlier | undefined;
  private old: Earlier | undefined;
  private readonly landmarkOf: (moment: Moment) => Earlier;

  constructor(
    private readonly rule: Rule,
    { memory, landmarkOf }: FinderOptions = {},
  ) {
    this.phases = BigInt(rule.phaseCount);
    this.landmarkOf = landmarkOf ?? ((moment: Moment): Landmark => new Landmark(moment));
    const { history, ...facts } = memory?.facts ?? {};
    this.history = new SmallHistory(rule, history);
    Object.assign(this, facts);
    [this.recent, this.old] = (memory?.landmarks ?? []).map(({ generation, cells }) =>
      this.landmarkOf({ generation, tree: cells.tree.bind(cells) }),
    );
  }

  /** While the pattern spreads: the next generation that it looks at. */
  get skipsTo(): bigint | undefined {
    return this.isSkipping ? this.roundEnd : undefined;
  }

  memory(): CycleMemory {
    const { found, origin, roundEnd, isSkipping, reach, spreadingRounds } = this;
    return {
      facts: { found, origin, roundEnd, isSkipping, reach, spreadingRounds, history: this.history.entries },
      landmarks: [this.recent, this.old].filter((landmark) => landmark !== undefined),
    };
  }

  /**
   * Like `Engine.advance`, but stops at a repeat and returns the cycle; once it has, it advances no further.
   * Nothing else may advance or edit the cells between calls.
   */
  advance(engine: Engine, generations: bigint, deadline: number = Number.POSITIVE_INFINITY): Cycle | undefined {
    const target = engine.generation + generations;
    if (this.origin === undefined) {
      this.origin = this.roundEnd = engine.generation;
      this.found = this.observe(engine);
    }
    while (!this.found && engine.generation < target) {
      const next = this.isSkipping ? this.roundEnd : engine.generation + 1n;
      engine.advance((next < target ? next : target) - engine.generation, deadline);
      if (engine.generation === next) this.found = this.observe(engine);
      if (performance.now() >= deadline) break;
    }
    return this.found;
  }

  private observe(engine: Engine): Cycle | undefined {
    const population = engine.population();
    if (population === 0n && !this.rule.birthsFromEmpty) return { kind: 'empty', period: 1 };
    const small = population === 0n ? ONE_CELL : smallBounds(engine, population);
    const earlier = small && this.history.recall(engine, small);
    if (earlier) return cycleOf(engine.generation - earlier.generation);
    const cycle = this.compare(engine, population, this.recent) ?? this.compare(engine, population, this.old);
    if (!cycle && engine.generation === this.roundEnd) this.startRound(engine, small !== undefined);
    return cycle;
  }

  private compare(engine: Engine, population: bigint, landmark: Earlier | undefined): Cycle | undefined {
    if (!landmark || (engine.generation - landmark.generation) % this.phases !== 0n) return undefined;
    const repeat = landmark.repeatIn(engine, population);
    return repeat && cycleOf(repeat.lag);
  }

  private startRound(engine: Engine & Partial<LandmarkKeeper>, small: boolean): void {
    const { generation } = engine;
    const origin = this.origin as bigint;
    const age = generation - origin;
    const length = age / ROUNDS_PER_AGE;
    this.roundEnd = generation + (length > SHORTEST_ROUND ? length : SHORTEST_ROUND);
    this.spreadingRounds = this.extendsReach(engine.bounds() ?? ONE_CELL) ? this.spreadingRounds + 1 : 0;
    this.isSkipping = this.spreadingRounds > SPREADING_ROUNDS && !(small && age < SMALL_WATCH);
    if (this.isSkipping) {
      // Across a gap, a repeat might be a multiple of the period.
      this.history.clear();
      this.recent = this.old = undefined;
      return;
    }
    if (!this.old || (this.recent && this.recent.generation - origin >= 2n * (this.old.generation - origin) + 1024n))
      this.old = this.recent;
    this.recent = engine.landmark ? engine.landmark(this.old) : this.landmarkOf(engine);
  }

  private extendsReach(bounds: Box): boolean {
    const before = this.reach;
    const reach = uniteBoxes(before, bounds) as Box;
    this.reach = reach;
    return reach.width !== before?.width || reach.height !== before.height;
  }
}

export const cycleOf = (lag: bigint): Cycle => ({ kind: lag === 1n ? 'still' : 'periodic', period: Number(lag) });
