import { opposite } from '../ir/builder.js';
import type { Condition, Instruction, Int, Statement } from '../ir/program.js';

/** A statement of straight code with jumps. */
export type FlatStatement =
  | Instruction
  | { op: 'label'; label: number }
  | { op: 'jump'; label: number; condition?: Condition }
  | { op: 'return'; a: Int };

export interface FlatProgram {
  readonly steps: FlatStatement[];
  /** For each step, a guess at how often it runs. */
  readonly weights: number[];
  /** The first and last step of each loop, inner loops before outer ones. */
  readonly loops: { start: number; end: number }[];
}

const LOOP_WEIGHT = 8;
const BRANCH_WEIGHT = 0.5;

export function flatten(body: readonly Statement[], newLabel: () => number): FlatProgram {
  const flat: FlatProgram = { steps: [], weights: [], loops: [] };

  function addBlock(block: readonly Statement[], weight: number, exit: number): void {
    const add = (step: FlatStatement, stepWeight: number = weight): void => {
      flat.steps.push(step);
      flat.weights.push(stepWeight);
    };
    for (const s of block) {
      if (s.op === 'exit') {
        add({ op: 'jump', label: exit, condition: s.condition });
      } else if (s.op === 'if') {
        const skip = newLabel();
        const end = s.whenFalse.length > 0 ? newLabel() : skip;
        add({ op: 'jump', label: skip, condition: opposite(s.condition) });
        addBlock(s.whenTrue, weight * BRANCH_WEIGHT, exit);
        if (end !== skip) {
          add({ op: 'jump', label: end });
          add({ op: 'label', label: skip });
          addBlock(s.whenFalse, weight * BRANCH_WEIGHT, exit);
        }
        add({ op: 'label', label: end });
      } else if (s.op === 'loop') {
        const [head, after, start] = [newLabel(), newLabel(), flat.steps.length];
        const last = s.body.at(-1);
        const condition = last?.op === 'exit' ? opposite(last.condition) : undefined;
        add({ op: 'label', label: head });
        addBlock(condition ? s.body.slice(0, -1) : s.body, weight * LOOP_WEIGHT, after);
        flat.loops.push({ start, end: flat.steps.length });
        add({ op: 'jump', label: head, condition }, weight * LOOP_WEIGHT);
        add({ op: 'label', label: after });
      } else {
        add(s);
      }
    }
  }

  addBlock(body, 1, -1);
  return flat;
}
