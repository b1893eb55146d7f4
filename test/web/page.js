// What the end-to-end tests do to the page and read from it.
import { readFileSync } from 'node:fs';
import { readPattern } from '../../src/index.js';
import { eventually, figures } from '../support/browser.js';

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const expectFigures = (page, generation, population) =>
  eventually(() => figures(page)).toEqual([generation, population]);

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const expectText = (page, selector, text) => eventually(() => textOf(page, selector)).toMatch(text);

export const expectMessage = (page, text) => expectText(page, '#toasts', text);

export const boxOf = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

/** Such as `'d Control+z'`. */
export async function type(page, keys) {
  for (const chord of keys.split(' ')) {
    const [key, ...held] = chord.split(/(?<=.)\+/).reverse();
    for (const modifier of held) await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    for (const modifier of held) await page.keyboard.up(modifier);
  }
}

/** Cells as rows of `.` and `O`, cut to their bounds. */
export function pictureOf(cells) {
  const points = [...cells].map(({ x, y }) => [Number(x), Number(y)]);
  const [left, top] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])));
  const rows = [];
  for (const [x, y] of points) {
    rows[y - top] ??= [];
    rows[y - top][x - left] = 'O';
  }
  return Array.from(rows, (row) => Array.from(row ?? [], (cell) => cell ?? '.').join('')).join('\n');
}

/** The live cells among RGBA pixels in the light theme. It also runs in the page, so it uses nothing from outside. */
export function cellsAmong({ data, width, height }, size) {
  const isInk = (x, y) => data[4 * (y * width + x)] < 40 && data[4 * (y * width + x) + 1] < 75;
  const inked = [];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (isInk(x, y)) inked.push([x, y]);
  if (inked.length === 0) return [];
  // A cell's first row and column are grid line, so its middle is a safe place to look.
  const middle = (axis) =>
    ((inked.reduce((least, point) => Math.min(least, point[axis]), Infinity) + size / 2) % size) | 0;
  const [offsetX, offsetY] = [middle(0), middle(1)];
  return inked
    .filter(([x, y]) => x % size === offsetX && y % size === offsetY)
    .map(([x, y]) => ({ x: Math.floor(x / size), y: Math.floor(y / size) }));
}

/** How many pixels of each colour a canvas has. */
export function coloursIn(canvas) {
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const counts = new Map();
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const hex = (pixel) => [0, 8, 16].map((shift) => ((pixel >> shift) & 255).toString(16).padStart(2, '0')).join('');
  return Object.fromEntries(Array.from(counts, ([pixel, count]) => [`#${hex(pixel)}`, count]));
}

export const coloursOn = (page, selector) => page.$eval(selector, coloursIn);

async function pictureOnCanvas(page) {
  const cells = await page.evaluate(`{
    const canvas = document.getElementById('cells');
    const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    (${cellsAmong})(pixels, parseInt(document.getElementById('scale').textContent));
  }`);
  return pictureOf(cells);
}

/** Waits for the canvas to show a pattern, or one written as text. */
export function expectCanvas(page, pattern) {
  const wanted = typeof pattern === 'string' ? readPattern(pattern) : pattern;
  return eventually(() => pictureOnCanvas(page)).toBe(pictureOf(wanted.cells()));
}

/** Where a cell is on the screen while the camera is at home: at the origin, with cells of 16 pixels. */
export async function placeOf(page, [x, y]) {
  const box = await boxOf(page, '#cells');
  return [box.x + box.width / 2 + 16 * x + 8, box.y + box.height / 2 + 16 * y + 8];
}

/** Presses on the first cell and lets go on the last. */
export async function drag(page, first, ...others) {
  await page.mouse.move(...(await placeOf(page, first)));
  await page.mouse.down();
  for (const cell of others) await page.mouse.move(...(await placeOf(page, cell)));
  await page.mouse.up();
}

export async function startEmpty(page) {
  await press(page, 'Patterns');
  await press(page, 'Empty grid');
  await expectFigures(page, '0', '0');
}

export const openFile = (page, name, content) =>
  page.setInputFiles('#file', { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

export async function save(page, format) {
  await press(page, 'Save');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: new RegExp(`^${format}`) }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function paste(page, text) {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('ControlOrMeta+v');
}

/** Puts records, given as `[key, value]`, into the viewer's storage, and reads all that it holds. */
export const storedRecords = (page, records = []) =>
  page.evaluate(async (entries) => {
    const outcome = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const opening = indexedDB.open('lifekit');
    opening.onupgradeneeded = () => opening.result.createObjectStore('work');
    const store = (await outcome(opening)).transaction('work', 'readwrite').objectStore('work');
    for (const [key, value] of entries) store.put(value, key);
    return outcome(store.getAll());
  }, records);

export const expectStored = (page, text) =>
  eventually(async () => JSON.stringify(await storedRecords(page))).toMatch(text);

export const sample = (name) => readFileSync(new URL(`../samples/viewer/${name}`, import.meta.url), 'utf8');
