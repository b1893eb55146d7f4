// Whether threads would pay. It goes by counts of HashLife's results, and never by times.
import type { Step } from '../stepper.js';

/** Narrower batches mean that each result waits for the last, and other threads would only repeat its work. */
const LEAST_BATCH = 16;
/** Batches are judged over about so many results. */
const RECENT_RESULTS = 2 ** 18;
/** As multiples of the threshold: the results that have to be in sight, and those after which more are taken to come. */
const [IN_SIGHT, LONG_RUN] = [4, 8];

export class Hiring {
  private made = 0;
  private recent = { results: 0, batches: 0 };
  /** What a generation cost in the last step. */
  private rate = 0;
  private isHired = false;

  /** No thread starts before `threshold` results. With 0, threads take every step. */
  constructor(private readonly threshold: number) {}

  record(results: number, batches: number): void {
    const kept = Math.max(0, 1 - results / RECENT_RESULTS);
    this.made += results;
    this.recent = { results: kept * this.recent.results + results, batches: kept * this.recent.batches + batches };
  }

  ended({ results, generations }: Step): void {
    this.rate = results / Number(generations);
  }

  /** Whether to share the rest of a step. */
  wants({ results, generations, following }: Step): boolean {
    const { threshold, made, recent } = this;
    if (threshold === 0) return true;
    if (made < threshold || recent.results < LEAST_BATCH * recent.batches) return false;
    // A step that has outlasted its forecast is taken to be half done.
    const cost = Math.max(this.rate * Number(generations), results);
    const inSight = Math.max(cost - results, results) + following * cost;
    this.isHired ||= inSight >= IN_SIGHT * threshold || made >= LONG_RUN * threshold;
    return this.isHired;
  }
}
