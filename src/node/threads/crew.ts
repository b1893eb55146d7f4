import type { Worker } from 'node:worker_threads';
import type { Arena } from '../../kernels/runtime/arena.js';
import type { Kernel, KernelFunction } from '../../kernels/runtime/backend.js';
import { type Crew, soloCrew } from '../../kernels/runtime/crew.js';
import { type System, system } from '../native/system.js';
import { Board, type CrewOrder } from './crew-board.js';
import { startWorker, warnOfLostThread } from './start-worker.js';

/** Threads take some 30 ms to start, so those of a finished crew wait here for the next. */
const idleWorkers: Worker[] = [];

/** Closes the boards of crews that were dropped without `dispose`. */
const abandoned = new FinalizationRegistry<Team>((team) => dismiss(team));

interface Team {
  board: Board;
  readonly workers: Worker[];
  /** How many threads have been asked for, the leader included. */
  hired: number;
}

/** Finalizers wait for the event loop, which a program may never let turn. So older teams give up their threads. */
const MOST_TEAMS = 4;
const teams = new Set<Team>();

/** The team may hire again later. */
function dismiss(team: Team): void {
  if (!teams.delete(team)) return;
  team.board.close();
  idleWorkers.push(...team.workers.splice(0));
  team.board = new Board();
  team.hired = 1;
}

/** Where no thread can be had, the leader does its share. */
function hireWorker(): Worker | undefined {
  // A thread that has stopped has the id -1.
  for (let idle = idleWorkers.pop(); idle; idle = idleWorkers.pop()) if (idle.threadId !== -1) return idle;
  const worker = startWorker('crew-worker');
  worker?.on('error', warnOfLostThread).unref();
  return worker;
}

class ThreadedCrew implements Crew {
  private readonly team: Team = { board: new Board(), workers: [], hired: 1 };
  private readonly call: KernelFunction;
  /** The arena's words when the workers were hired. It may have moved since. */
  private words: Int32Array | undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly arena: Arena,
    private readonly threads: number,
  ) {
    this.call = kernel.bind(arena);
    abandoned.register(this, this.team);
  }

  run(first: number, end: number, b: number, c: number, d: number, e: number): void {
    if (end - first <= 1) {
      if (first < end) this.call(first, b, c, d, e);
      return;
    }
    const { team, arena } = this;
    if (!arena.memory && this.words?.buffer !== arena.words.buffer) dismiss(team);
    this.words = arena.words;
    for (; team.hired < Math.min(this.threads, end - first); team.hired++) this.hire();
    if (!team.board.lead(this.call, first, end, [b, c, d, e])) throw new Error('a kernel trapped');
  }

  dispose(): void {
    dismiss(this.team);
  }

  private hire(): void {
    teams.add(this.team);
    if (teams.size > MOST_TEAMS) dismiss(teams.values().next().value as Team);
    const worker = hireWorker();
    if (!worker) return;
    const { memory, words } = this.arena;
    const code = this.kernel.codeFor(this.arena);
    const order: CrewOrder = {
      code,
      memory: 'module' in code ? (memory as WebAssembly.Memory) : (system() as System).koffi.address(words),
      board: this.team.board.words,
    };
    worker.postMessage(order);
    this.team.workers.push(worker);
  }
}

export function threadedCrew(kernel: Kernel, arena: Arena, threads: number): Crew {
  return threads > 1 && arena.shared ? new ThreadedCrew(kernel, arena, threads) : soloCrew(kernel, arena);
}
