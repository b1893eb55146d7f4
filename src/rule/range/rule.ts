import type { Refuse, RuleTraits, StateAt } from '../family.js';
import { complement, holds, type Interval, type Intervals, subtractedFrom, within } from './intervals.js';
import type { RangeNeighbourhood } from './neighbourhoods.js';

/** The counts at which state 0 becomes 1, and at which 1 stays. A count is over all the weights, the centre's too. */
export interface CountRanges {
  readonly births: Intervals;
  readonly survivals: Intervals;
}

/** Larger than Life or HROT: a cell goes by a weighted count of those around it. Higher states age, as in Generations. */
export interface RangeRule extends RuleTraits {
  readonly family: 'range';
  readonly neighbourhood: RangeNeighbourhood;
  /** No count lies outside these. */
  readonly counts: Interval;
  readonly phases: readonly CountRanges[];
  /** What a cell becomes, given its count. */
  after(state: number, count: number, phase: number): number;
}

function weightSums(weights: Int16Array): [negative: number, positive: number] {
  let [negative, positive] = [0, 0];
  for (let at = 0; at < weights.length; at++) {
    if (weights[at] < 0) negative += weights[at];
    else positive += weights[at];
  }
  return [negative, positive];
}

export function countsOf({ weights, stateWeights = [1] }: RangeNeighbourhood): Interval {
  const [negative, positive] = weightSums(weights);
  const heaviest = Math.max(...stateWeights);
  return [negative * heaviest, positive * heaviest];
}

/**
 * Rewrites a B0 rule for the cells that differ from the background, which stays on or else blinks. `empty` and `full`
 * are the counts where every cell is in state 0, and in state 1.
 */
function phasesOf(given: CountRanges, empty: number, full: number): CountRanges[] {
  if (!holds(given.births, empty)) return [given];
  const opposite = ({ births, survivals }: CountRanges): CountRanges => ({
    births: complement(births),
    survivals: complement(survivals),
  });
  const ofInverse = {
    births: subtractedFrom(empty + full, given.survivals),
    survivals: subtractedFrom(empty + full, given.births),
  };
  return holds(given.survivals, full) ? [opposite(ofInverse)] : [opposite(given), ofInverse];
}

function isIsotropic({ weights, reach, lattice }: RangeNeighbourhood): boolean {
  const side = 2 * reach + 1;
  for (let y = 0; y < side; y++)
    for (let x = 0; x < side; x++) {
      const weight = weights[y * side + x];
      if (weight !== weights[x * side + y] || weight !== weights[y * side + side - 1 - x]) return false;
    }
  return lattice !== 'triangular';
}

export function rangeRule(
  name: string,
  states: number,
  neighbourhood: RangeNeighbourhood,
  given: CountRanges,
  refuse: Refuse,
): RangeRule {
  const { reach, weights, lattice, stateWeights = [0, 1] } = neighbourhood;
  const [negative, positive] = weightSums(weights);
  const [empty, full] = stateWeights.map((weight) => weight * (negative + positive));
  if (states > 2 && holds(given.births, empty)) refuse('empty space can come alive (B0) only in a rule of two states');
  const counts = countsOf(neighbourhood);
  const phases = phasesOf(given, empty, full).map(({ births, survivals }) => ({
    births: within(births, counts),
    survivals: within(survivals, counts),
  }));
  const after = (state: number, count: number, phase: number): number => {
    if (state > 1) return (state + 1) % states;
    if (holds(state ? phases[phase].survivals : phases[phase].births, count)) return 1;
    return state ? 2 % states : 0;
  };
  let isotropic: boolean | undefined;
  return {
    family: 'range',
    name,
    digest: name,
    states,
    reach,
    phaseCount: phases.length,
    get isotropic(): boolean {
      isotropic ??= isIsotropic(neighbourhood);
      return isotropic;
    },
    lattice,
    neighbourhood,
    counts,
    phases,
    after,
    next(stateAt: StateAt, phase: number, parity = 0): number {
      const down = lattice === 'triangular' && parity ? -1 : 1;
      let count = 0;
      for (let dy = -reach, at = 0; dy <= reach; dy++)
        for (let dx = -reach; dx <= reach; dx++, at++)
          if (weights[at]) count += weights[at] * (stateWeights[stateAt(dx, down * dy)] ?? 0);
      return after(stateAt(0, 0), count, phase);
    },
  };
}
