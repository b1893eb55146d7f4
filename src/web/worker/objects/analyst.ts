import type { Answer, Call, Calling } from '../../../base/calls.js';
import { answerTo, Caller } from '../../../base/calls.js';
import { Subworker } from '../subworker.js';
import { JOBS } from './jobs.js';

export type Analyse = Calling<typeof JOBS>;

/** A worker of this name runs the viewer's own script, and only does jobs. */
export const ANALYST = 'analyst';

/** They come through a port, so that the page does not have to copy them. */
export function listenForJobs(): void {
  self.onmessage = ({ ports: [port] }: MessageEvent): void => {
    port.onmessage = async ({ data }: MessageEvent<Call>): Promise<void> =>
      port.postMessage(await answerTo(data, JOBS));
  };
}

/** Does one job at a time in another worker. That is ended if it takes too long, or if the next job comes first. */
export function analyst(seconds: number): Analyse {
  let line: { worker: Subworker; port: MessagePort } | undefined;
  const giveUp = (reason: string): void => {
    line?.worker.terminate();
    line?.port.close();
    line = undefined;
    caller.abandon(new Error(reason));
  };
  const connect = (): NonNullable<typeof line> => {
    const [worker, { port1: port, port2 }] = [new Subworker(location.href, ANALYST, giveUp), new MessageChannel()];
    worker.postMessage(null, [port2]);
    port.onmessage = ({ data }: MessageEvent<Answer>): void => caller.receive(data);
    return { worker, port };
  };
  const caller = new Caller<typeof JOBS>((call) => {
    if (caller.isWaiting) giveUp('something else was asked for');
    line ??= connect();
    line.port.postMessage(call);
  });
  return (job, ...args) => {
    const timer = setTimeout(giveUp, 1000 * seconds, `it takes more than ${seconds} seconds`);
    return caller.call(job, ...args).finally(() => clearTimeout(timer));
  };
}
