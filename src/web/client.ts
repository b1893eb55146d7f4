import type { Frame, FromWorker, Notice, Saving, Sight, ToWorker } from './protocol.js';
import type { Commands } from './worker/editor.js';

/** Filled in by scripts/build/viewer.mjs. */
declare const WORKER_FILE: string;

/** After this many workers in a row that show nothing, another would fare no better. */
const MOST_FAILURES = 3;

export interface Listeners {
  frame(frame: Frame): void;
  notice(notice: Notice): void;
  saving?(saving: Saving): void;
  /** Whether any command is unanswered. */
  busy(busy: boolean): void;
  /** There is a new worker, with nothing open. `failures` counts those before it that never showed a frame. */
  restarted(failures: number): void;
}

/** The page's end of the line to the worker. It replaces a worker that fails. */
export class Client {
  private worker: Worker | undefined = this.startWorker();
  private readonly unanswered = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;
  private sight: Sight | undefined;
  private failures = 0;
  private hasShown = false;

  constructor(private readonly listeners: Listeners) {}

  get busy(): boolean {
    return this.unanswered.size > 0;
  }

  call<Name extends keyof Commands>(
    command: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    return new Promise((resolve, reject) => {
      if (!this.worker) throw new Error('The engine cannot be started. Reload the page to try again.');
      this.unanswered.set(++this.lastId, { resolve, reject });
      this.listeners.busy(true);
      this.post({ id: this.lastId, command, args });
    });
  }

  /** `ready` says that the last frame has been shown. */
  look(sight: Sight, ready: boolean): void {
    this.sight = sight;
    this.post({ sight, ready });
  }

  /** Ends the worker whatever it is doing, and starts another. */
  restart(reason: string): void {
    this.worker?.terminate();
    this.failures = this.hasShown ? 0 : this.failures + 1;
    this.hasShown = false;
    this.worker = this.failures < MOST_FAILURES ? this.startWorker() : undefined;
    const text = `The engine stopped: ${reason}.${this.worker ? ' It has started again from your saved work.' : ''}`;
    for (const { reject } of this.unanswered.values()) reject(new Error(text));
    this.unanswered.clear();
    this.listeners.busy(false);
    this.listeners.notice({ text, error: true });
    if (this.sight) this.look(this.sight, true);
    if (this.worker) this.listeners.restarted(this.failures);
  }

  private startWorker(): Worker {
    const worker = new Worker(WORKER_FILE, { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = ({ message }: ErrorEvent): void => {
      if (worker === this.worker) this.restart(message ?? 'it could not be loaded');
    };
    return worker;
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if ('frame' in message) {
      this.hasShown = true;
      this.listeners.frame(message.frame);
    } else if ('notice' in message) this.listeners.notice(message.notice);
    else if ('saving' in message) this.listeners.saving?.(message.saving);
    else if ('crash' in message) this.restart(message.crash);
    else {
      const caller = this.unanswered.get(message.id);
      this.unanswered.delete(message.id);
      this.listeners.busy(this.busy);
      if ('error' in message) caller?.reject(new Error(message.error));
      else caller?.resolve(message.result as never);
    }
  }
}
