import { type Box, type EngineName, LifeError, type Pattern } from '../../../index.js';
import type { Simulation } from '../../../universe/simulation.js';
import type { CellPosition } from '../../camera.js';
import type { Notice } from '../../protocol.js';
import type { StartSimulation } from './engines.js';
import { universeFor } from './engines.js';
import { type StepKind, UndoHistory } from './history.js';
import { Timeline } from './timeline.js';

/** One opened pattern, through all its edits. Renaming it is no step for undo. */
export interface Opening {
  readonly number: number;
  name: string | undefined;
}

/** A piece held above the cells. It is on the infinite plane, so that it may stick out of a finite grid. */
export interface Floating {
  readonly beneath: Pattern;
  readonly piece: Pattern;
  readonly box: Box;
}

/** What undo goes back to. */
interface UndoState {
  readonly pattern: Pattern;
  readonly timeline: Timeline;
  readonly selection: Box | null;
  readonly floating?: Floating;
  readonly opening: Opening;
}

/** The universe on show, with its past. A change that fails leaves everything as it was. */
export class Workspace {
  universe: Simulation;
  timeline: Timeline;
  selection: Box | null = null;
  engine: EngineName = 'auto';
  /** The selected piece, from its first move until the selection or the cells change in another way. */
  floating: Floating | undefined;
  opening: Opening = { number: 0, name: undefined };
  /** Goes up with every change other than the passing of time. */
  revision = 0;
  /** The last snapshot. Its cells may be out of date, but its rule, name and comments are not. */
  known: Pattern;
  /** Whether cells were set since the last snapshot. One has to be taken before time passes. */
  drawnOn = false;
  /** Called when going back is about to leave edits behind. */
  beforeDroppingEdits: (() => void) | undefined;
  readonly history = new UndoHistory<UndoState>(({ pattern }) => pattern.population);

  constructor(
    pattern: Pattern,
    private readonly start: StartSimulation,
    private readonly notify: (notice: Notice) => void,
  ) {
    this.universe = start(pattern);
    this.known = pattern;
    this.timeline = new Timeline([pattern]);
  }

  snapshot(): Pattern {
    if (this.drawnOn || this.known.generation !== this.universe.generation) {
      this.known = this.universe.snapshot();
      this.timeline = this.drawnOn ? this.timeline.withEdit(this.known) : this.timeline.withShortcut(this.known);
      this.drawnOn = false;
      this.floating = undefined;
    }
    return this.known;
  }

  /** The present under its latest name, for handing out. */
  named(): Pattern {
    return this.snapshot().with({ name: this.opening.name });
  }

  /** Makes whatever `change` does, and whatever running follows it, a step for undo, or part of a like one just before. */
  undoably(change: () => void, kind: StepKind = 'edit', joins: boolean = false): void {
    const before = joins && this.history.isOpen(kind) ? undefined : this.moment();
    change();
    if (before) this.history.add(before, kind);
  }

  /** Starts afresh from `pattern`. `origins` are its past, if it has one. */
  open(pattern: Pattern, origins: readonly Pattern[] = [pattern]): void {
    const opening = { number: this.revision + 1, name: pattern.name };
    this.restore({ pattern, timeline: new Timeline(origins), selection: null, opening });
  }

  /** Replaces the cells at the present generation. */
  edit(pattern: Pattern, selection: Box | null = this.selection, floating?: Floating): void {
    this.restore({ pattern, timeline: this.timeline.withEdit(pattern), selection, floating, opening: this.opening });
  }

  select(selection: Box | null): void {
    this.selection = selection;
    this.floating = undefined;
    this.history.close();
  }

  setCell({ x, y }: CellPosition, state: number): void {
    this.universe.set(x, y, state);
    this.drawnOn = true;
    this.revision++;
  }

  /**
   * Goes back to the generation, or to somewhere before it that it can be run to from. That may be under a rule or on a
   * grid of the past, so the chosen engine stays chosen even if it cannot run it.
   */
  rewind(generation: bigint): void {
    const timeline = this.timeline.until(generation);
    const { selection, opening } = this;
    if (timeline.origins.length < this.timeline.origins.length) this.beforeDroppingEdits?.();
    this.restore({ pattern: timeline.latest(generation), timeline, selection, opening }, true);
  }

  undo(): void {
    this.history.undo((moment) => this.swap(moment));
  }

  redo(): void {
    this.history.redo((moment) => this.swap(moment));
  }

  /** Cancels a stroke or a drag, and brings back what could be redone before it. */
  takeBack(kind: StepKind): void {
    this.history.takeBack(kind, (moment) => this.restore(moment));
  }

  setEngine(engine: EngineName): void {
    this.replaceUniverse(universeFor(this.start, this.snapshot(), engine, this.timeline.start));
    this.engine = engine;
  }

  private moment(): UndoState {
    const pattern = this.snapshot();
    const { timeline, selection, floating, opening } = this;
    return { pattern, timeline, selection, floating, opening };
  }

  private swap(moment: UndoState): UndoState {
    const present = this.moment();
    this.restore(moment);
    return present;
  }

  private restore({ pattern, timeline, selection, floating, opening }: UndoState, isPassing: boolean = false): void {
    this.replaceUniverse(this.universeOf(pattern, timeline, isPassing));
    Object.assign(this, { known: pattern, timeline, selection, floating, opening, drawnOn: false });
    this.revision++;
  }

  /** The chosen engine gives way to `auto` for a pattern that it cannot run. */
  private universeOf(pattern: Pattern, { start }: Timeline, isPassing: boolean): Simulation {
    try {
      return universeFor(this.start, pattern, this.engine, start);
    } catch (error) {
      if (this.engine === 'auto' || !(error instanceof LifeError)) throw error;
      const universe = universeFor(this.start, pattern, 'auto', start);
      if (isPassing) return universe;
      this.engine = 'auto';
      this.notify({ text: `The engine is automatic again: ${error.message}` });
      return universe;
    }
  }

  private replaceUniverse(universe: Simulation): void {
    this.universe.dispose();
    this.universe = universe;
  }
}
