// A routine answers a batch of questions. It is written as a generator, which runs once, while the kernel is recorded.
// Each `yield` ends a stage, after which the kernel looks up keys, answers other questions or returns. So only lists,
// which lie in the frame, last from stage to stage.
import { is } from '../../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../../kernels/ir/program.js';
import type { NodeKind } from '../../code/hashing.js';
import { type HeapCode, sequence } from '../../code/heap-code.js';
import { BETWEEN, BETWEEN_CORNERS, CORNERS, grandchildAt, QUARTER_CORNERS, storeSquares } from '../../code/keys.js';
import { Branch, RECORD, UNKNOWN } from '../../layout.js';
import {
  Header,
  MOST_ASKED,
  MOST_KEYS,
  MOST_LISTED,
  Question,
  questionsInBatch,
  StreamFrame,
  tagOf,
} from '../layout.js';

/** Nodes of one level, `each` of them for each question of the batch. */
export interface List {
  /** It starts `offset` words into the frame, and `skip` more for each question. */
  readonly offset: number;
  readonly skip: number;
  readonly each: number;
}

export type Stages<T = List> = Generator<void, T>;

/** Takes the questions' first nodes and then their second ones, and gives their answers likewise. */
export type Routine = (r: RoutineCode, nodes: List) => Stages;

/** The kernel's values that routines read. */
export interface Surroundings {
  readonly stack: Scalar;
  readonly frame: Scalar;
  /** The batch's level, and its number of questions. */
  readonly level: Scalar;
  readonly size: Scalar;
  /** The level whose full results take as long as the step. */
  readonly stepLevel: Scalar;
  /** Variables: how many keys of each kind a stage has made, and where their nodes go. */
  readonly counts: Record<NodeKind, Scalar>;
  readonly out: Scalar;
  /** A variable: `UNKNOWN` if those keys are questions, which the next frame is set up for. */
  readonly asking: Scalar;
  readonly nextFrame: Scalar;
}

/** A list of pairs has all first nodes, and then all second ones. */
export const halves = (list: List): [List, List] => [
  { ...list, each: list.each / 2 },
  { ...list, each: list.each / 2, skip: list.skip + list.each / 2 },
];

export class RoutineCode {
  private listed = 0;

  constructor(
    readonly w: HeapCode,
    readonly at: Surroundings,
  ) {}

  entry(list: List, index: Int, further = 0): Scalar {
    const { int } = this.w.k;
    const start = list.skip === 0 ? this.at.frame : int.add(this.at.frame, int.mul(this.at.size, list.skip));
    return this.w.load(int.add(start, index), list.offset + further);
  }

  /** Runs `body` this many times for each question. */
  forEach(each: number, body: (index: Scalar) => void): void {
    this.w.each(this.lengthOf(each), body);
  }

  /** A list with an entry for each of another's. */
  map(from: List, entryFor: (node: Scalar, index: Scalar) => Int): List {
    return this.runs(from.each, 1, (index) => [entryFor(this.entry(from, index), index)]);
  }

  /** A list of pairs, `each` for each question. */
  pairs(each: number, pairAt: (index: Scalar) => readonly [Int, Int]): List {
    const { w, at } = this;
    const list = this.newList(2 * each);
    this.forEach(each, (index) => {
      const first = w.k.int.add(at.frame, index);
      const [a, b] = pairAt(index);
      w.store(first, list.offset, a);
      w.store(w.k.int.add(first, this.lengthOf(each)), list.offset, b);
    });
    return list;
  }

  childrenOf(branches: List): List {
    return this.runs(branches.each, 4, (index) => this.children(this.entry(branches, index)));
  }

  /** The nine overlapping parts of each branch, in reading order. */
  *partsOf(branches: List): Stages {
    const { w } = this;
    const between = yield* this.squares(branches.each, BETWEEN_CORNERS, 4, (index) => {
      const children = this.children(this.entry(branches, index));
      return (place) => grandchildAt(w, children, place);
    });
    return this.runs(branches.each, 9, (index) => {
      const children = this.children(this.entry(branches, index));
      const first = w.k.int.mul(index, BETWEEN.length);
      return sequence(
        9,
        (part) => children[CORNERS.indexOf(part)] ?? this.entry(between, first, BETWEEN.indexOf(part)),
      );
    });
  }

  middlesOf(branches: List): Stages {
    return this.squares(branches.each, [0], 2, (index) => {
      const children = this.children(this.entry(branches, index));
      return (quadrant) => this.w.load(children[quadrant], 3 - quadrant);
    });
  }

  /** Four overlapping branches from each nine nodes. */
  regroup = (nines: List): Stages => this.squaresIn(nines, QUARTER_CORNERS, 3);

  /** A branch from each four nodes. */
  join = (fours: List): Stages => this.squaresIn(fours, [0], 2);

  /** Lists the nodes of the keys that are in scratch. */
  *intern(kind: NodeKind, each: number): Stages {
    const { w, at } = this;
    if (each > MOST_KEYS) throw new Error('the keys of a routine outgrow the scratch');
    const list = this.newList(each);
    w.k.assign(at.counts[kind], this.lengthOf(each));
    w.k.assign(at.out, w.k.int.add(at.frame, list.offset));
    yield;
    return list;
  }

  /** The first answers to a question about each node, or each two, that lie `depth` levels below the batch. */
  *ask(question: number, depth: number, firsts: List, seconds?: List): Stages {
    const questions = yield* this.answered(question, depth, firsts, seconds);
    return this.map(questions, (node) => this.w.load(node, Branch.full));
  }

  /** Likewise for a question whose answers are pairs. */
  *askPairs(question: number, depth: number, firsts: List, seconds?: List): Stages {
    const questions = yield* this.answered(question, depth, firsts, seconds);
    return this.pairs(questions.each, (index) => {
      const node = this.entry(questions, index);
      return [this.w.load(node, Branch.full), this.w.load(node, Branch.partial)];
    });
  }

  /** HashLife's full results. The kernel returns for those that are not known yet. */
  *results(depth: number, branches: List): Stages {
    const { w, at } = this;
    const { k } = w;
    const flags = k.variable(0);
    this.forEach(branches.each, (index) =>
      k.assign(flags, k.int.or(flags, w.load(this.entry(branches, index), Branch.full))),
    );
    w.store(at.stack, Header.wantedLevel, k.int.sub(at.level, depth));
    w.store(at.stack, Header.wanted, k.int.add(k.int.add(at.frame, branches.offset), this.lengthOf(branches.skip)));
    w.store(at.stack, Header.wantedCount, k.int.select(is(flags, 'anyOf', UNKNOWN), this.lengthOf(branches.each), 0));
    yield;
    return this.map(branches, (branch) => w.load(branch, Branch.full));
  }

  lengthOf(each: number): Scalar {
    return this.w.k.int.mul(this.at.size, each);
  }

  private *answered(question: number, depth: number, firsts: List, seconds: List | undefined): Stages {
    const { w, at } = this;
    const { int } = w.k;
    const tag =
      question === Question.advanced ? int.add(int.mul(at.stepLevel, RECORD), tagOf(question)) : tagOf(question);
    w.store(at.nextFrame, StreamFrame.question, question);
    w.store(at.nextFrame, StreamFrame.level, int.sub(at.level, depth));
    w.k.assign(at.asking, UNKNOWN);
    return yield* this.squares(firsts.each, [0], 2, (index) => {
      const [a, b] = [this.entry(firsts, index), seconds ? this.entry(seconds, index) : 0];
      const key = [a, b, int.select(is(int.or(a, b), 'eq', 0), 0, tag), 0];
      return (word) => key[word];
    });
  }

  private children(branch: Scalar): Scalar[] {
    return sequence(4, (quadrant) => this.w.load(branch, quadrant));
  }

  private squaresIn(grids: List, corners: readonly number[], width: number): Stages {
    return this.squares(grids.each / width ** 2, corners, width, (index) => {
      const first = this.w.k.int.mul(index, width ** 2);
      return (place) => this.entry(grids, first, place);
    });
  }

  /** The branches at some corners of `each` grids of nodes for each question. */
  private squares(
    each: number,
    corners: readonly number[],
    width: number,
    gridAt: (index: Scalar) => (place: number) => Int,
  ): Stages {
    const { w } = this;
    this.forEach(each, (index) => storeSquares(w, w.k.int.mul(index, corners.length), corners, width, gridAt(index)));
    return this.intern('branch', each * corners.length);
  }

  private runs(each: number, length: number, runAt: (index: Scalar) => readonly Int[]): List {
    const { w, at } = this;
    const list = this.newList(each * length);
    this.forEach(each, (index) => {
      const first = w.k.int.add(at.frame, w.k.int.mul(index, length));
      for (const [place, node] of runAt(index).entries()) w.store(first, list.offset + place, node);
    });
    return list;
  }

  /** Lists lie in the order of their making, so a lookup that writes past the end of one spoils none. */
  private newList(each: number): List {
    const offset = StreamFrame.queue + (MOST_ASKED + this.listed) * questionsInBatch(this.w.layout);
    this.listed += each;
    if (this.listed > MOST_LISTED) throw new Error('the lists of a routine outgrow its frame');
    return { offset, skip: 0, each };
  }
}
