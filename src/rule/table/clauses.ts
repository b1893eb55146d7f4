import { LifeError } from '../../base/errors.js';
import { RowSet } from './tree.js';

/** Some states. There is one object for each such set. */
export interface StateSet {
  readonly id: number;
  readonly members: readonly number[];
  readonly has: Uint8Array;
}

/** If the next cell is in `set`, the clause `rest` remains to be met. */
export interface Branch {
  readonly set: StateSet;
  readonly rest: Clause;
}

/**
 * What is left of a transition once some cells have matched: a set of states for each other cell, and the new state.
 * Equal clauses are one object, so transitions that end alike share their ends.
 */
export interface Clause extends Branch {
  readonly id: number;
  readonly result: number;
  /** Whether any cells meet it. */
  readonly always: boolean;
  /** One for each distinct set, for cells that may come in any order. Made on first use. */
  choices: Branch[] | undefined;
}

const MOST_CLAUSES = 2 ** 21;

export const tooIntricate = (): LifeError =>
  new LifeError('limit', "the table's decision tree would be too large: the work on it passes the limit");

export class Clauses {
  readonly anyState: StateSet;
  private readonly sets = new Map<string, StateSet>();
  private readonly keys = new RowSet(2);
  private readonly key = new Int32Array(2);
  private readonly all: Clause[] = [];

  constructor(readonly states: number) {
    this.anyState = this.setOf(Array.from({ length: states }, (_, state) => state));
    // A clause without cells has no set and no rest, and nothing asks for them.
    for (let result = 0; result < states; result++) {
      const rest = undefined as unknown as Clause;
      this.all.push({ set: this.anyState, rest, id: result, result, always: true, choices: undefined });
    }
  }

  setOf(states: readonly number[]): StateSet {
    const members = [...new Set(states)].sort((a, b) => a - b);
    const key = members.join();
    let set = this.sets.get(key);
    if (!set) {
      set = { id: this.sets.size, members, has: new Uint8Array(this.states) };
      for (const state of members) set.has[state] = 1;
      this.sets.set(key, set);
    }
    return set;
  }

  /** The clause with no cells left. */
  giving(result: number): Clause {
    return this.all[result];
  }

  isMet(clause: Clause): boolean {
    return clause.id < this.states;
  }

  before(set: StateSet, rest: Clause): Clause {
    const { key, all } = this;
    key[0] = set.id;
    key[1] = rest.id;
    const id = this.states + this.keys.numberOf(key);
    if (id < all.length) return all[id];
    if (id > MOST_CLAUSES) throw tooIntricate();
    all.push({ set, rest, id, result: rest.result, always: rest.always && set === this.anyState, choices: undefined });
    return all[id];
  }

  /** Each way to take one set out of a clause whose sets are sorted. */
  choicesOf(clause: Clause): Branch[] {
    if (this.isMet(clause)) return [];
    clause.choices ??= [
      clause,
      ...this.choicesOf(clause.rest)
        .filter(({ set }) => set !== clause.set)
        .map(({ set, rest }) => ({ set, rest: this.before(clause.set, rest) })),
    ];
    return clause.choices;
  }
}
