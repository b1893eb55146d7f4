// In a round, each thread runs its own frames over the one heap, and all stop when the first has to.
import { is } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { Control, threadLayout } from '../layout.js';
import { HeapCode } from './heap-code.js';
import { enterNodes } from './reindex.js';
import { type AdvanceSquares, runFrames } from './step.js';

/** A queue is worth dividing if it is this many levels above the base, and has this many branches to give. */
export const LEAST_HEIGHT = 3;
export const LEAST_SHARE = 8;

/** While `someIdle`, a thread stops at a new queue that is worth dividing. */
function runThread(w: HeapCode, advanceSquares: AdvanceSquares, budget: Scalar, someIdle: Scalar): void {
  const { k } = w;
  const { int } = k;
  const round = w.load(Control.round);
  const touch = w.loadOwn(Control.touch);
  // A write that changes nothing has the system clear the page now, while the other threads work.
  k.if(is(touch, 'ne', 0), () => int.compareExchange(touch, 0, 0, 0));
  const results = runFrames(w, advanceSquares, budget, {
    beforeStage(): void {
      k.exitIf(is(int.or(int.xor(w.load(Control.round), round), w.load(Control.crowded)), 'ne', 0));
      int.fence();
    },
    afterQueuing(frame: Scalar, queued: Scalar): void {
      const isHigh = is(int.sub(frame, w.loadOwn(Control.baseFrame)), 'ge', LEAST_HEIGHT * w.layout.frameWords);
      k.exitIf(is(int.select(isHigh, int.mul(queued, someIdle), 0), 'ge', 2 * LEAST_SHARE));
    },
  });
  w.storeOwn(Control.results, results);
  w.store(Control.round, 0, int.add(w.load(Control.round), 1));
}

/** Enters the nodes that a range of a growing table's old slots lists. */
function enterShare(w: HeapCode, source: Scalar, from: Scalar, slots: Scalar): void {
  const { k } = w;
  const [next, end] = [k.variable(from), k.int.add(from, slots)];
  w.storeOwn(Control.results, 0);
  k.loop(() => {
    k.assign(next, enterNodes(w, [source, next, end]));
    k.exitIf(is(next, 'eq', end));
  });
}

/**
 * With a `budget` the threads take a step further. With 0 for it, each enters `slots` of a growing table's old slots,
 * from `from` on, and `option` is their `Source`.
 */
export function runRound(
  { k, layout }: HeapCode,
  advanceSquares: AdvanceSquares,
  [task, budget, option, from, slots]: readonly Scalar[],
): number {
  const w = new HeapCode(k, threadLayout(layout, 0), k.int.mul(task, layout.threadWords));
  k.if(
    is(budget, 'ne', 0),
    () => runThread(w, advanceSquares, budget, option),
    () => enterShare(w, option, k.int.add(from, k.int.mul(slots, task)), slots),
  );
  return 0;
}
