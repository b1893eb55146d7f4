import { nextTask } from '../base/next-task.js';
import { platform } from '../base/platform.js';
import type { Batch, SearchJob } from './job.js';
import { openSearcher } from './searcher.js';
import type { Tally } from './tally.js';
import type { SearchThread } from './threads.js';

/** Where batches come from, and where their tallies go. */
export interface BatchSource {
  /** About `wanted` soups, or undefined when there are no more. */
  take(wanted: number): Batch | undefined | Promise<Batch | undefined>;
  /** Each batch that was taken comes back once, unless the search fails. */
  deliver(batch: Batch, tally: Tally): void | Promise<void>;
}

/** How long the calling thread works between two turns of its event loop. */
const SLICE_MS = 25;
/** Another thread has two batches at a time, and they outlast a slice, so it never waits for its next. */
const THREAD_BATCHES = 2;
const THREAD_MS = 4 * SLICE_MS;
const FIRST_BATCH = 32;

/**
 * Searches batches on `threads` threads, the calling one among them, until the source is empty or the signal is
 * aborted. Batches that were begun are finished either way.
 */
export async function searchBatches(
  job: SearchJob,
  threads: number,
  source: BatchSource,
  signal?: Pick<AbortSignal, 'aborted'>,
): Promise<void> {
  let stopped = false;
  const work = async (search: (batch: Batch) => Promise<Tally>, milliseconds: number): Promise<void> => {
    for (let wanted = FIRST_BATCH; !stopped && !signal?.aborted; ) {
      const batch = await source.take(wanted);
      if (!batch) return;
      const start = performance.now();
      const tally = await search(batch);
      if (stopped) return;
      wanted = Math.ceil(tally.soups * Math.min(2, milliseconds / (performance.now() - start)));
      await source.deliver(batch, tally);
    }
  };

  const others: SearchThread[] = [];
  while (others.length < threads - 1) {
    const thread = platform.startSearchThread?.(job);
    if (!thread) break;
    others.push(thread);
  }
  let own: ReturnType<typeof openSearcher> | undefined;
  const searchHere = async ({ first, end }: Batch): Promise<Tally> => {
    own ??= openSearcher(job);
    const tally = own.search(first, end);
    await nextTask();
    return tally;
  };
  try {
    const here = work(searchHere, SLICE_MS);
    // A thread gets no batch until it is ready, so a short search never waits for one to start.
    const elsewhere = others.map(async (thread) => {
      await Promise.race([thread.ready, here]);
      await Promise.all(Array.from({ length: THREAD_BATCHES }, () => work(thread.search, THREAD_MS)));
    });
    await Promise.all([here, ...elsewhere]);
  } finally {
    stopped = true;
    for (const thread of others) thread.stop();
    own?.dispose();
  }
}
