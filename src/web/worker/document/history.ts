/** What a step of undo was. A stroke goes by its own object. */
export type StepKind = 'edit' | 'move' | 'update' | 'step' | 'play' | 'jump' | object;

interface UndoStep<State> {
  readonly state: State;
  readonly kind: StepKind;
}

const MOST_EDITS = 200;
/** Runs have an allowance of their own, so that they never push an edit out. */
const MOST_RUNS = 20;
/** Live cells stand in for memory. Shared subtrees make giants cheap, so no state counts for more than a tenth. */
const CELL_BUDGET = 40_000_000;

const isRun = ({ kind }: UndoStep<unknown>): boolean => kind === 'step' || kind === 'play' || kind === 'jump';

/** The states that undo and redo lead to. */
export class UndoHistory<State> {
  private past: readonly UndoStep<State>[] = [];
  private future: readonly UndoStep<State>[] = [];
  /** The newest step while it can still grow or be taken back, and how things stood before it. */
  private open: { kind: StepKind; past: readonly UndoStep<State>[]; future: readonly UndoStep<State>[] } | undefined;

  constructor(private readonly cellsIn: (state: State) => bigint) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  isOpen(kind: StepKind): boolean {
    return this.open?.kind === kind;
  }

  close(): void {
    this.open = undefined;
  }

  add(before: State, kind: StepKind): void {
    this.open = { kind, past: this.past, future: this.future };
    this.past = this.trimmed([...this.past, { state: before, kind }]);
    this.future = [];
  }

  /** `swap` puts a state in place and gives the one that it replaced. If it throws, nothing has changed. */
  undo(swap: (state: State) => State): void {
    [this.past, this.future] = this.travel(this.past, this.future, swap);
  }

  redo(swap: (state: State) => State): void {
    [this.future, this.past] = this.travel(this.future, this.past, swap);
  }

  /** Leaves no trace of the open step, if it is of this kind. */
  takeBack(kind: StepKind, restore: (state: State) => void): void {
    if (this.open?.kind !== kind) return;
    restore((this.past.at(-1) as UndoStep<State>).state);
    [this.past, this.future, this.open] = [this.open.past, this.open.future, undefined];
  }

  private travel(
    from: readonly UndoStep<State>[],
    to: readonly UndoStep<State>[],
    swap: (state: State) => State,
  ): (readonly UndoStep<State>[])[] {
    const step = from.at(-1);
    if (!step) return [from, to];
    this.close();
    return [from.slice(0, -1), [...to, { state: swap(step.state), kind: step.kind }]];
  }

  /** The oldest runs go first, and each then belongs to the step before it. */
  private trimmed(steps: UndoStep<State>[]): UndoStep<State>[] {
    const weight = ({ state }: UndoStep<State>): number => Math.min(Number(this.cellsIn(state)), CELL_BUDGET / 10);
    const isHeavy = (): boolean => steps.reduce((sum, step) => sum + weight(step), 0) > CELL_BUDGET;
    const runs = (): number => steps.filter(isRun).length;
    while (runs() > MOST_RUNS || (runs() > 1 && isHeavy())) steps.splice(steps.findIndex(isRun), 1);
    while (steps.length - runs() > MOST_EDITS || isHeavy()) steps.shift();
    return steps;
  }
}
