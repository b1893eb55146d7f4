// In a round, each thread runs its own frames over the one heap, and all stop when the first has to.
import { is } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { Control, threadLayout } from '../layout.js';
import { type AdvanceSquares, runFrames } from './step.js';
import { Writer } from './writer.js';

/** A queue is worth dividing if it is this many levels above the base, and has this many branches to give. */
export const LEAST_HEIGHT = 3;
export const LEAST_SHARE = 8;

/** While `someIdle`, a thread stops at a new queue that is worth dividing. */
function runThread(w: Writer, advanceSquares: AdvanceSquares, budget: Scalar, someIdle: Scalar): void {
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

/** Scratch lies at constant addresses, so each thread has its own copy of the code. */
export function runRound(
  { k, layout }: Writer,
  advanceSquares: AdvanceSquares,
  [task, budget, someIdle]: readonly Scalar[],
): number {
  for (let thread = 0; thread < layout.threads; thread++)
    k.if(is(task, 'eq', thread), () =>
      runThread(new Writer(k, threadLayout(layout, thread)), advanceSquares, budget, someIdle),
    );
  return 0;
}
