import { type Box, maxBig } from '../../base/box.js';
import type { Cells } from '../../pattern/cells.js';
import { readStates } from '../../pattern/states-in-bytes.js';
import type { Quadtree, Window } from '../../quadtree/quadtree.js';
import type { Engine, EngineKind } from '../engine.js';
import type { Repeat } from '../landmark.js';
import { drifted } from './drift.js';
import { PeriodSkip } from './period-skip.js';
import { type Context, Race } from './race.js';

/** Moving the cells means loading them again, which a short skip is not worth. */
const FEWEST_DRIFTS = 16n;

/** Runs a job on whichever engine is fastest at it just now, and skips whole periods once the cells repeat. */
export class AutoEngine implements Engine {
  readonly planes: number;
  private readonly context: Context;
  private race: Race;
  private periodSkip: PeriodSkip | undefined;
  /** How far the generation is ahead of the engines' own count. */
  private skipped = 0n;
  /** The generation that the caller set out for, which it may reach in many calls. */
  private readonly goal: bigint;

  constructor(context: Context, cells: Cells, generation: bigint, ahead: bigint) {
    this.planes = cells.planes;
    this.context = context;
    this.goal = generation + ahead;
    this.race = new Race(context, cells, generation, ahead);
  }

  get name(): EngineKind['name'] {
    return this.race.engine.runsAs ?? this.race.kind.name;
  }

  get generation(): bigint {
    return this.race.engine.generation + this.skipped;
  }

  advance(generations: bigint, deadline: number): void {
    if (this.context.job.grid.kind === 'infinite' && this.context.kinds.some((kind) => kind.learns)) {
      this.race.advance(generations, deadline, maxBig(0n, this.goal - this.generation - generations));
      return;
    }
    const target = this.generation + generations;
    this.periodSkip ??= new PeriodSkip(this.context);
    if (!this.periodSkip.repeat) this.periodSkip.advance(this.race, generations, deadline);
    if (!this.periodSkip.repeat) return;
    this.skip(this.periodSkip.repeat, target - this.generation);
    this.race.advance(target - this.generation, deadline);
  }

  setCell = (x: bigint, y: bigint, state: number): boolean => this.edited(this.race.engine.setCell?.(x, y, state));
  writeStates = (window: Window, states: Uint8Array): boolean =>
    this.edited(this.race.engine.writeStates?.(window, states));

  population = (): bigint => this.race.read((cells) => cells.population());
  bounds = (): Box | null => this.race.read((cells) => cells.bounds());
  readRows = (window: Window, into: Int32Array): void => this.race.engine.readRows(window, into);
  readStates = (window: Window, into: Uint8Array): boolean =>
    Boolean(this.race.read((cells) => readStates(cells, window, into)));
  tree = (region?: Box): Quadtree => this.race.engine.tree(region);

  dispose(): void {
    this.race.dispose();
  }

  private edited(hasChanged: boolean | undefined): boolean {
    if (!hasChanged) return false;
    this.race.keepOnlyFront();
    this.periodSkip = undefined;
    return true;
  }

  private skip({ lag, dx, dy }: Repeat, generations: bigint): void {
    const times = generations / lag;
    if (dx !== 0n || dy !== 0n) {
      if (times < FEWEST_DRIFTS) return;
      const { engine } = this.race;
      const race = new Race(
        this.context,
        drifted(engine, this.context.job.grid, times * dx, times * dy),
        engine.generation,
        0n,
      );
      this.race.dispose();
      this.race = race;
    }
    this.skipped += times * lag;
  }
}
