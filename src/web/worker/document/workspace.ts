import { type Box, type EngineName, LifeError, type Pattern } from '../../../index.js';
import type { Simulation } from '../../../universe/simulation.js';
import type { CellPosition } from '../../camera.js';
import type { Notice } from '../../protocol.js';
import type { StartSimulation } from './engines.js';
import { universeFor } from './engines.js';
import { ruleOf, underRule } from './grids.js';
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
  /** Called, with the last of them, when going back is about to leave edits behind. */
  beforeDroppingEdits: ((edit: Pattern) => void) | undefined;
  readonly history = new UndoHistory<UndoState>(({ pattern }) => pattern.population);
  /** Origins that nobody edited: going back took the present rule to them. */
  private readonly carried = new WeakSet<Pattern>();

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

  /** The past may have had another rule or grid, so the chosen engine stays chosen even if it cannot run that. */
  universeOfPast(past: Pattern): Simulation {
    return this.universeOf(past, this.timeline, true);
  }

  /** Goes back to a pattern that the timeline leads through, but keeps the present rule and grid. */
  goBackTo(past: Pattern): void {
    const { known, selection, opening } = this;
    const pattern = past.rule === known.rule ? past : underRule(past, ruleOf(known));
    const earlier = this.timeline.until(past.generation);
    if (pattern !== past && !this.isEdit(past)) this.carried.add(pattern);
    const timeline = pattern === past ? earlier.withShortcut(past) : earlier.withEdit(pattern);
    this.leaveEditsAfter(past);
    this.restore({ pattern, timeline, selection, opening });
  }

  undo(): void {
    this.history.undo((moment) => this.swap(moment));
  }

  redo(): void {
    this.history.redo((moment) => {
      if (moment.opening === this.opening) this.leaveEditsAfter(moment.pattern);
      return this.swap(moment);
    });
  }

  /** Cancels a stroke or a drag, and brings back what could be redone before it. */
  takeBack(kind: StepKind): void {
    this.history.takeBack(kind, (moment) => this.restore(moment));
  }

  setEngine(engine: EngineName): void {
    this.replaceUniverse(universeFor(this.start, this.snapshot(), engine, this.timeline.start));
    this.engine = engine;
  }

  private isEdit(pattern: Pattern): boolean {
    return this.timeline.origins.includes(pattern) && !this.carried.has(pattern);
  }

  private leaveEditsAfter({ generation }: Pattern): void {
    const edit = this.timeline.origins.findLast((origin) => origin.generation > generation && this.isEdit(origin));
    if (edit) this.beforeDroppingEdits?.(edit);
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

  private restore({ pattern, timeline, selection, floating, opening }: UndoState): void {
    this.replaceUniverse(this.universeOf(pattern, timeline, false));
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
