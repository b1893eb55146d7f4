import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { jsonLines, optionalProgram } from '../support/programs.js';
import { windowsGuest } from './guests.js';
import { expectCheckpointToTravel, expectSameJobs, onHost, resultsOf, words } from './shared.js';

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n';
/** Live cells stay, and spread to the east, until one cell is left between two. */
const tableNamed = (name) =>
  `@RULE ${name}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n`;

describe.skipIf(!optionalProgram('wine'))('on Windows', () => {
  let windows;
  beforeAll(() => {
    windows = windowsGuest();
  }, 400_000);
  afterAll(() => windows?.close());

  const at = (name) => join(windows.home, name);
  const withDrive = (name) => `Z:${at(name).replaceAll('/', '\\')}`;
  const drafts = () => readdirSync(windows.home).filter((name) => name.endsWith('.tmp'));
  const until = (condition) => expect.poll(condition, { timeout: 100_000, interval: 10 }).toBe(true);

  test('every engine and the search give the same results, on native kernels', async () => {
    expect(await expectSameJobs(windows, ['auto', 'avx2'])).toMatch(/^(avx512,)?avx2$/);
  });

  test('a checkpoint from Linux resumes', () => expectCheckpointToTravel(windows));

  test('a large picture is saved over itself', async () => {
    onHost(windows, 'run --random 6000x6000 --boundary zero -g 0 -o big.pbm --json');
    onHost(windows, 'run big.pbm -g 2 -o expected.pbm --json');
    resultsOf(await windows.life(words('run big.pbm -g 2 -o big.pbm --json')));
    expect(readFileSync(at('big.pbm')).equals(readFileSync(at('expected.pbm')))).toBe(true);
    await until(() => drafts().length === 0);
  });

  test('a job that is killed twice, and then stopped by Ctrl-C, ends as an unbroken one', async () => {
    const job = 'run --random 2048x2048 --boundary periodic -g 40000 --engine dense --threads 2 --json';
    const kept = words(`${job} --checkpoint state --checkpoint-every 0`);
    const saved = () => Number(existsSync(at('state')) && /"generations":\["(\d+)/.exec(readFileSync(at('state')))[1]);
    for (const signal of ['SIGKILL', 'SIGKILL', 'SIGINT']) {
      const before = saved();
      const running = windows.life(kept);
      await until(() => saved() > before);
      // Wine turns SIGINT into Ctrl-C.
      running.child.kill(signal);
      const { status, stderr } = await running;
      expect(status).toBe(signal === 'SIGINT' ? 130 : null);
      expect(stderr).not.toContain('not saved');
      expect(saved()).toBeLessThan(40_000);
    }
    const resumed = await windows.life(words(`${job} --checkpoint state`));
    expect(resumed.stderr).toMatch(/resum/);
    expect(resultsOf(resumed)).toEqual(onHost(windows, job));
    await until(() => drafts().length === 0);
  });

  test('Ctrl-C during a save leaves the earlier file, and no draft', async () => {
    writeFileSync(at('kept.rle'), GLIDER);
    const running = windows.life(words('run --random 12000x12000 --boundary zero -g 0 -o kept.rle'));
    await until(() => drafts().some((name) => readFileSync(at(name)).length > 0));
    running.child.kill('SIGINT');
    expect((await running).status).toBe(130);
    expect(readFileSync(at('kept.rle'), 'utf8')).toBe(GLIDER);
    await until(() => drafts().length === 0);
  });

  test('a save waits for a program that has the file open, but not for ever', async () => {
    writeFileSync(at('busy.rle'), GLIDER);
    const holder = windows.node(['-e', "fs.openSync('busy.rle'); console.log('open'); setTimeout(() => {}, 1e5)"]);
    const save = () => windows.life(words('run acorn -g 0 -o busy.rle --json'));
    try {
      await until(() => holder.output().stdout !== '');
      expect(await save()).toMatchObject({ status: 1, stderr: expect.stringContaining('another program is using it') });
      expect([readFileSync(at('busy.rle'), 'utf8'), drafts()]).toEqual([GLIDER, []]);
      const waiting = save();
      await until(() => drafts().length > 0);
      await sleep(300);
      holder.child.kill('SIGKILL');
      resultsOf(await waiting);
      expect(onHost(windows, 'run busy.rle -g 0 --json')[0].population).toBe('7');
    } finally {
      holder.child.kill('SIGKILL');
    }
  });

  test('wildcards are expanded, in any case and behind a drive', async () => {
    mkdirSync(at('ships (2)'));
    for (const name of ['one.rle', 'ships (2)/a.rle', 'ships (2)/B.RLE', 'ships (2)/c.txt'])
      writeFileSync(at(name), GLIDER);
    const { stdout, stderr } = await windows.life([
      'run',
      'on*.rle',
      'ships (2)\\*.rle',
      withDrive('sh*/?.txt'),
      '--json',
    ]);
    const files = ['one.rle', 'ships (2)\\B.RLE', 'ships (2)\\a.rle', withDrive('ships (2)/c.txt')];
    expect(stderr).toBe('');
    expect(jsonLines(stdout).map(({ file }) => file)).toEqual(files);
  });

  test('rule files are found behind drive letters', async () => {
    mkdirSync(at('rules'));
    writeFileSync(at('rules/East.rule'), tableNamed('East'));
    writeFileSync(at('dot.cells'), 'O\n');
    const run = async (rule, env) =>
      resultsOf(await windows.life(['run', 'dot.cells', '-g', 20, '--json', '--rule', rule], env));
    expect(await run(`${withDrive('rules/East.rule')}:T8,8`)).toMatchObject([{ rule: 'East:T8,8', population: '7' }]);
    expect(await run('East', { LIFEKIT_RULES: `C:\\none;${withDrive('rules')}` })).toMatchObject([
      { population: '21' },
    ]);
  });
});
