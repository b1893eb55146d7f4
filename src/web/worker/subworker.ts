import type { FromWorker, SubworkerFailure } from '../protocol.js';

const failureListeners = new Map<number, (reason: string) => void>();
let count = 0;

export const reportFailure = ({ subworker, reason }: SubworkerFailure): void =>
  failureListeners.get(subworker)?.(reason);

/** A worker that the page runs for this one. In a worker, Firefox now and then never returns from `new Worker`. */
export class Subworker {
  private readonly id = ++count;

  constructor(file: string, name: string, failed: (reason: string) => void) {
    failureListeners.set(this.id, failed);
    postMessage({ subworker: this.id, start: { file, name } } satisfies FromWorker);
  }

  postMessage(message: unknown, transfer: MessagePort[] = []): void {
    postMessage({ subworker: this.id, message } satisfies FromWorker, { transfer });
  }

  terminate(): void {
    failureListeners.delete(this.id);
    postMessage({ subworker: this.id, end: true } satisfies FromWorker);
  }
}
