import type { Answer, Call } from '../../base/calls.js';
import { answerTo } from '../../base/calls.js';
import { messageOf } from '../../base/errors.js';
import { Pattern } from '../../index.js';
import type { Frame, FromWorker, Notice, Status, SubworkerFailure, ToWorker } from '../protocol.js';
import type { StartSimulation } from './document/engines.js';
import { Workspace } from './document/workspace.js';
import { Player } from './playback/player.js';
import { Screen } from './playback/screen.js';
import { statusOf } from './playback/status.js';
import { reportFailure } from './subworker.js';

export type Post = (message: FromWorker, transfer?: Transferable[]) => void;

/** A group of commands, as the page sees it. */
export type Methods<Class> = Pick<Class, keyof Class>;

/** Something that rides along with running and drawing, as editing and storage do. */
export interface Extension {
  /** Objects whose methods the page may call. */
  readonly commands: readonly object[];
  /** After every command, and as time passes. */
  changed?(): void;
  status?(): Partial<Status>;
}

/** Runs and draws a pattern, and performs the page's commands one at a time. */
export class Runner {
  readonly notify = (notice: Notice): void => this.post({ notice });
  readonly warn = (text: string): void => this.notify({ text });
  readonly workspace: Workspace;
  readonly player: Player;
  readonly screen: Screen;
  private readonly extensions: Extension[] = [];
  private queue = Promise.resolve();

  constructor(
    private readonly post: Post,
    start: StartSimulation,
  ) {
    this.workspace = new Workspace(Pattern.fromCells([]), start, this.notify);
    this.player = new Player(this.workspace, {
      changed: () => this.changed(),
      notify: this.notify,
      whenSeen: (callback) => this.screen.whenSeen(callback),
    });
    const send = (frame: Frame): void => post({ frame }, [frame.image]);
    this.screen = new Screen(this.workspace, this.player, () => this.status(), send);
  }

  extend(extension: Extension): void {
    this.extensions.push(extension);
  }

  status(): Status {
    return Object.assign(statusOf(this.workspace, this.player), ...this.extensions.map((one) => one.status?.()));
  }

  changed(): void {
    for (const extension of this.extensions) extension.changed?.();
    this.screen.invalidate();
  }

  /** A command's own error is its answer. Any other is left uncaught, and the page then starts a new worker. */
  receive(message: ToWorker): void {
    if ('sight' in message) this.screen.look(message.sight, message.ready);
    else this.enqueue(() => this.perform(message), this.post);
  }

  /** Does the work in its turn, with the universe at rest. */
  enqueue<T>(work: () => Promise<T>, done?: (result: T) => void): void {
    this.queue = this.queue.then(async () => {
      await this.player.suspend();
      const result = await work();
      // First, so that the page hears of unsaved work before it stops waiting for the answer.
      this.changed();
      done?.(result);
      this.player.resume();
    });
  }

  private perform(call: Call): Promise<Answer> {
    const group = this.extensions.flatMap(({ commands }) => commands).find((candidate) => call.command in candidate);
    return answerTo(call, group as object);
  }
}

const isStackOverflow = (error: unknown): boolean => /call stack|recursion/.test(messageOf(error));

/** Connects this worker to the page. */
export function listen(create: (post: Post) => Runner): void {
  const post: Post = (message, transfer = []) => postMessage(message, { transfer });
  const runner = create(post);
  self.onmessage = ({ data }: MessageEvent<ToWorker | SubworkerFailure>): void =>
    'subworker' in data ? reportFailure(data) : runner.receive(data);
  const crash = (event: Event, error: unknown): void => {
    event.preventDefault();
    post({ crash: isStackOverflow(error) ? 'the pattern has grown too wide for this browser' : messageOf(error) });
  };
  self.addEventListener('error', (event) => crash(event, event.error ?? event.message));
  self.addEventListener('unhandledrejection', (event) => crash(event, event.reason));
}
