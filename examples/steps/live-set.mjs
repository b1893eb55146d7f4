// The infinite grid at its plainest: a set of the live cells. Only they and their neighbours cost anything.

/** A cell is one number, which is exact within 2^25 of the origin. */
const ROW = 2 ** 26;
const NEIGHBOURS = [-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1];

export default {
  name: 'set of live cells',
  create({ width, cells }) {
    let live = new Set();
    for (let at = cells.indexOf(1); at >= 0; at = cells.indexOf(1, at + 1))
      live.add(Math.floor(at / width) * ROW + (at % width));

    function advance() {
      const counts = new Map();
      for (const cell of live)
        for (const offset of NEIGHBOURS) counts.set(cell + offset, (counts.get(cell + offset) ?? 0) + 1);
      const next = new Set();
      for (const [cell, count] of counts) if (count === 3 || (count === 2 && live.has(cell))) next.add(cell);
      live = next;
    }

    return {
      step(generations) {
        for (let done = 0; done < generations; done++) advance();
      },
      *liveCells() {
        for (const cell of live) {
          const y = Math.round(cell / ROW);
          yield [cell - y * ROW, y];
        }
      },
    };
  },
};
