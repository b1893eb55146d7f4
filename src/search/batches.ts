import { LifeError } from '../base/errors.js';
import type { BatchSource } from './driver.js';
import type { Batch } from './job.js';
import { emptyTally, mergeTally, type Tally } from './tally.js';

/** A rule is given up when most of its first soups are cut off. No batch is smaller, but for the last. */
export const TRIAL_SOUPS = 32;

/** Hands out soups in order, and takes their tallies back in any order. */
export class Batches implements BatchSource {
  private next: number;
  /** Tallies that came before their turn, by their first soup. */
  private readonly early = new Map<number, Tally>();

  /**
   * `tally` always covers exactly the soups from 0 up to `tally.soups`; pass a saved one to resume.
   * `threads` is how many share the work, and `onAdvance` hears whenever the tally has grown.
   */
  constructor(
    private readonly total: number,
    private readonly threads: number,
    private readonly onAdvance: (tally: Tally) => void,
    readonly tally: Tally = emptyTally(),
  ) {
    this.next = tally.soups;
  }

  take(wanted: number): Batch | undefined {
    const first = this.next;
    if (first >= this.total) return undefined;
    // Batches shrink toward the end, so that all threads finish together.
    const share = this.threads === 1 ? wanted : Math.ceil((this.total - first) / (4 * this.threads));
    this.next = Math.min(this.total, first + Math.max(TRIAL_SOUPS, Math.min(wanted, share)));
    return { first, end: this.next };
  }

  deliver(batch: Batch, result: Tally): void {
    const { tally, early } = this;
    early.set(batch.first, result);
    if (batch.first !== tally.soups) return;
    for (let due = early.get(tally.soups); due; due = early.get(tally.soups)) {
      early.delete(tally.soups);
      mergeTally(tally, due);
    }
    const cutOff = tally.unclassified.soups.filter((soup) => soup < TRIAL_SOUPS).length;
    if (cutOff > TRIAL_SOUPS / 2)
      throw new LifeError(
        'limit',
        `soups explode in this rule: ${cutOff} of the first ${Math.min(TRIAL_SOUPS, tally.soups)} kept growing or never settled`,
      );
    this.onAdvance(tally);
  }
}
