import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { drawCells, Pattern, palette, randomPattern, readPattern, Universe } from '../../src/index.js';
import { renderPicture } from '../../src/render/render.js';
import { chartOf } from '../../src/view/pictures/chart.js';
import { gliderField } from '../pattern/naive.js';
import { life, scratchFolder } from '../support/programs.js';
import { decodeGif, decodePng } from './decode.js';

const WHITE_ON_BLACK = { background: 'black', foreground: 'white' };
const WHITE = 0xffffff;

const png = async (source, options) => decodePng(await renderPicture(source, 'png', options));
const gif = async (source, options) => decodeGif(await renderPicture(source, 'gif', options));
const svg = async (source, options) => Buffer.from(await renderPicture(source, 'svg', options)).toString();

function evolved(pattern, generations) {
  const universe = Universe.from(pattern, { engine: 'reference' });
  universe.step(generations);
  return universe.snapshot();
}

/** The white pixels of a frame with one pixel a cell. */
const whiteCells = (frame, width) =>
  Pattern.fromCells(
    [...frame.keys()].filter((at) => frame[at] === WHITE).map((at) => [at % width, Math.floor(at / width)]),
  );

/** The colour that each pixel should have, without grid lines. */
function expectedPixels(pattern, { x, y, width, height }, cellSize) {
  const colours = Buffer.from(palette({ states: pattern.states }));
  const { values } = drawCells(pattern, { x, y, width, height, zoom: 0 });
  return Int32Array.from({ length: width * height * cellSize ** 2 }, (_, at) => {
    const [column, row] = [at % (width * cellSize), at / (width * cellSize)].map((pixel) =>
      Math.floor(pixel / cellSize),
    );
    return colours.readUIntBE(4 * values[row * width + column], 3);
  });
}

describe.each(['B3/S23', '345/2/6', '23/3/256'])('the pixels are the cells in %s', (rule) => {
  const soup = randomPattern({ width: 20, height: 12, rule });
  const region = { x: -13, y: -8, width: 37, height: 21 };

  test('PNG', async () => {
    const { width, height, frames } = await png(soup, { region, cellSize: 3, generations: 4, skip: 2 });
    expect([width, height]).toEqual([111, 63]);
    expect(frames[0].join()).toBe(expectedPixels(evolved(soup, 6), region, 3).join());
  });

  test('GIF', async () => {
    const { frames, delays, loops } = await gif(soup, {
      region,
      cellSize: 2,
      skip: 1,
      generations: 9,
      every: 3,
      fps: 25,
    });
    const expected = [1, 4, 7].map((generation) => expectedPixels(evolved(soup, generation), region, 2).join());
    expect(frames.map((frame) => frame.join())).toEqual(expected);
    expect([delays, loops]).toEqual([[40, 40, 40], true]);
  });

  test('SVG', async () => {
    const text = await svg(soup, { region, cellSize: 1, generations: 6 });
    const pixels = new Int32Array(37 * 21).fill(Number.parseInt(/<rect [^>]*fill="#(\w+)"/.exec(text)[1], 16));
    for (const [, colour, path] of text.matchAll(/<path fill="#(\w+)" d="([^"]*)"/g)) {
      for (const [, x, y, length] of path.matchAll(/M(\d+) (\d+)h(\d+)v1h-\3z/g)) {
        pixels.fill(Number.parseInt(colour, 16), 37 * y + Number(x), 37 * y + Number(x) + Number(length));
      }
    }
    expect(pixels.join()).toBe(expectedPixels(evolved(soup, 6), region, 1).join());
  });
});

test('grid lines take the last row and column of each cell', async () => {
  const options = { ...WHITE_ON_BLACK, region: { x: 0, y: 0, width: 2, height: 1 }, cellSize: 3, grid: true };
  const { frames } = await png(Pattern.fromCells([[0, 0]]), options);
  const signs = Array.from(frames[0], (colour) => (colour === WHITE ? '#' : colour === 0 ? '.' : '+'));
  expect(signs.join('')).toBe('##+..+' + '##+..+' + '++++++');
});

describe('with no length given, a GIF', () => {
  test.each([
    ['block', 1],
    ['pulsar', 3],
    ['pentadecathlon', 15],
    ['glider', 4],
    ['copperhead', 10],
  ])('of %s is one period, all in view', async (name, period) => {
    const pattern = readPattern(name);
    const { width, frames } = await gif(pattern, { ...WHITE_ON_BLACK, cellSize: 1 });
    const phases = Array.from({ length: period }, (_, generation) => evolved(pattern, generation).hash());
    expect(frames.map((frame) => whiteCells(frame, width).hash())).toEqual(phases);
  });

  test('of a glider on a torus goes once around it', async () => {
    const { width, height, frames } = await gif(readPattern('glider', { rule: 'B3/S23:T10,10' }), { cellSize: 1 });
    expect([width, height, frames.length]).toEqual([10, 10, 40]);
  });

  test('of diehard ends soon after it has died', async () => {
    expect((await gif(readPattern('diehard'), { cellSize: 1 })).frames.length).toBe(150);
  });
});

test('the camera stays with a spaceship for 10^20 generations', async () => {
  const options = { ...WHITE_ON_BLACK, cellSize: 1, generations: 10n ** 20n, every: 10n ** 19n + 1n };
  const { width, frames } = await gif(readPattern('glider'), options);
  expect(width).toBeLessThan(10);
  expect(frames.map((frame) => whiteCells(frame, width).population)).toEqual(Array(10).fill(5n));
});

test('a huge pattern is shaded by how full it is', async () => {
  const thick = gliderField(30);
  const thin = thick.intersection(thick.translate(1, 0)).translate(8n << 30n, 0);
  const { width, height, frames } = await png(thick.union(thin), WHITE_ON_BLACK);
  const middleRow = frames[0].subarray(width * (height >> 1));
  const [margin, left, right] = [0, width >> 2, 3 * (width >> 2)].map((column) => middleRow[column]);
  expect([margin, left]).toEqual([0, WHITE]);
  expect(right > 0 && right < WHITE).toBe(true);
});

test('specks far apart get more than a pixel each', async () => {
  const { frames } = await png(
    Pattern.fromCells([
      [0, 0],
      [10n ** 40n, 10n ** 39n],
    ]),
    WHITE_ON_BLACK,
  );
  expect(frames[0].filter((colour) => colour === WHITE).length).toBeGreaterThanOrEqual(8);
});

test('a universe is drawn without being advanced, and an empty one is blank', async () => {
  const universe = Universe.from('diehard');
  const { frames } = await png(universe, { ...WHITE_ON_BLACK, generations: 130, grid: false });
  expect([universe.generation, ...new Set(frames[0])]).toEqual([0n, 0]);
});

test('name and comments stay text in SVG', async () => {
  const pattern = readPattern('glider').with({ name: '</title><script>\0\ud800&', comments: [']]>', '<b>'] });
  for (const text of [await svg(pattern), await svg(pattern, { plot: true })]) {
    expect(text).toContain('<title>&lt;/title&gt;&lt;script&gt;&amp;</title>\n<desc>]]&gt;\n&lt;b&gt;</desc>');
  }
});

describe('plots', () => {
  test('the curve passes through each population', async () => {
    const pattern = readPattern('r-pentomino');
    const text = await svg(pattern, { plot: true, generations: 20 });
    const labelled = [...text.matchAll(/y="(\d+)"[^>]*"end">(\d+)</g)].map((match) => match.slice(1).map(Number));
    const [[bottom], [top, most]] = [labelled[0], labelled.at(-1)];
    const heights = /points="([^"]*)"/
      .exec(text)[1]
      .split(' ')
      .map((point) => Number(point.split(',')[1]));
    const populations = heights.map((y) => BigInt(Math.round((most * (bottom - y)) / (bottom - top))));
    expect(populations).toEqual(Array.from({ length: 21 }, (_, generation) => evolved(pattern, generation).population));
  });

  test('PNG and GIF have the curve too', async () => {
    const [[x, y]] = chartOf([{ generation: 0n, population: 4n }]).curves[0].points;
    for (const draw of [png, gif]) {
      const { width, frames } = await draw(readPattern('block'), { ...WHITE_ON_BLACK, plot: true, skip: 10n ** 30n });
      expect([frames[0][y * width + x + 300], frames[0][(y + 9) * width + x + 300]]).toEqual([WHITE, 0]);
    }
  });

  test('counts past the range of a double have labels and places', () => {
    const readings = [0n, 10n ** 400n].map((count) => ({ generation: count, population: 3n * count }));
    const { labels, curves } = chartOf(readings);
    const curve = curves[0].points;
    expect(labels.map(({ text }) => text)).toEqual(expect.arrayContaining(['2e399', '1e400', '1.5e400']));
    expect(curve.flat().every(Number.isFinite)).toBe(true);
  });
});

describe('a theme', () => {
  const [GROUND, NEWBORN, AGED, TRAIL] = [0x140a08, 0xfff3b0, 0xff8a2a, 0x9c2419];
  const cells = readPattern('2o3b3o3bo$2o!');
  const options = { theme: 'ember', region: { x: 0, y: -1, width: 12, height: 3 }, cellSize: 1 };
  /** In the block, at the blinker's end, and where the lone cell was. */
  const row = ({ frames }) => [0, 5, 11].map((x) => frames[0][12 + x]);

  test('colours cells by age, and their trail fades away', async () => {
    const at = async (generations) => row(await png(cells, { ...options, generations }));
    expect(await at(0)).toEqual([NEWBORN, NEWBORN, NEWBORN]);
    expect((await at(1)).slice(1)).toEqual([TRAIL, TRAIL]);
    expect([TRAIL, GROUND]).not.toContain((await at(20))[2]);
    expect(await at(10n ** 20n)).toEqual([AGED, NEWBORN, GROUND]);
    expect(await svg(cells, { ...options, generations: 1 })).toContain('fill="#9c2419"');
  });

  test('takes its light colours on a light background', async () => {
    const light = await png(cells, { ...options, generations: 100, background: 'white' });
    expect(row(light)).toEqual([0x5c1408, 0xe8520a, WHITE]);
  });

  test('starts a loop with the trail that it ends with', async () => {
    const pulsar = readPattern('pulsar');
    const view = { theme: 'ember', region: { x: -2, y: -2, width: 17, height: 17 }, cellSize: 1 };
    const stills = await Promise.all([99, 100, 101].map((generations) => png(pulsar, { ...view, generations })));
    expect((await gif(pulsar, view)).frames).toEqual(stills.map(({ frames }) => frames[0]));
  });

  test('keeps a ship in view that takes long strides', async () => {
    const { width, frames } = await gif(readPattern('glider'), {
      theme: 'ember',
      generations: 1000,
      every: 100,
      cellSize: 1,
    });
    expect([width < 30, frames[0].filter((pixel) => pixel === AGED).length]).toEqual([true, 5]);
  });

  test('leaves a rule its own colours', async () => {
    const history = readPattern('x = 3, y = 1, rule = LifeHistory\nABC!');
    expect(await png(history, { theme: 'ember' })).toEqual(await png(history));
  });
});

describe('life render', () => {
  test('saves what the library draws', async () => {
    const path = join(scratchFolder(), 'gun.PNG');
    const flags = '-g 1e3 --region -8,-8,2^8,200 --cell-size 1/4 --background fff --foreground navy'.split(' ');
    expect(life(['render', 'gosper-gun', '-o', path, ...flags])).toMatchObject({ status: 0, stdout: '', stderr: '' });
    const region = { x: -8, y: -8, width: 256, height: 200 };
    const options = { generations: 1000, region, cellSize: 0.25, background: 'white', foreground: '#000080' };
    expect(readFileSync(path).equals(await renderPicture(readPattern('gosper-gun'), 'png', options))).toBe(true);
  });

  test.each([
    ['out.png', '-g 1e30 --cell-size 1', 1, /a picture of 2.\d+e29 × 2.\d+e29 pixels is too large/],
    ['out.gif', '-g 1e9 --every 1', 1, /a GIF of 1e9 frames is too large/],
    ['out.png', '--region 1,2,3', 2, /x,y,width,height/],
    ['out.png', '--theme fire', 2, /plain, ocean, ember/],
    ['out.png', '--cell-size 0.3', 2, /cell size has to be/],
  ])('%s %s fails and keeps the old file', (name, flags, status, message) => {
    const path = join(scratchFolder(), name);
    writeFileSync(path, 'old');
    expect(life(['render', 'gosper-gun', '-o', path, ...flags.split(' ')])).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
    expect(readFileSync(path, 'utf8')).toBe('old');
  });

  test('refuses an unknown extension', () => {
    const path = join(scratchFolder(), 'out.jpg');
    expect(life(['render', 'glider', '-o', path]).stderr).toMatch(/does not end in .png, .svg or .gif/);
    expect(existsSync(path)).toBe(false);
  });
});

test.each([
  ['jpg', {}, /png, svg or gif/],
  ['png', { cellSize: 2, grid: true }, /grid lines need/],
  ['png', { cellSize: 1e300 }, /too large/],
  ['png', { region: { x: 0, y: 0, width: 0, height: 1 } }, /at least one cell/],
  ['png', { every: 2 }, /only a GIF or a plot/],
  ['png', { fps: 2 }, /only an animated GIF/],
  ['gif', { every: 0 }, /at least 1/],
  ['gif', { fps: 60 }, /from 1 to 50/],
  ['svg', { foreground: '"/><script>' }, /is not a colour/],
  ['svg', { plot: true, cellSize: 2 }, /a plot has no/],
  ['svg', { plot: true, generations: 1e9, every: 1 }, /too large/],
])('%s with %o is refused', async (format, options, message) => {
  await expect(renderPicture(readPattern('glider'), format, options)).rejects.toThrow(message);
});
