import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { benchmark } from '../../src/bench/ladder.js';
import { measureRow } from '../../src/bench/measure.js';
import { benchmarkChart, saveBenchmarkPlot } from '../../src/bench/plot.js';
import { randomPattern, Universe } from '../../src/index.js';
import { finish, lifeCommand } from '../mpi/commands.js';
import { launchers, onRanks } from '../mpi/launch.js';
import { hurried } from '../support/hurry.js';
import { jsonLines, life, optionalProgram, scratchFolder } from '../support/programs.js';
import { decodePng } from '../view/decode.js';

function checksumOf(width, height, boundary) {
  const reference = Universe.from(randomPattern({ width, height, boundary }), { engine: 'reference' });
  reference.step(16);
  return reference.snapshot().hash().slice(0, 8);
}

test('every step of the ladder gives the cells that the reference gives', () => {
  const { status, stdout } = finish(lifeCommand(['bench', '--size', '70x45', '--threads', 2, '--json']), hurried);
  const rows = jsonLines(stdout);
  const names = rows.map((row) => row.name);
  expect(status).toBe(0);
  expect(names.slice(0, 6).join()).toBe(
    'naive loops,a byte a cell,bit-parallel rows,32 cells a word,compiled at run time,wasm vectors',
  );
  expect(rows.find(({ name }) => name.endsWith('in cache')).depth).toBeGreaterThan(rows[5].depth);
  expect(names).toContainEqual(expect.stringMatching(/2 threads$/));
  expect(names.includes('Golly QuickLife')).toBe(Boolean(optionalProgram('bgolly')));
  expect(new Set(rows.map((row) => row.checksum))).toEqual(new Set([checksumOf(70, 45, 'zero')]));
  for (const row of rows) expect(row.speedUp).toBeCloseTo(row.cellsPerSecond / rows[0].cellsPerSecond, 5);
});

test('a grid too large for the baseline is refused', () => {
  expect(life(['bench', '--size', '20000x20000'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('16384'),
  });
});

test.each([
  [['--size', '64,20000'], 1, '16384'],
  [['--size', '64,'], 2, '--size'],
  [['--threads', '1,0'], 2, '--threads'],
  [['-o', 'plot.pdf'], 1, '.svg'],
  [['--with', 'no-such.mjs'], 1, 'no-such.mjs'],
  [['-g', '9'], 2, 'pattern'],
  [['acorn', '--size', '64'], 2, '--size'],
])('%j is refused before anything is timed', (args, status, word) => {
  expect(life(['bench', ...args])).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(word) });
});

test('a sweep has a table for each size, and a plot', () => {
  const path = join(scratchFolder(), 'sweep.svg');
  const args = ['bench', '--size', '40,33x20', '--threads', '3,1,2', '--boundary', 'reflect', '-o', path];
  const tables = finish(lifeCommand(args), hurried).stdout.trim().split('\n\n');
  expect(tables.map((table) => table.split('\n')[0])).toEqual(['40x40', '33x20']);
  expect(tables[0]).toMatch(/^step .* checksum +cores +parallel +efficiency$/m);
  expect(tables[1]).toMatch(
    new RegExp(`, 2 threads .*\\n.*, 3 threads .* ${checksumOf(33, 20, 'reflect')} +3 +[\\d.]+x +\\d+%$`, 'm'),
  );
  for (const label of ['33x20', 'naive loops', 'efficiency'])
    expect(readFileSync(path, 'utf8')).toContain(`>${label}<`);
});

for (const [index, { name, launcher }] of launchers.entries()) {
  test.skipIf(!launcher)(`one job of ${name} tries each number of ranks`, () => {
    const [boundary, path] = [['periodic', 'reflect'][index], join(scratchFolder(), `ranks-${index}.png`)];
    const args = ['bench', '--size', '70x45', '--threads', 1, '--boundary', boundary, '--csv', '-o', path];
    const { status, stdout } = finish(onRanks(launcher, 3, args), hurried);
    const lines = stdout.trim().split('\n');
    expect([status, existsSync(path)]).toEqual([0, true]);
    expect(lines[0]).toMatch(/^width,height,name,backend,threads,ranks,cellsPerSecond,.*,checksum,depth$/);
    expect(lines.slice(-2).map((line) => /, (\d) ranks",\w+,1,\1,/.exec(line)?.[1])).toEqual(['2', '3']);
    expect(new Set(lines.slice(1).map((line) => line.split(',').at(-2)))).toEqual(
      new Set([checksumOf(70, 45, boundary)]),
    );
  });
}

test('the steps of the plane agree, and those that are too slow are stopped', () => {
  const path = join(scratchFolder(), 'plane.svg');
  const { status, stdout } = finish(lifeCommand(['bench', 'gosper-gun', '-g', '1e15', '--json', '-o', path]), hurried);
  const rows = jsonLines(stdout);
  const reference = Universe.from('gosper-gun', { engine: 'reference' });
  reference.step(16);
  expect([status, rows.map(({ name }) => name)]).toEqual([
    0,
    ['set of live cells', 'tiles', 'tiles that sleep', 'HashLife'],
  ]);
  expect(new Set(rows.map((row) => row.checksum))).toEqual(new Set([reference.snapshot().hash().slice(0, 8)]));
  expect(rows.slice(0, 3).filter(({ generations }) => Number(generations) >= 1e15)).toEqual([]);
  expect(readFileSync(path, 'utf8')).toContain('>tiles that sleep<');
});

test.each(
  [
    ['1-double-loop', '2-flat-bytes', '3-bigint-rows', '4-words', '5-compiled'].flatMap((file) =>
      ['zero', 'reflect', 'periodic'].map((boundary) => [file, boundary]),
    ),
  ].flat(),
)('%s is right at %s edges, on awkward sizes', async (file, boundary) => {
  const { default: step } = await import(`../../examples/steps/${file}.mjs`);
  for (const [width, height] of [
    [1, 1],
    [1, 9],
    [31, 2],
    [32, 8],
    [33, 17],
    [64, 1],
  ]) {
    const reference = Universe.from(randomPattern({ width, height, boundary }), { engine: 'reference' });
    const own = step.create({ width, height, boundary, cells: reference.readCells() });
    for (const each of [reference, own]) each.step(5);
    expect(own.readCells(), `${width}x${height}`).toEqual(reference.readCells());
  }
});

const soup = randomPattern({ width: 10, height: 10, boundary: 'zero' });

/** A step that claims so many generations a second. */
const stepAt = (rate, traits, cells = soup) => ({
  name: `step ${rate}`,
  bitsPerCell: 2,
  ...traits,
  start: () => ({ time: (generations) => generations / rate, result: () => cells }),
});

async function rowsOf(steps) {
  const rows = [];
  for (const step of steps) rows.push(await measureRow(step, soup, rows));
  return rows;
}

const STEPS = [
  stepAt(1),
  stepAt(4, { backend: 'wasm' }),
  stepAt(8, { backend: 'avx2' }),
  stepAt(12, { backend: 'avx2', threads: 2 }),
  stepAt(16, { backend: 'avx2', threads: 2, ranks: 2 }),
];

test('parallel speed-up and efficiency are against one thread of the same back end', async () => {
  expect(
    (await rowsOf(STEPS)).map((row) => [row.cellsPerSecond, row.speedUp, row.parallelSpeedUp, row.efficiency]),
  ).toEqual([
    [100, 1, null, null],
    [400, 4, 1, 1],
    [800, 8, 1, 1],
    [1200, 12, 1.5, 0.75],
    [1600, 16, 2, 0.5],
  ]);
});

test('a step with other cells fails', async () => {
  const other = randomPattern({ width: 10, height: 10, seed: 2 });
  await expect(rowsOf([stepAt(1), stepAt(2, {}, other)])).rejects.toThrow('step 2 gives the checksum');
});

test('the plot puts efficiency at its mark on the axis', async () => {
  const rows = await rowsOf(STEPS);
  const { labels, curves, width, height } = benchmarkChart(rows);
  const markOf = (text) => labels.findLast((label) => label.text === text).at;
  const dots = curves.filter(({ points }) => points.length === 1).map(({ points }) => points[0]);
  const [x, y] = [markOf('4')[0], markOf('50%')[1]];
  expect(dots.slice(-2)).toEqual([
    [markOf('2')[0], markOf('75%')[1]],
    [x, y],
  ]);

  const path = join(scratchFolder(), 'plot.png');
  await saveBenchmarkPlot(path, rows);
  const picture = decodePng(readFileSync(path));
  expect([picture.width, picture.height, picture.frames[0][y * width + x]]).toEqual([width, height, 0x0072b2]);
});

test('the library refuses empty lists', async () => {
  for (const options of [{ size: [] }, { threads: [] }])
    await expect(benchmark(options).next()).rejects.toThrow('empty');
  await expect(saveBenchmarkPlot(join(scratchFolder(), 'none.png'), [])).rejects.toThrow('rows');
});

test('run --json has cellsPerSecond on a finite grid alone', () => {
  const run = (...args) => jsonLines(life(['run', '--random', '300x200', '-g', 50, '--json', ...args]).stdout)[0];
  const { cellsPerSecond, seconds } = run('--boundary', 'periodic');
  expect((cellsPerSecond * seconds) / (300 * 200 * 50)).toBeCloseTo(1, 2);
  expect(run()).not.toHaveProperty('cellsPerSecond');
});
