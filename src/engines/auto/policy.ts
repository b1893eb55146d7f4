// When an engine that does not lead gets a trial, and how long a turn lasts. The rules compare measured times with
// each other, so they hold however fast the engines and the machine are. Times are in milliseconds.
import type { Contender } from './contender.js';
import { LEAF_STEP_TIME } from './sizing.js';

/** Where a race stands between two turns. */
export interface Standing {
  readonly leader: Contender;
  /** All the time spent so far, loading included. */
  readonly elapsed: number;
  /** The generations still wanted by the current call. */
  readonly remaining: number;
  /** About how many leaves were occupied when they were last counted. */
  readonly leaves: number;
  /** The least that a steady engine takes for a generation, unless the cells have settled. */
  readonly leastStepTime: number;
}

const SHORTEST_TURN = 2;
const LONGEST_STEADY_TURN = 500;
/** In its first generations `tiles` visits every tile, and only then skips those that are still. */
const FIRST_GENERATIONS = 64;
const MOST_WARMING_TURNS = 10;
/** A challenger has to be this much faster to lead, so that noise does not move the pattern to and fro. */
export const WINNING_MARGIN = 1.15;

/** HashLife's trials may take this share of the time that the leader still needs, and this share of the time gone. */
const SHARE_OF_FORECAST = 1 / 4;
const SHARE_OF_ELAPSED = 1 / 10;
/** The first share shrinks with fewer generations to go than this, which leave it little to leap over. */
const ROOM_TO_LEAP = 2 ** 14;
/** It gets this much of that once it has slowed, or while cells so fill a grid that stepping them all is fastest. */
const SHARE_WHEN_UNLIKELY = 1 / 8;
/** Within that allowance, it runs this many times as long as the leader; or less, while it is far slower. */
const PACE = 4;
const PACE_WHEN_OUTRUN = 1 / 2;
const OUTRUN = 16;

/** A steady engine waits this many times the cost of its trial, and twice as long after each loss. */
const PATIENCE = 6;
const MOST_DOUBLINGS = 5;
/** It hardly waits while HashLife is slowing, since a growing pattern makes the trial dearer as fast as time passes. */
const PATIENCE_WHEN_SLOWED = 1 / 2;
const SLOWED_TRIALS = 2;
/** It waits half as long when the leader needs this many times the time gone. */
const FAR_OFF = 4;
/**
 * It waits at least this many times as long while HashLife is faster than stepping each cell could be, and does not
 * hurry for a HashLife that is as many times faster.
 */
const LEAPING = 8;

export function turnLength(contender: Contender, { leader, elapsed }: Standing): number {
  if (contender.turnsSinceLoad === 0) return SHORTEST_TURN;
  if (contender.kind.learns) return Math.max(SHORTEST_TURN, contender.runTime / 3, contender.loadTime / 4);
  const length = contender === leader ? Math.min(elapsed / 16, LONGEST_STEADY_TURN) : contender.loadTime / 8;
  return Math.max(SHORTEST_TURN, length);
}

export const overtakes = (challenger: Contender, leader: Contender): boolean =>
  (challenger.rate ?? 0) > (leader.rate ?? 0) * WINNING_MARGIN;

/** Whether it has had too few turns since it was loaded for its rate to be trusted. */
export function isWarmingUp({ kind, turnsSinceLoad, gainSinceLoad }: Contender): boolean {
  if (kind.learns) return turnsSinceLoad < 2;
  return turnsSinceLoad < (kind.holds === 'leaves' && gainSinceLoad < FIRST_GENERATIONS ? MOST_WARMING_TURNS : 3);
}

/** Whether HashLife has fallen so far behind that starting again from the front is worth what its memo loses by it. */
export function shouldRejoin(learner: Contender, gap: number, { leader, remaining }: Standing): boolean {
  // Catching up in one long stride would also flatter it, when the caller only ever takes short ones.
  if (learner !== leader && gap > remaining) return true;
  return gap > 0 && gap > (learner.rate ?? 0) * 4 * (learner.runTime + learner.loadTime);
}

export function deservesTrial(challenger: Contender, standing: Standing): boolean {
  const { leader, elapsed, remaining, leaves, leastStepTime } = standing;
  const leaderRate = leader.rate ?? Number.POSITIVE_INFINITY;
  const forecast = remaining / leaderRate;
  const turn = turnLength(challenger, standing);
  if (elapsed < challenger.barredUntil) return false;
  if (!challenger.kind.learns) {
    // Once the leader has slowed to below the challenger's last rate, the earlier losses say nothing.
    const doublings = overtakes(challenger, leader) ? 0 : Math.min(challenger.losses, MOST_DOUBLINGS);
    const leapRate = leader.kind.learns ? leaderRate : 0;
    const lead = leapRate * (leastStepTime + leaves * LEAF_STEP_TIME);
    const usual = PATIENCE * (lead > 1 ? Math.max(lead, LEAPING) : forecast > FAR_OFF * elapsed ? 1 / 2 : 1);
    const isUrgent =
      leader.hasSlowed && challenger.losses < SLOWED_TRIALS && lead < LEAPING && leapRate * leastStepTime < 1;
    const patience = isUrgent ? PATIENCE_WHEN_SLOWED : usual;
    const cost = challenger.loadTime + 2 * turn;
    // Near the end of a long call there is too little left to gain. Short calls are taken to go on and on.
    if (forecast > SHORTEST_TURN && forecast < 2 * cost) return false;
    return elapsed - challenger.lostAt >= cost * patience * 2 ** doublings;
  }
  const share = challenger.hasSlowed || leader.kind.holds === 'grid' ? SHARE_WHEN_UNLIKELY : 1;
  const hope = Math.min(1, remaining / ROOM_TO_LEAP);
  const allowance = share * (hope * forecast * SHARE_OF_FORECAST + elapsed * SHARE_OF_ELAPSED);
  const cost = turn + (challenger.engine ? 0 : challenger.loadTime);
  const hasWarmedUp = challenger.trialTime > 4 * challenger.loadTime;
  const pace = hasWarmedUp && (challenger.rate ?? 0) * OUTRUN < leaderRate ? PACE_WHEN_OUTRUN : PACE;
  return challenger.trialTime + cost <= allowance && challenger.trialTime <= (elapsed - challenger.trialTime) * pace;
}
