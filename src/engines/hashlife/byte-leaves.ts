// Leaves of 4×4 cells, with a word for each row and a byte for each cell's state, the leftmost lowest.
import { BYTE_ONES, gatherFromBytes, spreadToBytes } from '../../base/bits.js';
import type { IntegerOps } from '../../kernels/ir/integer-ops.js';
import type { Scalar } from '../../kernels/ir/program.js';
import { LEAF_LEVEL, LEAF_SIDE } from '../../quadtree/quadtree.js';
import type { LeafFormat, Nodes } from './leaf-format.js';

const SIDE = 4;
const LOW_SEVEN = 0x7f7f7f7f;

/** 1 in each byte that is not 0. */
const nonZero = (bytes: number): number => ((((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes) >>> 7) & BYTE_ONES;
/** What a leaf's column adds to its number in a square. Its row adds twice that. */
const PLACES = [0, 16, 4, 20, 1, 17, 5, 21];

export class ByteLeaves implements LeafFormat {
  readonly name = 'bytes';
  readonly level = 2;
  readonly words = SIDE;

  constructor(readonly planes: number) {}

  split(square: Int32Array, words: Int32Array, first: number, column: number, apart: number): void {
    for (let y = 0; y < LEAF_SIDE; y++) {
      let live = 0;
      for (let at = y; at < square.length; at += LEAF_SIDE) live |= square[at];
      for (let x = 0; x < LEAF_SIDE; x += SIDE) {
        let row = spreadToBytes(live >> x);
        for (let plane = 1; plane < this.planes; plane++)
          row += spreadToBytes(square[plane * LEAF_SIDE + y] >> x) << (plane - 1);
        words[first + (PLACES[x >> 2] + 2 * PLACES[y >> 2]) * apart + (y & 3) * column] = row;
      }
    }
  }

  join(nodes: Nodes, branch: number, square: Int32Array): void {
    square.fill(0, 0, LEAF_SIDE * this.planes);
    this.draw(nodes, branch, LEAF_LEVEL, square, 0, 0);
  }

  weigh(int: IntegerOps, wordAt: (word: number) => Scalar): Scalar {
    const countIn = (bytes: Scalar): Scalar =>
      int.bitCount(int.and(int.or(int.add(int.and(bytes, LOW_SEVEN), LOW_SEVEN), bytes), ~LOW_SEVEN));
    return Array.from({ length: SIDE }, (_, y) => countIn(wordAt(y))).reduce(int.add);
  }

  setCell(key: Int32Array, x: number, y: number, state: number): void {
    key[y] = (key[y] & ~(0xff << (8 * x))) | (state << (8 * x));
  }

  private draw(nodes: Nodes, node: number, level: number, square: Int32Array, x: number, y: number): void {
    if (node === 0) return;
    if (level === this.level) {
      for (let row = 0; row < SIDE; row++) this.drawRow(nodes.words[node + row], square, x, y + row);
      return;
    }
    const half = 1 << (level - 1);
    for (let quadrant = 0; quadrant < 4; quadrant++)
      this.draw(
        nodes,
        nodes.child(node, quadrant),
        level - 1,
        square,
        x + half * (quadrant & 1),
        y + half * (quadrant >> 1),
      );
  }

  private drawRow(states: number, square: Int32Array, x: number, y: number): void {
    const live = nonZero(states);
    const ages = (states - live) | 0;
    square[y] |= gatherFromBytes(live ^ nonZero(ages)) << x;
    for (let plane = 1; plane < this.planes; plane++)
      square[plane * LEAF_SIDE + y] |= gatherFromBytes(ages >> (plane - 1)) << x;
  }
}
