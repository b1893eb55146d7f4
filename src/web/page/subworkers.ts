import type { SubworkerFailure, SubworkerRequest } from '../protocol.js';

/** The workers that the viewer's worker has asked for. */
export class Subworkers {
  private readonly workers = new Map<number, Worker>();

  constructor(private readonly failed: (failure: SubworkerFailure) => void) {}

  perform(request: SubworkerRequest, ports: readonly MessagePort[]): void {
    const { subworker } = request;
    if ('start' in request) {
      const worker = new Worker(request.start.file, { type: 'module', name: request.start.name });
      worker.onerror = (event): void => {
        event.preventDefault();
        this.failed({ subworker, reason: event.message ?? 'a part of the viewer could not be loaded' });
      };
      this.workers.set(subworker, worker);
    } else if ('message' in request) this.workers.get(subworker)?.postMessage(request.message, [...ports]);
    else this.end(subworker);
  }

  endAll(): void {
    for (const subworker of this.workers.keys()) this.end(subworker);
  }

  private end(subworker: number): void {
    const worker = this.workers.get(subworker);
    if (worker) worker.onerror = null;
    worker?.terminate();
    this.workers.delete(subworker);
  }
}
