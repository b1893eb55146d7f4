import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { hashlifeEngine } from '../../src/engines/hashlife/index.js';
import { choosingEngine, streamlifeEngine } from '../../src/engines/hashlife/stream/index.js';
import { hasOpposingStreams } from '../../src/engines/hashlife/stream/sample.js';
import { startEngine } from '../../src/engines/select.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { TreeCells } from '../../src/pattern/tree-cells.js';
import { TreeBuilder } from '../../src/quadtree/tree-builder.js';
import { advanceFully, EAGER, expectTrialsMatch, gridKinds, jobFor, ruleFamilies } from '../support/oracle.js';

const backend = backendNamed('auto');
const life = jobFor('B3/S23', { backend });
/** Both go right, and the glider down too. */
const SHIPS = {
  glider: { rows: ['.o.', '..o', 'ooo'], slope: 1 },
  lightweight: { rows: ['o..o.', '....o', 'o...o', '.oooo'], slope: 0 },
};

/** Two streams of unevenly spaced ships that head for each other, `gap` rows apart. `turn` mirrors and transposes them. */
function streams({ ship = 'glider', count = 12, gap, turn = 0, seed = 1 }) {
  const { rows, slope } = SHIPS[ship];
  const builder = new TreeBuilder(1, 0n, 0n);
  const spacings = fc.sample(fc.noBias(fc.integer({ min: 12, max: 60 })), { seed, numRuns: 2 * count });
  const middle = 64 * count + 400 + (seed % 64);
  for (const sign of [1, -1]) {
    for (let left = count, along = 0; left > 0; left--) {
      along -= spacings.pop();
      for (const [row, text] of rows.entries()) {
        for (const { index } of text.matchAll(/o/g)) {
          const x = middle + (turn & 1 ? -1 : 1) * sign * (along + index);
          const y = middle + sign * (slope * along + row) + (sign > 0 ? 0 : gap);
          builder.set(...(turn & 2 ? [y, x] : [x, y]), 1);
        }
      }
    }
  }
  return new TreeCells(builder.finish());
}

function expectSameAsHashLife(engine, cells, job = life) {
  const plain = hashlifeEngine.load(job, cells, 0n);
  advanceFully(plain, engine.generation);
  expect(sameCells(engine, plain)).toBe(true);
  for (const each of [engine, plain]) each.dispose();
}

const layeredFrom = (mergeLevel, job = life) => ({ ...job, thresholds: { mergeLevel } });

describe('opposing streams', () => {
  it.each(Object.keys(SHIPS))('of the %s are exact, whether they collide, graze or pass', (ship) => {
    const outcomes = new Set();
    for (let seed = 0; seed < 48; seed++) {
      const cells = streams({ ship, count: 4, gap: seed === 0 ? 256 : seed - 24, turn: seed % 4, seed });
      const engine = streamlifeEngine.load(layeredFrom(6 + (seed % 3)), cells, 0n);
      advanceFully(engine, 1024 + seed);
      outcomes.add(engine.population() === cells.population());
      expectSameAsHashLife(engine, cells);
    }
    expect(outcomes.size).toBe(2);
  });

  it.each([3, 60])('are exact under a cap that makes it collect, %i rows apart', (gap) => {
    const cells = streams({ count: 300, gap });
    const engine = streamlifeEngine.load(layeredFrom(7, { ...life, memory: gap > 10 ? 2 ** 20 : 2 ** 21 }), cells, 0n);
    const collect = vi.spyOn(engine, 'collect');
    advanceFully(engine, 20_000);
    expect(collect).toHaveBeenCalled();
    expect(engine.heap.arena.bytes).toBeLessThanOrEqual(2 ** 21);
    expectSameAsHashLife(engine, cells);
  });

  it.each([2 ** 23, 2 ** 28])('are exact after steps of every length, in %i bytes', (memory) => {
    const cells = streams({ count: 300, gap: 3 });
    const engine = streamlifeEngine.load({ ...life, memory }, cells, 0n);
    advanceFully(engine, 2 ** 15 - 1);
    expectSameAsHashLife(engine, cells);
  });

  it('can be read, edited and asked for less in the middle of a step', () => {
    const cells = streams({ count: 400, gap: 60 });
    const engine = streamlifeEngine.load(life, cells, 0n);
    for (const interrupt of [() => engine.setCell(-9n, -9n, 0), () => advanceFully(engine, 5)]) {
      engine.advance(8192n, 0);
      expect(engine.generation).toBe(0n);
      expect(sameCells(engine, cells)).toBe(true);
      interrupt();
    }
    advanceFully(engine, 8192);
    expectSameAsHashLife(engine, cells);
  });

  it('stay sorted from step to step, unless cells are edited or plain steps come between', () => {
    const cells = streams({ count: 100, gap: 60 });
    const [engine, plain] = [streamlifeEngine, hashlifeEngine].map((kind) => kind.load(life, cells, 0n));
    const costOf = (generations) => {
      const before = engine.layers.cost;
      for (const each of [engine, plain]) advanceFully(each, generations);
      expect(sameCells(engine, plain)).toBe(true);
      return engine.layers.cost - before;
    };
    expect(costOf(512)).toBe(0);
    costOf(4096);
    expect(engine.sorted.backward).not.toBe(0);
    expect(costOf(512)).toBeGreaterThan(0);
    for (const each of [engine, plain]) for (const x of [0n, 1n, 2n]) each.setCell(x, -900n, 1);
    costOf(1024 + 7);
    expect(costOf(512)).toBe(0);
  });

  it('are found by auto, and then take a fraction of the nodes', () => {
    const cells = streams({ count: 600, gap: 60 });
    const [chooser, plain] = [choosingEngine, hashlifeEngine].map((kind) => kind.load(life, cells, 0n));
    for (const engine of [chooser, plain]) advanceFully(engine, 2 ** 16);
    expect(chooser.runsAs).toBe('streamlife');
    expect(sameCells(chooser, plain)).toBe(true);
    // Its memo of pairs is in the heap too.
    expect(2 * chooser.heap.top).toBeLessThan(plain.heap.top);
  });
});

it('takes turns with steps on several threads', () => {
  const cells = streams({ count: 60, gap: 3 });
  const engine = streamlifeEngine.load({ ...life, threads: 2, thresholds: { hashlifeThreads: 0 } }, cells, 0n);
  for (const step of [500, 2048, 500, 4096, 100]) advanceFully(engine, step);
  expectSameAsHashLife(engine, cells);
});

it('never tries layers on a soup', () => {
  const engine = choosingEngine.load(life, randomCells({ x: 0n, y: 0n, width: 256n, height: 256n }, 0.5, 'a'), 0n);
  expect(hasOpposingStreams(engine.heap, engine.layers.results, engine.root)).toBe(false);
  while (engine.generation < 2n ** 14n) engine.advance(2n ** 20n, 0);
  expect(engine.layers.cost).toBe(0);
});

it.each(['life', 'hensel', 'hexagonal'])('matches the reference on soups in %s rules', (family) => {
  const choices = { rules: ruleFamilies[family], grids: gridKinds.infinite };
  expectTrialsMatch(streamlifeEngine, { backend, thresholds: EAGER }, { ...choices, longestStep: 24, runs: 2 });
});

it('leaps as far as HashLife', () => {
  const cells = streams({ count: 2, gap: 60 });
  const engine = streamlifeEngine.load(life, cells, 0n);
  advanceFully(engine, 2n ** 200n);
  expect(engine.population()).toBe(20n);
  expect((engine.bounds().width + 2n ** 189n) >> 190n).toBe(512n);
});

it.each([
  ['B3/S23:T64,64', /infinite plane/],
  ['345/2/4', /two states/],
  ['B03/S23', /blinks/],
  ['WireWorld', /table rules/],
])('refuses %s', (space, reason) => {
  expect(() => startEngine('streamlife', jobFor(space, { backend }), streams({ gap: 0 }), 0n)).toThrow(reason);
});
