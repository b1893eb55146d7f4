import type { Snapshot } from '../../../engines/landmark.js';
import { censusOf } from '../../../objects/census.js';
import { phaseAt } from '../../../rule/family.js';
import type { Rule } from '../../../rule/rule.js';
import type { Evolution } from '../../evolution.js';
import type { GrowthCensus } from '../identification.js';
import { withNames } from '../results.js';
import { Decomposition } from './decomposition.js';
import { linearCode } from './linear.js';
import type { Power } from './power.js';

/** Machines that left one soup need about this long to get clear of it and of each other. */
const EARLIEST = 1024;
/** A larger pattern gets no code. */
export const MOST_CELLS_CLASSED = 1_000_000;
const TRIES = 3;
/** By this age most chaos has burnt out, so irregular growth is worth a first look. */
export const FIRST_LOOK = 8192;

/** Whether only the range engine runs a rule. It cannot jump, and its grid spans the whole pattern. */
export const isWide = (rule: Rule): boolean => rule.family === 'range' && rule.reach > 1;

export const isGrowthCode = (apgcode: string): boolean => /^(yl|zz)/.test(apgcode);

export function withCodes<T extends { readonly description: string }>(found: T, growth: GrowthCensus): T {
  const codes = Object.keys(growth.census ?? {}).filter(isGrowthCode);
  return { ...found, ...growth, description: [found.description, ...codes].join(', ') };
}

function growthCensus({ job }: Evolution, codes: readonly string[]): GrowthCensus {
  const [apgcode, ...others] = new Set(codes.filter(isGrowthCode));
  if (!apgcode) return {};
  return {
    ...(others.length === 0 && { apgcode }),
    ...withNames(censusOf(codes), job.rule),
  };
}

/** The pattern at an age or just after, in the rule's first phase. */
function snapshotAt(evolution: Evolution, age: number): Promise<Snapshot> {
  const { start, job } = evolution;
  return evolution.after(start, age + phaseAt(job.rule, start.generation + BigInt(age)));
}

const spanFor = (age: number): number => 4 * Math.ceil((3 * age) / 4);

/** For a pattern whose population rises steadily from the age `since` on. */
export async function classifyLinearGrowth(evolution: Evolution, since: number): Promise<GrowthCensus> {
  if (evolution.start.cells.population() > MOST_CELLS_CLASSED || isWide(evolution.job.rule)) return {};
  const first = Math.max(EARLIEST, since);
  let separation: Decomposition | undefined;
  for (let age = first; age < first * 2 ** TRIES; age *= 2) {
    separation = await Decomposition.of(evolution, await snapshotAt(evolution, age), spanFor(age));
    if (!separation) break;
    const found = growthCensus(evolution, (await separation.codes()) ?? []);
    if (found.census) return found;
  }
  // It does not come apart, so it is one machine.
  const code = await linearCode(evolution, await snapshotAt(evolution, first), Infinity);
  return code ? growthCensus(evolution, [code, ...(separation?.objects() ?? [])]) : {};
}

/**
 * For a pattern that has shown no regular population by an age. Unless this `isLastLook`, it has to be beyond
 * doubt: it could also be a puffer beside some chaos that will end.
 */
export async function classifyIrregularGrowth(
  evolution: Evolution,
  { code, lastPeak }: Power,
  age: number,
  isLastLook: boolean,
): Promise<GrowthCensus> {
  const falls = lastPeak > 0;
  // Neither the parts nor the class would count.
  if (!code || (!isLastLook && falls && code === 'zz_LINEAR')) return {};
  const now = await snapshotAt(evolution, age);
  const isFast = code === 'zz_EXPLOSIVE' || code === 'zz_QUADRATIC';
  const separation = await Decomposition.of(evolution, now, isFast ? spanFor(age / 8) : spanFor(age));
  // A puffer that leaves oscillators has a population that swings ever wider.
  const found = growthCensus(evolution, (!isFast && !falls && (await separation?.codes())) || []);
  if (found.census) return found;
  if (!isLastLook && !isFast && !(falls && code === 'zz_REPLICATOR')) return {};
  return growthCensus(evolution, [code, ...(separation?.objects() ?? [])]);
}
