// Tables in which a cell is born among empty ones.
import { expect, test } from 'vitest';
import { startEngine } from '../../src/engines/select.js';
import {
  advance,
  drawCells,
  identify,
  Pattern,
  readPattern,
  readRule,
  splitObjects,
  Universe,
  writePattern,
} from '../../src/index.js';
import { partKindFor } from '../../src/mpi/fixed-bands.js';
import { backends } from '../support/backends.js';
import { expectMatchesReference, jobFor, listCells, soupFor } from '../support/oracle.js';

const table = (...lines) =>
  ['@RULE Dawn\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute', ...lines].join('\n');
const DAWN = table('0,0,0,0,0,1', '0,1,1,0,0,2', '1,1,1,1,1,2', '2,2,2,2,2,0');
/** Each cell becomes the sum of itself, its northern neighbour and 1. */
const TREE =
  '@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n1 1 0\n2 0 0\n3 1 1\n4 2 2\n1 0 1\n2 4 4\n3 5 5\n4 6 6\n5 3 7';

const onGrid = (text, suffix, cells = []) => {
  const rule = readRule(text);
  return Pattern.fromCells(cells, { rule }).with({ rule: rule.name + suffix });
};

test.each(['auto', 'dense', 'tiles', 'reference'])('%s fills an empty grid, and empties it again', (engine) => {
  const life = Universe.from(onGrid(DAWN, ':T70,40'), { engine });
  const seen = [1, 1, 1, 1].map(() => {
    life.step();
    return life.statePopulations;
  });
  expect(seen).toEqual([[2800n], [0n, 2800n], [], [2800n]]);
});

test('auto skips periods that pass through an empty grid', () => {
  const life = Universe.from(onGrid(DAWN, ':T64,64'));
  life.step(3n * 10n ** 12n + 2n);
  expect(life.statePopulations).toEqual([0n, 4096n]);
});

const GRIDS = [':P70,37', ':P1,1', ':R33,65', ':T128,64', ':T50+3,40', ':K40*,30', ':C20,21', ':S35'];

test.each(backends.flatMap((backend) => ['auto', 'dense', 'tiles'].map((name) => [name, backend.name, backend])))(
  '%s on %s agrees with the reference',
  (name, _, backend) => {
    const kind = { refusal: () => undefined, load: (...settings) => startEngine(name, ...settings) };
    for (const [seed, grid] of GRIDS.entries()) {
      const job = { ...jobFor('Life', { backend }), ...onGrid(seed % 2 ? TREE : DAWN, grid).data.space };
      expectMatchesReference(kind, job, soupFor(job, seed), 0, [1, 4]);
    }
  },
);

test("an MPI rank's rows come alive too", () => {
  const { data } = onGrid(DAWN, ':P200,100');
  const job = { ...jobFor('Life', { backend: backends[0] }), ...data.space };
  const part = partKindFor('dense', job).load(job, { top: 0, rows: 100, depth: 1, sides: [] }, data.cells);
  part.pass(1, 0n, {});
  expect(listCells(part)).toHaveLength(20_000);
});

test('an empty grid is no end to a run until it is stable', async () => {
  const { stable } = await Universe.from(onGrid(DAWN, ':T9,9')).run(99, { untilStable: true });
  expect(stable).toEqual({ kind: 'periodic', period: 3 });
  const large = await Universe.from(onGrid(DAWN, ':T900,900')).run(999, { untilStable: true });
  expect(large.stable).toEqual(stable);
});

test('there are no objects to tell of', async () => {
  const pattern = onGrid(DAWN, ':T9,9', [[0, 0]]);
  await expect(identify(pattern)).rejects.toThrow(/no separate objects/);
  expect(() => splitObjects(pattern)).toThrow(/no separate objects/);
});

test('hashlife is refused', () => {
  expect(() => Universe.from(onGrid(DAWN, ':T64,64'), { engine: 'hashlife' })).toThrow(/skips empty space/);
});

test.each(['', ':T20,0', ':P0,20'])('on "%s" it opens, shows and saves, but takes no step', (suffix) => {
  const pattern = onGrid(DAWN, suffix, [[0, 0, 2]]);
  const life = Universe.from(readPattern(writePattern(pattern, 'rle')));
  const refusal = expect.objectContaining({ code: 'unsupported', message: expect.stringMatching(/finite grid/) });
  expect(() => life.step()).toThrow(refusal);
  expect(() => advance(pattern, 1)).toThrow(refusal);
  life.step(0);
  expect([life.generation, life.snapshot().equals(pattern)]).toEqual([0n, true]);
  expect(drawCells(life, { x: 0, y: 0, width: 1, height: 1, zoom: 0 }).values[0]).toBe(2);
});

test('a table that an earlier line keeps empty runs on the plane', () => {
  const pattern = onGrid(table('0,0,0,0,0,0', 'var a={0,1}', '0,a,0,0,0,1'), '', [[0, 0]]);
  expect(advance(pattern, 1).population).toBe(5n);
});
