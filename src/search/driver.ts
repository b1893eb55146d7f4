import { platform } from '../base/platform.js';
import type { Batch, SearchJob } from './job.js';
import { Searcher } from './searcher.js';
import type { Tally } from './tally.js';
import type { SearchThread } from './threads.js';

/** Where batches come from, and where their tallies go. */
export interface BatchSource {
  /** While this gives a promise, `take` has to wait for it. */
  refill?(): Promise<void> | undefined;
  /** About `wanted` soups, or undefined when there are no more. */
  take(wanted: number): Batch | undefined | Promise<Batch | undefined>;
  /** Each batch that was taken comes back once, unless the search fails or is aborted. */
  deliver(batch: Batch, tally: Tally): void | Promise<void>;
}

/** A thread has several batches at a time, so it never waits for its next, and goes on while one has a slow soup. */
const THREAD_BATCHES = 3;
/** From handing a batch to a thread until its tally is back. */
const BATCH_MS = 200;
const FIRST_BATCH = 32;
const MOST_GROWTH = 4;

/** Settles when the signal is aborted, or with `work`. */
export function untilAborted(work: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (): void => resolve();
    if (signal?.aborted) finish();
    signal?.addEventListener('abort', finish);
    work.then(finish, reject).finally(() => signal?.removeEventListener('abort', finish));
  });
}

/**
 * Tries the rule, and then searches batches on `threads` threads, the calling one among them, until the source is
 * empty. When the signal is aborted, the batches that are under way are dropped.
 */
export async function searchBatches(
  job: SearchJob,
  threads: number,
  source: BatchSource,
  signal?: AbortSignal,
): Promise<void> {
  let stopped = false;
  const isOver = (): boolean => stopped || signal?.aborted === true;
  const work = async (search: (batch: Batch) => Promise<Tally>): Promise<void> => {
    for (let wanted = FIRST_BATCH; !isOver(); ) {
      for (let wait = source.refill?.(); wait; wait = source.refill?.()) await wait;
      const batch = await source.take(wanted);
      if (!batch || isOver()) return;
      const start = performance.now();
      const tally = await search(batch);
      if (isOver()) return;
      wanted = Math.ceil(tally.soups * Math.min(MOST_GROWTH, BATCH_MS / (performance.now() - start)));
      await source.deliver(batch, tally);
    }
  };
  const keepBusy = (search: (batch: Batch) => Promise<Tally>): Promise<unknown> =>
    Promise.all(Array.from({ length: THREAD_BATCHES }, () => work(search)));

  const own = new Searcher(job);
  const others: SearchThread[] = [];
  while (others.length < threads - 1) {
    const thread = platform.startSearchThread?.(job);
    if (!thread) break;
    others.push(thread);
  }
  try {
    const tried = own.tryRule();
    const here = tried.then(() => keepBusy((batch) => own.search(batch)));
    // A thread gets no batch until it is ready, so a short search never waits for one to start.
    const elsewhere = others.map(async (thread) => {
      const [, isReady] = await Promise.all([tried, Promise.race([thread.ready, here.then(() => false)])]);
      if (isReady) await keepBusy(thread.search);
    });
    await untilAborted(Promise.all([here, ...elsewhere]), signal);
  } finally {
    stopped = true;
    for (const thread of others) thread.stop();
    own.dispose();
  }
}
