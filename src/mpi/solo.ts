import type { CycleMemory } from '../analysis/cycles/finder.js';
import type { Box } from '../base/box.js';
import { isAbort, LifeError } from '../base/errors.js';
import { planesFor } from '../base/planes.js';
import { startEngine } from '../engines/select.js';
import type { EngineName, Settings } from '../engines/settings.js';
import { readPattern } from '../formats/read.js';
import { writePattern } from '../formats/write.js';
import type { Cells } from '../pattern/cells.js';
import type { PatternData } from '../pattern/pattern.js';
import { ruleInfoOf, type Space } from '../pattern/space.js';
import { emptyCells } from '../pattern/tree-cells.js';
import { type SaveOptions, savePattern } from '../platform/node/files/patterns.js';
import type { RunOptions, Stability } from '../universe/simulation.js';
import { Universe } from '../universe/universe.js';
import type { Outcome, Placement } from './placement.js';
import type { SharingPolicy } from './policy.js';
import type { Ranks } from './ranks.js';

/** The others wake late for a meeting, so slices grow to this many milliseconds. */
const LONGEST_SLICE = 250;

/** Rank 0 runs an ordinary universe, and the others wait. */
export class Solo implements Placement {
  readonly holding = 'first rank';
  generation: bigint;
  engine: EngineName;
  private readonly space: Space;
  private readonly universe: Universe | undefined;
  /** All that the other ranks know of what `untilStable` has seen. */
  private found: Stability | undefined;
  private runMs = 0;

  /** Only rank 0's cells count. */
  constructor(
    private readonly ranks: Ranks,
    data: PatternData,
    settings: Settings,
    private readonly policy: SharingPolicy,
  ) {
    this.space = data.space;
    this.generation = data.generation;
    this.engine = settings.engine;
    if (ranks.rank === 0) this.universe = new Universe(data, settings, startEngine);
  }

  get adapter(): string | undefined {
    return this.universe?.adapter;
  }

  get own(): Cells {
    return this.universe?.data.cells ?? emptyCells(planesFor(this.space.rule.states));
  }

  get cycleMemory(): CycleMemory | undefined {
    return this.universe ? this.universe.cycleMemory : this.found && { facts: { found: this.found }, landmarks: [] };
  }

  set cycleMemory(memory: CycleMemory | undefined) {
    this.found = memory?.facts.found;
    if (this.universe) this.universe.cycleMemory = memory;
  }

  population = (): bigint => this.ask((universe) => universe.population);
  statePopulations = (): bigint[] | undefined => this.ask((universe) => universe.statePopulations);
  bounds = (): Box | null => this.ask((universe) => universe.bounds);

  cellsIn(box: Box): Cells {
    // Only a tree can carry what HashLife holds.
    const text = this.ask((universe) => writePattern(universe.snapshot(box), 'macrocell'));
    return readPattern(text, { rule: ruleInfoOf(this.space) }).data.cells;
  }

  save(path: string, options: SaveOptions): void {
    if (this.universe) savePattern(path, this.universe, options);
  }

  readOnFirstRank(read: (cells: Cells) => void): void {
    if (this.universe) read(this.own);
  }

  async runSlice(target: bigint, options: RunOptions): Promise<Outcome> {
    const { universe } = this;
    // Even a run that fails has got somewhere, which all have to learn.
    const own = universe && (await this.runOwn(universe, target, options).catch((error: unknown) => ({ error })));
    const outcome = own && 'error' in own ? undefined : own;
    [this.generation, this.engine, this.found] = this.ask(
      ({ generation, engine }) => [generation, engine, outcome?.stable] as const,
    );
    if (own && 'error' in own) throw own.error;
    return { stable: this.found, shouldMove: outcome?.shouldMove ?? false };
  }

  dispose(): void {
    this.universe?.dispose();
  }

  private async runOwn(
    universe: Universe,
    target: bigint,
    { signal, untilStable = false }: RunOptions,
  ): Promise<Outcome> {
    const [from, start] = [universe.generation, performance.now()];
    const slice = new AbortController();
    const onProgress = (): void => {
      if (signal?.aborted || performance.now() - start >= Math.min(this.runMs / 8, LONGEST_SLICE)) slice.abort();
    };
    let stable: Stability | undefined;
    try {
      ({ stable } = await universe.run(target - from, { signal: slice.signal, onProgress, untilStable }));
    } catch (error) {
      if (error instanceof LifeError && error.code === 'memory' && this.policy.needsMoreMemory(universe))
        return { stable, shouldMove: true };
      if (!isAbort(error, slice.signal)) throw error;
    }
    const ms = performance.now() - start;
    this.runMs += ms;
    const { generation } = universe;
    const pace = { ms, generations: Number(generation - from), generation, target, isWatched: universe.isWatched };
    return { stable, shouldMove: this.policy.shouldShare(pace, universe) };
  }

  private ask<T>(question: (universe: Universe) => T): T {
    return this.ranks.share(this.universe && question(this.universe)) as T;
  }
}
