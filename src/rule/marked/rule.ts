import { withHexagonalRowsSwapped } from '../circuit/map.js';
import { CELLS_OF, WEIGHTS } from '../circuit/neighbourhood.js';
import type { CircuitRule } from '../circuit/rule.js';
import type { RuleTraits, StateAt } from '../family.js';
import type { Marking } from './markings.js';

/** A two-state 3×3 rule with further states that mark its cells, or act on them: History, Super or Investigator. */
export interface MarkedRule extends RuleTraits {
  readonly family: 'marked';
  /** It has one phase. */
  readonly base: CircuitRule;
  readonly marking: Marking;
}

/** dx and dy of the base rule's neighbours. */
export const neighboursOf = ({ neighbourhood }: CircuitRule): [number, number][] =>
  CELLS_OF[neighbourhood]
    .filter((weight) => weight !== WEIGHTS.C)
    .map((weight) => [1 - (Math.log2(weight) % 3), 1 - Math.floor(Math.log2(weight) / 3)]);

/** `states` is one of the marking's closed counts: with fewer than all, it is the rule for cells that have no others. */
export function markedRule(base: CircuitRule, marking: Marking, states = marking.colours.length): MarkedRule {
  const name = (base.name === 'B3/S23' ? 'Life' : withHexagonalRowsSwapped(base.name)) + marking.suffix;
  const neighbours = neighboursOf(base);
  return {
    family: 'marked',
    name,
    digest: states === marking.colours.length ? name : `${name}/${states}`,
    states,
    reach: 1,
    phaseCount: 1,
    isotropic: base.isotropic,
    lattice: base.lattice,
    colours: marking.colours,
    stateNames: marking.stateNames,
    base,
    marking,
    next: (stateAt: StateAt): number =>
      marking.next(stateAt(0, 0), {
        isBeside: (some: readonly number[]): boolean => neighbours.some(([dx, dy]) => some.includes(stateAt(dx, dy))),
        lives: (on: readonly number[]): boolean => base.next((dx, dy) => Number(on.includes(stateAt(dx, dy))), 0) === 1,
      }),
  };
}
