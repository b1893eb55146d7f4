import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { randomPattern, Universe } from '../../src/index.js';
import { begin, finish, lifeCommand, messagesOf, until } from '../mpi/commands.js';
import { isAlive } from '../mpi/launch.js';
import { hurried } from '../support/hurry.js';
import { jsonLines, projectRoot, scratchFolder } from '../support/programs.js';

const stepText = (name) => readFileSync(join(projectRoot, 'examples/steps', `${name}.mjs`), 'utf8');
const BYTES = stepText('2-flat-bytes');
const withStep = (body) =>
  `export default { name: 'mine', create: ({ cells }) => ({ step() {\n${body} }, readCells: () => cells }) };`;

function bench(modules, args) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(modules)) writeFileSync(join(cwd, name), text);
  const flags = Object.keys(modules).flatMap((name) => ['--with', name]);
  const result = finish(lifeCommand(['bench', ...args, ...flags, '--json', '-o', 'plot.svg']), { cwd, ...hurried });
  const rows = jsonLines(result.stdout).filter(({ error }) => !error);
  return { ...result, names: rows.map(({ name }) => name), rows, plot: readFileSync(join(cwd, 'plot.svg'), 'utf8') };
}

const GRID = ['--size', '40x30', '--threads', 1, '--boundary', 'periodic'];

test('a right module is timed and plotted, under a name of its own that stays text', () => {
  const { status, names, rows, plot } = bench(
    { 'a.mjs': BYTES, 'b.mjs': BYTES.replaceAll('a byte a cell', '<b>mine') },
    GRID,
  );
  expect([status, names.slice(0, 4)]).toEqual([0, ['naive loops', 'my a byte a cell', '<b>mine', 'a byte a cell']]);
  expect(new Set(rows.map(({ checksum }) => checksum)).size).toBe(1);
  expect(plot).toMatch(/>&(lt|#60);b&(gt|#62);mine</);
});

test('modules that are wrong, throw, never return or end their process lose only their own rows', () => {
  const modules = {
    'edge.mjs': BYTES.replace('grid[rowAt(y) + east]', '0'),
    'late.mjs': BYTES.replace('advance(now, next);', 'if ((globalThis.age += 1) < 20) advance(now, next);').replace(
      'const pitch',
      'globalThis.age = 0; const pitch',
    ),
    'throws.mjs': withStep("console.log('noise'); throw new RangeError('oops');"),
    'never.mjs': withStep('for (;;);'),
    'exits.mjs': withStep('process.exit(3);'),
    'shapeless.mjs': 'export const name = 1;',
    'slip.mjs': 'export const name = 1;\nlet = = 2;',
  };
  const result = bench(modules, GRID);

  // The first cell of the last column that lives or dies by its neighbours across the edge.
  const torus = Universe.from(randomPattern({ width: 40, height: 30, boundary: 'periodic' }));
  const cells = torus.readCells();
  const at = (x, y) => cells[((y + 30) % 30) * 40 + (x % 40)];
  const count = (columns, y) => columns.reduce((sum, x) => sum + at(x, y - 1) + at(x, y) + at(x, y + 1), -at(39, y));
  const lives = (columns, y) => (count(columns, y) | at(39, y)) === 3;
  const y = [...Array(30).keys()].find((row) => lives([38, 39], row) !== lives([38, 39, 40], row));
  expect(messagesOf(result)).toEqual([
    expect.stringContaining(`edge.mjs: wrong first at generation 1: the cell at x 39, y ${y} is`),
    expect.stringContaining('late.mjs: wrong first at generation 20:'),
    expect.stringMatching(/throws.mjs: it threw RangeError: oops, at throws.mjs:2:/),
    'life: never.mjs: given up, as step(16) took over 10 s',
    'life: exits.mjs: its process ended with status 3',
    expect.stringContaining('shapeless.mjs: its default export has to be'),
    expect.stringContaining('slip.mjs: line 2: SyntaxError'),
  ]);
  const sign = (x, row) => '.O'[at(x, row)];
  const picture = [y - 1, y, y + 1].map((row) => `.${sign(38, row)}..${sign(39, row)}..${sign(40, row)}.`);
  const shown = result.stderr
    .split('\n')
    .slice(2, 5)
    .map((line) => line.slice(2).replace(/[ ()]/g, '.'));
  expect(shown).toEqual(picture);
  expect(result.stderr).toContain(`${count([38, 39, 40], y)} of its neighbours lived`);
  expect([result.status, result.names.slice(0, 2)]).toEqual([1, ['naive loops', 'a byte a cell']]);
  expect(result.plot).toContain('>wasm vectors<');
});

test('on the plane, a module lists its live cells', () => {
  const set = stepText('live-set');
  const modules = {
    'right.mjs': set.replace('yield [cell - y * ROW, y]', 'yield Int32Array.of(cell - y * ROW, y)'),
    'wrong.mjs': set.replace('count === 3 ||', 'count === 3 || count === 6 ||'),
    'finite.mjs': BYTES,
  };
  const result = bench(modules, ['acorn', '-g', 200]);
  expect(result.names).toEqual(['set of live cells', 'my set of live cells', 'tiles', 'tiles that sleep', 'HashLife']);
  expect(messagesOf(result)).toEqual([
    expect.stringMatching(/wrong.mjs: wrong first at generation \d+: .* is alive, and should be dead/),
    expect.stringContaining('finite.mjs: on the plane, create has to return { step(n), liveCells() }'),
  ]);
  expect(result.stderr).toContain('6 of its neighbours lived');
});

test('a module that never returns does not outlive a command that is killed', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'never.mjs'), withStep('console.error(process.pid); for (;;);'));
  const { child, output } = begin(lifeCommand(['bench', ...GRID, '--with', 'never.mjs']), { cwd, ...hurried });
  await until(() => output.stderr);
  const pid = Number(/\d+(?=\D*$)/.exec(stripVTControlCharacters(output.stderr)));
  expect(isAlive(pid)).toBe(true);
  child.kill('SIGKILL');
  await until(() => !isAlive(pid));
});

test('a pattern too wide for the set still has the other rows', () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'wide.rle'), 'x = 40000000, y = 1\n3o39999994b3o!');
  const { status, stdout, stderr } = finish(lifeCommand(['bench', 'wide.rle', '--json']), { cwd, ...hurried });
  expect([status, jsonLines(stdout).length, stderr]).toEqual([
    0,
    3,
    expect.stringContaining('left out set of live cells'),
  ]);
});
