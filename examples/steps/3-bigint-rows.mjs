// Step 3: a bit a cell. A row is one bigint, bit 0 leftmost, as in `Game`, so each operator works on every column at once.

/** Adds three rows, column by column. The sums are two binary digits: a row of ones, and a row of twos. */
const add = (a, b, c) => [a ^ b ^ c, (a & b) | ((a ^ b) & c)];

/** Each row has a ghost at either end. */
function nextRow(above, row, below) {
  const [onesAbove, twosAbove] = add(above << 1n, above, above >> 1n);
  const [onesBeside, twosBeside] = add(row << 1n, 0n, row >> 1n);
  const [onesBelow, twosBelow] = add(below << 1n, below, below >> 1n);
  const [ones, carry] = add(onesAbove, onesBeside, onesBelow);
  const [twos, fours] = add(twosAbove, twosBeside, twosBelow);
  // The neighbours number ones + 2 * (carry + twos) + 4 * fours.
  const twoOrThree = (carry ^ twos) & ~fours;
  return twoOrThree & (ones | row);
}

export default {
  name: 'bit-parallel rows',
  create({ width, height, boundary, cells }) {
    const digitsOf = (y) =>
      cells
        .subarray(y * width, (y + 1) * width)
        .toReversed()
        .join('');
    let rows = Array.from({ length: height }, (_, y) => BigInt(`0b${digitsOf(y)}0`));
    const last = BigInt(width);
    const inside = ((1n << last) - 1n) << 1n;
    const [west, east, north, south] = boundary === 'periodic' ? [last, 1n, -1, 0] : [1n, last, 0, -1];
    const withGhosts = (row) => row | ((row >> west) & 1n) | (((row >> east) & 1n) << (last + 1n));

    function advance() {
      const ghosts =
        boundary === 'zero' ? [0n, ...rows, 0n] : [rows.at(north), ...rows, rows.at(south)].map(withGhosts);
      rows = rows.map((_, y) => nextRow(ghosts[y], ghosts[y + 1], ghosts[y + 2]) & inside);
    }

    return {
      step(generations) {
        for (let done = 0; done < generations; done++) advance();
      },
      readCells() {
        const all = new Uint8Array(width * height);
        for (const [y, row] of rows.entries()) all.set([...(row >> 1n).toString(2)].reverse(), y * width);
        return all;
      },
    };
  },
};
