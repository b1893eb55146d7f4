import type { RuleTraits, StateAt } from '../family.js';
import { ALL_CELLS, isIsotropic, type Neighbourhood, type TransitionTable, tabulate } from './neighbourhood.js';
import type { CircuitSpec } from './notation.js';

/**
 * A rule on the 3×3 neighbourhood, which compiles to gates. Hexagonal and von Neumann rules ignore some of the nine cells.
 * With more than two states it is Generations: a cell that fails to survive ages, and cannot be born until it is 0 again.
 */
export interface CircuitRule extends RuleTraits {
  readonly family: 'circuit';
  readonly neighbourhood: Neighbourhood;
  /** A table for each phase. Entry 0 of each is 0. */
  readonly phases: readonly TransitionTable[];
}

/** Rewrites a B0 rule for the cells that differ from the background, which stays on or else blinks. */
function phasesOf(table: TransitionTable): TransitionTable[] {
  if (!table[0]) return [table];
  if (table[ALL_CELLS]) return [tabulate((cells) => !table[cells ^ ALL_CELLS])];
  return [tabulate((cells) => !table[cells]), tabulate((cells) => table[cells ^ ALL_CELLS] === 1)];
}

export function circuitRule({ name, states, neighbourhood, table, isotropic }: CircuitSpec): CircuitRule {
  const phases = phasesOf(table);
  return {
    family: 'circuit',
    name,
    digest: name,
    states,
    reach: 1,
    phaseCount: phases.length,
    isotropic: isotropic || isIsotropic(table),
    lattice: neighbourhood === 'hexagonal' ? 'hexagonal' : 'square',
    neighbourhood,
    phases,
    next(stateAt: StateAt, phase: number): number {
      let cells = 0;
      for (let dy = -1; dy <= 1; dy++)
        for (let dx = -1; dx <= 1; dx++) cells = 2 * cells + Number(stateAt(dx, dy) === 1);
      const state = stateAt(0, 0);
      if (state <= 1 && phases[phase][cells]) return 1;
      return state === 0 ? 0 : (state + 1) % states;
    },
  };
}
