import { platform } from '../../base/platform.js';
import type { Arena } from './arena.js';
import type { Kernel } from './backend.js';

declare module '../../base/platform.js' {
  interface Platform {
    crew?: typeof startCrew;
  }
}

/** A kernel bound to an arena, on several threads. */
export interface Crew {
  /**
   * Calls the kernel as `(task, b, c, d, e)` for each task from `first` up to `end`, in any order, and returns when
   * all are done. The caller works too, and never waits for a thread to start. Results go through the arena.
   */
  run(first: number, end: number, b: number, c: number, d: number, e: number): void;
  dispose(): void;
}

/** A crew of the calling thread alone. */
export function soloCrew(kernel: Kernel, arena: Arena): Crew {
  const call = kernel.bind(arena);
  return {
    run(first: number, end: number, b: number, c: number, d: number, e: number): void {
      for (let task = first; task < end; task++) call(task, b, c, d, e);
    },
    dispose(): void {},
  };
}

/** More than one thread needs a shared arena. Threads start on the first `run` that has several tasks. */
export function startCrew(kernel: Kernel, arena: Arena, threads: number): Crew {
  return platform.crew?.(kernel, arena, threads) ?? soloCrew(kernel, arena);
}
