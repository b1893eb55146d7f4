import type { CycleMemory, RepeatFinder } from '../analysis/cycles/finder.js';
import type { Box } from '../base/box.js';
import { minBig } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import { planesFor } from '../base/planes.js';
import type { StartEngine } from '../engines/engine.js';
import type { BackendName, EngineName, Settings } from '../engines/settings.js';
import { checkOptionsObject, type Region, toBox, toCount, toInteger, toState } from '../pattern/arguments.js';
import { Pattern, type PatternData } from '../pattern/pattern.js';
import { formatSpace } from '../pattern/space.js';
import { statePopulations } from '../pattern/state-populations.js';
import { INSPECT, summaryOf } from '../pattern/summary.js';
import { emptyCells } from '../pattern/tree-cells.js';
import type { LiveCell } from '../quadtree/walk.js';
import { Holder } from './holder.js';
import { clearBox, type PasteOptions, pastePattern, requireOnGrid } from './paste.js';

declare global {
  /** For programs that are compiled without the library `esnext.disposable`. */
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

export interface RunProgress {
  readonly generation: bigint;
  /** The generation at which the run ends. */
  readonly target: bigint;
}

export interface RunOptions {
  /** Stops the run, which then rejects with the signal's reason. The universe is valid at the generation reached. */
  readonly signal?: AbortSignal;
  /** Called some twenty times a second, and at the end. It may read and edit the universe. */
  readonly onProgress?: (progress: RunProgress) => void;
  /** Stops early once the cells are gone, or have repeated in place. */
  readonly untilStable?: boolean;
}

export interface Stability {
  readonly kind: 'empty' | 'still' | 'periodic';
  /** The least number of generations after which the cells repeat. */
  readonly period: number;
}

export interface RunResult {
  readonly generation: bigint;
  /** What `untilStable` found, if anything. */
  readonly stable?: Stability;
}

/** How long `run` works before it lets other events in, in milliseconds. */
const SLICE = 50;

/** All of a `Universe` but its readers, its choice of engines, its finders and its cells in bulk, which a bundle can do without. */
export class Simulation {
  #holder: Holder | undefined;
  #details: Omit<PatternData, 'cells' | 'generation'>;
  /** @internal */
  protected readonly settings: Settings;
  #isRunning = false;
  /** It outlasts a run, so that many short runs in a row let events in too. */
  #sliceEnd: number | undefined;
  /** What `untilStable` has seen since the cells last changed in any other way. */
  #finder: RepeatFinder | undefined;

  /** @internal */
  constructor(data: PatternData, settings: Settings, startEngine: StartEngine) {
    if (!data?.cells || !settings) throw new LifeError('argument', 'a Universe comes from Universe.from');
    const { cells: _cells, generation: _generation, ...details } = data;
    this.#details = details;
    this.settings = settings;
    this.#holder = new Holder(data, settings, startEngine);
    // A named engine that cannot do the job says so at once.
    if (settings.engine !== 'auto') this.#holder.engine(0n);
  }

  /** @internal The cells may be the engine itself: they are valid until the universe next changes. */
  get data(): PatternData {
    return { ...this.#details, generation: this.generation, cells: this.held.cells };
  }

  /** @internal What `untilStable` has seen so far. */
  get cycleMemory(): CycleMemory | undefined {
    return this.#finder?.memory();
  }

  /** @internal */
  set cycleMemory(memory: CycleMemory | undefined) {
    this.#finder = memory && this.newFinder(memory);
  }

  /** @internal Whether `untilStable` is looking at every generation. */
  get isWatched(): boolean {
    return this.#finder !== undefined && this.#finder.skipsTo === undefined;
  }

  get generation(): bigint {
    return this.held.generation;
  }

  /** How many cells are not in state 0. */
  get population(): bigint {
    return this.held.population;
  }

  /** How many cells are in state 1, 2 and so on, without trailing zeros. Only in a rule of more than two states. */
  get statePopulations(): bigint[] | undefined {
    return statePopulations(this.data);
  }

  /** The smallest box around the cells, or `null` when there are none. */
  get bounds(): Box | null {
    const box = this.held.cells.bounds();
    return box && { ...box };
  }

  /** The canonical spelling, with the grid's suffix. */
  get rule(): string {
    return formatSpace(this.#details.space);
  }

  /** The engine that holds the cells now; `auto` while none has been needed. */
  get engine(): EngineName {
    return this.held.engineName ?? this.settings.engine;
  }

  /** The name of the GPU that holds the cells now, if one does. */
  get adapter(): string | undefined {
    return this.held.adapter;
  }

  get backend(): Exclude<BackendName, 'auto'> {
    return this.settings.backend.name;
  }

  /** The most threads that it uses. */
  get threads(): number {
    return this.settings.threads;
  }

  /** Advances, and returns when done. In a browser, the `gpu` engine cannot: it needs `run`. */
  step(generations: number | bigint = 1): void {
    const target = this.#targetAfter(generations);
    while (this.generation < target) this.#advance(target, Number.POSITIVE_INFINITY, false);
  }

  /**
   * Advances in slices, and lets other events in between them. Meanwhile the universe can be read and edited, but
   * `step` and another `run` are refused.
   */
  async run(generations: number | bigint, options: RunOptions = {}): Promise<RunResult> {
    checkOptionsObject(options);
    const { signal, onProgress, untilStable = false } = options;
    const target = this.#targetAfter(generations);
    signal?.throwIfAborted();
    this.#isRunning = true;
    try {
      let stable: Stability | undefined;
      while (!stable && this.generation < target) {
        if (this.#sliceEnd !== undefined && performance.now() >= this.#sliceEnd) {
          await nextTask();
          this.#sliceEnd = undefined;
        }
        signal?.throwIfAborted();
        this.#sliceEnd ??= performance.now() + SLICE;
        const stride = untilStable ? 1n : target - this.generation;
        const engine = this.held.engine(stride, untilStable);
        const preparing = engine.prepare?.(stride, this.#sliceEnd);
        if (preparing) await preparing;
        // An edit in the meantime has made that work useless.
        if (preparing && this.held.engine(stride, untilStable) !== engine) continue;
        stable = preparing
          ? this.#advance(minBig(target, this.generation + stride), 0, untilStable)
          : this.#advance(target, this.#sliceEnd, untilStable);
        onProgress?.({ generation: this.generation, target });
      }
      return { generation: this.generation, ...(stable && { stable }) };
    } finally {
      this.#isRunning = false;
    }
  }

  /** A cell's state: 0 dead and 1 alive. The rule says what the others mean. */
  get(x: number | bigint, y: number | bigint): number {
    return this.held.get(x, y);
  }

  /** Changes one cell, which has to be on the grid. */
  set(x: number | bigint, y: number | bigint, state: number = 1): void {
    const { rule, grid } = this.#details.space;
    const [column, row] = [toInteger(x, 'x'), toInteger(y, 'y')];
    requireOnGrid(grid, column, row);
    this.toEdit().set(column, row, toState(state, rule));
  }

  /** The cells that are not in state 0 now, row by row from the top left. Later changes do not disturb the loop. */
  cells(region?: Region): IterableIterator<LiveCell> {
    return this.snapshot(region).cells();
  }

  /** A lasting copy of the cells, or of those in a region. */
  snapshot(region?: Region): Pattern {
    const cells = this.held.lastingCells(region === undefined ? undefined : toBox(region));
    return new Pattern({ ...this.#details, generation: this.generation, cells });
  }

  /** Adds a pattern's cells, which have to land on the grid. Its rule and generation are ignored. */
  paste(pattern: Pattern, options: PasteOptions = {}): void {
    checkOptionsObject(options);
    pastePattern(this.toEdit(), this.#details.space, pattern, options);
  }

  /** Kills all cells, or those in a region. */
  clear(region?: Region): void {
    if (region === undefined) this.toEdit().replace(emptyCells(planesFor(this.#details.space.rule.states)));
    else clearBox(this.toEdit(), toBox(region));
  }

  /** Frees the engine's memory and threads now, rather than at garbage collection. The universe is then unusable. */
  dispose(): void {
    this.#holder?.replace(emptyCells(1));
    this.#holder = this.#finder = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** A line of facts. */
  toString(): string {
    return this.#holder ? summaryOf('Universe', this.data) : 'Universe (disposed of)';
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  /** @internal */
  protected get held(): Holder {
    if (this.#holder) return this.#holder;
    throw new LifeError('argument', 'the universe has been disposed of');
  }

  /** @internal */
  protected toEdit(): Holder {
    this.#finder = undefined;
    return this.held;
  }

  /** @internal Goes on from other cells, unless the engine refuses them. */
  protected restart(data: PatternData): void {
    const holder = new Holder(data, this.settings, this.held.startEngine);
    if (this.settings.engine !== 'auto') holder.engine(0n);
    this.dispose();
    this.#holder = holder;
    this.#details = { ...this.#details, space: data.space, formerly: undefined };
  }

  /** @internal */
  protected newFinder(_memory?: CycleMemory): RepeatFinder {
    throw new LifeError('unsupported', 'untilStable needs a Universe');
  }

  #targetAfter(generations: number | bigint): bigint {
    if (this.#isRunning) throw new LifeError('argument', 'the universe is running; await that run, or abort it');
    return this.generation + toCount(generations, 'the number of generations');
  }

  #advance(target: bigint, deadline: number, untilStable: boolean): Stability | undefined {
    const remaining = target - this.generation;
    const engine = this.held.engine(untilStable ? 1n : remaining, untilStable);
    // A finder that an error has cut short may have missed a generation.
    const finder = untilStable ? (this.#finder ?? this.newFinder()) : undefined;
    this.#finder = undefined;
    if (!finder) {
      engine.advance(remaining, deadline);
      return undefined;
    }
    const cycle = finder.advance(engine, remaining, deadline);
    this.#finder = finder;
    return cycle && { kind: cycle.kind, period: cycle.period };
  }
}
