import type { Answer } from '../../../base/calls.js';
import { Caller } from '../../../base/calls.js';
import { LifeError } from '../../../base/errors.js';
import type { Batch, SearchJob } from '../../../search/job.js';
import type { Tally } from '../../../search/tally.js';
import type { SearchThread } from '../../../search/threads.js';
import { startWorker, stopWorker, warnOfLostThread } from './start-worker.js';

/** A WebAssembly memory takes some 10 GB of addresses. A thread needs several, and has to leave the caller as many. */
const WASM_SEARCH_BYTES = 128 * 2 ** 30;

export interface SearchCommands {
  greet(): void;
  search(batch: Batch): Promise<Tally>;
}

export function startSearchThread(job: SearchJob): SearchThread | undefined {
  const worker = startWorker('search-worker', job, job.backend === 'wasm' ? WASM_SEARCH_BYTES : 0);
  if (!worker) return undefined;
  let failure: Error | undefined;
  const caller = new Caller<SearchCommands>((call) => {
    if (failure) throw failure;
    worker.postMessage(call);
  });
  worker.on('message', (answer: Answer) => caller.receive(answer));
  worker.on('error', (error: Error) => {
    failure = error;
    caller.abandon(error);
  });
  const stopped = (cause: Error): never => {
    throw new LifeError('device', `a search thread stopped: ${cause.message}`, { cause });
  };
  return {
    ready: caller.call('greet').then(
      () => true,
      (error: Error) => {
        warnOfLostThread(error);
        return false;
      },
    ),
    search: (batch: Batch): Promise<Tally> => caller.call('search', batch).catch(stopped),
    stop: (): void => stopWorker(worker),
  };
}
