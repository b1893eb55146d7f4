// Checkpoints of ranks with moving borders.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPattern, runWithCheckpoint, savePattern } from '../../src/entries/node-api.js';
import { advance, randomPattern, readPattern, Universe } from '../../src/index.js';
import { jsonLines, life, projectRoot, scratchFolder } from '../support/programs.js';
import { finish, resultsOf } from './commands.js';
import { launchers, onRanks } from './launch.js';

const soup = (rule, side = 120) => randomPattern({ rule, width: side, height: side });
const TABLE = '@RULE Rain\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,0,0,0,2\n';

const JOBS = [
  { pattern: soup('B3/S23').translate(10n ** 20n, -77) },
  { pattern: soup('B3/S23:T120,120') },
  { pattern: soup('B03/S23:T0,120') },
  { pattern: soup('B2/S345/C30', 40) },
  { pattern: soup('LifeHistory') },
  { pattern: soup('R5,C0,M1,S34..58,B34..45,NM') },
  { pattern: readPattern(`x = 9, y = 90, rule = Rain\nA.A89$8.A!\n${TABLE}`) },
  { pattern: readPattern('o!') },
  // A period of 30, which is found by a landmark from before the second stop.
  { pattern: readPattern('10o400$400b3o!'), untilStable: true },
];

function onRanksOf(launcher, ranks, folder, jobs) {
  writeFileSync(join(folder, 'jobs.json'), JSON.stringify(jobs));
  const program = [process.execPath, join(projectRoot, 'test/mpi/resume-trials.mjs'), join(folder, 'jobs.json')];
  return finish([launcher, '-n', String(ranks), ...program]);
}

describe.each(launchers)('$name', ({ launcher }) => {
  const check = test.skipIf(!launcher);

  check('a job goes from three ranks to two, to rank 0, to five, and to none', async () => {
    const folder = scratchFolder();
    const jobs = JOBS.map(({ pattern, untilStable }, index) => {
      const [input, checkpoint] = [`${index}.mc`, `${index}.state`].map((name) => join(folder, name));
      savePattern(input, pattern);
      return { input, checkpoint, untilStable };
    });
    for (const [ranks, policy, generations] of [
      [3, 'shared', 21],
      [2, 'shared', 35],
      [2, 'alone', 38],
      [5, 'shallow', 41],
    ]) {
      const { stdout, stderr } = onRanksOf(
        launcher,
        ranks,
        folder,
        jobs.map((job) => ({ ...job, policy, generations })),
      );
      expect(jsonLines(stdout), stderr).toEqual(jobs.map(() => generations));
    }
    for (const { input, checkpoint, untilStable } of jobs) {
      const pattern = loadPattern(input);
      expect(readFileSync(checkpoint, 'latin1')).toContain('lifekit checkpoint 2');
      if (!untilStable) expect(loadPattern(checkpoint).equals(advance(pattern, 41)), pattern.rule).toBe(true);
      const unbroken = Universe.from(pattern);
      const { stable, generation } = await unbroken.run(100, { untilStable });
      const resumed = await runWithCheckpoint(pattern, 100, { checkpoint, untilStable });
      expect([resumed.stable, resumed.universe.generation]).toEqual([stable, generation]);
      expect(resumed.universe.snapshot().equals(unbroken.snapshot()), pattern.rule).toBe(true);
      if (untilStable) expect([stable.period, generation]).toEqual([30, 62n]);
    }
  });

  check('a rank that is killed while borders move loses nothing', async () => {
    const folder = scratchFolder();
    const [input, checkpoint] = ['soup.rle', 'state'].map((name) => join(folder, name));
    savePattern(input, soup('B3/S23', 300));
    const job = { input, checkpoint, checkpointEvery: 0, policy: 'shared', generations: 900 };
    expect(onRanksOf(launcher, 3, folder, [{ ...job, victim: 1 }]).status).not.toBe(0);
    expect(loadPattern(checkpoint).generation).toBeLessThan(900n);
    expect(onRanksOf(launcher, 2, folder, [{ ...job, checkpointEvery: 60 }]).status).toBe(0);
    expect(loadPattern(checkpoint).equals(advance(loadPattern(input), 900))).toBe(true);
  });

  check.each([
    [['gosper-gun', '-g', '1e30'], 'hashlife'],
    // These begin on all ranks, and could never end there.
    [['--random', '4100x4100', '--density', 0.02, '-g', '1e30'], 'hashlife'],
    [['--random', '6000x6000', '--density', 0.05, '--until-stable', '-g', '1e12'], 'hashlife'],
    [['--random', '4100x4100', '--density', 0.02, '--boundary', 'zero', '-g', '1e30', '--engine', 'tiles'], 'tiles'],
  ])('%j ends on rank 0', (args, engine) => {
    const job = ['run', ...args, '--json'];
    const result = finish(onRanks(launcher, 2, job));
    expect(resultsOf(result)).toEqual(resultsOf(life(job)));
    expect(jsonLines(result.stdout)).toMatchObject([{ engine, ranks: 2 }]);
  });
});
