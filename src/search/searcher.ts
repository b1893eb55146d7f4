import { LifeError } from '../base/errors.js';
import { platform } from '../base/platform.js';
import type { Job } from '../engines/engine.js';
import { settingsFrom } from '../engines/settings.js';
import { type Classifier, classifierOf } from '../objects/classifier.js';
import { soupDigest } from './input/feed.js';
import { OwnSoups } from './input/own-soups.js';
import type { SoupSource } from './input/soup.js';
import { SeededSoups } from './input/soups.js';
import { type Batch, ruleOf, type SearchJob } from './job.js';
import { type Fold, isFolded, NO_FOLD } from './kernel/fold.js';
import { SlowSoup } from './slow-soup.js';
import { Regions, type SettledListener } from './soup/regions.js';
import { symmetryNamed } from './symmetry.js';
import { namedTexts, type Tally } from './tally.js';
import { TallyMaker } from './tally-maker.js';

/** A rule is given up when most of its first soups explode. */
const TRIAL_SOUPS = 32;
/** For each engine on the slow path. It is the same on every machine, so that the result is too. */
const SLOW_MEMORY = '512M';

const numbersFrom = (first: number, end: number): number[] =>
  Array.from({ length: end - first }, (_, at) => first + at);

/**
 * Runs soups on the calling thread, in short slices. A symmetric soup runs folded; if that is cut off, whole; and if
 * that is cut off too, on the slow path. Calls may overlap, so that a slow soup holds up no other batch.
 */
export class Searcher {
  private readonly engineJob: Job;
  private readonly seeded: SeededSoups;
  private readonly classifier: Classifier;
  /** The stages of the fast path, and the planes of those that were needed so far. */
  private readonly folds: readonly Fold[];
  private readonly regions: Regions[] = [];
  private readonly sizes = new Map<string, number>();
  private readonly end = new AbortController();

  constructor(private readonly job: SearchJob) {
    const { rule, grid } = ruleOf(job).space;
    const { engine: _, ...resources } = settingsFrom({ backend: job.backend, threads: 1, memory: SLOW_MEMORY });
    const { fold } = symmetryNamed(job.symmetry);
    this.engineJob = { rule, grid, ...resources };
    this.seeded = new SeededSoups(job, rule);
    this.classifier = classifierOf(rule);
    this.folds = isFolded(fold) ? [fold, NO_FOLD] : [NO_FOLD];
  }

  /** Throws if the rule explodes. It classifies no growth, and stops as soon as it knows. */
  async tryRule(): Promise<void> {
    if (this.job.soupsFrom) return;
    const count = Math.min(TRIAL_SOUPS, this.job.soups);
    let [tried, exploded] = [0, 0];
    for (let needed = TRIAL_SOUPS / 2 + 1; needed <= count - tried; needed = TRIAL_SOUPS / 2 + 1 - exploded) {
      if (needed === 0)
        throw new LifeError(
          'limit',
          `soups explode in this rule: ${exploded} of the first ${tried} kept growing or never settled`,
        );
      const soups = numbersFrom(tried, tried + needed);
      tried += needed;
      if (this.engineJob.rule.family === 'circuit')
        exploded += (await this.runFast(soups, this.seeded, { settled(): void {} })).length;
      else for (const soup of soups) exploded += Number(await this.slowSoup(this.seeded, soup).explodes());
    }
  }

  async search(batch: Batch): Promise<Tally> {
    const { first, end, texts, longLife = 0 } = batch;
    const own = texts && new OwnSoups(this.job, this.engineJob.rule, batch);
    const source = own ?? this.seeded;
    const counter = new TallyMaker(longLife, this.sizes);
    const slowSoups = await this.runFast(numbersFrom(first, end), source, counter);
    for (const soup of slowSoups) counter.addSlowSoup(soup, await this.slowSoup(source, soup).fate());
    for (const { soup, deadBy } of counter.deadSoups)
      counter.addAge(soup, this.slowSoup(source, soup).death(deadBy), true);
    for (const soup of counter.oldSoups)
      counter.addAge(soup, (await this.slowSoup(source, soup).fate())?.age ?? 0, false);
    if (slowSoups.length + counter.oldSoups.length > 0) platform.trimHeap?.();
    if (!own) return counter.tally;
    return {
      ...counter.tally,
      own: {
        digest: texts.reduce((sum, { text }, index) => (sum + soupDigest(first + index, text)) | 0, 0),
        broken: { count: own.broken.length, soups: own.broken },
        texts: namedTexts(counter.tally, (soup) => texts[soup - first].text),
      },
    };
  }

  /** Calls that are under way reject. */
  dispose(): void {
    this.end.abort();
    for (const regions of this.regions) regions.dispose(this.end.signal.reason);
  }

  /** Gives the soups that are left for the slow path. */
  private async runFast(numbers: number[], source: SoupSource, listener: SettledListener): Promise<number[]> {
    const { rule, backend } = this.engineJob;
    let left = numbers;
    for (const [stage, fold] of this.folds.entries()) {
      if (left.length === 0 || rule.family !== 'circuit') break;
      this.end.signal.throwIfAborted();
      this.regions[stage] ??= new Regions(rule, backend, fold, this.classifier);
      left = await this.regions[stage].run(left, source, listener);
    }
    return left;
  }

  private slowSoup(source: SoupSource, soup: number): SlowSoup {
    return new SlowSoup(source.soupAt(soup), this.engineJob, this.end.signal);
  }
}
