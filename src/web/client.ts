import type { Frame, FromWorker, Notice, Sight, ToWorker } from './protocol.js';
import type { Commands } from './worker/main.js';

/** Filled in by scripts/build/viewer.mjs. */
declare const WORKER_FILE: string;

export interface Listeners {
  frame(frame: Frame): void;
  notice(notice: Notice): void;
  /** Whether any command is unanswered. */
  busy(busy: boolean): void;
}

/** The page's end of the line to the worker. */
export class Client {
  private readonly worker = new Worker(WORKER_FILE, { type: 'module' });
  private readonly unanswered = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(private readonly listeners: Listeners) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => this.receive(data);
    this.worker.onerror = ({ message }: ErrorEvent): void =>
      listeners.notice({ text: `The engine stopped: ${message ?? 'it could not be loaded'}`, error: true });
  }

  call<Name extends keyof Commands>(
    command: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    return new Promise((resolve, reject) => {
      this.unanswered.set(++this.lastId, { resolve, reject });
      this.listeners.busy(true);
      this.post({ id: this.lastId, command, args });
    });
  }

  /** `ready` says that the last frame has been shown. */
  look(sight: Sight, ready: boolean): void {
    this.post({ sight, ready });
  }

  private post(message: ToWorker<Commands>): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if ('frame' in message) this.listeners.frame(message.frame);
    else if ('notice' in message) this.listeners.notice(message.notice);
    else {
      const caller = this.unanswered.get(message.id);
      this.unanswered.delete(message.id);
      this.listeners.busy(this.unanswered.size > 0);
      if ('error' in message) caller?.reject(new Error(message.error));
      else caller?.resolve(message.result as never);
    }
  }
}
