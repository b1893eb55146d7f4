// Bounded grids in runs that are too long or too large for the property suite. `dense` is held to the reference there.
import { describe, expect, test } from 'vitest';
import { startEngine } from '../../src/engines/select.js';
import { readPattern } from '../../src/formats/read.js';
import { Pattern } from '../../src/pattern/pattern.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { gridBox } from '../../src/topology/grid.js';
import { backends } from '../support/backends.js';
import { advanceFully, jobFor, soupFor } from '../support/oracle.js';

const backend = backends.findLast(({ name, label }) => name === label);
const cellsAt = (x, y, cells) => Pattern.fromCells(cells.map(([u, v]) => [x + u, y + v])).data.cells;
// biome-ignore format: one shape a line
const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
const patch = (side) => randomCells({ x: -side / 2n, y: -side / 2n, width: side, height: side }, 0.4, 'edges');

/** Returns the engine's name after each step. */
function expectSame(name, peer, job, cells, steps) {
  const engines = [name, peer].map((each) => startEngine(each, job, cells, 0n, BigInt(steps[0])));
  const names = steps.map((step) => {
    for (const engine of engines) advanceFully(engine, step);
    expect(sameCells(...engines), `at generation ${engines[0].generation}`).toBe(true);
    return engines[0].name;
  });
  expect(engines[0].population()).toBeGreaterThan(0n);
  for (const engine of engines) engine.dispose();
  return names;
}

describe('tiles', () => {
  const SURFACES = [
    'P300,270',
    'R300,270',
    'T300+77,270',
    'T260,300-1',
    'K300*+1,270',
    'K261,300*',
    'C287,300',
    'S290',
  ];

  test.each(SURFACES)('grows its store while a pattern spreads over the edges of %s', (grid) => {
    const job = jobFor(`B34/S34:${grid}`, { backend });
    const { x, y } = gridBox(job.grid);
    const corner = randomCells({ x, y, width: 60n, height: 40n }, 0.4, grid);
    expectSame('tiles', 'dense', job, corner, [1, 200, 1500]);
  });

  test('shares the edges among threads', () => {
    const job = jobFor('B3/S23:C900,800', { backend, threads: 2 });
    expectSame('tiles', 'dense', job, randomCells(gridBox(job.grid), 0.4, 'edges'), [400]);
  });

  test.each(['K2000000000*,2000000000', 'S2000000000', 'T0,2000000000'])(
    'takes a glider over an edge of %s',
    (grid) => {
      expectSame(
        'tiles',
        'reference',
        jobFor(`B3/S23:${grid}`, { backend }),
        cellsAt(987_654_321, 999_999_990, GLIDER),
        [100],
      );
    },
  );
});

describe('hashlife', () => {
  test.each([
    'B3/S23:T256,256',
    'B3/S23:T128,8',
    'B36/S23:T16,512',
    'B017/S1:T4,64',
    'B2/S345/4:T64,32',
    'LifeHistory:T64,64',
  ])('runs all the way on %s', (space) => {
    const job = jobFor(space, { backend });
    const names = expectSame('hashlife', 'dense', job, soupFor(job, 3), [1, 7, 1000]);
    expect(names).toEqual(['hashlife', 'hashlife', 'hashlife']);
  });

  test.each(['P300,270', 'T300,0', 'K300*+1,270', 'S290'])(
    'hands over before anything reaches an edge of %s',
    (grid) => {
      // Seeds spreads at the speed of light.
      const job = jobFor(`B2/S:${grid}`, { backend });
      expect(expectSame('hashlife', 'tiles', job, patch(20n), [100, 100])).toEqual(['hashlife', 'tiles']);
    },
  );

  test('minds a cell that is set beside an edge', () => {
    const job = jobFor('B2/S:T300,300', { backend });
    const engines = ['hashlife', 'dense'].map((name) => startEngine(name, job, patch(8n), 0n));
    for (const engine of engines) {
      advanceFully(engine, 2);
      for (const y of [0n, 1n]) expect(engine.setCell(149n, y, 1)).toBe(true);
      advanceFully(engine, 5);
    }
    expect(sameCells(...engines)).toBe(true);
  });
});

describe('auto', () => {
  const after = (space, cells, generations) => {
    const engine = startEngine('auto', jobFor(space, { backend }), cells, 0n, generations);
    advanceFully(engine, generations);
    return engine;
  };

  test('leaps with a gun on a huge grid', () => {
    const { cells } = readPattern('gosper-gun').data;
    const [bounded, plane] = [':S2000000000', ''].map((grid) => after(`B3/S23${grid}`, cells, 10n ** 9n));
    expect(bounded.population()).toBe(plane.population());
    expect(bounded.bounds()).toEqual(plane.bounds());
  });

  test.each(['T5000,5000', 'K5000*,5000', 'T4096,4096'])('brings a glider home after very many laps of %s', (grid) => {
    const cells = cellsAt(0, 0, GLIDER);
    const laps = 8n * 5000n * 4096n * 10n ** 30n;
    expect(sameCells(after(`B3/S23:${grid}`, cells, laps), cells)).toBe(true);
  });
});
