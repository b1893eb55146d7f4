import { countOf } from '../../base/counts.js';
import type { Engine } from '../../engines/engine.js';
import { Landmark } from '../../engines/landmark.js';
import { lcm } from './arithmetic.js';
import { Ash } from './ash.js';
import type { Identification, SettlingIdentification } from './identification.js';
import { checkPeriod, identifyPeriodic } from './periodic.js';
import type { Snapshot, Subject } from './subject.js';
import { describeCensus } from './words.js';

/** The longest period of a single object that a census looks for. */
const LONGEST_OBJECT_PERIOD = 4096;

function settled(subject: Subject, { cells, generation }: Snapshot, ash: Ash | undefined): SettlingIdentification {
  const population = cells.population();
  const census = ash?.census(subject.job.rule);
  const objects = census ? `: ${describeCensus(census, subject.job.rule)}` : '';
  const description = `settles at generation ${generation} with ${countOf(population, 'cell')}${objects}`;
  return { kind: 'settles', generation, population, ...(census && { census }), description };
}

/**
 * For a pattern on the infinite plane whose population has repeated since generation `since` of its history: the
 * result, if all that is left of it provably never meets again.
 */
export async function settleByObjects(
  subject: Subject,
  now: Snapshot,
  since: number,
  period: number,
): Promise<Identification | undefined> {
  const { start, job } = subject;
  const ash = Ash.of(now, job, period, Math.min(LONGEST_OBJECT_PERIOD, Math.max(64, 8 * period)));
  if (!ash) return undefined;
  const first = await subject.withEngine(start, BigInt(since), async (engine) => {
    await subject.advance(engine, since);
    while (!ash.explains(engine, engine.generation)) await subject.advance(engine, 1);
    return new Landmark(engine);
  });
  const { motions } = ash;
  if (motions.length === 0) return undefined;
  const [lead] = motions;
  const together = motions.every(
    ({ period, dx, dy }) => dx * lead.period === lead.dx * period && dy * lead.period === lead.dy * period,
  );
  const common = ash.period(Number.MAX_SAFE_INTEGER);
  const motion =
    first.generation === start.generation && together ? (await checkPeriod(subject, common)).motion : undefined;
  return motion ? identifyPeriodic(subject, motion) : settled(subject, first, ash);
}

/** For a pattern that has come back as a whole after `period` generations, and is in that cycle by `within` of its history. */
export async function settleByRecurrence(subject: Subject, period: number, within: number): Promise<Identification> {
  let [early, late] = [subject.start, within];
  // Bisects: a pattern that is in its cycle stays there.
  const isInCycle = (from: Snapshot): Promise<boolean> =>
    subject.withEngine(from, BigInt(period), async (engine) => {
      await subject.advance(engine, period);
      return subject.recurrence(from, engine) !== undefined;
    });
  while (late > 1) {
    const half = Math.floor(late / 2);
    const middle = await after(subject, early, half);
    if (await isInCycle(middle)) late = half;
    else [early, late] = [middle, late - half];
  }
  const first = await after(subject, early, 1);
  return settled(
    subject,
    first,
    await subject.withEngine(first, 1n, (engine) => objectsInCycle(subject, engine, period)),
  );
}

function after(subject: Subject, from: Snapshot, generations: number): Promise<Snapshot> {
  return subject.withEngine(from, BigInt(generations), async (engine) => {
    await subject.advance(engine, generations);
    return new Landmark(engine);
  });
}

/** The objects are found on the plane, so they count only if they do the same on the pattern's own grid. */
async function objectsInCycle(subject: Subject, engine: Engine, period: number): Promise<Ash | undefined> {
  const { rule, grid } = subject.job;
  await subject.advance(engine, engine.generation % BigInt(rule.phaseCount));
  const ash = Ash.of(new Landmark(engine), subject.job, period, Math.min(LONGEST_OBJECT_PERIOD, lcm(period, 2)));
  if (!ash || grid.kind === 'infinite') return ash;
  for (let count = ash.period(LONGEST_OBJECT_PERIOD); count > 0; count--) {
    await subject.advance(engine, 1);
    if (!ash.explains(engine, engine.generation)) return undefined;
  }
  return ash;
}
