// The first release cut growing soups off, and kept no notable ones.
import { untilAborted } from './driver.js';
import type { SearchJob } from './job.js';
import { Searcher } from './searcher.js';
import { emptyTally, mergeTally, type Tally } from './tally.js';

/** A saved tally of any release, in today's form. */
export function upgradedTally(saved: Partial<Tally>): Tally {
  const tally = { ...emptyTally(), ...saved };
  if (saved.methuselahs || tally.soups === 0) return tally;
  const { count, soups } = tally.unclassified;
  return { ...tally, inherited: { soups: tally.soups, unlisted: count - soups.length, toRunAgain: [...soups] } };
}

/** Runs the soups that were cut off and listed, and puts what they give in their place. */
export async function runCutOffSoups(job: SearchJob, tally: Tally, signal: AbortSignal | undefined): Promise<void> {
  const waiting = tally.inherited?.toRunAgain ?? [];
  if (waiting.length === 0) return;
  const searcher = new Searcher(job);
  const runAll = async (): Promise<void> => {
    await searcher.tryRule();
    while (waiting.length > 0) {
      const found = await searcher.search({ first: waiting[0], end: waiting[0] + 1 });
      if (signal?.aborted) return;
      const { unclassified } = tally;
      unclassified.soups.splice(unclassified.soups.indexOf(waiting.shift() as number), 1);
      unclassified.count--;
      mergeTally(tally, { ...found, soups: 0 });
    }
  };
  try {
    await untilAborted(runAll(), signal);
  } finally {
    searcher.dispose();
  }
}
