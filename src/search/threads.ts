import type { Batch, SearchJob } from './job.js';
import type { Tally } from './tally.js';

/** Another thread that searches. It works through its batches in order. */
export interface SearchThread {
  readonly ready: Promise<void>;
  search(batch: Batch): Promise<Tally>;
  stop(): void;
}

/** Where no thread can be had, `start` gives undefined. The package's Node entry replaces it. */
export const searchThreads = {
  start: (_job: SearchJob): SearchThread | undefined => undefined,
};
