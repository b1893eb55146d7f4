// Step 5: the same gates, in code that is written at run time for this very grid. It takes a word from each of eight
// rows in straight code, so offsets are constants, and each row is read and summed once for the three rows that see it.
import { wordGrid } from './word-grid.mjs';

const STRIP = 8;

const onesOf = (a, b, c) => `${a} ^ ${b} ^ ${c}`;
const twosOf = (a, b, c) => `(${a} & ${b}) | ((${a} ^ ${b}) & ${c})`;

/** Row `r` of a strip, where row 0 is the one above it. */
const sumRow = (r, pitch) => `
  const c${r} = from[at + ${r * pitch}];
  const w${r} = (c${r} << 1) | (from[at + ${r * pitch - 1}] >>> 31);
  const e${r} = (c${r} >>> 1) | (from[at + ${r * pitch + 1}] << 31);
  const ones${r} = ${onesOf(`w${r}`, `e${r}`, `c${r}`)};
  const twos${r} = ${twosOf(`w${r}`, `e${r}`, `c${r}`)};`;

function writeRow(r, pitch) {
  const ones = [`ones${r - 1}`, `(w${r} ^ e${r})`, `ones${r + 1}`];
  const twos = [`twos${r - 1}`, `(w${r} & e${r})`, `twos${r + 1}`];
  const twoOrThree = `((${twosOf(...ones)}) ^ ${onesOf(...twos)}) & ~(${twosOf(...twos)})`;
  return `\n  to[at + ${r * pitch}] = ${twoOrThree} & ((${onesOf(...ones)}) | c${r});`;
}

function sourceFor(pitch, height) {
  let body = sumRow(0, pitch) + sumRow(1, pitch);
  for (let r = 1; r <= STRIP; r++) body += sumRow(r + 1, pitch) + writeRow(r, pitch);
  return `for (let top = 0; top < ${height * pitch}; top += ${STRIP * pitch})
    for (let at = top + 1; at < top + ${pitch - 1}; at++) {${body}\n}`;
}

export default {
  name: 'compiled at run time',
  create: (grid) => wordGrid(grid, (pitch) => new Function('from', 'to', sourceFor(pitch, grid.height))),
};
