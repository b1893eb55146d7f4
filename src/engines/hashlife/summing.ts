// Adds up the populations of all generations without running each. Squares of one size, half a side apart, have middles
// that tile the plane, and a square's sum is its share of the cells of all its generations. Of the nine smaller squares in
// it, each at an edge belongs to two such squares, and each at a corner to four.
import { bitCount } from '../../base/bits.js';
import type { Pausable } from '../../base/pausable.js';
import { RowStepper } from '../../objects/row-stepper.js';
import type { Cells } from '../../pattern/cells.js';
import { LEAF_LEVEL, LEAF_SIDE } from '../../quadtree/quadtree.js';
import { sideOf } from '../../quadtree/squares.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { Job } from '../engine.js';
import { circuitBaseCase } from './code/base-case.js';
import { HashLife } from './engine.js';
import { loaded } from './index.js';
import { Branch, UNKNOWN } from './layout.js';

/** The levels whose full results are taken as strides: long ones for as far as they go, and then shorter ones. */
const STRIDE_LEVELS = [12, 9, 6];
/** A pattern with more new squares, in all or in a stride, is too irregular to gain. Nothing interrupts a stride. */
const [MOST_SQUARES, MOST_IN_STRIDE] = [2 ** 19, 2 ** 16];
const QUADRANTS = [0, 1, 2, 3];
/** A leaf's rows, with a margin and empty columns on both sides. */
const COLUMN = LEAF_SIDE + 2;

class SummingLife extends HashLife {
  /** Of the squares up to the stride's level, which hold for any stride, and of those above. */
  private readonly sums = new Map<number, number>();
  private readonly partialSums = new Map<number, number>();
  private strideLevel = 0;
  private readonly rows = new Int32Array(5 * COLUMN);
  private readonly leaf = this.rows.subarray(COLUMN + 1);
  private readonly rowStepper: RowStepper;
  private squares = 0;
  private mostSquares = 0;

  constructor(job: Job<CircuitRule>) {
    super(job, circuitBaseCase(job.rule));
    this.rowStepper = new RowStepper(job.rule, this.rows, COLUMN);
  }

  /** Of the next 2^(level-2) generations, unless that takes too many squares. The root is taken as a torus, which four squares tile. */
  sumAhead(level: number): number | undefined {
    const { heap, root } = this;
    if (level !== this.strideLevel) this.partialSums.clear();
    this.strideLevel = level;
    this.mostSquares = Math.min(MOST_SQUARES, this.squares + MOST_IN_STRIDE);
    let sum = 0;
    this.withRoom(() => {
      root.fit(sideOf(level - 2));
      heap.reachLevel(root.level);
      sum = 0;
      for (const shift of QUADRANTS)
        sum += this.sumOf(
          heap.branch(QUADRANTS.map((quadrant) => heap.at(root.node + (quadrant ^ shift)))),
          root.level,
        );
    });
    this.view = undefined;
    return this.squares > this.mostSquares ? undefined : Math.round(sum);
  }

  protected override collect(keepMemo: boolean): Iterator<void> {
    this.sums.clear();
    this.partialSums.clear();
    return super.collect(keepMemo);
  }

  private sumOf(branch: number, level: number): number {
    const sums = level > this.strideLevel ? this.partialSums : this.sums;
    let sum = branch === 0 || this.squares > this.mostSquares ? 0 : sums.get(branch);
    if (sum !== undefined) return sum;
    this.squares++;
    sum = level === LEAF_LEVEL ? this.sumOfLeaf(branch) : this.sumOfParts(branch, level);
    sums.set(branch, sum);
    return sum;
  }

  private sumOfParts(branch: number, level: number): number {
    const { heap } = this;
    const nine = this.overlapping(3, (x, y) => heap.at(heap.at(branch + (y & 2) + (x >> 1)) + 2 * (y & 1) + (x & 1)));
    if (level <= this.strideLevel && nine.some((part) => heap.at(part + Branch.full) === UNKNOWN))
      this.findResults(Int32Array.from(nine), level - 1);
    let sum = 0;
    for (let part = 0; part < 9; part++)
      sum += this.sumOf(nine[part], level - 1) / (part === 4 ? 1 : part % 2 === 1 ? 2 : 4);
    if (level > this.strideLevel) return sum;
    for (const part of this.overlapping(2, (x, y) => heap.at(nine[3 * y + x] + Branch.full)))
      sum += this.sumOf(part, level - 1);
    return sum;
  }

  /** The branches of each two by two nodes, `side` of them across and down. */
  private overlapping(side: number, nodeAt: (x: number, y: number) => number): number[] {
    const { heap } = this;
    const { keys, column, found } = heap.layout;
    const { words } = heap;
    for (let y = 0, part = keys; y < side; y++)
      for (let x = 0; x < side; x++, part++)
        for (let quadrant = 0; quadrant < 4; quadrant++)
          words[part + quadrant * column] = nodeAt(x + (quadrant & 1), y + (quadrant >> 1));
    heap.intern('branch', side * side);
    const branches: number[] = [];
    for (let part = 0; part < side * side; part++) branches.push(heap.at(found + part));
    return branches;
  }

  private findResults(branches: Int32Array, level: number): void {
    const { stepper, heap } = this;
    const step = stepper.beginFull(branches, level);
    try {
      while (!stepper.isDone) {
        heap.prepare();
        stepper.work(step);
      }
    } finally {
      stepper.abandon();
    }
  }

  private sumOfLeaf(branch: number): number {
    const { rows, heap } = this;
    let [now, next, sum] = [COLUMN + 1, 3 * COLUMN + 1, 0];
    heap.layout.format.join(heap, branch, this.leaf);
    for (let generation = 0; generation < LEAF_SIDE / 4; generation++) {
      this.rowStepper.step(now, (-1 << (generation + 1)) & (-1 >>> (generation + 1)), next - now, generation);
      for (let row = LEAF_SIDE / 4; row < (3 * LEAF_SIDE) / 4; row++) sum += bitCount(rows[next + row] & 0xffff00);
      [now, next] = [next, now];
    }
    return sum;
  }
}

/**
 * The first age at which the populations after generation 0 add up to `cells`, or else `generations`. Undefined for a
 * pattern that is too irregular. The rule has two states, and the grid is the plane.
 */
export function* ageOfSum(
  job: Job<CircuitRule>,
  start: Cells,
  cells: number,
  generations: number,
): Pausable<number | undefined> {
  const life = new SummingLife(job);
  loaded(life, start, 0n);
  try {
    let sum = 0;
    for (const level of STRIDE_LEVELS)
      for (const stride = sideOf(level - 2); life.generation + stride <= generations; yield) {
        const more = life.sumAhead(level);
        if (more === undefined) return undefined;
        if (sum + more >= cells) break;
        sum += more;
        life.advance(stride, Infinity);
      }
    while (life.generation < generations && sum < cells) {
      life.advance(1n, Infinity);
      sum += Number(life.population());
      yield;
    }
    return Number(life.generation);
  } finally {
    life.dispose();
  }
}
