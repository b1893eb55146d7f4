// Finds gates for any transition table: several attempts from each of several sets of features, keeping the smallest.
import { bitCount } from '../base/bits.js';
import type { TransitionTable } from '../rule/circuit/neighbourhood.js';
import {
  ALL_CELLS,
  CELLS_OF,
  flipped,
  isIsotropic,
  TABLE_SIZE,
  tabulate,
  WEIGHTS,
} from '../rule/circuit/neighbourhood.js';
import { digitsOf, everyCase, everyNeighbourhood } from './cases.js';
import type { Basis, Logic } from './circuit.js';
import {
  columnSum,
  edgesAndCorners,
  type Features,
  hexagonalSum,
  opposites,
  pairedSum,
  surroundings,
} from './features.js';
import type { Goal, Values } from './goal.js';
import { gatesPerRowOf, layOut } from './layout.js';
import { type Design, designOf } from './netlist.js';
import { Solver, type SolverStep } from './solver.js';

/** In units of `Solver.work`, for each set of features. Rules are compiled at every start, so these stay small. */
const WORK_ON_FEW_CASES = 200_000;
const WORK_ON_ALL_CASES = 600_000;

const together =
  (...parts: Features[]): Features =>
  (logic, basis, around) =>
    parts.flatMap((features) => features(logic, basis, around));

export function designAny(table: TransitionTable, basis: Basis): Design {
  if (!table.includes(1)) return designOf((logic) => logic.zero(), false);
  const attempt = (candidates: Features[], work: number): Features[] =>
    candidates.flatMap((features) => search(table, basis, features, work) ?? []);

  const seen = CELLS_OF.moore.map((weight) => table.some((next, index) => next !== table[index ^ weight]));
  const cells: Features = (_logic, _basis, { rows }) => rows.flat().filter((_, cell) => seen[cell]);
  const seesMost = seen.filter(Boolean).length > CELLS_OF.hexagonal.length;

  let found = attempt(seesMost ? [columnSum, pairedSum] : [hexagonalSum, cells], WORK_ON_FEW_CASES);
  if (found.length === 0) {
    const helps = isIsotropic(table) ? [edgesAndCorners, totalisticPart(table, basis)] : [opposites];
    found = attempt(
      helps.map((help) => together(cells, help)),
      WORK_ON_ALL_CASES,
    );
  }
  const paired = table.every((next, index) => next === table[flipped(index)]);
  const designs = found.map((features) => designOf((logic, around) => features(logic, basis, around)[0], paired));
  const gates = designs.map((design) => gatesPerRowOf((logic, column) => layOut(design, 2, logic, column), 1));
  return designs[gates.indexOf(Math.min(...gates))];
}

/** A Hensel rule is often a B/S rule with a few exceptions: that rule, and what helps to tell the exceptions. */
function totalisticPart(table: TransitionTable, basis: Basis): Features {
  const base = search(nearestTotalistic(table), basis, columnSum, WORK_ON_FEW_CASES / 2) ?? together();
  return together(base, pairedSum, opposites);
}

/** The B/S rule that agrees with a table most often. */
function nearestTotalistic(table: TransitionTable): TransitionTable {
  const classOf = (index: number): number => 2 * bitCount(index) + (index & WEIGHTS.C ? 1 : 0);
  const votes = new Int32Array(classOf(ALL_CELLS) + 1);
  for (let index = 0; index < TABLE_SIZE; index++) votes[classOf(index)] += table[index] ? 1 : -1;
  return tabulate((index) => votes[classOf(index)] > 0);
}

/** The table as a single feature made from others; undefined if it is constant, or if they do not determine it. */
function search(table: TransitionTable, basis: Basis, features: Features, work: number): Features | undefined {
  const problem = pose(table, features(everyCase, basis, surroundings(everyNeighbourhood(), 'even')));
  if (!problem?.goal.on.length) return undefined;
  let seed = 1;
  const random = (): number => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return (seed >>> 8) / 2 ** 24;
  };
  let best: { steps: SolverStep[]; output: number } | undefined;
  let left = work;
  do {
    const solver = new Solver(problem.signals, basis, random);
    const output = solver.solve(problem.goal);
    if (!best || solver.steps.length < best.steps.length) best = { steps: solver.steps, output };
    left -= solver.work;
  } while (left > 0 && best.steps.length > 1);

  const { steps, output } = best;
  return (logic, _, around) => {
    const signals = features(logic, basis, around);
    for (const step of steps) signals.push(placeStep(logic, step, signals));
    return [signals[output]];
  };
}

/** Neighbourhoods that all the features (32 at most) see alike become one case. */
function pose(table: TransitionTable, features: readonly bigint[]): { signals: Values[]; goal: Goal } | undefined {
  const digits = features.map(digitsOf);
  const cases = new Map<number, number>();
  for (let index = 0; index < TABLE_SIZE; index++) {
    let seen = 0;
    for (let bit = 0; bit < digits.length; bit++) seen |= (digits[bit].charCodeAt(ALL_CELLS - index) & 1) << bit;
    if (cases.get(seen) === 1 - table[index]) return undefined;
    cases.set(seen, table[index]);
  }
  const [seen, next] = [[...cases.keys()], [...cases.values()]];
  const where = (value: number): number[] => [...next.keys()].filter((index) => next[index] === value);
  return {
    signals: features.map((_, bit) => new Uint8Array(seen.map((bits) => (bits >> bit) & 1))),
    goal: { on: where(1), off: where(0) },
  };
}

function placeStep<T>(logic: Logic<T>, { inputs, table }: SolverStep, signals: readonly T[]): T {
  const [a, b, c] = inputs.map((input) => signals[input]);
  if (inputs.length === 3) return logic.lookup(a, b, c, table);
  if (table === 0b0010) return logic.andNot(b, a);
  if (table === 0b0100) return logic.andNot(a, b);
  if (table === 0b0110) return logic.xor(a, b);
  return table === 0b1000 ? logic.and(a, b) : logic.or(a, b);
}
