import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { searchWithCheckpoint } from '../../src/entries/node-api.js';
import { streamedText } from '../../src/formats/stream/encoding.js';
import { identify, readPattern, searchSoups, soupPattern, writeHaul, writePattern } from '../../src/index.js';
import { scratchFolder } from '../support/programs.js';

const rles = Array.from({ length: 100 }, (_, soup) => writePattern(soupPattern(soup, { seed: 'own' })));
const search = (soupsFrom, options) => searchSoups({ soupsFrom, threads: 1, ...options });
const rleOf = (name) => writePattern(readPattern(name));

test.each([
  ['one text', rles.join('')],
  [
    'pieces that end anywhere, with Windows line ends',
    rles
      .join('')
      .replaceAll('\n', '\r\n')
      .match(/.{1,7}/gs),
  ],
  ['bare rows on one line', rles.map((rle) => rle.replace(/^[#x].*\n/gm, '').replaceAll('\n', '')).join('')],
  [
    'dots and letters, with remarks',
    rles
      .map((rle) => rle.replace(/^[\dbo$]+!?$/gm, (row) => row.replaceAll('b', '.').replaceAll('o', 'A')))
      .join('Next one\n'),
  ],
])('soups as %s give the census of the same seeded soups', async (_, soupsFrom) => {
  const { census, samples } = await searchSoups({ seed: 'own', soups: 100, threads: 1 });
  const result = await search(soupsFrom);
  expect(result).toEqual(expect.objectContaining({ soups: 100, census, samples, broken: { count: 0, soups: [] } }));
  for (const soup of Object.values(samples).flat())
    expect(readPattern(`${result.soupTexts[soup]}\n`).population).toBe(readPattern(rles[soup]).population);
});

test('a broken soup is reported with its line, and the search goes on', async () => {
  const heard = [];
  const text = 'x = 3, y = 1\n3o!\n\nx = 3, y = 2\n3o$\no?o!\nx = 1, y = 1\no$\nx = 3, y = 1, rule = B2/S\n3o!\n2o$2o!';
  const { census, broken } = await search(text, { onBrokenSoup: (soup) => heard.push(soup) });
  expect(census).toEqual({ xp2_7: 1, xs4_33: 1 });
  expect(broken.soups.map(({ soup, line }) => [soup, line])).toEqual([
    [1, 6],
    [2, 7],
    [3, 9],
  ]);
  expect(heard).toEqual(broken.soups);
});

test('a checkpoint resumes with the same soups only', async () => {
  const controller = new AbortController();
  const options = { checkpoint: join(scratchFolder(), 'state'), threads: 1, soupsFrom: rles };
  const first = await searchWithCheckpoint({
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  expect(first.soups).toBeLessThan(100);
  await expect(searchWithCheckpoint({ ...options, soupsFrom: rles.slice(1) })).rejects.toThrow(/other soups/);
  expect(await searchWithCheckpoint(options)).toEqual(await search(rles));
});

test('a pipe that has stalled does not hold up an abort', async () => {
  const controller = new AbortController();
  async function* stalling() {
    yield rles[0];
    await new Promise(() => {});
  }
  expect((await search(stalling(), { signal: controller.signal, onProgress: () => controller.abort() })).soups).toBe(1);
});

describe('growth', () => {
  test('two guns and the objects beside them are counted one by one, as identify counts them', async () => {
    const gun = readPattern('gosper-gun');
    const pattern = gun.union(gun.flip('x').translate(-200, 0)).union(readPattern('beacon').translate(10, -20));
    const found = [];
    const { census } = await search(writePattern(pattern), { onFind: (find) => found.push(find) });
    const { apgcode } = await identify(gun);
    expect(apgcode).toMatch(/^yl30_1_5_[\da-f]{32}$/);
    expect(census).toEqual({ [apgcode]: 2, xp2_318c: 1, xq4_153: expect.any(Number) });
    expect(found).toEqual([{ apgcode, soup: 0 }]);
    expect(await identify(pattern)).toMatchObject({ kind: 'growth', apgcode, census });
  });

  test("the block-laying switch engine has apgsearch's code", async () => {
    const { census, unclassified } = await searchSoups({ seed: 'k_reference8768', soups: 10, threads: 1 });
    expect([census.yl144_1_16_afb5f3db909e60548f086e22ee3353ac, unclassified.count]).toEqual([1, 0]);
  });

  test.each([
    [1079, { xs4_33: 2, xq4_153: 1, zz_LINEAR: 1 }],
    [675, { zz_LINEAR: 1 }],
  ])('HighLife soup %i has the census that a watch of every generation gives', async (soup, census) => {
    const text = writePattern(soupPattern(soup, { seed: 'k_reference', rule: 'B36/S23' }));
    expect((await search(text, { rule: 'B36/S23' })).census).toEqual(census);
  });

  test("HighLife's replicator is one", async () => {
    expect((await search('2b3o$bo2bo$o3bo$o2bo$3o!', { rule: 'B36/S23' })).census).toEqual({ zz_REPLICATOR: 1 });
  });
});

describe('notable soups', () => {
  test('a diehard has its exact age', async () => {
    // A glider that takes its time to reach the block that it destroys.
    const pattern = readPattern('bo$2bo$3o!').union(readPattern('2o$2o!').translate(200, 200));
    const { kind, generation } = await identify(pattern);
    const { diehards } = await search([rleOf('diehard'), writePattern(pattern)]);
    expect(kind).toBe('dies');
    expect(diehards).toEqual({ count: 1, soups: [{ soup: 1, generations: Number(generation) }] });
  });

  test('a methuselah has its exact age', async () => {
    const lidka = 'bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!';
    expect((await search([rleOf('acorn'), lidka])).methuselahs).toEqual({
      count: 1,
      soups: [{ soup: 1, generations: 29_055 }],
    });
  });

  test('a large ash has its population', async () => {
    const blocks = `${`${'2o3b'.repeat(25)}$`.repeat(2)}3$`.repeat(30);
    expect((await search(`${blocks}!`)).largeAshes).toEqual({ count: 1, soups: [{ soup: 0, population: 3000 }] });
  });
});

test('a haul lists ten soups for an object, and the result five', async () => {
  const result = await searchSoups({ soupsFrom: '3o!\n'.repeat(12), threads: 1 });
  expect(result.samples).toEqual({ xp2_7: [0, 1, 2, 3, 4] });
  expect(Object.keys(result.soupTexts)).toEqual(['0', '1', '2', '3', '4']);
  expect(await writeHaul(result)).toMatch(/\nxp2_7 0 1 2 3 4 5 6 7 8 9\n$/);
  expect(await writeHaul(JSON.parse(JSON.stringify(result)))).toMatch(/\nxp2_7 0 1 2 3 4\n$/);
});

test('soups are decoded as pattern files are, wherever a pipe cuts them', async () => {
  const text = '#C from a café\r\n3o!\r\n2o$2o!';
  const utf16 = (mark) => Buffer.from(mark + text, 'utf16le');
  const files = [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16('\ufeff'), utf16('\ufeff').swap16()];
  for (const [index, bytes] of files.entries())
    for (const size of [2, 3, 100]) {
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      let decoded = '';
      for await (const piece of streamedText(chunks)) decoded += piece;
      expect(decoded.trim(), `file ${index} in ${size}s`).toBe(text);
    }
});

test('a hexagonal object has one apgcode however it is turned', async () => {
  const turns = ['2o!', 'o$o!', 'o$bo!'];
  const { census } = await searchSoups({ rule: 'B2/S34H', soupsFrom: turns.join('\n'), threads: 1 });
  expect(census).toEqual({ xp2_3: 3 });
});
