// The grid of steps 4 and 5: 32 cells a word, bit 0 leftmost, with a ring of ghosts.
//
//   word   0          1          2          ...
//   bits   ........g  cccccccc   cccccg..   c: cells, from word 1 on; g: the ghosts at x = -1 and x = width
//
// `advanceFor` gets the words from one row to the next, and gives a function that takes rows 1 to `height` of one array
// into another. It may read and write eight rows beyond.
export function wordGrid({ width, height, boundary, cells }, advanceFor) {
  const pitch = Math.ceil(width / 32) + 2;
  const advance = advanceFor(pitch);
  let [now, next] = [0, 1].map(() => new Int32Array(pitch * (height + 10)));
  const wordOf = (x, y) => (y + 1) * pitch + 1 + (x >> 5);
  const get = (x, y) => (now[wordOf(x, y)] >>> (x & 31)) & 1;
  function set(x, y, state) {
    now[wordOf(x, y)] = (now[wordOf(x, y)] & ~(1 << (x & 31))) | (state << (x & 31));
  }
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) set(x, y, cells[y * width + x]);

  function fillGhosts() {
    const [west, east, north, south] =
      boundary === 'periodic' ? [width - 1, 0, height - 1, 0] : [0, width - 1, 0, height - 1];
    for (let y = 0; y < height; y++) {
      set(-1, y, boundary === 'zero' ? 0 : get(west, y));
      set(width, y, boundary === 'zero' ? 0 : get(east, y));
    }
    const copyRow = (to, from) => now.copyWithin(wordOf(-1, to), wordOf(-1, from), wordOf(-1, from + 1));
    if (boundary === 'zero') now.fill(0, wordOf(-1, height));
    else {
      copyRow(-1, north);
      copyRow(height, south);
    }
  }

  return {
    step(generations) {
      for (let done = 0; done < generations; done++) {
        fillGhosts();
        advance(now, next);
        [now, next] = [next, now];
      }
    },
    readCells() {
      const all = new Uint8Array(width * height);
      for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) all[y * width + x] = get(x, y);
      return all;
    },
  };
}
