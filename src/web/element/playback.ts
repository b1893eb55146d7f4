import type { ArgumentsOf, Calling } from '../../base/calls.js';
import { messageOf } from '../../base/errors.js';
import type { Frame, Sight } from '../protocol.js';
import { type LineListeners, WorkerPort } from './port.js';
import type { ElementStatus, Opened } from './protocol.js';
import { sourceOf } from './source.js';
import type { ElementCalls } from './worker/commands.js';
import { WORKER_URLS, type WorkerKind } from './worker-urls.js';

export interface PlaybackListeners {
  /** Returns whether to start playing. */
  opened(opened: Opened): boolean;
  frame(frame: Frame): void;
  figures(figures: ElementStatus): void;
  problem(text: string): void;
}

/** One pattern in one element, from fetching it until the element is removed or gets another. */
export class Playback {
  figures: ElementStatus = { generation: 0n, population: 0n, activity: 'paused' };
  private readonly ending = new AbortController();
  private readonly opening: Promise<WorkerPort>;
  /** Made on demand, so that a failure that nobody waits for is not reported as unhandled. */
  private loaded: Promise<void> | undefined;
  private line: WorkerPort | undefined;
  private hasLooked = false;
  /** The promises of steps that are under way. */
  private readonly trips: { resolve(): void; reject(error: unknown): void }[] = [];

  constructor(
    host: HTMLElement,
    private readonly listeners: PlaybackListeners,
  ) {
    this.opening = this.open(host);
    this.opening.catch((error) => this.fail(error));
  }

  get ready(): Promise<void> {
    this.loaded ??= this.opening.then(() => this.ending.signal.throwIfAborted());
    return this.loaded;
  }

  get hasEnded(): boolean {
    return this.ending.signal.aborted;
  }

  /** Commands wait for the pattern, and keep their order. A failure shows in the element's box. */
  send<Name extends keyof ElementCalls>(command: Name, ...args: ArgumentsOf<ElementCalls[Name]>): void {
    this.call(command, ...args).catch((error) => this.fail(error));
  }

  async step(generations: bigint): Promise<void> {
    if (generations === 0n) return this.ready;
    await this.call('step', generations);
    if (this.figures.activity === 'seeking')
      await new Promise<void>((resolve, reject) => this.trips.push({ resolve, reject }));
  }

  look(sight: Sight, ready: boolean): void {
    this.line?.look(sight, ready || !this.hasLooked);
    this.hasLooked = true;
  }

  end(reason: Error = new Error('The element was removed, or given another pattern.')): void {
    this.ending.abort(reason);
    this.line?.close(reason);
    this.line = undefined;
    for (const { reject } of this.trips.splice(0)) reject(reason);
  }

  private readonly call: Calling<ElementCalls> = async (command, ...args) => {
    const line = await this.opening;
    this.ending.signal.throwIfAborted();
    return line.call(command, ...args);
  };

  private async open(host: HTMLElement): Promise<WorkerPort> {
    const { signal } = this.ending;
    try {
      const source = await sourceOf(host, signal);
      const options = { rule: host.getAttribute('rule') || undefined, script: host.getAttribute('script') ?? '' };
      const openOn = async (kind: WorkerKind): Promise<Opened | undefined> => {
        const url = await WORKER_URLS[kind]();
        signal.throwIfAborted();
        this.line?.close();
        this.line = new WorkerPort(kind, url, this.lineListeners());
        return this.line.call('open', source, options);
      };
      const opened = (await openOn('light')) ?? ((await openOn('full')) as Opened);
      const line = this.line as WorkerPort;
      if (this.listeners.opened(opened)) await line.call('play', true);
      return line;
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`Could not open the pattern: ${messageOf(cause)}`, { cause });
    }
  }

  private lineListeners(): LineListeners {
    return {
      frame: (frame) => {
        this.update(frame.status);
        this.listeners.frame(frame);
      },
      figures: (figures) => this.update(figures),
      notice: ({ text, error }) => {
        if (!error) return;
        this.listeners.problem(text);
        for (const { reject } of this.trips.splice(0)) reject(new Error(text));
      },
      failed: (error) => this.fail(error),
    };
  }

  private update(figures: ElementStatus): void {
    this.figures = figures;
    this.listeners.figures(figures);
    if (figures.activity !== 'seeking') for (const { resolve } of this.trips.splice(0)) resolve();
  }

  private fail(error: Error): void {
    if (this.hasEnded) return;
    this.end(error);
    this.listeners.problem(error.message);
  }
}
