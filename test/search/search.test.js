import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installPlatform, platform } from '../../src/base/platform.js';
import { searchSoups, soupPattern, Universe } from '../../src/index.js';
import { Batches } from '../../src/search/batches.js';
import { ShapeCache } from '../../src/search/soup/shape-cache.js';
import { emptyTally, mergeTally } from '../../src/search/tally.js';
import { backends } from '../support/backends.js';
import { censusOf, searcherFor, slowCensus } from './support.js';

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
    ['B3/S23', 'C1', 40],
    ['B36/S23', 'C1', 30],
    ['B3678/S34678', 'C1', 30],
    ['B3/S2-i34q', 'C1', 30],
    ['B36/S125', 'C1', 30],
    ['B368/S245', 'C1', 30],
    ['B013/S23', 'C1', 30],
    ['B0123478/S01234678', 'C1', 20],
    ['B2/S34H', 'C1', 20],
    ['B2/S34H', 'D4_x1', 10],
    ['B3/S23/C3', 'C1', 20],
    ['B36/S23/C9', 'C2_1', 10],
    ['B3/S23/C4', 'D4_+1', 10],
    ['B013/S23', 'C2_2', 10],
    ['B3/S23', 'iD8_1', 5],
    ...['C2_1', 'C2_4', 'C4_1', 'D2_+1', 'D2_+2', 'D4_+2', 'D8_1', 'D8_4'].map((symmetry) => ['B3/S23', symmetry, 8]),
    ['R2,C2,S9-24,B13-24,NM', 'C2_4', 4],
  ])('in %s and %s', async (rule, symmetry, soups) => {
    const options = { seed: 'slow', rule, symmetry };
    const search = searcherFor(options);
    let compared = 0;
    for (let soup = 0; soup < soups; soup++) {
      const census = censusOf(await search(soup, soup + 1));
      if (Object.keys(census).some((apgcode) => apgcode[0] !== 'x')) continue;
      expect(census, `soup ${soup}`).toEqual(slowCensus(soupPattern(soup, options)));
      compared++;
    }
    expect(compared).toBeGreaterThan(0.9 * soups);
  });
});

describe('the tally', () => {
  const whole = (options) => searcherFor({ seed: 'tally', ...options })(0, 300);

  test.each(backends)('is the same on $label', async (backend) => {
    const usual = platform.backend;
    for (const symmetry of ['C2_1', 'D4_+2']) {
      const expected = await whole({ symmetry });
      installPlatform({ backend: () => backend });
      const found = await whole({ symmetry }).finally(() => installPlatform({ backend: usual }));
      expect(found).toEqual(expected);
    }
  });

  test('is the same from any batches, run at once and merged in any order, by way of JSON', async () => {
    const search = searcherFor({ seed: 'tally' });
    const merged = emptyTally();
    for (const tally of await Promise.all([search(200, 300), search(0, 1), search(7, 200), search(1, 7)]))
      mergeTally(merged, JSON.parse(JSON.stringify(tally)));
    expect(merged).toEqual(await whole());
  });

  test('of the batches covers only the soups up to the first that is missing', async () => {
    const search = searcherFor({ seed: 'tally' });
    const heard = [];
    const batches = new Batches(300, 1, { onAdvance: ({ soups }) => heard.push(soups) });
    const [a, b, c] = [100, 100, 500].map((wanted) => batches.take(wanted));
    expect(batches.take(100)).toBeUndefined();
    for (const batch of [c, a, b]) batches.deliver(batch, await search(batch.first, batch.end));
    expect(heard).toEqual([100, 300]);
    expect(batches.tally).toEqual(await whole());
  });
});

describe('rare soups', () => {
  const options = { seed: 'k_reference' };

  test.each([
    ['a pentadecathlon', 10651, 'xp15_4r4z4r4'],
    ['a heavyweight spaceship', 3790, 'xq4_27deee6'],
    ['a table on table', 2654, 'xs12_raar'],
    ['gliders in convoy', 2211, 'xq4_153'],
    ['gliders in another convoy', 2519, 'xq4_153'],
  ])('with %s', async (_, soup, apgcode) => {
    const census = censusOf(await searcherFor(options)(soup, soup + 1));
    expect(census).toHaveProperty(apgcode);
    expect(census).toEqual(slowCensus(soupPattern(soup, options)));
  });

  test('with a switch engine hold up no other batch, and leave their region clean', async () => {
    const search = searcherFor(options);
    const slow = search(31876, 31877);
    expect((await Promise.race([slow, search(0, 20)])).soups).toBe(20);
    expect((await slow).objects).toHaveProperty('yl384_1_59_7aeb1999980c43b4945fb7fcdb023326');
    expect(await search(0, 100)).toEqual(await searcherFor(options)(0, 100));
  });

  test('with a spark that dies far out come to an end', async () => {
    expect((await searcherFor(options)(60210, 60260)).soups).toBe(50);
  });
});

test('a row cache stays right when it overflows', () => {
  let computed = 0;
  const cache = new ShapeCache((rows) => {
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
    const life = Universe.from(soupPattern(soup, { seed: result.seed }));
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
    [{ rule: 'B34/S34', soups: 32 }, 'limit', /explode/],
    [{ rule: 'B2/S34H', symmetry: 'C4_1' }, 'unsupported', /hexagonal grid.*lacks the symmetry C4_1; it has C1, C2_1/],
    [{ symmetry: 'D3' }, 'argument', /C1, C2_1, .*D8_4, .*1x256/],
    [{ symmetry: 'C1', soupsFrom: '' }, 'argument', /leave out the symmetry/],
    [{ soupsFrom: 7 }, 'argument', /soupsFrom/],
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

test('ships of unlike periods in a range rule are counted, though their population repeats only after 27,888', async () => {
  const census = censusOf(await searcherFor({ rule: 'R5,C0,M1,S34..58,B34..45,NM', seed: 'a' })(136, 137));
  expect(
    Object.entries(census)
      .flatMap(([code, count]) => Array(count).fill(code.split('_')[0]))
      .sort(),
  ).toEqual('xp166 xp166 xq16 xq42 xq6 xq6 xs36'.split(' '));
});
