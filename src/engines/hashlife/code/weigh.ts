// Counts the cells of a branch, and notes the count in it and in every branch below. The stack is in scratch, with a
// branch and its next quadrant for each level.
import { is } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { Branch } from '../layout.js';
import { type HeapCode, sequence } from './heap-code.js';

/** The highest level whose cells always fit in a weight. */
export const HIGHEST_WEIGHED = 15;

/** Takes a branch that has no weight yet, and its height above the base level. */
export function weighBranch(w: HeapCode, [top, topHeight]: readonly Scalar[]): Scalar {
  const { k, layout } = w;
  const { int } = k;
  const [branches, quadrants] = [layout.keys, layout.keys + layout.column];
  const childrenOf = (branch: Scalar): Scalar[] => sequence(4, (quadrant) => w.load(branch, quadrant));
  const height = k.variable(topHeight);
  const enter = (branch: Scalar): void => {
    w.store(height, branches, branch);
    w.store(height, quadrants, 0);
    for (const child of childrenOf(branch)) w.prefetch(child);
  };
  const leave = (branch: Scalar, weightOf: (child: Scalar) => Scalar): void => {
    w.store(branch, Branch.weight, childrenOf(branch).map(weightOf).reduce(int.add));
    w.increase(height, 1);
    k.exitIf(is(height, 'gt', topHeight));
  };
  const visit = (branch: Scalar, quadrant: Scalar): void => {
    const child = w.load(int.add(branch, quadrant));
    w.store(height, quadrants, int.add(quadrant, 1));
    k.if(is(int.select(is(child, 'eq', 0), 1, w.load(child, Branch.weight)), 'eq', 0), () => {
      w.increase(height, -1);
      enter(child);
    });
  };
  enter(top);
  k.loop(() => {
    const [branch, quadrant] = [w.load(height, branches), w.load(height, quadrants)];
    k.if(
      is(height, 'eq', 0),
      () => leave(branch, (leaf) => layout.format.weigh(int, (word) => w.load(leaf, word))),
      () =>
        k.if(
          is(quadrant, 'eq', 4),
          () => leave(branch, (child) => w.load(child, Branch.weight)),
          () => visit(branch, quadrant),
        ),
    );
  });
  return w.load(top, Branch.weight);
}
