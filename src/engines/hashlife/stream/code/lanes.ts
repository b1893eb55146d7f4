// The proof that two layers of a branch do not meet. Say that after four generations a layer is what it was, moved by d,
// in every cell that the branch decides. The rule is the same everywhere, so that goes on for as long as the branch
// decides any cell, and the layer stays on the lanes along d that its first four generations touch. If two layers do so
// on different lanes, no cell has a live neighbour in both, and without B0 each runs as if it were alone.
//
// The answer to `Question.lanes` is kept as a leaf, whose words are no cells:
//
//   a bit for each direction that is ruled out | the lanes of each of the four axes | 0 0 0
import type { Circuit } from '../../../../circuit/circuit.js';
import { is } from '../../../../kernels/ir/builder.js';
import type { Scalar } from '../../../../kernels/ir/program.js';
import { sequence } from '../../code/heap-code.js';
import { RECORD } from '../../layout.js';
import { Question } from '../layout.js';
import { ACROSS_X, ACROSS_Y, AXES, DIRECTIONS, LANE_SHIFT } from '../ships.js';
import { describeMotion } from './motion.js';
import { halves, type List, type Routine, type RoutineCode, type Stages } from './routine.js';

const [RULED_OUT, LANES] = [0, 1];
const EVERY_DIRECTION = 2 ** DIRECTIONS - 1;

/** The pairs whose first layer goes forward and second backward, on lanes of their own. The others become empty. */
export function* pairsApart(r: RoutineCode, pairs: List): Stages {
  const { w } = r;
  const { int } = w.k;
  const answers = halves(yield* r.ask(Question.lanes, 0, pairs));
  return r.pairs(1, (index) => {
    const [first, second] = answers.map((half) => r.entry(half, index));
    const ruledOut = int.or(w.load(first, RULED_OUT), int.shr(w.load(second, RULED_OUT), AXES));
    const obstacles = sequence(AXES, (axis) =>
      int.or(int.and(ruledOut, 1 << axis), int.and(w.load(first, LANES + axis), w.load(second, LANES + axis))),
    );
    const isApart = is(
      obstacles.reduce((least, next) => int.select(is(least, 'eq', 0), 0, next)),
      'eq',
      0,
    );
    const [forward, backward] = halves(pairs).map((half) => int.select(isApart, r.entry(half, index), 0));
    return [forward, backward];
  });
}

export const lanesOfSquares = (circuit: Circuit): Routine =>
  function* (r, nodes) {
    describeMotion(r, circuit, halves(nodes)[0], (motion) => {
      motion.storeWord(RULED_OUT, motion.ruledOut());
      for (let word = LANES; word < RECORD; word++)
        motion.storeWord(word, word < LANES + AXES ? motion.lanes(word - LANES) : r.w.k.vec.zero());
    });
    return yield* r.intern('leaf', 1);
  };

/** The nine parts overlap by enough to decide every cell that the whole does. */
export function* lanesOfBranches(r: RoutineCode, nodes: List): Stages {
  const { w } = r;
  const { k, layout } = w;
  const { int } = k;
  const [branches] = halves(nodes);
  const ruledOut = (answers: List, index: Scalar): Scalar =>
    sequence(answers.each, (at) => w.load(r.entry(answers, int.mul(index, answers.each), at), RULED_OUT)).reduce(
      int.or,
    );
  // Most branches that do not move are known by their children, which need no lookup.
  const children = yield* r.ask(Question.lanes, 1, r.childrenOf(branches));
  const moving = r.map(branches, (branch, index) =>
    int.select(is(ruledOut(children, index), 'eq', EVERY_DIRECTION), 0, branch),
  );
  const parts = yield* r.ask(Question.lanes, 1, yield* r.partsOf(moving));
  // Parts lie a quarter of the side apart, which from 32 lanes on is a whole turn of a set.
  const doublings = int.sub(r.at.level, 2 + LANE_SHIFT);
  const spacing = int.select(is(doublings, 'lt', 5), int.shl(1, doublings), 0);
  r.forEach(1, (index) => {
    const lanesOn = (axis: number): Scalar =>
      sequence(9, (part) => {
        const lanes = w.load(r.entry(parts, int.mul(index, 9), part), LANES + axis);
        const across = ACROSS_X[axis] * (part % 3) + ACROSS_Y[axis] * Math.floor(part / 3);
        return int.or(int.shl(lanes, int.mul(spacing, across)), int.shr(lanes, int.mul(spacing, -across)));
      }).reduce(int.or);
    w.store(
      index,
      layout.leaves + RULED_OUT * layout.column,
      int.or(ruledOut(children, index), ruledOut(parts, index)),
    );
    for (let word = LANES; word < RECORD; word++)
      w.store(index, layout.leaves + word * layout.column, word < LANES + AXES ? lanesOn(word - LANES) : 0);
  });
  return yield* r.intern('leaf', 1);
}
