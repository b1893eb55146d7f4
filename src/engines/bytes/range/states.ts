import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import type { CountRanges, RangeRule } from '../../../rule/range/rule.js';
import type { CountLanes } from './lanes.js';

/** What each cell counts for. */
export function valuesOf(
  { vec }: KernelBuilder,
  cells: Vector,
  { states, neighbourhood: { stateWeights } }: RangeRule,
): Vector {
  const all = (byte: number): Vector => vec.numbers(8, () => byte);
  if (!stateWeights) return states === 2 ? cells : vec.excess(all(1), vec.xor(cells, all(1)), 8);
  const weightsFrom = (first: number): Vector => vec.numbers(8, (byte) => stateWeights[first + (byte & 15)] ?? 0);
  if (states <= 16) return vec.shuffle(weightsFrom(0), cells);
  let values = vec.zero();
  for (let first = 0; first < states; first += 16) {
    // States outside these sixteen get an index with its top bit set.
    const index = vec.min(vec.sub(cells, all(first), 8), all(16), 8);
    values = vec.or(values, vec.shuffle(weightsFrom(first), vec.or(index, vec.shl(vec.and(index, all(16)), 3))));
  }
  return values;
}

export function nextStates(
  k: KernelBuilder,
  lanes: CountLanes,
  { phases, states }: RangeRule,
  phase: Scalar,
  cells: Vector,
  counts: readonly Vector[],
): Vector {
  if (phases.length === 1) return statesAfter(k, lanes, cells, counts, phases[0], states);
  const next = k.variable(k.vec.zero());
  const [even, odd] = phases.map(
    (ranges) => (): void => k.assign(next, statesAfter(k, lanes, cells, counts, ranges, states)),
  );
  k.if(is(phase, 'eq', 0), even, odd);
  return next;
}

function statesAfter(
  { vec }: KernelBuilder,
  lanes: CountLanes,
  cells: Vector,
  counts: readonly Vector[],
  { births, survivals }: CountRanges,
  states: number,
): Vector {
  const one = vec.numbers(8, () => 1);
  const [unborn, dies] = [births, survivals].map((set) => lanes.narrow(counts.map((part) => lanes.misses(part, set))));
  if (states === 2) return vec.xor(vec.blend(cells, dies, unborn), one);
  const notEmpty = vec.min(cells, one, 8);
  const notAlive = vec.min(vec.xor(cells, one), one, 8);
  const lives = vec.sub(vec.and(vec.or(unborn, notEmpty), vec.or(dies, notAlive)), one, 8);
  const older = vec.add(cells, notEmpty, 8);
  // Below the number of states, the subtraction wraps around to something larger.
  return vec.blend(
    lives,
    one,
    vec.min(
      older,
      vec.sub(
        older,
        vec.numbers(8, () => states),
        8,
      ),
      8,
    ),
  );
}
