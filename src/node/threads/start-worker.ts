import { createRequire } from 'node:module';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { closeSetUpLock, newSetUpLock, SET_UP_LOCK } from '../native/set-up-lock.js';

let warned = false;
const locks = new Map<Worker, Int32Array>();

function closeLocks(): void {
  for (const lock of locks.values()) closeSetUpLock(lock);
}

/** Once is enough: the threads of a job fail alike, and so do those of the next. */
export function warnOfLostThread(error: Error): void {
  if (warned) return;
  warned = true;
  const [cause] = error.message.split('\n');
  process.emitWarning(`lifekit could not start a thread, so it runs on fewer: ${cause}`);
}

/** Loaded when a thread is first needed. */
export const workerThreads = (): typeof import('node:worker_threads') =>
  createRequire(import.meta.url)('node:worker_threads');

/** Runs one of the scripts in dist/ on a new thread. */
export function newWorker(name: string, options: WorkerOptions): Worker {
  const { Worker } = workerThreads();
  return new Worker(createRequire(import.meta.url).resolve(`#dist/${name}.js`), { ...options, execArgv: [] });
}

/** Undefined, with a warning, where no thread can be had, as in a bundle without the worker's file. */
export function startWorker(name: string, workerData?: unknown): Worker | undefined {
  try {
    const lock = newSetUpLock();
    workerThreads().setEnvironmentData(SET_UP_LOCK, lock);
    const worker = newWorker(name, { workerData });
    // Node stops every thread after this event.
    process.off('exit', closeLocks).on('exit', closeLocks);
    locks.set(worker, lock);
    return worker.once('exit', () => locks.delete(worker));
  } catch (error) {
    warnOfLostThread(error as Error);
    return undefined;
  }
}

/** For a thread from `startWorker`. */
export function stopWorker(worker: Worker): void {
  const lock = locks.get(worker);
  if (lock) closeSetUpLock(lock);
  void worker.terminate();
}
