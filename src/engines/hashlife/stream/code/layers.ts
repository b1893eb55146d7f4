// HashLife's recursion, on pairs of layers: the ships that go backward, and all the other cells. A pair stands for its
// union, so how cells are sorted into layers affects the speed alone.
//
//   advanced   the middle of a pair after the step
//   evolved    the full result of a pair
//   sorted     the full result of a branch, as a pair
//   merged     the union of a pair
import type { Circuit } from '../../../../circuit/circuit.js';
import { is } from '../../../../kernels/ir/builder.js';
import type { Scalar } from '../../../../kernels/ir/program.js';
import { RECORD } from '../../layout.js';
import { Question } from '../layout.js';
import { pairsApart } from './lanes.js';
import { describeMotion } from './motion.js';
import { halves, type List, type Routine, type RoutineCode, type Stages } from './routine.js';

export function* advancedBranches(r: RoutineCode, pairs: List): Stages {
  const quarters = yield* r.regroup(yield* r.middlesOf(yield* r.partsOf(pairs)));
  return yield* r.join(yield* r.askPairs(Question.advanced, 1, ...halves(quarters)));
}

export const advancedInFull: Routine = (r, pairs) => r.askPairs(Question.evolved, 0, ...halves(pairs));

/** Layers that are apart run alone, and the others by `together`. */
const evolved = (together: Routine): Routine =>
  function* (r, pairs) {
    const { int } = r.w.k;
    const apart = yield* pairsApart(r, pairs);
    const alone = yield* r.results(0, apart);
    const others = r.map(pairs, (node, index) => int.xor(node, r.entry(apart, index)));
    return r.map(yield* together(r, others), (node, index) => int.or(node, r.entry(alone, index)));
  };

export const evolvedInParts = evolved(function* (r, pairs) {
  const parts = yield* r.askPairs(Question.evolved, 1, ...halves(yield* r.partsOf(pairs)));
  return yield* r.join(yield* r.askPairs(Question.evolved, 1, ...halves(yield* r.regroup(parts))));
});

export const evolvedAsOne = evolved(function* (r, pairs) {
  return yield* r.askPairs(Question.sorted, 0, yield* merge(r, 0, ...halves(pairs)));
});

/** It follows the last half of HashLife's work down, to see the ships move. */
export function* sortedBranches(r: RoutineCode, nodes: List): Stages {
  const quarters = yield* r.regroup(yield* r.results(1, yield* r.partsOf(halves(nodes)[0])));
  return yield* r.join(yield* r.askPairs(Question.sorted, 1, quarters));
}

export const sortedSquares = (circuit: Circuit): Routine =>
  function* (r, nodes) {
    const { w } = r;
    const { int } = w.k;
    const [squares] = halves(nodes);
    const results = yield* r.results(0, squares);
    describeMotion(r, circuit, squares, (motion) => motion.storeShips());
    eachLeafWord(r, (index, word, column) => {
      const [cells, ships] = [w.load(r.entry(results, index), word), w.load(index, column)];
      w.store(index, column, int.xor(cells, int.and(cells, ships)));
      w.store(int.add(index, r.at.size), column, int.and(cells, ships));
    });
    return yield* r.intern('leaf', 2);
  };

export function* mergedBranches(r: RoutineCode, pairs: List): Stages {
  return yield* r.join(yield* merge(r, 1, ...halves(r.childrenOf(pairs))));
}

export function* mergedLeaves(r: RoutineCode, pairs: List): Stages {
  const { w } = r;
  eachLeafWord(r, (index, word, column) => {
    const [first, second] = halves(pairs).map((half) => w.load(r.entry(half, index), word));
    w.store(index, column, w.k.int.or(first, second));
  });
  return yield* r.intern('leaf', 1);
}

/** Only pairs with cells in both layers need a question. */
function* merge(r: RoutineCode, depth: number, firsts: List, seconds: List): Stages {
  const { int } = r.w.k;
  const both = r.pairs(firsts.each, (index) => {
    const [a, b] = [r.entry(firsts, index), r.entry(seconds, index)];
    return [int.select(is(b, 'eq', 0), 0, a), int.select(is(a, 'eq', 0), 0, b)];
  });
  return r.map(yield* r.ask(Question.merged, depth, ...halves(both)), (union, index) =>
    int.select(is(union, 'eq', 0), int.or(r.entry(firsts, index), r.entry(seconds, index)), union),
  );
}

/** For each question and each word of a leaf, with the place in scratch of that word of the keys. */
function eachLeafWord(r: RoutineCode, body: (index: Scalar, word: number, column: number) => void): void {
  const { leaves, column } = r.w.layout;
  r.forEach(1, (index) => {
    for (let word = 0; word < RECORD; word++) body(index, word, leaves + word * column);
  });
}
