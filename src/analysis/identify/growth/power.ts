// apgsearch's classes for irregular growth, by the power of time that the running sum of the population follows.
import type { Evolution } from '../../evolution.js';

const GENERATIONS = 2 ** 20;
const FEWEST_GENERATIONS = 256;
const LATE = 2 ** 15;
/** The fit starts at this part of the run, so that the first ash counts for little. */
const FITTED_RANGE = 64;
const SAMPLES_PER_DOUBLING = 16;
/** Chaos cannot be followed for so long. It is followed until its populations add up to this. */
const MOST_CELLS = 2 ** 32;
const MOST_CELLS_WITHOUT_CIRCUIT = 2 ** 28;

/** Each holds below its power. What stays the same has the power 1. */
const CLASSES = [
  [1.15, undefined],
  [1.65, 'zz_REPLICATOR'],
  [2.1, 'zz_LINEAR'],
  [2.9, 'zz_EXPLOSIVE'],
  [Infinity, 'zz_QUADRATIC'],
] as const;

interface Sample {
  readonly age: number;
  readonly population: number;
  readonly sum: number;
  readonly stride: number;
}

/** Of the sum against the age, both on scales of logarithms. */
function slopeOf(samples: readonly Sample[]): number {
  const total = (term: (x: number, y: number) => number): number =>
    samples.reduce((all, { age, sum, stride }) => all + stride * term(Math.log(age), Math.log(sum)), 0);
  const mean = total((x) => x) / total(() => 1);
  return total((x, y) => (x - mean) * y) / total((x) => (x - mean) ** 2);
}

/** What a look at a pattern's whole future shows. */
export interface Power {
  /** Its class of growth, if it has any. */
  readonly code: string | undefined;
  /** The latest age from which the population went on to fall by a third, if that is late. Else 0. */
  readonly lastPeak: number;
}

export function powerOf(evolution: Evolution): Promise<Power> {
  const most = evolution.job.rule.family === 'circuit' ? MOST_CELLS : MOST_CELLS_WITHOUT_CIRCUIT;
  return evolution.withEngine(evolution.start, BigInt(GENERATIONS), async (engine) => {
    const samples: Sample[] = [];
    let [age, sum, population] = [0, 1, Number(engine.population())];
    while (age < GENERATIONS && sum < most) {
      const stride = 2 ** Math.max(1, Math.floor(Math.log2(age / SAMPLES_PER_DOUBLING)));
      await evolution.advance(engine, stride);
      const next = Number(engine.population());
      sum += (stride * (population + next)) / 2;
      age += stride;
      population = next;
      samples.push({ age, population, sum, stride });
    }
    const power = slopeOf(samples.filter((sample) => sample.age >= age / FITTED_RANGE));
    const fallsLater = (peak: Sample, index: number): boolean =>
      peak.age > LATE && samples.slice(index).some((later) => 3 * later.population < 2 * peak.population);
    return {
      code: age < FEWEST_GENERATIONS ? undefined : CLASSES.find(([below]) => power < below)?.[1],
      lastPeak: samples.findLast(fallsLater)?.age ?? 0,
    };
  });
}
