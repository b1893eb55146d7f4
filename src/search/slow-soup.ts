// The slow path: a soup runs on an ordinary engine, and is looked at as `identify` looks at a pattern.
import { advance } from '../analysis/advance.js';
import { Evolution } from '../analysis/evolution.js';
import { classifyIrregularGrowth, FIRST_LOOK, isWide } from '../analysis/identify/growth/classify.js';
import { type Power, powerOf } from '../analysis/identify/growth/power.js';
import type { Identification } from '../analysis/identify/identification.js';
import { type Patience, watch } from '../analysis/identify/watch.js';
import { LifeError } from '../base/errors.js';
import type { Job } from '../engines/engine.js';
import { ageOfSum } from '../engines/hashlife/summing.js';
import { cellsFromList } from '../pattern/cell-list.js';
import { Pattern } from '../pattern/pattern.js';
import type { Soup } from './input/soup.js';
import { INTERVAL, STEP } from './kernel/layout.js';
import type { Fate } from './tally-maker.js';

const SECOND_LOOK = 2 ** 15;
const LAST_LOOK = 2 ** 17;
/** Limits on the sum of all generations' populations. They count work and not time, so that results can be repeated. */
const MOST_CELLS = 1e9;
const FIRST_LOOK_CELLS = 1e8;
const TRIAL_CELLS = 1e6;
/** For each cell of a rule's reach. Soups that settle are smaller when the trial ends. */
const EXPLODED_CELLS = 2000;

/** Growth that the last look could find regular would be so from well before it, and then never fall by a third. */
const swingsForEver = ({ code, lastPeak }: Power): boolean => code === 'zz_LINEAR' && lastPeak >= (2 * LAST_LOOK) / 3;

export class SlowSoup {
  private readonly evolution: Evolution;

  constructor(
    soup: Soup,
    job: Job,
    private readonly signal: AbortSignal,
  ) {
    this.evolution = new Evolution({ cells: cellsFromList(soup.cells(), job.rule), generation: 0n }, job, 'auto', {
      signal,
    });
  }

  /** Undefined if that stays unknown. */
  async fate(): Promise<Fate | undefined> {
    const { rule } = this.evolution.job;
    try {
      // Without HashLife, a power takes far longer than tracing the objects, or waiting for a slow ship to get clear.
      const small = isWide(rule) ? EXPLODED_CELLS * rule.reach : 0;
      const first = await this.watch({ generations: FIRST_LOOK, cells: FIRST_LOOK_CELLS }, small);
      if (first.kind !== 'unknown') return fateOf(first);
      const later =
        first.population <= small
          ? await this.watch({ generations: SECOND_LOOK, cells: FIRST_LOOK_CELLS }, small)
          : first;
      if (later.kind === 'settles') return fateOf(later);
      const power = await powerOf(this.evolution);
      const { census } = await classifyIrregularGrowth(this.evolution, power, Number(first.generation), false);
      return census ? { census } : ((await this.leapToLastLook(power)) ?? (await this.watchToLastLook(power)));
    } catch (error) {
      if (error instanceof LifeError && (error.code === 'memory' || error.code === 'limit')) return undefined;
      throw error;
    }
  }

  async explodes(): Promise<boolean> {
    const found = await this.watch({ generations: FIRST_LOOK, cells: TRIAL_CELLS });
    return found.kind === 'unknown' && found.population > EXPLODED_CELLS * this.evolution.job.rule.reach;
  }

  /** The first generation without cells, of a soup that the fast path found empty at `deadBy` and not a look before. */
  death(deadBy: number): number {
    const { job, start } = this.evolution;
    let age = deadBy - INTERVAL - STEP;
    let pattern = advance(new Pattern({ space: job, ...start, comments: [] }), age);
    for (; pattern.population > 0n; age++) pattern = advance(pattern, 1);
    return age;
  }

  /** A watch would find nothing in a replicator, so it is enough to know where it would end. */
  private async leapToLastLook(power: Power): Promise<Fate | undefined> {
    const { job, start } = this.evolution;
    const { rule } = job;
    if (!swingsForEver(power) || rule.family !== 'circuit' || rule.states > 2 || rule.phaseCount > 1) return undefined;
    const leaping = this.evolutionOn('hashlife');
    const age = await leaping.complete(ageOfSum({ ...job, rule }, start.cells, MOST_CELLS, LAST_LOOK), start);
    return age === undefined ? undefined : lastLook(leaping, power, age);
  }

  private async watchToLastLook(power: Power): Promise<Fate | undefined> {
    const found = await this.watch({ generations: LAST_LOOK, cells: MOST_CELLS });
    return found.kind === 'unknown' ? lastLook(this.evolution, power, Number(found.generation)) : fateOf(found);
  }

  private watch(patience: Patience, mostTried = 0): Promise<Identification> {
    const { evolution } = this;
    // No other engine is as quick at single steps.
    return this.evolutionOn('tiles').withEngine(evolution.start, 1n, (engine) =>
      watch(evolution, engine, { ...patience, mostTried }),
    );
  }

  private evolutionOn(engine: string): Evolution {
    return new Evolution(this.evolution.start, this.evolution.job, engine, { signal: this.signal });
  }
}

async function lastLook(evolution: Evolution, power: Power, age: number): Promise<Fate | undefined> {
  const { census } = await classifyIrregularGrowth(evolution, power, age, true);
  return census && { census };
}

function fateOf(found: Identification): Fate | undefined {
  if (found.kind === 'dies') return { census: {}, age: Number(found.generation) };
  if (!found.census) return undefined;
  if (found.kind === 'growth') return { census: found.census };
  return { census: found.census, age: found.kind === 'settles' ? Number(found.generation) : 0 };
}
