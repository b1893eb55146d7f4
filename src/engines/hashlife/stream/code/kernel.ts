// StreamLife's recursion, as a loop over the stages of its routines.
import { compileRule } from '../../../../circuit/compile.js';
import { is } from '../../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../../kernels/ir/program.js';
import type { Backend, Kernel } from '../../../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../../../rule/circuit/rule.js';
import type { HeapCode } from '../../code/heap-code.js';
import { kernelOf } from '../../code/kernels.js';
import { internKeys } from '../../code/lookup.js';
import { Branch, Control, type HeapLayout, PENDING } from '../../layout.js';
import { FIRST_FRAME, Header, Question, questionsInBatch, StreamFrame, streamFrameWords } from '../layout.js';
import { lanesOfBranches, lanesOfSquares } from './lanes.js';
import {
  advancedBranches,
  advancedInFull,
  evolvedAsOne,
  evolvedInParts,
  mergedBranches,
  mergedLeaves,
  sortedBranches,
  sortedSquares,
} from './layers.js';
import { halves, type List, type Routine, RoutineCode, type Surroundings } from './routine.js';

/** A question has one routine for its lowest level, and one for those above. */
type Routines = readonly [question: number, lowestLevel: Int, lowest: Routine, higher: Routine];

/** The code of one stage of one batch. */
class StageCode {
  private readonly at: Surroundings;
  /** The address of the batch's questions. */
  private readonly questions: Scalar;
  private readonly stage: Scalar;

  /** `frame` and `answered` are variables. */
  constructor(
    private readonly w: HeapCode,
    { stack, frame, stepLevel }: Pick<Surroundings, 'stack' | 'frame' | 'stepLevel'>,
    private readonly answered: Scalar,
  ) {
    const { k, layout } = w;
    const { int } = k;
    const cursor = w.load(frame, StreamFrame.cursor);
    const left = int.sub(w.load(frame, StreamFrame.count), cursor);
    this.questions = int.add(int.add(frame, cursor), StreamFrame.queue);
    this.stage = w.load(frame, StreamFrame.stage);
    w.store(frame, StreamFrame.stage, int.add(this.stage, 1));
    this.at = {
      stack,
      frame,
      stepLevel,
      level: w.load(frame, StreamFrame.level),
      size: int.select(is(left, 'lt', questionsInBatch(layout)), left, questionsInBatch(layout)),
      counts: { branch: k.variable(0), leaf: k.variable(0) },
      out: k.variable(0),
      asking: k.variable(0),
      nextFrame: int.add(frame, streamFrameWords(layout)),
    };
  }

  run(all: readonly Routines[]): void {
    const { w, at } = this;
    const { k } = w;
    const asked = w.load(at.frame, StreamFrame.question);
    for (const [question, lowestLevel, lowest, higher] of all)
      k.if(is(asked, 'eq', question), () =>
        k.if(
          is(at.level, 'eq', lowestLevel),
          () => this.runStageOf(lowest),
          () => this.runStageOf(higher),
        ),
      );
  }

  /** Looks up the stage's keys, and moves to the next frame if some are new questions. */
  lookUp(): void {
    const { w } = this;
    const { k } = w;
    const { frame, nextFrame, counts, out, asking } = this.at;
    k.if(is(counts.leaf, 'ne', 0), () => internKeys(w, 'leaf', counts.leaf, out));
    k.if(is(counts.branch, 'ne', 0), () => {
      const queued = k.variable(0);
      const visit = (question: Scalar): void => {
        w.store(k.int.add(nextFrame, queued), StreamFrame.queue, question);
        w.store(question, Branch.full, PENDING);
        w.increase(queued, 1);
      };
      internKeys(w, 'branch', counts.branch, out, { mask: asking, visit });
      k.if(is(queued, 'ne', 0), () => {
        k.assign(frame, nextFrame);
        w.store(frame, StreamFrame.count, queued);
        w.store(frame, StreamFrame.cursor, 0);
        w.store(frame, StreamFrame.stage, 0);
      });
    });
  }

  private runStageOf(routine: Routine): void {
    const { w } = this;
    const r = new RoutineCode(w, this.at);
    const stages = this.stagesOf(r, routine);
    for (let stage = 0, isLast = false; !isLast; stage++)
      w.k.if(is(this.stage, 'eq', stage), () => {
        isLast = stages.next().done === true;
      });
  }

  private *stagesOf(r: RoutineCode, routine: Routine): Generator<void> {
    const nodes = r.pairs(1, (index) => {
      const question = this.questionAt(index);
      return [this.w.load(question, 0), this.w.load(question, 1)];
    });
    this.finish(r, yield* routine(r, nodes));
  }

  /** Gives the batch its answers, and moves on to the next batch, or to the frame before. */
  private finish(r: RoutineCode, answers: List): void {
    const { w } = this;
    const { int } = w.k;
    const { frame, size } = this.at;
    r.forEach(1, (index) => {
      const question = this.questionAt(index);
      w.store(question, Branch.full, r.entry(answers, index));
      if (answers.each === 1) return;
      w.store(question, Branch.partial, r.entry(halves(answers)[1], index));
      w.store(question, Branch.stamp, 1);
    });
    const cursor = int.add(w.load(frame, StreamFrame.cursor), size);
    w.store(frame, StreamFrame.cursor, cursor);
    w.store(frame, StreamFrame.stage, 0);
    w.increase(this.answered, size);
    const isDone = is(cursor, 'eq', w.load(frame, StreamFrame.count));
    w.k.assign(frame, int.select(isDone, int.sub(frame, streamFrameWords(w.layout)), frame));
  }

  private questionAt(index: Scalar): Scalar {
    return this.w.load(this.w.k.int.add(this.questions, index));
  }
}

/**
 * Takes the stack's address, a budget, the step's level, and the level at which layers that may meet run as one.
 * Works until the first frame is done, or records run short, or it needs HashLife's results, or has answered `budget`
 * questions. Returns how many it has.
 */
export const streamKernel = (backend: Backend, layout: HeapLayout, rule: CircuitRule): Kernel =>
  kernelOf(backend, layout, `stream ${rule.digest}`, (w, [stack, budget, stepLevel, mergeLevel]) => {
    const { k } = w;
    const [circuit] = compileRule(rule, k.target.basis);
    const frame = k.variable(w.load(stack, Header.frame));
    const answered = k.variable(0);
    k.loop(() => {
      k.exitIf(is(w.load(Control.top), 'notBelow', w.load(Control.limit)));
      const stage = new StageCode(w, { stack, frame, stepLevel }, answered);
      stage.run([
        [Question.lanes, layout.baseLevel, lanesOfSquares(circuit), lanesOfBranches],
        [Question.merged, layout.format.level, mergedLeaves, mergedBranches],
        [Question.sorted, layout.baseLevel, sortedSquares(circuit), sortedBranches],
        [Question.evolved, mergeLevel, evolvedAsOne, evolvedInParts],
        [Question.advanced, stepLevel, advancedInFull, advancedBranches],
      ]);
      stage.lookUp();
      k.exitIf(is(w.load(stack, Header.wantedCount), 'ne', 0));
      k.exitIf(is(k.int.add(frame, streamFrameWords(layout)), 'eq', k.int.add(stack, FIRST_FRAME)));
      k.exitIf(is(answered, 'ge', budget));
    });
    w.store(stack, Header.frame, frame);
    return answered;
  });
