import { roundUp } from '../../base/bits.js';
import { memoryShortage } from '../../base/quantities.js';
import { Arena } from '../../kernels/runtime/arena.js';
import { MAX_ARENA_BYTES } from '../../kernels/runtime/arena-size.js';
import type { Kernel } from '../../kernels/runtime/backend.js';
import type { Crew } from '../../kernels/runtime/crew.js';
import { startCrew } from '../../kernels/runtime/crew.js';
import { STATE_WORDS } from '../dense/state-bytes.js';
import { thresholdsOf } from '../thresholds.js';
import type { BoardsJob } from './boards.js';
import type { LaneRule } from './generation.js';
import { gatesOf } from './generation.js';
import type { LaneLayout } from './layout.js';
import { TAKEN, VISIT_WORDS } from './layout.js';

const MOST_VISITS = 4096;
/** The gates on single cells that a thread gets through in some 20 ms, for each byte of its vectors. */
const ROUND_WORK = 2 ** 30;
/** The series of a round stay in the second-level cache. */
const SERIES_WORDS = 2 ** 17;
/** The copies of the boards that are being watched. */
const WATCHED_WORDS = 2 ** 19;
/** Two phases of the longest rule. */
const RULE_WORDS = 2 * 17;

/** An ensemble's arena, and the threads that work on it. Places are in words. */
export class LaneStore {
  readonly arena: Arena;
  readonly words: Int32Array;
  readonly threads: number;
  /** The lanes of all threads. */
  readonly breadth: number;
  readonly mostVisits: number;
  readonly seriesWords: number;
  /** How many boards can be watched at once. Each has two copies. */
  readonly mostWatched: number;
  readonly at: Readonly<Record<'states' | 'scratches' | 'visits' | 'series' | 'watched' | 'boards' | 'rules', number>>;
  private crew: { kernel: Kernel; threads: number; members: Crew } | undefined;
  private work = 0;

  constructor(
    readonly job: BoardsJob,
    readonly layout: LaneLayout,
    capacity: number,
  ) {
    const { lanes, boardWords } = layout;
    this.threads = Math.min(job.threads, Math.ceil(capacity / lanes));
    this.breadth = lanes * this.threads;
    this.mostVisits = Math.min(roundUp(capacity, this.breadth), MOST_VISITS * this.threads);
    this.seriesWords = SERIES_WORDS * this.threads;
    const watched = Math.max(2 * lanes, Math.floor(WATCHED_WORDS / boardWords / 2)) * this.threads;
    this.mostWatched = Math.min(this.mostVisits, watched);
    let end = 16;
    const place = (words: number): number => {
      const start = end;
      end += roundUp(words, 16) + 64;
      return start;
    };
    this.at = {
      states: place(STATE_WORDS),
      scratches: place((this.threads * layout.scratchBytes) / 4),
      visits: place(this.mostVisits * VISIT_WORDS),
      series: place(this.seriesWords),
      watched: place(2 * this.mostWatched * boardWords),
      boards: place(capacity * boardWords),
      rules: place(capacity * RULE_WORDS),
    };
    const allowed = Math.min(job.memory, MAX_ARENA_BYTES);
    if (4 * end > allowed)
      throw memoryShortage(`an ensemble of ${capacity} × ${job.grid.width}x${job.grid.height} needs`, 4 * end, allowed);
    // Boards are read in order, so huge pages gain nothing, and fresh ones can take a third of a run.
    this.arena = new Arena(4 * end, {
      backend: job.backend,
      shared: this.threads > 1,
      sparse: true,
    });
    this.words = this.arena.words;
  }

  boardAt(board: number): number {
    return this.at.boards + board * this.layout.boardWords;
  }

  visitAt(index: number): number {
    return this.at.visits + index * VISIT_WORDS;
  }

  copy(to: number, from: number): void {
    this.words.copyWithin(to, from, from + this.layout.boardWords);
  }

  /** How many generations of boards all threads do in a round, which is short enough for signals to be heard. */
  generationsPerRound(rule: LaneRule): number {
    const { backend } = this.job;
    const gates = 32 * this.layout.boardWords * gatesOf(rule, backend.basis);
    return Math.max(this.breadth, Math.floor((ROUND_WORK * backend.vectorBytes * this.threads) / (gates + 2 ** 12)));
  }

  /** Has the threads share the first `visits`, which come to so many generations in all. */
  run(kernel: Kernel, visits: number, generations: number): void {
    this.work += 32 * this.layout.boardWords * generations;
    const threads = this.work >= thresholdsOf(this.job).ensembleThreads ? this.threads : 1;
    // One crew at a time, so that the same threads go from kernel to kernel.
    if (this.crew?.kernel !== kernel || this.crew.threads !== threads) {
      this.crew?.members.dispose();
      this.crew = { kernel, threads, members: startCrew(kernel, this.arena, threads) };
    }
    this.words[TAKEN] = 0;
    const tasks = Math.min(threads, Math.ceil(visits / this.layout.lanes));
    this.crew.members.run(0, tasks, 4 * this.at.scratches, 4 * this.at.visits, visits, 0);
  }

  dispose(): void {
    this.crew?.members.dispose();
    this.arena.release();
  }
}
