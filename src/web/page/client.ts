import { Caller } from '../../base/calls.js';
import type { Frame, FromWorker, Notice, Saving, Sight, SubworkerFailure, ToWorker } from '../protocol.js';
import type { Commands } from '../worker/editor.js';
import { Subworkers } from './subworkers.js';

/** Filled in by scripts/build/viewer.mjs. */
declare const WORKER_FILE: string;

/** After this many workers in a row that show nothing, another would fare no better. */
const MOST_FAILURES = 3;

export interface Listeners {
  frame(frame: Frame): void;
  notice(notice: Notice): void;
  saving(saving: Saving): void;
  /** Another tab has changed the list of patterns. */
  listChanged(): void;
  /** Whether any command is unanswered. */
  busy(busy: boolean): void;
  /** There is a new worker, with nothing open. `failures` counts those before it that never showed a frame. */
  restarted(failures: number): void;
}

/** The page's end of the line to the worker. It replaces a worker that fails. */
export class Client {
  private worker: Worker | undefined = this.startWorker();
  private readonly caller = new Caller<Commands>((call) => {
    if (!this.worker) throw new Error('The engine cannot be started. Reload the page to try again.');
    this.listeners.busy(true);
    this.post(call);
  });
  readonly call = this.caller.call;
  private readonly subworkers = new Subworkers((failure) => this.post(failure));
  private sight: Sight | undefined;
  private failures = 0;
  private hasShown = false;

  constructor(private readonly listeners: Listeners) {}

  get busy(): boolean {
    return this.caller.isWaiting;
  }

  /** `ready` says that the last frame has been shown. */
  look(sight: Sight, ready: boolean): void {
    this.sight = sight;
    this.post({ sight, ready });
  }

  /** Ends the worker whatever it is doing, and starts another. */
  restart(reason: string): void {
    this.worker?.terminate();
    this.subworkers.endAll();
    this.failures = this.hasShown ? 0 : this.failures + 1;
    this.hasShown = false;
    this.worker = this.failures < MOST_FAILURES ? this.startWorker() : undefined;
    const text = `The engine stopped: ${reason}.${this.worker ? ' It has started again from your saved work.' : ''}`;
    this.caller.abandon(new Error(text));
    this.listeners.busy(false);
    this.listeners.notice({ text, error: true });
    if (this.sight) this.look(this.sight, true);
    if (this.worker) this.listeners.restarted(this.failures);
  }

  private startWorker(): Worker {
    const worker = new Worker(WORKER_FILE, { type: 'module' });
    worker.onmessage = ({ data, ports }: MessageEvent<FromWorker>): void => {
      if (worker === this.worker) this.receive(data, ports);
    };
    worker.onerror = ({ message }: ErrorEvent): void => {
      if (worker === this.worker) this.restart(message ?? 'it could not be loaded');
    };
    return worker;
  }

  private post(message: ToWorker | SubworkerFailure): void {
    this.worker?.postMessage(message);
  }

  private receive(message: FromWorker, ports: readonly MessagePort[]): void {
    if ('frame' in message) {
      this.hasShown = true;
      this.listeners.frame(message.frame);
    } else if ('notice' in message) this.listeners.notice(message.notice);
    else if ('saving' in message) this.listeners.saving(message.saving);
    else if ('listChanged' in message) this.listeners.listChanged();
    else if ('subworker' in message) this.subworkers.perform(message, ports);
    else if ('crash' in message) this.restart(message.crash);
    else {
      this.caller.receive(message);
      this.listeners.busy(this.busy);
    }
  }
}
