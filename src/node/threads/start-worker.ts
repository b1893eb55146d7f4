import { createRequire } from 'node:module';
import type { Worker } from 'node:worker_threads';

let warned = false;

/** Once is enough: the threads of a job fail alike, and so do those of the next. */
export function warnOfLostThread(error: Error): void {
  if (warned) return;
  warned = true;
  const [cause] = error.message.split('\n');
  process.emitWarning(`lifekit could not start a thread, so it runs on fewer: ${cause}`);
}

/** Undefined, with a warning, where no thread can be had, as in a bundle without the worker's file. */
export function startWorker(name: string, workerData?: unknown): Worker | undefined {
  try {
    const require = createRequire(import.meta.url);
    const threads: typeof import('node:worker_threads') = require('node:worker_threads');
    return new threads.Worker(require.resolve(`#dist/${name}.js`), { workerData, execArgv: [] });
  } catch (error) {
    warnOfLostThread(error as Error);
    return undefined;
  }
}
