import type { Worker } from 'node:worker_threads';
import type { Arena } from '../../kernels/runtime/arena.js';
import type { Kernel, KernelFunction } from '../../kernels/runtime/backend.js';
import { type Crew, soloCrew } from '../../kernels/runtime/crew.js';
import { Board, type CrewOrder } from './crew-board.js';
import { startWorker, warnOfLostThread } from './start-worker.js';

/** Threads take some 30 ms to start, so those of a finished crew wait here for the next. */
const idleWorkers: Worker[] = [];

/** Closes the boards of crews that were dropped without `dispose`. */
const abandoned = new FinalizationRegistry<Team>((team) => dismiss(team));

interface Team {
  readonly board: Board;
  readonly workers: Worker[];
}

function dismiss({ board, workers }: Team): void {
  board.close();
  idleWorkers.push(...workers.splice(0));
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
  private readonly team: Team = { board: new Board(), workers: [] };
  private readonly call: KernelFunction;
  private hired = 1;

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
    for (; this.hired < Math.min(this.threads, end - first); this.hired++) this.hire();
    if (!this.team.board.lead(this.call, first, end, [b, c, d, e])) throw new Error('a kernel trapped');
  }

  dispose(): void {
    dismiss(this.team);
  }

  private hire(): void {
    const worker = hireWorker();
    if (!worker) return;
    const order: CrewOrder = {
      code: this.kernel.codeFor(this.arena),
      memory: this.arena.memory,
      board: this.team.board.words,
    };
    worker.postMessage(order);
    this.team.workers.push(worker);
  }
}

export function threadedCrew(kernel: Kernel, arena: Arena, threads: number): Crew {
  return threads > 1 && arena.shared ? new ThreadedCrew(kernel, arena, threads) : soloCrew(kernel, arena);
}
