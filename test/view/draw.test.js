import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawCells, fitViewport, palette } from '../../src/index.js';
import { Pattern } from '../../src/pattern/pattern.js';
import { tallyCells } from '../../src/view/tally.js';
import { viewportBox } from '../../src/view/viewport.js';
import { anyBox, anyPattern, anyStates, check, glider, gliderField, inside, near } from '../pattern/naive.js';

const sample = anyStates.chain((states) => anyPattern(states));
const size = fc.integer({ min: 1, max: 70 });
const anyViewport = (zoom) => fc.record({ x: near(150), y: near(150), width: size, height: size, zoom });

function sumBySample(cells, viewport, amount) {
  const sums = Array(viewport.width * viewport.height).fill(0);
  for (const cell of cells.filter(inside(viewportBox(viewport)))) {
    const [column, row] = [cell.x - viewport.x, cell.y - viewport.y].map((by) => Number(by >> BigInt(viewport.zoom)));
    sums[row * viewport.width + column] += amount(cell);
  }
  return sums.join();
}

test('at zoom 0 the values are the states', () => {
  check(100, sample, anyViewport(fc.constant(0)), ({ pattern, cells }, viewport) => {
    expect(drawCells(pattern, viewport).values.join()).toBe(sumBySample(cells, viewport, ({ state }) => state));
  });
});

test('zoomed out, sparse cells count exactly where they are, however the tree lies', () => {
  check(300, sample, anyViewport(fc.integer({ min: 1, max: 24 })), ({ pattern, cells }, viewport) => {
    fc.pre(cells.length <= 64);
    expect(tallyCells(pattern.data.cells.tree(), viewport).join()).toBe(sumBySample(cells, viewport, () => 1));
  });
});

test('shades run from 1 for a lone cell to 255 for a full sample', () => {
  const filled = (count, left) => Array.from({ length: count }, (_, index) => [left + (index % 4), index >> 2]);
  const pattern = Pattern.fromCells([...filled(1, 0), ...filled(4, 8), ...filled(16, 12)]);
  expect([...drawCells(pattern, { x: 0n, y: 0n, width: 4, height: 1, zoom: 2 }).values]).toEqual([1, 0, 128, 255]);
});

test('a lone glider stays visible at any zoom', () => {
  for (const zoom of [40, 200, 2000]) {
    const corner = -(3n << BigInt(zoom - 1));
    const { values } = drawCells(glider, { x: corner, y: corner, width: 3, height: 3, zoom });
    expect([...values].map(Math.sign)).toEqual([0, 0, 0, 0, 1, 0, 0, 0, 0]);
  }
});

test('an even field of 5 × 4^30 cells is drawn evenly at any offset', () => {
  const field = gliderField(30);
  for (const zoom of [3, 5, 6, 20]) {
    const corner = (2n << BigInt(zoom)) + 12_345n;
    const { values } = drawCells(field, { x: corner, y: corner, width: 200, height: 100, zoom });
    expect([...new Set(values)]).toEqual([1 + Math.round((127 * Math.log2((5 / 64) * 4 ** zoom)) / zoom)]);
  }
});

test('fitViewport shows the whole region at the closest zoom', () => {
  check(200, anyBox, size, size, fc.constantFrom(1n, 3n ** 50n), (small, width, height, scale) => {
    const box = { x: small.x * scale, y: small.y, width: small.width * scale + 1n, height: small.height + 1n };
    const viewport = fitViewport(box, width, height);
    const shown = viewportBox(viewport);
    expect([box, { x: box.x + box.width - 1n, y: box.y + box.height - 1n }].every(inside(shown))).toBe(true);
    expect(viewport.zoom === 0 || box.width > shown.width / 2n || box.height > shown.height / 2n).toBe(true);
  });
  expect(fitViewport(null, 10, 4)).toEqual({ x: -5n, y: -2n, width: 10, height: 4, zoom: 0 });
});

test('every state has its own colour, and the faintest shade is not the background', () => {
  for (const states of [2, 3, 25, 256]) {
    expect(new Set(new Uint32Array(palette({ states }).buffer).subarray(0, states)).size).toBe(states);
  }
  const shades = palette({ zoom: 3, background: 'black', foreground: '#fff' });
  expect([shades[0], shades[4], shades[4 * 255], shades[3]]).toEqual([0, 89, 255, 255]);
});

test.each([
  [() => drawCells('glider', fitViewport(null, 1, 1)), /Pattern or a Universe/],
  [() => drawCells(glider, { ...fitViewport(null, 1, 1), zoom: -1 }), /zoom has to be a whole number/],
  [() => drawCells(glider, fitViewport(null, 60_000, 60_000)), /60000×60000 samples/],
  [() => palette({ background: 'constructor' }), /is not a colour/],
])('bad argument %# is refused', (call, message) => {
  expect(call).toThrow(message);
});
