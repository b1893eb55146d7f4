import type { Box } from '../../base/box.js';
import { countOf } from '../../base/counts.js';
import type { Engine } from '../../engines/engine.js';
import type { Snapshot } from '../../engines/landmark.js';
import { Landmark } from '../../engines/landmark.js';
import { isFiniteGrid } from '../../topology/grid.js';
import type { Evolution } from '../evolution.js';
import { recurrence } from '../recurrence.js';
import { classifyLinearGrowth, withCodes } from './growth/classify.js';
import { confirmGrowth } from './growth/confirm.js';
import { trendOf } from './growth/trend.js';
import type { Identification } from './identification.js';
import { identifyPeriodic } from './periodic.js';
import { death } from './results.js';
import { settleByObjects, settleByRecurrence, settleWithoutTrend } from './settling.js';

const FIRST_REVIEW = 64;
/** Each review comes this much later than the last. */
const REVIEW_GROWTH = 1.25;
/** With no later review to come, a trend of this many generations is worth a look. */
const LAST_GLANCE = 24;

/** From this age on, a pattern whose population has no trend is tried as ash. */
const ASH_AGE = 256;
/** It may still be chaos, so until the last try it is traced only this many bytes far for each live cell of its history. */
const TRACED_A_CELL = 8;

export interface Patience {
  readonly generations: number;
  /** The sum of the populations of all generations. */
  readonly cells: number;
  /** The last try at a pattern that still spreads is long, and is left out above this population. */
  readonly mostTried?: number;
}

/** Runs a pattern a generation at a time. It looks for repeats at each, and for slower endings now and then. */
export async function watch(evolution: Evolution, engine: Engine, patience: Patience): Promise<Identification> {
  const { job } = evolution;
  const start = new Landmark(engine);
  // Counted from the first, so that they stay exact in a pattern of any size.
  const populations = [0];
  const first = start.cells.population();
  let [landmark, landmarkAge, reviewAge, work] = [start, 0, FIRST_REVIEW, 0];
  let reviewed = start;
  for (let age = 0, population = first; population > 0n; ) {
    const isLast = age >= patience.generations || work >= patience.cells;
    if ((age >= reviewAge || isLast) && engine.generation % BigInt(job.rule.phaseCount) === 0n) {
      const now = new Landmark(engine);
      const isTried = isLast && population <= (patience.mostTried ?? Infinity);
      const isDue = age >= ASH_AGE && (isTried || (age >= 2 * landmarkAge && hasNotSpread(landmark, now)));
      const found =
        (await review(evolution, now, reviewed, populations, isLast)) ??
        (isDue && job.grid.kind === 'infinite'
          ? await settleWithoutTrend(evolution, now, isLast ? Infinity : TRACED_A_CELL * work)
          : undefined);
      if (found) return found;
      [reviewed, reviewAge] = [now, Math.ceil(age * REVIEW_GROWTH)];
      // Kept for as long again as the pattern is old, so that it catches a cycle of any length (Brent's method).
      if (age >= 2 * landmarkAge) [landmark, landmarkAge] = [now, age];
    }
    if (isLast) return unknown(engine);

    await evolution.advance(engine, 1);
    population = engine.population();
    populations.push(Number(population - first));
    work += Number(population);
    age++;
    const motion = recurrence(job, start, engine);
    if (motion) return identifyPeriodic(evolution, motion);
    if (landmark !== start && recurrence(job, landmark, engine))
      return settleByRecurrence(evolution, age - landmarkAge, landmarkAge);
  }
  return death(engine.generation);
}

/** An oscillator's box breathes a little. */
function hasNotSpread(before: Snapshot, now: Snapshot): boolean {
  const [then, box] = [before.cells.bounds() as Box, now.cells.bounds() as Box];
  return 16n * (box.width + box.height - then.width - then.height) < now.generation - before.generation;
}

function unknown(engine: Engine): Identification {
  const { generation } = engine;
  const population = engine.population();
  return {
    kind: 'unknown',
    generation,
    population,
    description: `unknown as far as generation ${generation}, where it has ${countOf(population, 'cell')}`,
  };
}

/** What stays within a box repeats as a whole sooner or later, so only a spreading pattern needs a closer look. */
async function review(
  evolution: Evolution,
  now: Snapshot,
  before: Snapshot,
  populations: readonly number[],
  isLast: boolean,
): Promise<Identification | undefined> {
  const { grid } = evolution.job;
  const [then, box] = [before.cells.bounds() as Box, now.cells.bounds() as Box];
  if (isFiniteGrid(grid) || box.width + box.height <= then.width + then.height) return undefined;
  const trend = trendOf(populations) ?? (isLast ? trendOf(populations, LAST_GLANCE) : undefined);
  if (!trend) return undefined;
  if (trend.gain > 0) {
    const growth = await confirmGrowth(evolution, now, trend);
    return growth && grid.kind === 'infinite'
      ? withCodes(growth, await classifyLinearGrowth(evolution, trend.since))
      : growth;
  }
  return trend.gain === 0 && grid.kind === 'infinite'
    ? settleByObjects(evolution, now, trend.since, trend.period)
    : undefined;
}
