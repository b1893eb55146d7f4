// HashLife's recursion, as a loop over one frame for each level. A batch of branches goes through three stages:
//
//   split     find each branch's nine overlapping parts, and have the level below find their results
//   regroup   put those together in four overlapping parts, and again have the level below find their results
//   join      put those four together
//
// Working on many branches at once lets their cache misses overlap, and fills the base case's lanes.
// Between stages all state is in the frames, so the loop can return there, and go on later.
import { is } from '../../../kernels/ir/builder.js';
import type { Condition, Scalar } from '../../../kernels/ir/program.js';
import { Branch, Control, Frame, PENDING, placeSlots, Stage, StagePlan, UNKNOWN } from '../layout.js';
import type { HeapCode } from './heap-code.js';
import {
  BETWEEN,
  type BranchBatch,
  betweenParts,
  branchAt,
  joinKeys,
  narrowKeys,
  ownKeys,
  regroupKeys,
  splitKeys,
} from './keys.js';
import { internBranches, internKeys } from './lookup.js';

/** See `BaseCase.advance`. */
export type AdvanceSquares = (w: HeapCode, count: Scalar, stamp: Scalar) => void;

/** In place of a stamp: the keys are looked up as they are. */
const NO_BASE_CASE = -1;

/** The code of one stage of one batch. Its fields are the kernel's values. */
class StageCode {
  private readonly batch: BranchBatch;
  /** What the stage has to look up: how many keys, where their nodes go, and the stamp of a base case to run first. */
  private readonly count: Scalar;
  private readonly out: Scalar;
  private readonly stamp: Scalar;
  /** `UNKNOWN` if the stage needs the full results of its parts, and else 0. */
  private readonly wanted: Scalar;
  /** How many parts it has queued in the frame below. */
  readonly queued: Scalar;

  constructor(
    private readonly w: HeapCode,
    private readonly frame: Scalar,
  ) {
    const { k, layout } = w;
    const { int } = k;
    const cursor = w.load(frame, Frame.cursor);
    const left = int.sub(w.load(frame, Frame.count), cursor);
    this.batch = {
      branches: int.add(int.add(frame, cursor), Frame.queue),
      size: int.select(is(left, 'lt', layout.batch), left, layout.batch),
      parts: int.add(frame, layout.parts),
    };
    this.count = k.variable(this.batch.size);
    this.out = k.variable(this.batch.parts);
    this.stamp = k.variable(NO_BASE_CASE);
    this.wanted = k.variable(0);
    this.queued = k.variable(0);
  }

  /** Makes the stage's keys, and notes in the frame which stage comes next. */
  makeKeys(): void {
    const { w, frame } = this;
    const { k } = w;
    const stage = w.load(frame, Frame.stage);
    k.if(
      is(stage, 'eq', Stage.split),
      () => k.if(is(frame, 'eq', w.loadOwn(Control.baseFrame)), this.baseCase, this.split),
      () => k.if(is(stage, 'eq', Stage.regroup), this.regroup, () => this.join(stage)),
    );
  }

  lookUp(advanceSquares: AdvanceSquares): void {
    const { w, count, out, stamp } = this;
    w.k.if(
      is(stamp, 'eq', NO_BASE_CASE),
      () => internBranches(w, count, out, { mask: this.wanted, visit: (part) => this.queue(part, Branch.full) }),
      () => {
        advanceSquares(w, count, stamp);
        internKeys(w, 'leaf', count, out);
      },
    );
  }

  /** Gives the batch its results, and moves on to the next batch, or to the level above. Returns the batch's size. */
  finish(): Scalar {
    const { w, frame, batch } = this;
    const { k } = w;
    const { int } = k;
    const field = w.load(frame, Frame.field);
    w.each(batch.size, (index) =>
      w.store(int.add(branchAt(w, batch, index), field), 0, w.load(int.add(batch.parts, index))),
    );
    if (w.isShared) k.if(is(field, 'eq', Branch.partial), this.stampPartials);
    w.storeOwn(
      Control.partials,
      int.add(w.loadOwn(Control.partials), int.select(is(field, 'eq', Branch.full), 0, batch.size)),
    );
    w.storeOwn(Control.batches, int.add(w.loadOwn(Control.batches), 1));
    const cursor = int.add(w.load(frame, Frame.cursor), batch.size);
    w.store(frame, Frame.cursor, cursor);
    k.assign(
      frame,
      int.select(is(cursor, 'eq', w.load(frame, Frame.count)), int.add(frame, w.layout.frameWords), frame),
    );
    return batch.size;
  }

  /** Moves to the level below, if it has any results to find for the next stage. */
  descend(): void {
    const { w, frame, queued } = this;
    const { k } = w;
    w.store(this.below, Frame.field, Branch.full);
    k.if(is(this.wanted, 'eq', 0), this.queuePartials);
    w.store(this.below, Frame.count, queued);
    w.store(this.below, Frame.cursor, 0);
    k.assign(frame, k.int.select(is(queued, 'eq', 0), frame, this.below));
  }

  private get below(): Scalar {
    return this.w.k.int.sub(this.frame, this.w.layout.frameWords);
  }

  private get isFull(): Condition {
    return is(this.w.load(this.frame, Frame.field), 'eq', Branch.full);
  }

  private get plan(): Scalar {
    return this.w.k.int.select(this.isFull, StagePlan.fullThenPartial, this.w.load(this.frame, Frame.plan));
  }

  private baseCase = (): void => {
    const { w } = this;
    ownKeys(w, this.batch);
    const fullStamp = 2 ** w.layout.format.level;
    w.k.assign(this.stamp, w.k.int.select(this.isFull, fullStamp, w.load(this.frame, Frame.stamp)));
  };

  private split = (): void => {
    const { w, batch, wanted } = this;
    const { k } = w;
    k.assign(wanted, k.int.select(is(this.plan, 'eq', StagePlan.partialOnly), 0, UNKNOWN));
    splitKeys(w, batch, (child) =>
      k.if(is(w.load(child, Branch.full), 'anyOf', wanted), () => this.queue(child, Branch.full)),
    );
    k.assign(this.count, k.int.mul(batch.size, BETWEEN.length));
    k.assign(this.out, betweenParts(w, batch));
    w.store(this.frame, Frame.stage, Stage.regroup);
  };

  /** When no generations are left for the four parts, their middles are looked up in their place. */
  private regroup = (): void => {
    const { w, frame, batch } = this;
    const { k } = w;
    regroupKeys(w, batch, w.load(this.below, Frame.field));
    k.assign(this.count, k.int.shl(batch.size, 2));
    k.assign(this.wanted, k.int.select(this.isFull, UNKNOWN, 0));
    w.store(frame, Frame.stage, Stage.join);
    k.if(is(this.plan, 'ne', StagePlan.fullThenPartial), () => {
      w.store(frame, Frame.stage, Stage.joinMiddles);
      k.if(
        is(this.below, 'eq', w.loadOwn(Control.baseFrame)),
        () => k.assign(this.stamp, 0),
        () => narrowKeys(w, this.count),
      );
    });
  };

  private join(stage: Scalar): void {
    const { w, batch } = this;
    w.store(this.frame, Frame.stage, Stage.split);
    w.k.if(
      is(stage, 'eq', Stage.join),
      () => joinKeys(w, batch, w.load(this.below, Frame.field)),
      () => joinKeys(w, batch),
    );
  }

  /**
   * A pending result keeps its branch from being queued twice. Among threads it could overwrite another's result, so
   * each notes in a small hash table where it has queued a part. Two that need one result at once both work it out.
   */
  private queue(part: Scalar, field: number): void {
    const { w, below, queued } = this;
    const { k } = w;
    const { int } = k;
    w.store(int.add(below, queued), Frame.queue, part);
    if (!w.isShared) {
      if (field === Branch.partial) w.store(part, Branch.stamp, w.load(below, Frame.stamp));
      w.store(part, field, PENDING);
      w.increase(queued, 1);
      return;
    }
    const slot = int.shr(int.mul(part, 0x9e3779b1), 32 - Math.log2(placeSlots(w.layout)));
    const noted = w.load(slot, w.layout.places);
    const isQueued = is(w.load(int.add(below, noted), Frame.queue), 'eq', part);
    const place = int.select(is(noted, 'lt', queued), int.select(isQueued, noted, queued), queued);
    w.store(slot, w.layout.places, place);
    k.assign(queued, int.select(is(place, 'eq', queued), int.add(queued, 1), queued));
  }

  /** Among threads, a stamp says that its result is there. */
  private stampPartials = (): void => {
    const { w, batch } = this;
    w.k.int.fence();
    w.each(batch.size, (index) => w.store(branchAt(w, batch, index), Branch.stamp, w.load(this.frame, Frame.stamp)));
  };

  private queuePartials = (): void => {
    const { w } = this;
    const { k } = w;
    const { int } = k;
    const stamp = w.load(this.below, Frame.stamp);
    w.store(this.below, Frame.field, Branch.partial);
    w.each(int.add(int.sub(this.out, this.batch.parts), this.count), (index) => {
      const part = w.load(int.add(this.batch.parts, index));
      k.if(is(int.select(is(part, 'eq', 0), stamp, w.load(part, Branch.stamp)), 'ne', stamp), () =>
        this.queue(part, Branch.partial),
      );
    });
  };
}

/** What a thread adds to `runFrames`: it may leave the loop before each stage, and after one that has queued parts. */
export interface Exits {
  beforeStage(): void;
  afterQueuing(frame: Scalar, queued: Scalar): void;
}

/** Works until the root's frame is done, or records run short, or `budget` results are made. Returns how many were. */
export function runFrames(w: HeapCode, advanceSquares: AdvanceSquares, budget: Scalar, exits?: Exits): Scalar {
  const { k } = w;
  const frame = k.variable(w.loadOwn(Control.frame));
  const made = k.variable(0);
  w.storeOwn(Control.partials, 0);
  w.storeOwn(Control.batches, 0);
  k.loop(() => {
    k.exitIf(is(w.loadOwn(Control.top), 'notBelow', w.loadOwn(Control.limit)));
    exits?.beforeStage();
    const stage = new StageCode(w, frame);
    stage.makeKeys();
    stage.lookUp(advanceSquares);
    const next = w.load(frame, Frame.stage);
    k.if(
      is(next, 'eq', Stage.split),
      () => {
        w.increase(made, stage.finish());
        k.exitIf(is(frame, 'eq', w.loadOwn(Control.endFrame)));
        k.exitIf(is(made, 'ge', budget));
      },
      () =>
        k.if(is(next, 'ne', Stage.joinMiddles), () => {
          stage.descend();
          exits?.afterQueuing(frame, stage.queued);
        }),
    );
  });
  w.storeOwn(Control.frame, frame);
  return made;
}
