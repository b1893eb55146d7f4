// Step 4: the adders of step 3, on the processor's own words. Nothing is allocated, and sums stay in registers.
import { wordGrid } from './word-grid.mjs';

/** The neighbours to the west and east of a word's 32 cells. One bit comes from the next word. */
const westOf = (words, at) => (words[at] << 1) | (words[at - 1] >>> 31);
const eastOf = (words, at) => (words[at] >>> 1) | (words[at + 1] << 31);

/** The two binary digits of a + b + c, in each of 32 columns. */
const onesOf = (a, b, c) => a ^ b ^ c;
const twosOf = (a, b, c) => (a & b) | ((a ^ b) & c);

export default {
  name: '32 cells a word',
  create: (grid) =>
    wordGrid(grid, (pitch) => (from, to) => {
      for (let row = pitch; row <= grid.height * pitch; row += pitch) {
        for (let at = row + 1; at < row + pitch - 1; at++) {
          const nw = westOf(from, at - pitch);
          const ne = eastOf(from, at - pitch);
          const w = westOf(from, at);
          const e = eastOf(from, at);
          const sw = westOf(from, at + pitch);
          const se = eastOf(from, at + pitch);
          const onesAbove = onesOf(nw, from[at - pitch], ne);
          const twosAbove = twosOf(nw, from[at - pitch], ne);
          const onesBelow = onesOf(sw, from[at + pitch], se);
          const twosBelow = twosOf(sw, from[at + pitch], se);
          const ones = onesOf(onesAbove, w ^ e, onesBelow);
          const carry = twosOf(onesAbove, w ^ e, onesBelow);
          const twos = onesOf(twosAbove, w & e, twosBelow);
          const fours = twosOf(twosAbove, w & e, twosBelow);
          to[at] = (carry ^ twos) & ~fours & (ones | from[at]);
        }
      }
    }),
};
