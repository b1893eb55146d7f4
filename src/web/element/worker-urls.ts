export type WorkerKind = 'light' | 'full';

/** Written out in full, so that a bundler finds the files. The build fills in their names. */
export const WORKER_URLS: Record<WorkerKind, () => URL | Promise<URL>> = {
  light: (): URL => new URL('./light-worker.js', import.meta.url),
  full: (): URL => new URL('./full-worker.js', import.meta.url),
};
