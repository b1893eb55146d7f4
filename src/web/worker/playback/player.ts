import { messageOf } from '../../../base/errors.js';
import { LifeError, type Pattern, type RunOptions } from '../../../index.js';
import type { Notice, PlayState } from '../../protocol.js';
import { SCREEN_RATE, SPEEDS, type Speed } from '../../speeds.js';
import { lossIn } from '../document/grids.js';
import type { Workspace } from '../document/workspace.js';
import { Replay } from './replay.js';

type TripKind = 'step' | 'jump';

export interface Audience {
  /** The cells or the activity have changed. */
  changed(): void;
  /** Calls back once the present state has been drawn. */
  whenSeen(callback: () => void): void;
  notify(notice: Notice): void;
}

/** At exponential speed, the pattern's age doubles in about this many milliseconds, or else at every step. */
const DOUBLING_TIME = 400;
const SHORT_TRIP = 1000n;
const MOST_MADE_UP = 3;

/** Waits until `start` calls back, or the signal is aborted. */
function until(signal: AbortSignal, start: (done: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    if (signal.aborted) done();
    else start(done);
  });
}

/** Makes time pass. It is suspended around every command, so commands always find the universe at rest. */
export class Player {
  activity: PlayState = 'paused';
  speed: Speed = SPEEDS[0];
  /** Time stands still under the pen. */
  held = false;
  /** Playing pauses on reaching `stop`, and goes back to the start instead of reaching `loop`. */
  stop: bigint | undefined;
  loop: bigint | undefined;
  private trip = { from: 0n, to: 0n, kind: 'jump' as TripKind };
  private replay: Replay | undefined;
  private lastStep = 0;
  private running: { controller: AbortController; done: Promise<void> } | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly audience: Audience,
  ) {}

  /** The generation that a step counts from. Quick steps add up, but a step ends a long trip forwards. */
  get footing(): bigint {
    const { generation } = this.workspace.universe;
    const { to } = this.trip;
    return this.activity === 'seeking' && to - generation < SHORT_TRIP ? to : generation;
  }

  get isGoingBack(): boolean {
    return !!this.replay;
  }

  get progress(): number {
    const { from, to } = this.trip;
    const { generation } = (this.replay ?? this.workspace).universe;
    return to > from ? Number(((generation - from) * 1000n) / (to - from)) / 1000 : 0;
  }

  pause(): void {
    this.activity = 'paused';
    this.endReplay();
  }

  play(): void {
    if (this.activity === 'paused' || this.replay) this.workspace.undoably(() => {}, 'play', true);
    this.activity = 'playing';
    this.endReplay();
  }

  /** Single steps in a row are one step for undo. */
  seek(to: bigint, kind: TripKind = 'jump'): void {
    const { workspace } = this;
    const { generation } = workspace.universe;
    if (to < generation) {
      this.seekBack(to, kind);
      return;
    }
    this.pause();
    if (to === generation) return;
    workspace.undoably(() => {}, kind, kind === 'step');
    this.trip = { from: generation, to, kind };
    this.activity = 'seeking';
  }

  async suspend(): Promise<void> {
    this.running?.controller.abort();
    await this.running?.done;
    this.running = undefined;
  }

  resume(): void {
    if (this.replay?.isOvertaken) {
      this.pause();
      this.audience.changed();
    }
    if (this.running || this.held || this.activity === 'paused') return;
    const controller = new AbortController();
    const { signal } = controller;
    const done = (this.activity === 'playing' ? this.keepPlaying(signal) : this.finishTrip(signal)).catch((error) => {
      if (error === signal.reason) return;
      // After an error that nobody foresaw, the engine cannot be trusted.
      if (!(error instanceof LifeError)) throw error;
      this.pause();
      this.audience.notify({ text: `Stopped: ${messageOf(error)}`, error: true });
      this.audience.changed();
    });
    this.running = { controller, done };
  }

  private seekBack(to: bigint, kind: TripKind): void {
    const { workspace } = this;
    if (!this.replay?.leadsTo(to)) this.pause();
    workspace.snapshot();
    const from = workspace.timeline.latest(to);
    this.trip = { from: from.generation, to, kind };
    if (from.generation === to) {
      this.goBackTo(from);
      return;
    }
    this.replay ??= new Replay(workspace, from);
    this.activity = 'seeking';
  }

  private endReplay(): void {
    this.replay?.universe.dispose();
    this.replay = undefined;
  }

  private goBackTo(past: Pattern): void {
    const { workspace, trip } = this;
    this.pause();
    workspace.undoably(() => workspace.goBackTo(past), trip.kind, trip.kind === 'step');
    if (workspace.known.population < past.population) this.audience.notify({ text: lossIn(past, workspace.known) });
  }

  private async keepPlaying(signal: AbortSignal): Promise<void> {
    for (let stepTime = 0; this.activity === 'playing'; ) {
      const due = this.lastStep + this.speed.interval;
      if (due > performance.now()) await until(signal, (done) => setTimeout(done, due - performance.now()));
      // A hidden page draws nothing, so this also rests the processor.
      await until(signal, (done) => this.audience.whenSeen(done));
      signal.throwIfAborted();
      const started = performance.now();
      const { interval, stride } = this.speed;
      // Where generations go unseen anyway, a slow screen gets longer strides instead of a lower speed.
      const missed = Math.max(0, Math.floor((started - due) / interval));
      const madeUp = stride && (stride > 1n || interval < 1000 / SCREEN_RATE) && missed <= MOST_MADE_UP ? missed : 0;
      this.lastStep = madeUp === missed ? due + missed * interval : started;
      await this.playStep(stride ? stride * BigInt(1 + madeUp) : this.exponentialStride(stepTime), signal);
      stepTime = performance.now() - started;
    }
  }

  private async playStep(stride: bigint, signal: AbortSignal): Promise<void> {
    const { workspace, stop, loop } = this;
    const from = workspace.universe.generation;
    const to = stop !== undefined && from < stop && stop < from + stride ? stop : from + stride;
    if (loop !== undefined && to >= loop) {
      workspace.goBackTo(workspace.timeline.start);
    } else {
      await this.advance(to - from, signal);
      if (to !== stop) return;
      this.pause();
    }
    this.audience.changed();
  }

  private exponentialStride(stepTime: number): bigint {
    const age = this.workspace.universe.generation - this.workspace.timeline.start.generation;
    const stepsPerDoubling = Math.max(1, DOUBLING_TIME / Math.max(stepTime, this.speed.interval));
    // A power of two, which suits HashLife.
    return 1n << BigInt(Math.max(0, age.toString(2).length - 1 - Math.floor(Math.log2(stepsPerDoubling))));
  }

  private async finishTrip(signal: AbortSignal): Promise<void> {
    const { replay, trip } = this;
    if (replay) this.goBackTo(await replay.reach(trip.to, this.watching(signal)));
    else await this.advance(trip.to - this.workspace.universe.generation, signal);
    this.pause();
    this.audience.changed();
  }

  private watching(signal: AbortSignal): RunOptions {
    return { signal, onProgress: () => this.audience.changed() };
  }

  private async advance(generations: bigint, signal: AbortSignal): Promise<void> {
    await this.workspace.universe.run(generations, this.watching(signal));
  }
}
