// Step 1, the baseline: an array of rows of numbers, and a double loop.
export default {
  name: 'naive loops',
  create({ width, height, boundary, cells }) {
    let rows = Array.from({ length: height }, (_, y) => Array.from(cells.subarray(y * width, (y + 1) * width)));
    let next = rows.map((row) => [...row]);

    /** The row or column that shows at an index, which may lie just beyond an edge. -1 for none. */
    function seen(index, length) {
      if (index >= 0 && index < length) return index;
      if (boundary === 'periodic') return (index + length) % length;
      if (boundary === 'reflect') return index < 0 ? 0 : length - 1;
      return -1;
    }

    function cellAt(x, y) {
      const column = seen(x, width);
      const row = seen(y, height);
      return column < 0 || row < 0 ? 0 : rows[row][column];
    }

    function advance() {
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          let neighbours = -rows[y][x];
          for (let dy = -1; dy <= 1; dy++) for (let dx = -1; dx <= 1; dx++) neighbours += cellAt(x + dx, y + dy);
          next[y][x] = neighbours === 3 || (neighbours === 2 && rows[y][x] === 1) ? 1 : 0;
        }
      }
      [rows, next] = [next, rows];
    }

    return {
      step(generations) {
        for (let done = 0; done < generations; done++) advance();
      },
      readCells() {
        const all = new Uint8Array(width * height);
        for (const [y, row] of rows.entries()) all.set(row, y * width);
        return all;
      },
    };
  },
};
