// Engines take turns at one job. Each keeps its own copy of the pattern, at its own generation:
//
//   the leader   has the best measured rate, and runs unless another is due a trial
//   the front    is furthest ahead; its cells are the ones that the caller sees
//
// They share the memory: a quarter for each steady engine and the rest for those that learn. One that needs more runs alone.

import { LifeError } from '../../base/errors.js';
import { memoryShortage } from '../../base/quantities.js';
import type { Cells } from '../../pattern/cells.js';
import { isSparse } from '../../pattern/states.js';
import type { Engine, EngineKind, Job } from '../engine.js';
import { EdgeReached } from '../hand-over.js';
import { Contender } from './contender.js';
import { deservesTrial, isWarmingUp, overtakes, type Standing, shouldRejoin, turnLength } from './policy.js';
import {
  gridLeaves,
  LEAF_COPY_TIME,
  leafBytes,
  leastStepTime,
  MOST_SPARE_LEAVES,
  openingOrder,
  restingLeaves,
  runningLeaves,
} from './sizing.js';

export interface Context {
  /** The engines that can run the job; at least one. */
  readonly kinds: readonly EngineKind[];
  readonly job: Job;
  /** The clock of the engines' deadlines. */
  now(): number;
}

interface Turn {
  readonly contender: Contender;
  readonly length: number;
  time: number;
  gain: number;
}

/** What is known of the size of some cells. */
interface LeafCount {
  readonly leaves: number;
  /** Whether they are a tree, which may be far smaller than its leaves. */
  readonly isTree: boolean;
}

/** Cells to load. */
interface Source extends LeafCount {
  readonly cells: Cells;
  readonly generation: bigint;
}

const STEADY_SHARE = 1 / 4;
/** A steady engine gets this far only if the cells repeat in place, and has this many milliseconds to find that they do. */
const [OUT_OF_REACH, LAST_CHANCE] = [2n ** 64n, 500];

const isTooLarge = (error: unknown): error is LifeError =>
  error instanceof LifeError && (error.code === 'memory' || error.code === 'limit');

export class Race {
  private readonly context: Context;
  private readonly contenders: readonly Contender[];
  private leader: Contender;
  private front: Contender;
  private turn: Turn | undefined;
  /** One that keeps its turn, until it has warmed up or has finished a step that it is committed to. */
  private unproven: Contender | undefined;
  /** Why the engine that leaps could go no further. */
  private leapLimit: LifeError | undefined;
  private elapsed = 0;
  private leaves: number;

  constructor(context: Context, cells: Cells, generation: bigint, ahead: bigint) {
    this.context = context;
    const source = { cells, generation, leaves: restingLeaves(cells), isTree: isSparse(cells) };
    this.leaves = source.leaves;
    this.contenders = openingOrder(context.job, cells, source.leaves, ahead)
      .flatMap((holds) => context.kinds.filter((kind) => kind.holds === holds))
      .map((kind) => new Contender(kind));
    // Before anything is known of an engine's speed, sharing the memory comes before the order.
    const opener = this.contenders.find((contender) => this.couldFit(contender, source, this.shareOf(contender)));
    const learnsFirst = opener?.kind.learns && gridLeaves(context.job.grid) === 0;
    this.leader = this.front = this.loadFirstThatFits(
      learnsFirst ? [opener, ...this.contenders] : this.contenders,
      source,
    );
  }

  /** The engine that is furthest ahead. */
  get engine(): Engine {
    return this.front.engine as Engine;
  }

  get kind(): EngineKind {
    return this.front.kind;
  }

  /** Whether one engine has had to take all of the memory. */
  private get isCrowded(): boolean {
    return this.leader.memory > this.shareOf(this.leader);
  }

  /** `beyond` is how many more generations the caller already knows that it wants. With `mayLeap`, HashLife aims for those too. */
  advance(generations: bigint, deadline: number, beyond = 0n, mayLeap = false): void {
    const target = this.engine.generation + generations;
    while (this.engine.generation < target) {
      if (this.leapLimit && this.leader.runTime > LAST_CHANCE && target - this.engine.generation > OUT_OF_REACH)
        throw this.leapLimit;
      this.turn ??= this.nextTurn(Number(target + beyond - this.engine.generation));
      const aim = mayLeap && this.turn.contender.kind.learns ? target + beyond : target;
      if (this.play(this.turn, aim, deadline) >= deadline) return;
    }
  }

  /** Reads the front's cells. A caller that does so at every step needs an engine that is quick at that too. */
  read<T>(reader: (cells: Cells) => T): T {
    const start = this.context.now();
    const result = reader(this.engine);
    if (this.turn?.contender === this.front) this.turn.time += this.context.now() - start;
    return result;
  }

  /** After the front's cells have been edited, the other copies are of no use. */
  keepOnlyFront(): void {
    for (const contender of this.contenders) if (contender !== this.front) contender.unload();
    this.leader = this.front;
    this.unproven = undefined;
    if (this.turn?.contender !== this.front) this.turn = undefined;
  }

  dispose(): void {
    for (const contender of this.contenders) contender.unload();
  }

  /** Runs some or all of a turn, and returns the time on the clock. */
  private play(turn: Turn, target: bigint, deadline: number): number {
    const { contender } = turn;
    const engine = contender.engine as Engine;
    const [from, start] = [engine.generation, this.context.now()];
    let failure: LifeError | undefined;
    try {
      engine.advance(target - from, Math.min(deadline, start + turn.length - turn.time));
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      failure = error;
    }
    const end = this.context.now();
    this.charge(contender, end - start);
    turn.time += end - start;
    turn.gain += Number(engine.generation - from);
    if (engine.generation > this.engine.generation) this.front = contender;
    if (failure) this.recover(contender, failure);
    else if (turn.time >= turn.length) this.judge(turn);
    return end;
  }

  private charge(contender: Contender, time: number): void {
    this.elapsed += time;
    if (contender !== this.leader) contender.trialTime += time;
  }

  private judge({ contender, gain, time }: Turn): void {
    contender.recordTurn(gain, time);
    this.turn = undefined;
    this.unproven = isWarmingUp(contender) || contender.engine?.isCommitted ? contender : undefined;
    if (this.unproven) return;
    if (contender !== this.leader) {
      if (overtakes(contender, this.leader)) {
        this.leader.lostAt = this.elapsed;
        contender.losses = 0;
        this.leader = contender;
      } else this.recordLoss(contender);
    }
    for (const other of this.contenders)
      if (!other.kind.learns && other !== this.leader && other !== this.front) other.unload();
  }

  private recordLoss(contender: Contender): void {
    contender.losses++;
    contender.lostAt = this.elapsed;
  }

  private nextTurn(remaining: number): Turn {
    const standing = {
      leader: this.leader,
      elapsed: this.elapsed,
      remaining,
      leaves: this.leaves,
      leastStepTime: leastStepTime(this.context.job),
    };
    const isOpen = !this.isCrowded && !isWarmingUp(this.leader);
    const contender =
      this.unproven ?? ((isOpen && this.contenders.find((other) => this.entersTrial(other, standing))) || this.leader);
    return { contender, length: turnLength(contender, standing), time: 0, gain: 0 };
  }

  /** Readies a contender for a trial, if one is due and it fits. */
  private entersTrial(contender: Contender, standing: Standing): boolean {
    const memory = this.shareOf(contender);
    const copyTime = (source: LeafCount): number =>
      Math.min(this.leavesIn(contender, source) * LEAF_COPY_TIME, 4 * this.elapsed);
    contender.loadTime ||= this.leader.loadTime;
    if (!contender.engine && !contender.kind.learns)
      contender.loadTime = Math.max(contender.loadTime, copyTime({ leaves: this.leaves, isTree: false }));
    if (contender === this.leader || contender.failedWith >= memory || !deservesTrial(contender, standing))
      return false;
    if (contender.engine) {
      const gap = Number(this.engine.generation - contender.engine.generation);
      if (gap === 0 || (contender.kind.learns && !shouldRejoin(contender, gap, standing))) return true;
    }
    const source = this.frontSource();
    // The pattern may have grown since the last load.
    contender.loadTime = Math.max(contender.loadTime, copyTime(source));
    if (!deservesTrial(contender, { ...standing, leaves: source.leaves })) return false;
    const isNeeded = contender.kind.learns && this.context.job.grid.kind === 'infinite';
    const isModest = isNeeded || this.leavesIn(contender, source) <= MOST_SPARE_LEAVES;
    if (isModest && this.couldFit(contender, source, memory) && this.tryLoad(contender, source, memory) === undefined)
      return true;
    this.recordLoss(contender);
    return false;
  }

  /** Carries on without an engine that has met an edge or run out of memory, or with more memory for it. */
  private recover(failed: Contender, failure: LifeError): void {
    this.recordFailure(failed, failed.memory, failure);
    if (failed.kind.learns && failure.code === 'limit' && this.context.job.grid.kind === 'infinite')
      this.leapLimit = failure;
    this.turn = this.unproven = undefined;
    if (failed !== this.leader && failed !== this.front) {
      failed.unload();
      return;
    }
    const byRate = this.contenders.toSorted((a, b) => (b.rate ?? Number.MAX_VALUE) - (a.rate ?? Number.MAX_VALUE));
    this.keepOnlyFront();
    const able = byRate.filter((contender) => contender !== failed || !(failure instanceof EdgeReached));
    this.front = this.loadFirstThatFits(able, this.frontSource(), failure);
    this.keepOnlyFront();
  }

  /** Cells may leave an edge again, so that bars an engine only for a while. */
  private recordFailure(contender: Contender, memory: number, failure: LifeError): void {
    if (failure instanceof EdgeReached) contender.barredUntil = 2 * this.elapsed;
    else contender.failedWith = memory;
  }

  private loadFirstThatFits(contenders: readonly Contender[], source: Source, earlier?: LifeError): Contender {
    const { memory: all } = this.context.job;
    let failure = earlier instanceof EdgeReached ? undefined : earlier;
    for (const contender of contenders) {
      for (const memory of [this.shareOf(contender), all]) {
        if (contender.failedWith >= memory || !this.couldFit(contender, source, memory)) continue;
        const error = this.tryLoad(contender, source, memory);
        if (error === undefined) return contender;
        if (error instanceof EdgeReached) break;
        if (memory === all && (failure === undefined || failure === earlier)) failure = error;
      }
    }
    throw failure ?? memoryShortage('the pattern needs over', leafBytes(source.leaves, source.cells.planes), all);
  }

  private tryLoad(contender: Contender, { cells, generation }: Source, memory: number): LifeError | undefined {
    const start = this.context.now();
    try {
      contender.load({ ...this.context.job, memory }, cells, generation);
      return undefined;
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      this.recordFailure(contender, memory, error);
      if (contender !== this.front) contender.unload();
      return error;
    } finally {
      contender.loadTime = this.context.now() - start;
      this.charge(contender, contender.loadTime);
    }
  }

  private frontSource(): Source {
    const { engine, kind } = this;
    this.leaves = runningLeaves(engine, kind);
    return { cells: engine, generation: engine.generation, leaves: this.leaves, isTree: kind.holds === 'tree' };
  }

  private shareOf(contender: Contender): number {
    const { kinds, job } = this.context;
    const learners = kinds.filter((kind) => kind.learns).length;
    const share = contender.kind.learns ? (1 - (kinds.length - learners) * STEADY_SHARE) / learners : STEADY_SHARE;
    return kinds.length === 1 ? job.memory : Math.floor(job.memory * share);
  }

  /** How many leaves a contender would have to copy and hold. */
  private leavesIn(contender: Contender, { leaves, isTree }: LeafCount): number {
    if (contender.kind.holds === 'grid') return gridLeaves(this.context.job.grid);
    return contender.kind.holds === 'tree' && isTree ? 0 : leaves;
  }

  /** Rules out a load that would expand a huge pattern only to fail. */
  private couldFit(contender: Contender, source: Source, memory: number): boolean {
    return leafBytes(this.leavesIn(contender, source), source.cells.planes) <= memory;
  }
}
