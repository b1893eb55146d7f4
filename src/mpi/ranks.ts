// Ranks that work in step. Everything that they do together begins with a meeting, which is always the same
// reduction. So a rank that has failed need only go to the next meeting, and there all learn of its error.

import { availableParallelism, cpus, hostname } from 'node:os';
import { deserialize, serialize } from 'node:v8';
import { LifeError, type LifeErrorCode } from '../base/errors.js';
import { absorb } from '../base/mixing.js';
import { platform } from '../base/platform.js';
import type { Team } from '../checkpoint/team.js';
import type { EngineOptions } from '../engines/settings.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import { sleep } from '../platform/node/threads/sleep.js';
import { awaitTurn, FORWARDING_MS } from './launcher.js';
import { Mpi, type Request, TAGS } from './mpi.js';

/** A meeting carries this many numbers, and then the lowest rank that has failed and the least nesting, both negated. */
const MEETING_VALUES = 6;
const SHORT_VALUE_BYTES = 252;
/** A wait spins this long, and then sleeps for a share of the time that it has lasted. */
const SPIN_MS = 2;
const SLEEP_SHARE = 1 / 16;
const LONGEST_SLEEP_MS = 4;
/** How long a failed rank waits for a meeting. The others may be busy, or waiting for its rows. */
const PATIENCE_MS = 3000;

interface Failure {
  readonly code: LifeErrorCode;
  readonly message: string;
}

interface Unwinding extends Failure {
  /** How many calls of `together` the failed rank was in. */
  readonly nesting: number;
}

export class Ranks implements Team {
  readonly mpi = new Mpi();
  readonly rank = this.mpi.rank;
  readonly size = this.mpi.size;
  /** All the milliseconds spent in `wait`. */
  waited = 0;
  private spinMs = SPIN_MS;
  private nesting = 0;
  /** The ranks are out of step from a failure until all have left the `together` in which it happened. */
  private unwinding: Unwinding | undefined;

  /** `lastWords` reports an error that the other ranks cannot be told of, just before the whole job is aborted. */
  constructor(
    private readonly lastWords: (error: unknown) => void,
    private readonly warn: (message: string) => void,
  ) {}

  /** Whether the transfers were done before the time ran out. */
  wait(requests: readonly Request[], patience: number = Number.POSITIVE_INFINITY): boolean {
    const start = performance.now();
    // Each is asked every time, since one for a message of any length starts only then.
    const unfinished = (list: readonly Request[]): Request[] => list.filter((request) => !request.isDone());
    for (let open = unfinished(requests); open.length > 0; open = unfinished(open)) {
      const waited = performance.now() - start;
      if (waited > patience) return false;
      if (waited > this.spinMs) sleep(Math.min(waited * SLEEP_SHARE, LONGEST_SLEEP_MS));
    }
    this.waited += performance.now() - start;
    return true;
  }

  /** Sends parcels of any length, and gives one from each of the senders. Two ranks have to list theirs in the same order. */
  trade(parcels: readonly (readonly [to: number, bytes: Uint8Array])[], senders: readonly number[]): Uint8Array[] {
    const tagsFor = (peers: readonly number[]): number[] =>
      peers.map((peer, index) => TAGS.parcel + index - peers.indexOf(peer));
    const [outgoing, incoming] = [tagsFor(parcels.map(([to]) => to)), tagsFor(senders)];
    const received: Uint8Array[] = [];
    this.wait([
      ...parcels.map(([to, bytes], index) => this.mpi.send(bytes, to, outgoing[index])),
      ...senders.map((from, index) => this.mpi.receiveAll(from, incoming[index], (bytes) => (received[index] = bytes))),
    ]);
    return received;
  }

  /** What a meeting takes when nobody is late, in milliseconds. */
  timeMeeting(): number {
    const times = Array.from({ length: 5 }, () => {
      const start = performance.now();
      this.meet();
      return performance.now() - start;
    });
    return this.max([Math.min(...times)])[0];
  }

  meet(): void {
    this.max([]);
  }

  /** The greatest of each number, of six at most. */
  max(values: readonly number[]): number[] {
    let failure = this.unwinding;
    if (!failure) {
      const [request, result] = this.startMeeting(values, false);
      this.wait([request]);
      if (!Number.isFinite(result[MEETING_VALUES])) return [...result.subarray(0, values.length)];
      failure = this.hearFailure(result);
    }
    throw new LifeError(failure.code, failure.message);
  }

  any(isTrue: boolean): boolean {
    return this.max([Number(isTrue)])[0] === 1;
  }

  sum(values: readonly number[]): number[] {
    this.meet();
    const result = new Float64Array(values.length);
    this.wait([this.mpi.reduce('sum', Float64Array.from(values), result)]);
    return [...result];
  }

  /** For each number, what every rank gave. */
  fromEach(values: readonly number[]): number[][] {
    const { rank, size } = this;
    const table = this.sum(
      values.flatMap((value) => Array.from({ length: size }, (_, at) => (at === rank ? value : 0))),
    );
    return values.map((_, index) => table.slice(index * size, (index + 1) * size));
  }

  share<T>(value: T): T {
    this.meet();
    return this.broadcastValue(value, 0);
  }

  gather<T>(value: T): T[] {
    this.meet();
    const senders = Array.from({ length: this.rank === 0 ? this.size : 0 }, (_, rank) => rank);
    return this.trade([[0, serialize(value)]], senders).map((bytes) => deserialize(bytes));
  }

  /** Does the work, at once or as a promise, on every rank. If it fails on any, it fails on all. */
  together<T>(work: () => T): T {
    this.nesting++;
    let result: T;
    try {
      result = work();
    } catch (error) {
      this.leaveWith(error);
    }
    if (!(result instanceof Promise)) return this.leave(result);
    return result.then(this.leave.bind(this), this.leaveWith.bind(this)) as T;
  }

  /** Fills in the defaults for threads and memory, which the ranks on one machine divide among them. */
  withResources<T extends EngineOptions>(options: T): T {
    checkOptionsObject<EngineOptions>(options);
    const machine = [...hostname()].reduce((hash, letter) => absorb(hash, letter.charCodeAt(0)), 0);
    const [machines] = this.fromEach([machine]);
    const sharers = machines.filter((each) => each === machine).length;
    // A launcher may have bound this rank to its share of the cores already.
    const isBound = availableParallelism() < cpus().length;
    const cores = isBound
      ? Math.min(platform.defaultThreads(), cpus().length / sharers)
      : platform.defaultThreads() / sharers;
    // The rank that it waits for may need its core.
    if (cores < 1) this.spinMs = 0;
    const { threads = Math.max(1, Math.floor(cores)), memory = platform.defaultMemory() / sharers } = options;
    if (this.rank === 0 && isBound && threads > availableParallelism()) {
      this.warn(
        `the launcher bound this rank to ${availableParallelism()} of ${cpus().length} processors, too few for ${threads} threads; give mpiexec --bind-to none, or srun --cpus-per-task`,
      );
    }
    return { ...options, threads, memory };
  }

  private startMeeting(values: readonly number[], hasFailed: boolean): [Request, Float64Array] {
    const own = new Float64Array(MEETING_VALUES + 2).fill(Number.NEGATIVE_INFINITY);
    const result = new Float64Array(own.length);
    own.subarray(0, MEETING_VALUES).set(values);
    if (hasFailed) own.set([-this.rank, -this.nesting], MEETING_VALUES);
    return [this.mpi.reduce('max', own, result), result];
  }

  private leave<T>(result: T): T {
    try {
      this.meet();
    } catch (error) {
      this.leaveWith(error);
    }
    this.nesting--;
    return result;
  }

  private leaveWith(error: unknown): never {
    const { nesting } = this.unwinding ?? this.announce(error);
    if (nesting >= this.nesting--) this.unwinding = undefined;
    throw error;
  }

  private announce(error: unknown): Unwinding {
    const failure = this.describe(error);
    try {
      const [request, result] = this.startMeeting([], true);
      if (this.wait([request], PATIENCE_MS * Math.log2(2 + this.rank))) return this.hearFailure(result, failure);
    } catch {
      awaitTurn(this.rank);
    }
    this.lastWords(new LifeError(failure.code, failure.message, { cause: error }));
    sleep(FORWARDING_MS);
    return this.mpi.abort(1);
  }

  /** Of several failures, all hear the lowest rank's. */
  private hearFailure(meeting: Float64Array, own?: Failure): Unwinding {
    const [rank, nesting] = meeting.subarray(MEETING_VALUES).map(Math.abs);
    this.unwinding = { ...(this.broadcastValue(own, rank) as Failure), nesting };
    return this.unwinding;
  }

  private describe(error: unknown): Failure {
    const { code, message } = error instanceof LifeError ? error : { code: 'device' as const, message: String(error) };
    return { code, message: this.rank === 0 ? message : `${message} (on rank ${this.rank})` };
  }

  private broadcastValue<T>(value: T, from: number): T {
    const own = serialize(this.rank === from ? value : undefined);
    // Most values fit in one message, behind their length.
    const head = Buffer.alloc(4 + SHORT_VALUE_BYTES);
    head.writeUInt32LE(own.length);
    own.copy(head, 4);
    this.wait([this.mpi.broadcast(head, from)]);
    const length = head.readUInt32LE();
    if (length <= SHORT_VALUE_BYTES) return deserialize(head.subarray(4, 4 + length));
    const bytes = this.rank === from ? own : Buffer.alloc(length);
    this.wait([this.mpi.broadcast(bytes, from)]);
    return deserialize(bytes);
  }
}
