import type { CycleMemory } from '../analysis/cycles/finder.js';
import { type Box, minBig } from '../base/box.js';
import { LifeError, messageOf } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import type { Holding } from '../checkpoint/resumable.js';
import {
  type BackendName,
  type EngineName,
  type EngineOptions,
  type Settings,
  settingsFrom,
} from '../engines/settings.js';
import { checkOptionsObject, type Region, toBox, toCount } from '../pattern/arguments.js';
import { Pattern, type PatternData } from '../pattern/pattern.js';
import { requirePattern } from '../pattern/source.js';
import { formatSpace, type Space } from '../pattern/space.js';
import type { SaveOptions } from '../platform/node/files/patterns.js';
import { isTwisted } from '../topology/grid.js';
import { formatGrid } from '../topology/parse.js';
import type { RunOptions, RunResult } from '../universe/simulation.js';
import type { Details, Outcome, Placement } from './placement.js';
import { Placer } from './placer.js';
import { SharingPolicy } from './policy.js';
import type { Ranks } from './ranks.js';
import { Solo } from './solo.js';

const FAR = BigInt(Number.MAX_SAFE_INTEGER);
const SHARED_ENGINES: readonly EngineName[] = ['auto', 'dense', 'tiles', 'gpu'];

function requireShareable(engine: EngineName, { grid }: Space): void {
  if (isTwisted(grid))
    throw new LifeError(
      'unsupported',
      `MPI ranks cannot share ${formatGrid(grid)}, whose edges are shifted or twisted; leave out --mpi, or give --boundary zero, reflect, periodic or none`,
    );
  if (!SHARED_ENGINES.includes(engine))
    throw new LifeError(
      'unsupported',
      `the ${engine} engine does not run on MPI ranks; use ${SHARED_ENGINES.join(', ')}`,
    );
}

/**
 * A pattern that the ranks share whenever that pays, and that otherwise runs on rank 0. Every rank has to make the same
 * calls in the same order, reading `population` and `bounds` included, and all get the same answers.
 */
export class ClusterUniverse {
  /** This rank's own. */
  readonly backend: Exclude<BackendName, 'auto'>;
  readonly #ranks: Ranks;
  readonly #details: Details;
  readonly #settings: Readonly<Record<'shared' | 'solo', Settings>>;
  readonly #placer: Placer;
  readonly #policy: SharingPolicy;
  #placement: Placement;
  /** Why it cannot be used any more. */
  #end: string | undefined;
  #generation: bigint;
  #isRunning = false;
  #shouldMove = false;

  /** @internal Tests overrule the policy, to meet every path on small patterns. */
  constructor(ranks: Ranks, pattern: Pattern, options: EngineOptions, overruled?: Partial<SharingPolicy>) {
    requirePattern(pattern);
    const { cells, generation, ...details } = pattern.data;
    const [shared, solo] = [ranks.withResources(options), options].map(settingsFrom);
    const { space } = details;
    requireShareable(shared.engine, space);
    const job = `${space.rule.digest}${formatGrid(space.grid)} from generation ${generation} on ${shared.engine}`;
    const first = ranks.share(job);
    if (job !== first) throw new LifeError('argument', `rank 0 runs ${first}, and another was given ${job}`);
    const policy = new SharingPolicy(space, solo, ranks.size, ranks.sum([shared.memory])[0], ranks.timeMeeting());
    this.#ranks = ranks;
    this.#details = details;
    this.#settings = { shared, solo };
    this.#policy = Object.assign(policy, overruled);
    this.#placer = new Placer(ranks, details, shared, solo, policy);
    this.#placement = this.#placer.open(cells, generation);
    this.#generation = generation;
    this.backend = shared.backend.name;
  }

  /** @internal With this rank's cells alone. */
  get data(): PatternData {
    return { ...this.#details, generation: this.generation, cells: this.#held.own };
  }

  /** @internal */
  get holding(): Holding {
    return this.#held.holding;
  }

  /** @internal */
  get cycleMemory(): CycleMemory | undefined {
    return this.#held.cycleMemory;
  }

  /** @internal */
  set cycleMemory(memory: CycleMemory | undefined) {
    this.#held.cycleMemory = memory;
  }

  /** @internal Tells it how far many short runs are going to take it. */
  aimAt(generation: bigint): void {
    this.#policy.goal = generation;
  }

  get generation(): bigint {
    return this.#generation;
  }

  /** The engine that holds the cells now; `auto` while none has been needed. */
  get engine(): EngineName {
    return this.#placement.engine;
  }

  /** The most threads that this rank uses now. */
  get threads(): number {
    return this.#settings[this.#placement instanceof Solo ? 'solo' : 'shared'].threads;
  }

  /** The name of this rank's GPU, if that holds cells. */
  get adapter(): string | undefined {
    return this.#held.adapter;
  }

  get population(): bigint {
    return this.#held.population();
  }

  get statePopulations(): bigint[] | undefined {
    return this.#held.statePopulations();
  }

  get bounds(): Box | null {
    return this.#held.bounds();
  }

  get rule(): string {
    return formatSpace(this.#details.space);
  }

  /**
   * As `Universe.run`. A signal that is aborted on one rank stops all, and the others reject with an `AbortError`.
   * After any other error while the cells are shared, they are lost.
   */
  async run(generations: number | bigint, options: RunOptions = {}): Promise<RunResult> {
    checkOptionsObject(options);
    if (this.#isRunning) throw new LifeError('argument', 'the universe is running; await that run, or abort it');
    const target = this.#held.generation + toCount(generations, 'the number of generations');
    this.#isRunning = true;
    return this.#runTo(target, options).finally(() => {
      this.#isRunning = false;
    });
  }

  async #runTo(target: bigint, options: RunOptions): Promise<RunResult> {
    const { signal, onProgress } = options;
    while (this.generation < target) {
      await nextTask();
      const left = Number(minBig(target - this.generation, FAR));
      const own = [Number(signal?.aborted ?? false), Number(this.#shouldMove), left, -left];
      const [aborted, moves, most, least] = this.#ranks.max(own);
      if (most !== -least) throw new LifeError('argument', 'the ranks were asked for different numbers of generations');
      if (aborted) {
        signal?.throwIfAborted();
        throw new DOMException('another rank was aborted', 'AbortError');
      }
      const { stable, shouldMove } = await this.#runSlice(target, moves === 1, options);
      this.#shouldMove = shouldMove && this.#ranks.rank === 0;
      onProgress?.({ generation: this.generation, target });
      if (stable) return { generation: this.generation, stable };
    }
    return { generation: this.generation };
  }

  async #runSlice(target: bigint, moves: boolean, options: RunOptions): Promise<Outcome> {
    const ranks = this.#ranks;
    let isIntact = false;
    try {
      if (moves) this.#placement = ranks.together(() => this.#placer.moved(this.#held));
      isIntact = this.#placement instanceof Solo;
      const outcome = await ranks.together(() => this.#held.runSlice(target, options));
      isIntact = true;
      return outcome;
    } catch (error) {
      if (!isIntact) this.#finish(`the universe lost its cells: ${messageOf(error)}`);
      throw error;
    } finally {
      if (isIntact) this.#generation = this.#placement.generation;
    }
  }

  /** A copy, on every rank, of the cells in a region. */
  snapshot(region: Region): Pattern {
    const cells = this.#ranks.together(() => this.#held.cellsIn(toBox(region)));
    return new Pattern({ ...this.#details, generation: this.generation, cells });
  }

  /** As `savePattern`. Each rank writes its own rows of a `.pbm` file; other formats pass through rank 0. */
  save(path: string, options: SaveOptions = {}): void {
    if (typeof path !== 'string') throw new LifeError('argument', 'a pattern is saved to a path');
    checkOptionsObject(options);
    this.#ranks.together(() => this.#held.save(path, options));
  }

  /** @internal Lets rank 0 read all of the cells. */
  readOnFirstRank(read: (data: PatternData) => void): void {
    this.#held.readOnFirstRank((cells) => read({ ...this.#details, generation: this.generation, cells }));
  }

  /** Frees this rank's memory and threads. The universe is then unusable. */
  dispose(): void {
    this.#finish('the universe has been disposed of');
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #finish(reason: string): void {
    if (this.#end === undefined) this.#placement.dispose();
    this.#end = reason;
  }

  get #held(): Placement {
    if (this.#end === undefined) return this.#placement;
    throw new LifeError('argument', this.#end);
  }
}
