// Leaves of 16×16 cells, with a record for each plane: word i has row 2i in its low half, and row 2i + 1 in its high half.

import { codeOfState } from '../../base/planes.js';
import type { IntegerOps } from '../../kernels/ir/integer-ops.js';
import type { Scalar } from '../../kernels/ir/program.js';
import { LEAF_LEVEL, LEAF_SIDE } from '../../quadtree/quadtree.js';
import { RECORD, RECORD_SHIFT } from './layout.js';
import type { LeafFormat, Nodes } from './leaf-format.js';

export class BitLeaves implements LeafFormat {
  readonly name: string;
  readonly level = 4;
  readonly words: number;

  constructor(readonly planes: number) {
    this.name = `${planes} planes`;
    this.words = RECORD * planes;
  }

  split(square: Int32Array, words: Int32Array, first: number, column: number, apart: number): void {
    for (let top = 0; top < square.length; top += LEAF_SIDE / 2) {
      let west = first + (top >> LEAF_LEVEL) * RECORD * column + (top % LEAF_SIDE === 0 ? 0 : 2 * apart);
      for (let row = top; row < top + LEAF_SIDE / 2; row += 2, west += column) {
        words[west] = (square[row] & 0xffff) | (square[row + 1] << 16);
        words[west + apart] = (square[row] >>> 16) | (square[row + 1] & ~0xffff);
      }
    }
  }

  join(nodes: Nodes, branch: number, square: Int32Array): void {
    const { words } = nodes;
    for (let south = 0; south < 2; south++) {
      const west = nodes.child(branch, 2 * south);
      const east = nodes.child(branch, 2 * south + 1);
      for (let at = 0; at < this.words; at++) {
        const row = (at >> 3) * LEAF_SIDE + 16 * south + 2 * (at & 7);
        square[row] = (words[west + at] & 0xffff) | (words[east + at] << 16);
        square[row + 1] = (words[west + at] >>> 16) | (words[east + at] & ~0xffff);
      }
    }
  }

  weigh(int: IntegerOps, wordAt: (word: number) => Scalar): Scalar {
    const liveIn = (word: number): Scalar =>
      Array.from({ length: this.planes }, (_, plane) => wordAt(plane * RECORD + word)).reduce(int.or);
    return Array.from({ length: RECORD }, (_, word) => int.bitCount(liveIn(word))).reduce(int.add);
  }

  setCell(key: Int32Array, x: number, y: number, state: number): void {
    const bit = 1 << (16 * y + x);
    for (let at = y >> 1; at < this.words; at += RECORD)
      key[at] = (key[at] & ~bit) | (-((codeOfState(state) >> (at >> RECORD_SHIFT)) & 1) & bit);
  }
}
