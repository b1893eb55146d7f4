import { Batches } from '../../search/batches.js';
import { searchBatches } from '../../search/driver.js';
import type { SearchJob } from '../../search/job.js';
import { resultOf, type SearchResult } from '../../search/result.js';
import { planSearch, type SearchOptions } from '../../search/search.js';
import type { Tally } from '../../search/tally.js';
import { CheckpointFile, digestOf } from './file.js';
import { type CheckpointOptions, checkCheckpointOptions, SaveSchedule } from './schedule.js';
import { ALONE } from './team.js';

export interface CheckpointedSearchOptions extends CheckpointOptions, SearchOptions {
  /** Hears how many soups the checkpoint already covers, if there is one. */
  readonly onResume?: (progress: { readonly soups: number }) => void;
}

/** @internal Batches that start from the checkpoint, if the options name one, and the function that closes them. */
export function openBatches(
  { seed, rule }: SearchJob,
  soups: number,
  workers: number,
  options: Partial<CheckpointedSearchOptions>,
): { batches: Batches; save(): void } {
  const report = (tally: Tally): void => options.onProgress?.({ soups: tally.soups });
  const { checkpoint, checkpointEvery, onWarning } = options;
  if (checkpoint === undefined) return { batches: new Batches(soups, workers, report), save(): void {} };

  const schedule = new SaveSchedule({ checkpoint, checkpointEvery, onWarning });
  const file = new CheckpointFile(checkpoint, { command: 'search', rule, seed, soups: String(soups) }, ALONE);
  const saved = file.open();
  if (saved && (saved.kind !== 'none' || saved.bodyBytes > 0)) throw file.damaged();
  file.tidy();
  const tally = saved?.notes as Tally | undefined;
  let savedSoups = tally?.soups;
  if (tally) options.onResume?.({ soups: tally.soups });

  const writeBody = (): { bytes: number; digest: string } => ({ bytes: 0, digest: digestOf('') });
  const save = (): void => {
    if (batches.tally.soups === savedSoups) return;
    schedule.attempt(() => {
      schedule.timed(() => file.save({ kind: 'none', generations: [], notes: batches.tally, writeBody }));
      savedSoups = batches.tally.soups;
    });
  };
  const onAdvance = (grown: Tally): void => {
    if (schedule.isDue) save();
    report(grown);
  };
  const batches = new Batches(soups, workers, onAdvance, tally);
  return { batches, save };
}

/**
 * As `searchSoups`, but it saves to a file now and then, at the end, and when `signal` aborts it.
 * The same call resumes from that file. One that is damaged, or of another job, is refused and left as it is.
 */
export async function searchWithCheckpoint(options: CheckpointedSearchOptions): Promise<SearchResult> {
  checkCheckpointOptions(options);
  const { job, soups, threads } = planSearch(options);
  const { batches, save } = openBatches(job, soups, threads, options);
  await searchBatches(job, threads, batches, options.signal);
  save();
  return resultOf(job, batches.tally);
}
