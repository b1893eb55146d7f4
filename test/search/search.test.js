import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { settledObjects, sortedCensus } from '../../src/analysis/objects/census.js';
import { Classifier } from '../../src/analysis/objects/classifier.js';
import { searchSoups, soupPattern } from '../../src/index.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { parseRule } from '../../src/rule/parse.js';
import { Batches } from '../../src/search/batches.js';
import { Searcher } from '../../src/search/searcher.js';
import { RowCache } from '../../src/search/soup/row-cache.js';
import { Soups } from '../../src/search/soup/soups.js';
import { emptyTally, mergeTally } from '../../src/search/tally.js';
import { Universe } from '../../src/universe/universe.js';
import { backends } from '../support/backends.js';

const searcherFor = (soups, rule = 'B3/S23', backend = backendNamed('auto')) =>
  new Searcher(typeof soups === 'string' ? new Soups(soups) : soups, parseRule(rule), backend);

const censusOf = ({ objects }) => sortedCensus(Object.entries(objects).map(([code, { count }]) => [code, count]));

/** Runs a soup on an ordinary engine, ships and all, and looks at the whole of it ever more rarely. */
function slowCensus(pattern) {
  const life = Universe.from(pattern, { engine: 'tiles', threads: 1 });
  const classifier = new Classifier(parseRule(pattern.rule));
  for (let generations = 512; generations <= 32768; generations *= 2) {
    life.step(generations - Number(life.generation));
    const cells = Array.from(life.cells(), ({ x, y }) => ({ x: Number(x), y: Number(y), state: 1 }));
    const objects = settledObjects(cells, classifier, generations / 32);
    if (!objects) continue;
    life.dispose();
    return sortedCensus(objects.map(({ apgcode }) => [apgcode, 1]));
  }
  throw new Error(`${pattern.name} does not settle`);
}

test('a soup is the SHA-256 of its seed and number, row by row', () => {
  const seeds = fc.string({ unit: 'grapheme', maxLength: 70, size: 'max' });
  const numbers = fc.oneof(fc.nat(120), fc.maxSafeNat());
  const property = fc.property(seeds, numbers, (seed, number) => {
    const digest = createHash('sha256').update(`${seed}${number}`).digest();
    const soup = soupPattern(number, { seed });
    const bit = (index) => (digest[index >> 3] >> (7 - (index & 7))) & 1;
    const indices = Array.from({ length: 256 }, (_, index) => index);
    expect(indices.map((index) => soup.get(index & 15, index >> 4))).toEqual(indices.map(bit));
  });
  const aroundABlock = [53, 54, 55, 62, 63, 64].map((length) => ['x'.repeat(length), 7]);
  fc.assert(property, { seed: 1, numRuns: 40, examples: aroundABlock });
});

describe('each soup leaves what the slow method finds', () => {
  test.each([
    ['B3/S23', 50],
    ['B36/S23', 60],
    ['B3678/S34678', 60],
    ['B3/S2-i34q', 60],
    ['B36/S125', 40],
    ['B368/S245', 60],
    ['B013/S23', 40],
    ['B0123478/S01234678', 20],
  ])('in %s', (rule, soups) => {
    const searcher = searcherFor('slow', rule);
    let compared = 0;
    for (let soup = 0; soup < soups; soup++) {
      const tally = searcher.search(soup, soup + 1);
      if (tally.unclassified.count > 0) continue;
      expect(censusOf(tally), `soup ${soup}`).toEqual(slowCensus(soupPattern(soup, { seed: 'slow', rule })));
      compared++;
    }
    expect(compared).toBeGreaterThan(0.9 * soups);
  });
});

describe('the tally', () => {
  const whole = () => searcherFor('tally').search(0, 300);

  test.each(backends)('is the same on $label', (backend) => {
    expect(searcherFor('tally', 'B3/S23', backend).search(0, 300)).toEqual(whole());
  });

  test('is the same from any batches, merged in any order, by way of JSON', () => {
    const searcher = searcherFor('tally');
    const merged = emptyTally();
    for (const [first, end] of [
      [200, 300],
      [0, 1],
      [7, 200],
      [1, 7],
    ])
      mergeTally(merged, JSON.parse(JSON.stringify(searcher.search(first, end))));
    expect(merged).toEqual(whole());
  });

  test('of the batches covers only the soups up to the first that is missing', () => {
    const searcher = searcherFor('tally');
    const heard = [];
    const batches = new Batches(300, 1, ({ soups }) => heard.push(soups));
    const [a, b, c] = [100, 100, 500].map((wanted) => batches.take(wanted));
    expect(batches.take(100)).toBeUndefined();
    for (const batch of [c, a, b]) batches.deliver(batch, searcher.search(batch.first, batch.end));
    expect(heard).toEqual([100, 300]);
    expect(batches.tally).toEqual(whole());
  });
});

describe('rare soups', () => {
  test.each([
    ['a pentadecathlon', 10651, 'xp15_4r4z4r4'],
    ['a heavyweight spaceship', 3790, 'xq4_27deee6'],
    ['a table on table', 2654, 'xs12_raar'],
    ['gliders in convoy', 2211, 'xq4_153'],
    ['gliders in another convoy', 2519, 'xq4_153'],
  ])('with %s', (_, soup, apgcode) => {
    const census = censusOf(searcherFor('k_reference').search(soup, soup + 1));
    expect(census).toHaveProperty(apgcode);
    expect(census).toEqual(slowCensus(soupPattern(soup, { seed: 'k_reference' })));
  });

  test('with a switch engine are cut off, and leave their region clean', () => {
    const searcher = searcherFor('k_reference');
    expect(searcher.search(31876, 31877)).toEqual({
      ...emptyTally(),
      soups: 1,
      unclassified: { count: 1, soups: [31876] },
    });
    expect(searcher.search(0, 100)).toEqual(searcherFor('k_reference').search(0, 100));
  });

  test('with a spark that dies far out come to an end', () => {
    expect(searcherFor('k_reference').search(60210, 60260).soups).toBe(50);
  });
});

test('a row cache stays right when it overflows', () => {
  let computed = 0;
  const cache = new RowCache((rows) => {
    computed++;
    return rows[0] + rows[1];
  });
  for (let key = 0; key < 20_000; key++)
    for (const _ of ['miss', 'hit']) if (cache.get(Int32Array.of(key, 1), 2) !== key + 1) throw new Error(`at ${key}`);
  expect(computed).toBe(20_000);
});

describe('searchSoups', () => {
  test('reports names, samples and lifespans', async () => {
    const result = await searchSoups({ seed: 'k_reference', soups: 700n, rule: '23/3', threads: 1 });
    expect(result).toMatchObject({
      rule: 'B3/S23',
      soups: 700,
      names: { xs9_4aar: 'hat' },
      samples: { xs9_4aar: [525] },
    });
    expect(Object.keys(result.census).slice(0, 2)).toEqual(['xs4_33', 'xp2_7']);
    const [{ soup, generations }] = result.longLived;
    const life = Universe.from(soupPattern(soup, result));
    const populationsFrom = (generation) => {
      life.step(generation - Number(life.generation));
      const populations = new Set();
      for (let look = 0; look < 5; look++, life.step(12)) populations.add(life.population);
      return populations.size;
    };
    expect(populationsFrom(generations - 200)).toBeGreaterThan(1);
    expect(populationsFrom(generations)).toBe(1);
  });

  test('gives the census so far when it is aborted', async () => {
    const controller = new AbortController();
    const onProgress = ({ soups }) => soups > 100 && controller.abort();
    const partial = await searchSoups({ soups: 1e9, threads: 1, signal: controller.signal, onProgress });
    expect(partial.soups).toBeGreaterThan(100);
    expect(partial).toEqual(await searchSoups({ soups: partial.soups, threads: 1 }));
  });

  test.each([
    [{ rule: 'B2/S' }, 'limit', /explode/],
    [{ rule: 'B2/S34H' }, 'unsupported', /isotropic/],
    [{ rule: '345/2/4' }, 'unsupported', /4 states/],
    [{ rule: 'B3/S23:T64,64' }, 'unsupported', /infinite plane/],
    [{ soups: -1 }, 'argument', /whole number/],
    [{ soups: 2.5 }, 'argument', /whole number/],
    [{ seed: {} }, 'argument', /seed/],
    [{ threads: 0 }, 'argument', /threads/],
  ])('refuses %j', async (options, code, message) => {
    await expect(searchSoups({ threads: 1, ...options })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});
