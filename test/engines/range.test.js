// What the property suite's small jobs do not reach: every shape, wide counts, many tiles, growth and threads.
import { describe, expect, test } from 'vitest';
import { rangeEngines } from '../../src/engines/bytes/range/index.js';
import { planSums } from '../../src/engines/bytes/range/sums.js';
import { startEngine } from '../../src/engines/select.js';
import { randomPattern } from '../../src/formats/random.js';
import { readPattern } from '../../src/formats/read.js';
import { sameCells } from '../../src/pattern/transform.js';
import { parseRule } from '../../src/rule/parse.js';
import { backends } from '../support/backends.js';
import { advanceFully, expectMatchesReference, jobFor, listCells, soupFor } from '../support/oracle.js';
import { randomRangeRule, SHAPES } from '../support/random-range.js';
import { EARLY_THREADS, expectWorkersToHelp } from '../support/threads.js';

const { dense, tiles } = rangeEngines;
const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM';
const LIFE = 'R1,C0,S2-3,B3';
const fastest = backends.findLast(({ name, label }) => name === label);
const soup = (rule, width, height) => randomPattern({ width, height, rule, density: 0.4 }).data.cells;

function after(name, space, cells, generations, settings) {
  const engine = startEngine(name, jobFor(space, { backend: fastest, ...settings }), cells, 0n);
  advanceFully(engine, generations);
  return engine;
}

function expectSame(a, b) {
  expect([a.population(), a.bounds()]).toEqual([b.population(), b.bounds()]);
  expect(sameCells(a, b)).toBe(true);
}

test.each(SHAPES.map((shape, index) => [shape, index]))('N%s matches the reference', (shape, index) => {
  const rule = randomRangeRule({ shape, range: shape === 'L' ? 3 : 5, states: [2, 3, 20][index % 3], seed: index });
  const job = jobFor(`${rule}:${'TRP'[index % 3]}67,13`, { backend: backends[index % backends.length] });
  expectMatchesReference(tiles, job, soupFor(job, index), 0, [1]);
});

describe.each(backends)('on $label', (backend) => {
  // The reference would take minutes, so some cells are put to the rule's definition.
  test.each([
    ['M', 9],
    ['C', 20],
    ['G', 16],
    ['N', 70],
    ['B', 190],
    ['M', 500],
    ['C', 498],
    ['H', 497],
    ['N', 500],
  ])('N%s at range %i has counts wider than a byte', (shape, range) => {
    const job = jobFor(
      `${randomRangeRule({ shape, range, seed: range })}:${shape === 'N' ? 'R' : 'T'}${2 * range + 3}`,
      { backend },
    );
    const { width } = job.grid;
    // Density rises from left to right, so that counts differ widely.
    const stateAt = (u, v) => Number((u * 7919 + v * v * 104729) % width < u);
    const seen = (at) =>
      at >= 0 && at < width ? at : shape === 'N' ? (2 * width - 1 - at) % (2 * width) : (at + width) % width;
    const rows = Array.from({ length: width }, (_, v) =>
      Array.from({ length: width }, (_, u) => 'bo'[stateAt(u, v)]).join(''),
    );
    const { cells } = readPattern(`x = ${width}, y = ${width}, rule = B3/S23:T${width}\n${rows.join('$\n')}!`).data;
    const engine = dense.load(job, cells, 0n);
    advanceFully(engine, 1);
    const [found, expected, word] = [[], [], new Int32Array(1)];
    for (let u = 0; u < width; u += Math.ceil(width / 12)) {
      const v = (5 * u) % width;
      engine.readRows({ x: BigInt(u - (width >> 1)), y: BigInt(v - (width >> 1)), width: 1, height: 1 }, word);
      found.push(word[0]);
      expected.push(job.rule.next((dx, dy) => stateAt(seen(u + dx), seen(v + dy)), 0));
    }
    expect(found).toEqual(expected);
    expect(new Set(expected).size).toBe(2);
  });
});

test.each([...'MN+X*#BDHA3LG'])('N%s takes as many reads at any range', (shape) => {
  const reads = (range) => planSums(parseRule(`R${range},C0,S,B1,N${shape}`).neighbourhood).counts.flat().length;
  expect(reads(50)).toBe(reads(30));
});

describe('skipping what cannot change', () => {
  test.each(['', ':T530,200', ':P530,200', ':R530,200'])('keeps Life right on "%s"', (grid) => {
    const cells = soup(`B3/S23${grid}`, 500, 40);
    expectSame(after('tiles', LIFE + grid, cells, 1501), after('auto', `B3/S23${grid}`, cells, 1501));
  });

  test.each([`${BOSCO}:T600,150`, 'R2,C0,S5-9,B0-11:T600,150', 'R3,C5,S9-20,B12-17,NC:R600,150'])(
    'agrees with dense in %s',
    (space) => {
      const cells = soup(space, 590, 30);
      expectSame(after('tiles', space, cells, 201), after('dense', space, cells, 201));
    },
  );

  test('leaps once all has settled, and wakes at an edit', () => {
    const engine = after('tiles', LIFE, readPattern('3o!').data.cells, 10n ** 30n + 1n);
    expect(listCells(engine)).toEqual(['1,-1:1', '1,0:1', '1,1:1']);
    expect(engine.setCell(50n, 50n, 1)).toBe(true);
    advanceFully(engine, 2);
    expect(listCells(engine)).toEqual(['1,-1:1', '1,0:1', '1,1:1']);
  });
});

test('cells that are far apart cost no memory for the space between them', () => {
  const far = 10 ** 7;
  // Two gliders approach across what was left out, and a third small pattern lies far off.
  const { cells } = readPattern(
    `x = 0, y = 0\nbo$2bo$3o900$900b3o$900bo$901bo${far}$${far}b2o$${far - 1}b2o$${far}bo!`,
  ).data;
  expectSame(after('tiles', LIFE, cells, 2501, { memory: 2 ** 26 }), after('hashlife', 'B3/S23', cells, 2501));
});

test('workers help and change nothing', () => {
  const space = `${BOSCO}:T1100,1000`;
  const cells = soup(space, 1100, 1000);
  const alone = after('dense', space, cells, 300);
  expectWorkersToHelp((counted) =>
    counted(() => expectSame(after('dense', space, cells, 300, { threads: 2, thresholds: EARLY_THREADS }), alone)),
  );
});

describe('limits', () => {
  const { cells } = readPattern('3o!').data;

  test('a grid that cannot fit is refused', () => {
    expect(() => after('auto', `${BOSCO}:T100000`, cells, 1, { memory: 2 ** 40 })).toThrow('at most 4 GB');
    expect(() => after('dense', `${BOSCO}:T4000`, cells, 1, { memory: 2 ** 24 })).toThrow('a 4000x4000 grid needs');
  });

  test('a pattern that outgrows the memory keeps its cells', () => {
    const engine = after('tiles', 'R9,C0,S0-360,B1-360', cells, 0, { memory: 2 ** 20 });
    expect(() => advanceFully(engine, 1000)).toThrow('box around the pattern');
    expect(engine.population()).toBe((3n + 18n * engine.generation) * (1n + 18n * engine.generation));
  });

  test('other engines say that they cannot', () => {
    expect(() => after('hashlife', BOSCO, cells, 1)).toThrow('the hashlife engine does not run range rules');
    expect(() => after('dense', BOSCO, cells, 1)).toThrow('needs a finite grid');
  });
});
