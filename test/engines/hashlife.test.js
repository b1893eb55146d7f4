import { describe, expect, it } from 'vitest';
import { hashlifeEngine } from '../../src/engines/hashlife/index.js';
import { referenceEngine } from '../../src/engines/reference.js';
import { readPattern } from '../../src/formats/read.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { backends } from '../support/backends.js';
import {
  advanceFully,
  expectMatchesReference,
  expectTrialsMatch,
  gridKinds,
  jobFor,
  listCells,
  ruleFamilies,
  soupFor,
} from '../support/oracle.js';

const grids = gridKinds.infinite;
const backend = backendNamed('auto');
const life = jobFor('B3/S23', { backend });

const cellsOf = (source) => readPattern(source).data.cells;
const start = (source, job = life) => hashlifeEngine.load(job, cellsOf(source), 0n);

function stepped(engine, ...steps) {
  for (const step of steps) advanceFully(engine, step);
  return engine;
}

it.each(Object.keys(ruleFamilies))('matches the reference on %s rules', (family) => {
  expectTrialsMatch(hashlifeEngine, { backend }, { rules: ruleFamilies[family], grids, runs: 3, longestStep: 20 });
});

describe.each(backends)('on $label', (each) => {
  it.each(['b0', 'generations'])('matches the reference on %s rules', (family) => {
    expectTrialsMatch(hashlifeEngine, { backend: each }, { rules: ruleFamilies[family], grids, runs: 1, seed: 2 });
  });

  it('runs the acorn to its end', () => {
    expect(stepped(start('acorn', { ...life, backend: each }), 5206).population()).toBe(633n);
  });
});

describe('counts', () => {
  it.each(['B3/S23', 'B0134/S0124', '345/2/4'])('give the same cells however they are cut, in %s', (space) => {
    const job = jobFor(space, { backend });
    const load = () => hashlifeEngine.load(job, soupFor(job, 7), 1n);
    const singly = stepped(load(), ...new Array(333).fill(1));
    for (const steps of [[333], [64, 128, 141], [7, 100, 100, 100, 26]])
      expect(sameCells(stepped(load(), ...steps), singly), steps.join()).toBe(true);
  });

  it('put a glider in its exact place after 2^200 generations', () => {
    const { x, y } = cellsOf('glider').bounds();
    const engine = stepped(start('glider'), 2n ** 200n);
    expect(engine.bounds()).toEqual({ x: x + 2n ** 198n, y: y + 2n ** 198n, width: 3n, height: 3n });
    expect(engine.population()).toBe(5n);
  });

  it('give a gun its exact population after 10^30 generations', () => {
    const steps = [10n ** 29n + 7n, 9n * 10n ** 29n - 7n];
    expect(stepped(start('gosper-gun'), ...steps).population()).toBe(166666666666666666666666666713n);
  });

  it('have a limit, past which the cells stay right', () => {
    const engine = start('glider');
    expect(() => advanceFully(engine, 10n ** 2000n)).toThrow(expect.objectContaining({ code: 'limit' }));
    expect(engine.bounds().x - cellsOf('glider').bounds().x).toBe(engine.generation / 4n);
  });

  it('pass at once when no cells are left', () => {
    expect(stepped(start('x = 2, y = 1\n2o!'), 10n ** 2000n).population()).toBe(0n);
  });
});

describe('a deadline', () => {
  const soup = () =>
    hashlifeEngine.load(life, randomCells({ x: 0n, y: 0n, width: 256n, height: 256n }, 0.5, 'busy'), 0n);

  it('stops a step half-way, with the cells as they were, and later calls finish it', () => {
    const engine = soup();
    const population = engine.population();
    engine.advance(1024n, 0);
    expect([engine.generation, engine.population()]).toEqual([0n, population]);
    while (engine.generation < 1024n) engine.advance(1024n - engine.generation, 0);
    expect(sameCells(engine, stepped(soup(), 1024))).toBe(true);
  });

  it('leaves a step that a shorter count or an edit can give up', () => {
    const [engine, plain] = [soup(), soup()];
    engine.advance(1024n, 0);
    stepped(engine, 5).advance(1024n, 0);
    stepped(plain, 5);
    for (const each of [engine, plain]) each.setCell(100n, -1n, 1);
    expect(sameCells(stepped(engine, 1024), stepped(plain, 1024))).toBe(true);
  });
});

it('sets cells anywhere, in any state', () => {
  const job = jobFor('345/2/6', { backend });
  const engine = hashlifeEngine.load(job, soupFor(job, 3), 0n);
  const cells = new Map(listCells(engine).map((cell) => cell.split(':')));
  for (let edit = 0; edit < 300; edit++) {
    const [x, y, state] = [((edit * 37) % 41) * 5 - 100, ((edit * 11) % 43) * 5 - 100, edit % 6];
    engine.setCell(BigInt(x), BigInt(y), state);
    cells.set(`${x},${y}`, state);
  }
  const expected = [...cells].filter(([, state]) => state > 0).map((cell) => cell.join(':'));
  expect(listCells(engine).sort()).toEqual(expected.sort());
  const reference = referenceEngine.load(job, engine, 0n);
  expect(sameCells(stepped(engine, 9), stepped(reference, 9))).toBe(true);
  engine.setCell(-(2n ** 90n), 0n, 2);
  expect(engine.bounds().x).toBe(-(2n ** 90n));
});

it('takes another pattern in place of its own', () => {
  const engine = stepped(start('gosper-gun'), 1000);
  engine.reload(cellsOf('acorn'), 6n);
  expect([stepped(engine, 5206).generation, engine.population()]).toEqual([5212n, 633n]);
});

it('refuses a bounded grid', () => {
  expect(hashlifeEngine.refusal(jobFor('B3/S23:T64,0'))).toMatch(/infinite plane/);
});

it('keeps apart the results of a square that is the root of one step, and a part in another', () => {
  const job = jobFor('B3/S23', { backend: backendNamed('auto') });
  const { cells } = readPattern('2bo4bo2b$2ob4ob2o$2bo4bo!').data;
  for (const long of [30, 60, 90, 150])
    expectMatchesReference(hashlifeEngine, job, cells, 0, [long, 1, 29, long, 1, 29, long]);
});
