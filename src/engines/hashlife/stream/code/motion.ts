// What moves in a square of 32×32 cells, found by running it for one period. Each lane has a square, as in the base case.
import type { Circuit } from '../../../../circuit/circuit.js';
import type { Int, Scalar, Vector } from '../../../../kernels/ir/program.js';
import { LEAF_SIDE as SIDE } from '../../../../quadtree/quadtree.js';
import { advanceRows, loadRows, rowAt } from '../../code/base-case.js';
import { type HeapCode, sequence } from '../../code/heap-code.js';
import { padKeys, storeKey } from '../../code/keys.js';
import { RECORD } from '../../layout.js';
import { Header } from '../layout.js';
import { ACROSS_X, ACROSS_Y, AXES, DIRECTIONS, DX, DY, LANE_SHIFT, PERIOD } from '../ships.js';
import type { List, RoutineCode } from './routine.js';

/** The cells of a row that are still right after a period. */
const KNOWN_COLUMNS = (-1 >>> (2 * PERIOD)) << PERIOD;

/** Has `describe` write the key of a leaf for each branch of the base level. */
export function describeMotion(
  r: RoutineCode,
  circuit: Circuit,
  branches: List,
  describe: (motion: SquareMotion) => void,
): void {
  const { w } = r;
  r.forEach(branches.each, (index) => storeKey(w, index, (quadrant) => w.load(r.entry(branches, index), quadrant)));
  padKeys(w, r.lengthOf(branches.each));
  w.eachVector(r.lengthOf(branches.each), (first) => describe(new SquareMotion(w, circuit, r.at.stack, first)));
}

export class SquareMotion {
  /** The stack keeps two sets of rows: the first generation, and the cells that are alive in any. */
  constructor(
    private readonly w: HeapCode,
    circuit: Circuit,
    private readonly stack: Scalar,
    private readonly first: Scalar,
  ) {
    const { k } = w;
    const { int, vec } = k;
    loadRows(w, first);
    this.eachRow(SIDE, (row) => {
      const cells = w.loadVector(row, rowAt(w, 0, 0));
      for (const set of [0, SIDE]) w.storeVector(int.add(stack, row), this.keptAt(set), cells);
    });
    k.range(1, PERIOD + 1, 1, (generation) => {
      const height = int.sub(SIDE, int.shl(generation, 1));
      advanceRows(w, circuit, height);
      const known = vec.splat(int.shl(int.shr(-1, int.shl(generation, 1)), generation));
      const top = int.add(stack, int.mul(generation, vec.lanes));
      this.eachRow(height, (row) => {
        const [at, cells] = [int.add(top, row), vec.and(w.loadVector(row, rowAt(w, 0, 0)), known)];
        w.storeVector(at, this.keptAt(SIDE), vec.or(w.loadVector(at, this.keptAt(SIDE)), cells));
      });
    });
  }

  storeWord(word: Int, cells: Vector): void {
    const { k, layout } = this.w;
    this.w.storeVector(k.int.add(this.first, k.int.mul(word, layout.column)), layout.leaves, cells);
  }

  /** A bit for each direction in which the whole square has not just moved, as far as it can be known. */
  ruledOut(): Vector {
    const { k } = this.w;
    const { vec } = k;
    const ruledOut = k.variable(vec.zero());
    this.eachRow(SIDE - 2 * PERIOD, (row) => {
      const bits = sequence(DIRECTIONS, (direction) => this.flag(this.faults(direction, row, PERIOD), direction));
      k.assign(ruledOut, bits.reduce(vec.or, ruledOut));
    });
    return ruledOut;
  }

  /** The lanes of an axis that have a live cell, or a neighbour of one, in any generation. */
  lanes(axis: number): Vector {
    const { w } = this;
    const { k } = w;
    const { int, vec } = k;
    const [acrossX, acrossY] = [ACROSS_X[axis], ACROSS_Y[axis]];
    // The rows slide over each other, into 64 bits that tell which places across the axis have cells.
    const [low, high] = [k.variable(vec.zero()), k.variable(vec.zero())];
    this.eachRow(SIDE, (row) => {
      const at = acrossY < 0 ? row : int.sub((SIDE - 1) * vec.lanes, row);
      const cells = w.loadVector(int.add(this.stack, at), this.keptAt(SIDE));
      if (acrossX * acrossY !== 0) k.assign(high, vec.or(vec.shl(high, 1), vec.shr(low, 31)));
      k.assign(low, vec.or(vec.shl(low, Math.abs(acrossY)), acrossX === 0 ? this.flag(cells, 0) : cells));
    });
    const [lowest, reach] = [Math.min(acrossY, 0) * (SIDE - 1), acrossX + Math.abs(acrossY)];
    const masks = new Map<number, Int32Array>();
    for (let bit = 0; bit <= reach * (SIDE - 1); bit++) {
      for (const place of [lowest + bit - reach, lowest + bit + reach]) {
        const mask = masks.get(place >> LANE_SHIFT) ?? new Int32Array(2);
        mask[bit >> 5] |= 1 << bit;
        masks.set(place >> LANE_SHIFT, mask);
      }
    }
    const within = (cells: Vector, mask: number): Vector => vec.and(cells, vec.constant(mask));
    return [...masks]
      .map(([lane, mask]) => this.flag(vec.or(within(low, mask[0]), within(high, mask[1])), lane & 31))
      .reduce(vec.or);
  }

  /** Makes the key show where the cells that seem to go backward will be after two periods, from what lies within two cells of each. */
  storeShips(): void {
    const { k } = this.w;
    const { int, vec } = k;
    const spread = (cells: Vector): Vector => vec.orOfThree(vec.shl(cells, 1), cells, vec.shr(cells, 1));
    this.w.each(RECORD, (word) => {
      const row = int.mul(word, 2 * vec.lanes);
      const ships = sequence(AXES, (axis) => {
        const direction = AXES + axis;
        const y = SIDE / 4 - DY[direction];
        const faults = sequence(6, (below) => this.faults(direction, row, y - 2 + below));
        const [even, odd] = [0, 1].map((below) => {
          const near = spread(spread(faults.slice(below, below + 5).reduce(vec.or)));
          return vec.shr(vec.andNot(this.lastRow(row, y + below), near), SIDE / 4 - DX[direction]);
        });
        return vec.blend(vec.constant(0xffff), even, vec.shl(odd, 16));
      });
      this.storeWord(word, ships.reduce(vec.or));
    });
  }

  /** The cells of row `y`, moved on by `row` words, that are not what a move in a direction would have made them. */
  private faults(direction: number, row: Scalar, y: number): Vector {
    const { int, vec } = this.w.k;
    const before = this.w.loadVector(int.add(this.stack, row), this.keptAt(y - DY[direction]));
    const moved = DX[direction] < 0 ? vec.shr(before, -DX[direction]) : vec.shl(before, DX[direction]);
    return vec.and(vec.xor(this.lastRow(row, y), moved), vec.constant(KNOWN_COLUMNS));
  }

  private lastRow = (row: Scalar, y: number): Vector => this.w.loadVector(row, rowAt(this.w, 0, y - PERIOD));

  private keptAt(row: number): number {
    return Header.words + row * this.w.k.vec.lanes;
  }

  /** Just this bit, in each lane that is not zero. */
  private flag(cells: Vector, bit: number): Vector {
    const { vec } = this.w.k;
    return vec.shl(vec.min(cells, vec.constant(1)), bit);
  }

  /** Gives `body` the words from the first row to each. */
  private eachRow(rows: Int, body: (row: Scalar) => void): void {
    const { int, vec } = this.w.k;
    this.w.eachVector(int.mul(rows, vec.lanes), body);
  }
}
