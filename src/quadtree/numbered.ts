// A tree as a macrocell file numbers it: down to single cells, and each node after its children. A node has four slots:
//
//     inner node    nw        ne        sw       se       children; 0 if empty, however the file spells that
//     level 1       nw        ne        sw       se       the cells' codes
//     bitmap        rows 0-3  rows 4-7  BITMAP   0        a byte a row, top row lowest, bit 0 leftmost
import { LEAF_SIDE } from './quadtree.js';

/** The level of a two-state file's 8×8 leaves. */
export const BITMAP_LEVEL = 3;
/** Stands in a bitmap's third slot, where any other node has a child. */
export const BITMAP = -1;

/** Draws a node into a leaf, with its top-left cell at column x of row y. */
export function paint(slots: Int32Array, node: number, level: number, x: number, y: number, into: Int32Array): void {
  const at = node * 4;
  if (slots[at + 2] === BITMAP) {
    for (let row = 0; row < 4; row++) {
      into[y + row] |= ((slots[at] >>> (row * 8)) & 255) << x;
      into[y + row + 4] |= ((slots[at + 1] >>> (row * 8)) & 255) << x;
    }
    return;
  }
  const half = 1 << (level - 1);
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const slot = slots[at + quadrant];
    if (slot === 0) continue;
    const left = x + (quadrant & 1) * half;
    const top = y + (quadrant >> 1) * half;
    if (level > 1) paint(slots, slot, level - 1, left, top, into);
    else for (let code = slot, word = top; code; code >>= 1, word += LEAF_SIDE) into[word] |= (code & 1) << left;
  }
}
