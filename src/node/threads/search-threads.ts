import { LifeError } from '../../base/errors.js';
import type { Batch, SearchJob } from '../../search/job.js';
import type { Tally } from '../../search/tally.js';
import type { SearchThread } from '../../search/threads.js';
import { startWorker } from './start-worker.js';

export function startSearchThread(job: SearchJob): SearchThread | undefined {
  const worker = startWorker('search-worker', job);
  if (!worker) return undefined;
  // The worker sends one message when it is ready, then one for each batch.
  const awaited: { resolve(message: unknown): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;
  const nextMessage = <T>(): Promise<T> =>
    new Promise<unknown>((resolve, reject) =>
      failure ? reject(failure) : awaited.push({ resolve, reject }),
    ) as Promise<T>;
  worker.on('message', (message: unknown) => awaited.shift()?.resolve(message));
  worker.on('error', (cause: Error) => {
    failure = new LifeError('device', `a search thread stopped: ${cause.message}`, { cause });
    for (const { reject } of awaited.splice(0)) reject(failure);
  });
  return {
    ready: nextMessage<void>(),
    search(batch: Batch): Promise<Tally> {
      worker.postMessage(batch);
      return nextMessage<Tally>();
    },
    stop: (): void => void worker.terminate(),
  };
}
