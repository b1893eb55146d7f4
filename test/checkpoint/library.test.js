import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ResumableRun } from '../../src/checkpoint/resumable.js';
import { ALONE } from '../../src/checkpoint/team.js';
import { loadPattern, runWithCheckpoint, searchWithCheckpoint } from '../../src/entries/node-api.js';
import { randomPattern, readPattern, searchSoups, Universe, writePattern } from '../../src/index.js';
import { projectRoot, scratchFolder } from '../support/programs.js';

const newPath = () => join(scratchFolder(), 'state');
const soup = (options) => randomPattern({ width: 45, height: 31, boundary: 'periodic', ...options });

/** Leaves the checkpoint that a job would have at a generation. */
async function stopAt(generation, pattern, generations, { engine, ...options }) {
  const job = { ...options, generations: BigInt(generations) };
  const resumable = new ResumableRun(pattern, job, ALONE, (from) => Universe.from(from, { engine }));
  await resumable.run(BigInt(generation) - resumable.runner.generation, options);
  resumable.save();
}

async function uninterrupted(pattern, generations, { engine, untilStable }) {
  const universe = Universe.from(pattern, { engine });
  return { ...(await universe.run(generations, { untilStable })), file: writePattern(universe, 'macrocell') };
}

async function resumed(pattern, generations, options) {
  const { universe, ...rest } = await runWithCheckpoint(pattern, generations, options);
  return { generation: universe.generation, ...rest, file: writePattern(universe, 'macrocell') };
}

describe('a resumed run ends as an uninterrupted one does', () => {
  test.each([
    ['dense', soup()],
    ['dense', soup({ rule: 'B2/S345/C7', boundary: 'reflect' })],
    ['dense', soup({ rule: 'B03/S23', boundary: 'zero' })],
    ['reference', soup({ rule: 'B3/S23:K45*,31', boundary: undefined })],
    ['tiles', soup({ rule: 'B2/S/C3', boundary: undefined })],
    ['tiles', soup({ rule: 'B3/S23:T2000000000,2000000000', boundary: undefined })],
    ['tiles', readPattern('acorn', { rule: 'B3/S23:T0,20' })],
    [
      'hashlife',
      readPattern('gosper-gun')
        .translate(10n ** 20n, -7)
        .with({ generation: 5 }),
    ],
    ['auto', readPattern('o!')],
  ])('%s, case %#', async (engine, pattern) => {
    const options = { engine, checkpoint: newPath() };
    await stopAt(37, pattern, 100, options);
    const expected = await uninterrupted(pattern, 100, options);
    expect(await resumed(pattern, 100, options)).toEqual(expected);
    expect(await resumed(pattern, 100, options)).toEqual(expected);
  });

  test.each([
    ['a small pattern', 'dense', readPattern('glider', { rule: 'B3/S23:T12,12' })],
    ['a large one in pictures', 'dense', soup({ width: 401, height: 303, density: 0.04 })],
    ['a large one in trees', 'tiles', readPattern('3o999$999b3o!')],
  ])('until stable, stopped within the cycle: %s', async (_name, engine, pattern) => {
    const options = { engine, untilStable: true, checkpoint: newPath() };
    const expected = await uninterrupted(pattern, 9999, options);
    expect(expected.stable.kind).toBe('periodic');
    await stopAt(expected.generation - 1n, pattern, 9999, options);
    expect(await resumed(pattern, 9999, options)).toEqual(expected);
    expect(await resumed(pattern, 9999, options)).toEqual(expected);
  });
});

test.each(['dense', 'tiles'])('an aborted %s run saves, and its checkpoint opens as a pattern', async (engine) => {
  const pattern = engine === 'dense' ? soup() : readPattern('acorn');
  const [controller, checkpoint] = [new AbortController(), newPath()];
  let reached;
  const onProgress = ({ generation }) => {
    reached = generation;
    controller.abort();
  };
  const run = runWithCheckpoint(pattern, 1e15, { engine, checkpoint, signal: controller.signal, onProgress });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
  const universe = Universe.from(pattern);
  universe.step(reached);
  expect(loadPattern(checkpoint).generation).toBe(reached);
  expect(loadPattern(checkpoint).equals(universe.snapshot())).toBe(true);
});

test.each(['', ':T40,30'])('marks survive a checkpoint on the grid "%s"', async (grid) => {
  const pattern = readPattern(`x = 7, y = 3, rule = LifeSuper${grid}\n.CB$D2.I2.pA$2A2.3A$F!`);
  const options = { engine: grid ? 'dense' : 'tiles', checkpoint: newPath() };
  const first = await runWithCheckpoint(pattern, 30, options);
  const again = await runWithCheckpoint(pattern, 30, options);
  expect(first.universe.statePopulations.length).toBeGreaterThanOrEqual(6);
  expect(again.universe.snapshot().equals(first.universe.snapshot())).toBe(true);
});

const SAMPLES = {
  'pictures-1': (checkpoint) => [soup({ rule: 'B2/S345/C4' }), 100, { engine: 'dense', checkpoint }],
  'tree-1': (checkpoint) => [readPattern('acorn'), 100, { engine: 'tiles', checkpoint }],
  'soup-on-plane-1': (checkpoint) => [soup({ boundary: undefined }), 100, { engine: 'tiles', checkpoint }],
  'pieces-2': (checkpoint) => [soup({ rule: 'B2/S345/C4', boundary: undefined }), 100, { engine: 'tiles', checkpoint }],
  'until-stable-1': (checkpoint) => [
    readPattern('glider', { rule: 'B3/S23:T12,12' }),
    100,
    { engine: 'dense', untilStable: true, checkpoint },
  ],
  'first-repeat-1': (checkpoint) => [
    readPattern('glider', { rule: 'B3/S23:T13,12' }),
    1000,
    { engine: 'tiles', untilStable: true, checkpoint },
  ],
};
const SEARCH = { seed: 'sample', soups: 300, threads: 1 };

function sampleCopy(name) {
  const path = newPath();
  copyFileSync(join(projectRoot, 'test/samples/checkpoints', name), path);
  return path;
}

describe('checkpoints of each format still resume', () => {
  test.each(Object.keys(SAMPLES))('%s', async (name) => {
    const job = SAMPLES[name](sampleCopy(name));
    expect(loadPattern(job[2].checkpoint).generation).toBe(37n);
    expect(await resumed(...job)).toEqual(await uninterrupted(...job));
  });

  test('that of a History file, as plain Life', async () => {
    const marked = readPattern('x = 7, y = 3, rule = LifeHistory\n.CB$D2.E$2A2.3A!');
    const { universe } = await runWithCheckpoint(marked, 100, { checkpoint: sampleCopy('tree-1'), onWarning() {} });
    const plain = Universe.from('acorn');
    plain.step(100);
    expect([universe.rule, universe.snapshot().equals(plain.snapshot())]).toEqual(['B3/S23', true]);
    const another = runWithCheckpoint(marked, 99, { checkpoint: sampleCopy('tree-1') });
    await expect(another).rejects.toThrow(/another job/);
  });

  test('search-1', async () => {
    const resumes = [];
    const options = { ...SEARCH, checkpoint: sampleCopy('search-1'), onResume: ({ soups }) => resumes.push(soups) };
    const { soups, census, samples } = await searchSoups(SEARCH);
    expect(await searchWithCheckpoint(options)).toMatchObject({ soups, census, samples });
    expect(resumes).toEqual([32]);
  });

  test('search-symmetric-1', async () => {
    const options = { seed: 'sample', soups: 300, symmetry: 'D8_1', threads: 1 };
    const checkpoint = sampleCopy('search-symmetric-1');
    await expect(searchWithCheckpoint({ ...options, checkpoint, symmetry: 'C1' })).rejects.toThrow(
      /300 in D8_1, not 300/,
    );
    expect((await searchWithCheckpoint({ ...options, checkpoint })).census).toEqual(
      (await searchSoups(options)).census,
    );
  });
});

async function expectRefused(checkpoint, bytes, start, message) {
  writeFileSync(checkpoint, bytes);
  await expect(start()).rejects.toMatchObject({ code: 'file', message: expect.stringMatching(message) });
  expect(readFileSync(checkpoint).equals(bytes)).toBe(true);
}

describe('refused, and left as it is', () => {
  test.each([...Object.keys(SAMPLES), 'search-1'])('%s, damaged', async (name) => {
    const checkpoint = sampleCopy(name);
    const start = () =>
      SAMPLES[name] ? runWithCheckpoint(...SAMPLES[name](checkpoint)) : searchWithCheckpoint({ ...SEARCH, checkpoint });
    const good = readFileSync(checkpoint);
    for (let at = 0; at < good.length; at += Math.ceil(good.length / 97)) {
      const changed = Buffer.from(good);
      changed[at] ^= 0x80;
      for (const bad of [changed, good.subarray(0, at)]) await expectRefused(checkpoint, bad, start, /damaged/);
    }
    await expectRefused(checkpoint, Buffer.concat([good, Buffer.from('\n')]), start, /damaged/);
    const later = Buffer.from(good.toString('latin1').replace(/checkpoint \d/, 'checkpoint 3'), 'latin1');
    await expectRefused(checkpoint, later, start, /in format 3/);
  });

  test('of another job', async () => {
    const checkpoint = sampleCopy('pictures-1');
    const [pattern, generations, options] = SAMPLES['pictures-1'](checkpoint);
    for (const [start, message] of [
      [() => runWithCheckpoint(soup({ rule: 'B2/S345/C4', seed: 2 }), generations, options), /starting cells/],
      [() => runWithCheckpoint(soup(), generations, options), /rule: /],
      [() => runWithCheckpoint(pattern, 99, options), /last generation: 100, not 99/],
      [() => runWithCheckpoint(pattern, generations, { ...options, untilStable: true }), /until stable/],
      [() => searchWithCheckpoint({ checkpoint }), /command: run, not search/],
    ])
      await expectRefused(checkpoint, readFileSync(checkpoint), start, message);
  });

  test('of the same pattern somewhere else', async () => {
    const [pattern, ...rest] = SAMPLES['tree-1'](sampleCopy('tree-1'));
    await expect(runWithCheckpoint(pattern.translate(1, 0), ...rest)).rejects.toThrow(/another job/);
  });
});

test("only the checkpoint's own drafts are removed", async () => {
  const folder = scratchFolder();
  for (const name of ['.state.k3x.tmp', '.state.2.k3x.tmp']) writeFileSync(join(folder, name), '');
  await runWithCheckpoint(soup(), 1, { checkpoint: join(folder, 'state') });
  expect(readdirSync(folder).sort()).toEqual(['.state.2.k3x.tmp', 'state']);
});

test.each([{}, { checkpoint: 'state', checkpointEvery: -1 }])('bad options: %j', async (options) => {
  await expect(runWithCheckpoint(soup(), 1, options)).rejects.toMatchObject({ code: 'argument' });
  await expect(searchWithCheckpoint(options)).rejects.toMatchObject({ code: 'argument' });
});
