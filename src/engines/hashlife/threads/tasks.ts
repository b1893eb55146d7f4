// A step is divided by work stealing. A task is a stack of frames, and starts as the end of another's queue.
// That one goes on with the rest, and then waits, without a thread, until the thief is done.
import { LEAST_HEIGHT, LEAST_SHARE } from '../code/rounds.js';
import type { NodeHeap } from '../heap.js';
import { Frame, Stage } from '../layout.js';

export interface Task {
  readonly stack: number;
  /** The levels of its first queue, and of the frame that works next. */
  readonly top: number;
  level: number;
  readonly victim?: Task;
  readonly thieves: Set<Task>;
}

/** The level of the first frame that it cannot work in yet. */
export function endOf({ top, thieves }: Task): number {
  for (const thief of thieves) top = Math.min(top, thief.top);
  return top + 1;
}

/** The tasks of one step. They are looked at only between rounds. */
export class Tasks {
  readonly all = new Set<Task>();
  private readonly freeStacks: number[] = [];

  /** Stack 0 holds the step, at `level`. The others follow it among the heap's frames, each as high. */
  constructor(
    private readonly heap: NodeHeap,
    private readonly level: number,
    stacks: number,
  ) {
    this.all.add({ stack: 0, top: level, level, thieves: new Set() });
    for (let stack = stacks - 1; stack > 0; stack--) this.freeStacks.push(stack);
  }

  get canDivide(): boolean {
    return this.freeStacks.length > 0;
  }

  frameAt(stack: number, level: number): number {
    return this.heap.frameAt(level + stack * (this.level + 1 - this.heap.layout.baseLevel));
  }

  /** Notes how far a task has got. If it is done, its victim may be too. */
  reach(task: Task, level: number): void {
    task.level = level;
    if (level <= task.top || task.thieves.size > 0) return;
    this.all.delete(task);
    if (!task.victim) return;
    this.freeStacks.push(task.stack);
    task.victim.thieves.delete(task);
    this.reach(task.victim, task.victim.level);
  }

  /** Makes a task of the largest share that any queue can give, taking a level higher for twice the work. */
  steal(): Task | undefined {
    if (!this.canDivide) return undefined;
    const { words, layout } = this.heap;
    let best: { victim: Task; level: number; share: number; worth: number } | undefined;
    for (const victim of this.all) {
      for (let level = Math.max(victim.level, layout.baseLevel + LEAST_HEIGHT); level <= victim.top; level++) {
        const frame = this.frameAt(victim.stack, level);
        const left = words[frame + Frame.count] - words[frame + Frame.cursor];
        const share = Math.min(left >> 1, words[frame + Frame.stage] === Stage.split ? left : left - layout.batch);
        if (share < Math.min(LEAST_SHARE, layout.batch)) continue;
        const worth = level + Math.log2(share);
        if (!best || worth > best.worth) best = { victim, level, share, worth };
      }
    }
    return best && this.divide(best.victim, best.level, best.share);
  }

  private divide(victim: Task, top: number, share: number): Task {
    const { words, layout } = this.heap;
    const thief: Task = { stack: this.freeStacks.pop() as number, top, level: top, victim, thieves: new Set() };
    for (let level = layout.baseLevel; level <= top; level++) {
      const [from, to] = [this.frameAt(0, level), this.frameAt(thief.stack, level)];
      words[to + Frame.stamp] = words[from + Frame.stamp];
      words[to + Frame.plan] = words[from + Frame.plan];
    }
    const [from, to] = [this.frameAt(victim.stack, top), this.frameAt(thief.stack, top)];
    words[from + Frame.count] -= share;
    const stolen = from + Frame.queue + words[from + Frame.count];
    // Backward: in a pattern that repeats, two threads that go the same way fall into step, and both do everything.
    for (let at = 0; at < share; at++) words[to + Frame.queue + at] = words[stolen + share - 1 - at];
    words[to + Frame.count] = share;
    words[to + Frame.cursor] = 0;
    words[to + Frame.field] = words[from + Frame.field];
    victim.thieves.add(thief);
    this.all.add(thief);
    return thief;
  }
}
