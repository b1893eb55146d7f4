// Step 2: a byte a cell, in one flat array. It has a ring of ghosts around the grid, which show what lies beyond the
// edges. So every cell's neighbours are at the same eight offsets, and the loop need not ask where it is.
export default {
  name: 'a byte a cell',
  create({ width, height, boundary, cells }) {
    const pitch = width + 2;
    const rowAt = (y) => (y + 1) * pitch + 1;
    let [now, next] = [0, 1].map(() => new Uint8Array(pitch * (height + 2)));
    for (let y = 0; y < height; y++) now.set(cells.subarray(y * width, (y + 1) * width), rowAt(y));

    function fillGhosts(grid) {
      const [west, east, north, south] =
        boundary === 'periodic' ? [width - 1, 0, height - 1, 0] : [0, width - 1, 0, height - 1];
      for (let y = 0; y < height; y++) {
        grid[rowAt(y) - 1] = grid[rowAt(y) + west];
        grid[rowAt(y) + width] = grid[rowAt(y) + east];
      }
      grid.copyWithin(rowAt(-1) - 1, rowAt(north) - 1, rowAt(north + 1) - 1);
      grid.copyWithin(rowAt(height) - 1, rowAt(south) - 1, rowAt(south + 1) - 1);
    }

    function advance(from, to) {
      for (let y = 0; y < height; y++) {
        for (let at = rowAt(y), end = at + width; at < end; at++) {
          const above = from[at - pitch - 1] + from[at - pitch] + from[at - pitch + 1];
          const below = from[at + pitch - 1] + from[at + pitch] + from[at + pitch + 1];
          const neighbours = above + from[at - 1] + from[at + 1] + below;
          to[at] = neighbours === 3 || (neighbours === 2 && from[at] === 1) ? 1 : 0;
        }
      }
    }

    return {
      step(generations) {
        for (let done = 0; done < generations; done++) {
          if (boundary !== 'zero') fillGhosts(now);
          advance(now, next);
          [now, next] = [next, now];
        }
      },
      readCells() {
        const all = new Uint8Array(width * height);
        for (let y = 0; y < height; y++) all.set(now.subarray(rowAt(y), rowAt(y) + width), y * width);
        return all;
      },
    };
  },
};
