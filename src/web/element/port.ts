import { Caller } from '../../base/calls.js';
import type { Frame, Notice, Sight, ToWorker } from '../protocol.js';
import type { ElementStatus, ToElement } from './protocol.js';
import type { ElementCalls } from './worker/commands.js';
import type { WorkerKind } from './worker-urls.js';

export interface LineListeners {
  frame(frame: Frame): void;
  figures(figures: ElementStatus): void;
  notice(notice: Notice): void;
  failed(error: Error): void;
}

/** At most one worker of each kind, for as long as it has a line. */
const workers = new Map<WorkerKind, { worker: Worker; lines: Set<WorkerPort> }>();

/** A worker's script has to be of the page's origin, but what that imports need not be. */
function startWorker(url: URL): Worker {
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  const script = new Blob([`import ${JSON.stringify(url)};`], { type: 'text/javascript' });
  return new Worker(URL.createObjectURL(script), { type: 'module' });
}

/** One element's end of its port to a shared worker. */
export class WorkerPort {
  private readonly port: MessagePort;
  private readonly caller = new Caller<ElementCalls>((call) => this.post(call));
  readonly call = this.caller.call;

  constructor(
    private readonly kind: WorkerKind,
    url: URL,
    private readonly listeners: LineListeners,
  ) {
    const shared = workers.get(kind) ?? { worker: startWorker(url), lines: new Set() };
    workers.set(kind, shared);
    shared.lines.add(this);
    shared.worker.onerror = (event): void => {
      event.preventDefault();
      const error = new Error(`The engine stopped: ${event.message ?? 'it could not be loaded'}`);
      for (const line of shared.lines) line.listeners.failed(error);
    };
    const { port1, port2 } = new MessageChannel();
    shared.worker.postMessage(null, [port2]);
    this.port = port1;
    port1.onmessage = ({ data }: MessageEvent<ToElement>): void => this.receive(data);
  }

  look(sight: Sight, ready: boolean): void {
    this.post({ sight, ready });
  }

  /** Calls that are still unanswered fail with `reason`. */
  close(reason?: Error): void {
    this.post({ id: 0, command: 'close', args: [] });
    this.port.onmessage = null;
    this.port.close();
    this.caller.abandon(reason);
    const shared = workers.get(this.kind);
    if (!shared?.lines.delete(this) || shared.lines.size > 0) return;
    shared.worker.terminate();
    workers.delete(this.kind);
  }

  private post(message: ToWorker): void {
    this.port.postMessage(message);
  }

  private receive(message: ToElement): void {
    if ('frame' in message) this.listeners.frame(message.frame);
    else if ('figures' in message) this.listeners.figures(message.figures);
    else if ('notice' in message) this.listeners.notice(message.notice);
    else if ('id' in message) this.caller.receive(message);
  }
}
