import { roundUp } from '../../../base/bits.js';
import { HeapFull, type NodeHeap, THREADS_SHARE } from '../heap.js';
import { Control, GROUP } from '../layout.js';

/** A round ends when a chunk is full, and the end of each is lost. */
const STAGES_A_CHUNK = 48;
const HUGE_PAGE_WORDS = 2 ** 19;

/** The pieces of the heap that threads make their nodes in, one for each. */
export class Chunks {
  private readonly size: number;
  private readonly ends: number[];
  /** The pages below this have been touched. */
  private touched = 0;

  /** `controls` has the `own` of each thread. */
  constructor(
    private readonly heap: NodeHeap,
    private readonly controls: readonly number[],
  ) {
    const share = (THREADS_SHARE * heap.mostWords) / controls.length;
    this.size = roundUp(Math.min(share, STAGES_A_CHUNK * heap.layout.stageWords), GROUP) + GROUP;
    this.ends = controls.map(() => 0);
  }

  /** Gives a new chunk to each thread that needs one, and tables to its segments. */
  refill(): void {
    const { heap, size } = this;
    for (const [thread, own] of this.controls.entries()) {
      if (heap.at(own + Control.top) < heap.at(own + Control.limit)) continue;
      this.retire(thread);
      const start = heap.allocate(size);
      if (start === undefined) throw new HeapFull();
      this.ends[thread] = start + size;
      heap.words[own + Control.top] = start;
      // The last group stays empty, so that no two threads write to one word of leaf bits.
      heap.words[own + Control.limit] = start + size - GROUP - heap.layout.stageWords;
      heap.words[Control.limit] = 0;
    }
    if (heap.words[Control.crowded] > 0) heap.words[Control.limit] = 0;
    heap.prepare();
  }

  retireAll(): void {
    for (const thread of this.controls.keys()) this.retire(thread);
  }

  /** A word of a page that the heap will soon grow into, or 0. Else the leader alone would clear it, between rounds. */
  nextToTouch(): number {
    const { top, end } = this.heap;
    const next = Math.max(this.touched, top) + HUGE_PAGE_WORDS;
    if (next >= Math.min(end, top + 2 * (HUGE_PAGE_WORDS + this.controls.length * this.size))) return 0;
    this.touched = next;
    return next;
  }

  private retire(thread: number): void {
    const { heap } = this;
    const own = this.controls[thread];
    heap.passForLeaves(heap.at(own + Control.top), this.ends[thread]);
    this.ends[thread] = heap.words[own + Control.top] = heap.words[own + Control.limit] = 0;
  }
}
