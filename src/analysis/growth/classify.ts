import { Landmark } from '../../engines/landmark.js';
import type { Rule } from '../../rule/rule.js';
import type { GrowthCensus } from '../identify/identification.js';
import { withNames } from '../identify/results.js';
import type { Snapshot, Subject } from '../identify/subject.js';
import { sortedCensus } from '../objects/census.js';
import { linearCode } from './linear.js';
import { powerClass } from './power.js';
import { Separation } from './separation.js';

/** Machines that left one soup need about this long to get clear of it and of each other. */
const EARLIEST = 1024;
/** A larger pattern gets no code. */
const MOST_CELLS = 1_000_000;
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

function censusOf({ job }: Subject, codes: readonly string[]): GrowthCensus {
  const [apgcode, ...others] = new Set(codes.filter(isGrowthCode));
  if (!apgcode) return {};
  return {
    ...(others.length === 0 && { apgcode }),
    ...withNames(sortedCensus(codes.map((code) => [code, 1])), job.rule),
  };
}

/** The pattern at an age or just after, in the rule's first phase. */
function snapshotAt(subject: Subject, age: number): Promise<Snapshot> {
  return subject.withEngine(subject.start, BigInt(age), async (engine) => {
    await subject.advance(engine, age);
    await subject.advance(engine, engine.generation % BigInt(subject.job.rule.phaseCount));
    return new Landmark(engine);
  });
}

const spanFor = (age: number): number => 4 * Math.ceil((3 * age) / 4);

/** For a pattern whose population rises steadily from the age `since` on. */
export async function classifyLinearGrowth(subject: Subject, since: number): Promise<GrowthCensus> {
  if (subject.start.cells.population() > MOST_CELLS || isWide(subject.job.rule)) return {};
  const first = Math.max(EARLIEST, since);
  let separation: Separation | undefined;
  for (let age = first; age < first * 2 ** TRIES; age *= 2) {
    separation = await Separation.of(subject, await snapshotAt(subject, age), spanFor(age));
    if (!separation) break;
    const found = censusOf(subject, (await separation.codes()) ?? []);
    if (found.census) return found;
  }
  // It does not come apart, so it is one machine.
  const code = await linearCode(subject, await snapshotAt(subject, first), Infinity);
  return code ? censusOf(subject, [code, ...(separation?.objects() ?? [])]) : {};
}

/**
 * For a pattern that has shown no regular population by an age. Unless this `isLastLook`, it has to be beyond
 * doubt: it could also be a puffer beside some chaos that will end.
 */
export async function classifyIrregularGrowth(
  subject: Subject,
  age: number,
  isLastLook: boolean,
): Promise<GrowthCensus> {
  if (subject.start.cells.population() > MOST_CELLS) return {};
  const { code, falls } = await powerClass(subject);
  if (!code) return {};
  const now = await snapshotAt(subject, age);
  const isFast = code === 'zz_EXPLOSIVE' || code === 'zz_QUADRATIC';
  const separation = await Separation.of(subject, now, isFast ? spanFor(age / 8) : spanFor(age));
  // A puffer that leaves oscillators has a population that swings ever wider.
  const found = censusOf(subject, (!isFast && !falls && (await separation?.codes())) || []);
  if (found.census) return found;
  if (!isLastLook && !isFast && !(falls && code === 'zz_REPLICATOR')) return {};
  return censusOf(subject, [code, ...(separation?.objects() ?? [])]);
}
