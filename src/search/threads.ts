import type { Batch, SearchJob } from './job.js';
import type { Tally } from './tally.js';

/** Another thread that searches. Its batches may come back in any order. */
export interface SearchThread {
  /** False if it could not start. */
  readonly ready: Promise<boolean>;
  search(batch: Batch): Promise<Tally>;
  stop(): void;
}

declare module '../base/platform.js' {
  interface Platform {
    /** Gives undefined where no thread can be had. */
    startSearchThread?(job: SearchJob): SearchThread | undefined;
  }
}
