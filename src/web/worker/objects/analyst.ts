import { messageOf } from '../../protocol.js';
import { JOBS } from './jobs.js';

type Jobs = typeof JOBS;

export type Analyse = <Name extends keyof Jobs>(
  job: Name,
  ...args: Parameters<Jobs[Name]>
) => Promise<ReturnType<Jobs[Name]>>;

/** A worker of this name runs the viewer's own script, and only does jobs. */
export const ANALYST = 'analyst';

export function listenForJobs(): void {
  self.onmessage = ({ data: { job, args } }: MessageEvent<{ job: keyof Jobs; args: unknown[] }>): void => {
    try {
      postMessage({ result: Reflect.apply(JOBS[job], undefined, args) });
    } catch (error) {
      postMessage({ error: messageOf(error) });
    }
  };
}

/** Does one job at a time in another worker. That is ended if it takes too long, or if the next job comes first. */
export function analyst(seconds: number): Analyse {
  let worker: Worker | undefined;
  let giveUp: ((reason: string) => void) | undefined;
  return (job, ...args) =>
    new Promise((resolve, reject) => {
      giveUp?.('something else was asked for');
      const timer = setTimeout(() => giveUp?.(`it takes more than ${seconds} seconds`), 1000 * seconds);
      const finish = (): void => {
        clearTimeout(timer);
        giveUp = undefined;
      };
      giveUp = (reason: string): void => {
        finish();
        worker?.terminate();
        worker = undefined;
        reject(new Error(reason));
      };
      worker ??= new Worker(location.href, { type: 'module', name: ANALYST });
      worker.onerror = (event: ErrorEvent): void => {
        event.preventDefault();
        giveUp?.(event.message ?? 'a part of the viewer could not be loaded');
      };
      worker.onmessage = ({ data }: MessageEvent): void => {
        finish();
        if ('error' in data) reject(new Error(data.error));
        else resolve(data.result);
      };
      worker.postMessage({ job, args });
    });
}
