import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { begin, finish, lifeCommand, messagesOf, resultsOf, until } from '../mpi/commands.js';
import { mpich, onRanks, openMpi, ranksOf } from '../mpi/launch.js';
import { life, scratchFolder } from '../support/programs.js';

const KEEP = ['--checkpoint', 'state'];
const ENDLESS = ['run', '--random', '301x203', '--boundary', 'reflect', '--engine', 'dense', '--json'];

/** Starts a job, and sends a signal once it has saved: to the process itself, or to one of its ranks. */
async function interrupted(command, cwd, signal, rank) {
  const saved = () => (existsSync(join(cwd, 'state')) ? readFileSync(join(cwd, 'state'), 'latin1') : '');
  const before = saved();
  const { child, ended } = begin([...command, '--checkpoint-every', '0.1'], { cwd });
  await until(() => saved() !== before);
  process.kill(rank === undefined ? child.pid : ranksOf(child)[rank], signal);
  return ended;
}

test.each(['SIGINT', 'SIGTERM'])('%s saves a run at the generation that it reports', async (signal) => {
  const cwd = scratchFolder();
  const result = await interrupted(lifeCommand([...ENDLESS, '-g', '1e12', ...KEEP]), cwd, signal);
  const [{ generation, population }] = resultsOf(result);
  expect([result.status, messagesOf(result)]).toEqual([
    130,
    [`life: interrupted at generation ${generation}; the same command resumes from state`],
  ]);
  expect(resultsOf(life(['run', 'state', '--json'], { cwd }))).toMatchObject([{ generation, population }]);
});

test('SIGTERM saves a search with all the soups that it reports', async () => {
  const cwd = scratchFolder();
  const command = lifeCommand(['search', '--soups', '1e9', '--json', ...KEEP]);
  const first = await interrupted(command, cwd, 'SIGTERM');
  const second = await interrupted(command, cwd, 'SIGTERM');
  expect(first.status).toBe(130);
  expect(second.stderr).toContain(`after ${resultsOf(first)[0].soups.toLocaleString('en')} soups`);
});

test('a resumed run reports at the same generations', async () => {
  const cwd = scratchFolder();
  const command = lifeCommand([...ENDLESS, '-g', '1e12', '--every', 30_011, ...KEEP]);
  await interrupted(command, cwd, 'SIGTERM');
  const { child, output, ended } = begin(command, { cwd });
  await until(() => output.stdout.includes('\n'));
  child.kill('SIGKILL');
  expect(Number(resultsOf(await ended)[0].generation) % 30_011).toBe(0);
});

test('a full disk is reported, and leaves the last checkpoint', async () => {
  const cwd = scratchFolder();
  const command = lifeCommand([...ENDLESS, '-g', '1e12', ...KEEP]);
  await interrupted(command, cwd, 'SIGTERM');
  const good = readFileSync(join(cwd, 'state'));
  const full = begin(['sh', '-c', 'ulimit -f 4; exec "$@"', 'sh', ...command, '--checkpoint-every', '0'], { cwd });
  await until(() => full.output.stderr.includes('not saved'));
  full.child.kill('SIGTERM');
  const result = await full.ended;
  expect([result.status, messagesOf(result)[1]]).toEqual([1, expect.stringContaining('cannot write state')]);
  expect([readdirSync(cwd), readFileSync(join(cwd, 'state'))]).toEqual([['state'], good]);
});

test.each([
  [['run', 'glider', 'acorn', ...KEEP], 2, /one pattern/],
  [['run', 'glider', '--checkpoint', 'a.rle', '-o', './a.rle'], 2, /a file each/],
  [['search', '--checkpoint-every', 5], 2, /goes with --checkpoint/],
  [['run', 'glider', '--checkpoint', '/dev/null'], 1, /not a regular file/],
  [['search', '--checkpoint', 'no/folder'], 1, /cannot write no\/folder/],
])('%j is refused', (args, status, message) => {
  const result = life(args, { cwd: scratchFolder() });
  expect([result.status, messagesOf(result)]).toEqual([status, [expect.stringMatching(message)]]);
});

describe.skipIf(!mpich || !openMpi)('the number of ranks may change', () => {
  test('in a run, of which one rank gets the signal', async () => {
    const cwd = scratchFolder();
    const start = [...ENDLESS, '--rule', 'B2/S345/C4', '--threads', 1];
    const job = [...start, '-g', '1e12', ...KEEP];
    const results = [
      await interrupted(onRanks(mpich, 3, job), cwd, 'SIGTERM', 2),
      await interrupted(lifeCommand(job), cwd, 'SIGTERM'),
      await interrupted(onRanks(openMpi, 2, job), cwd, 'SIGINT', 0),
    ];
    expect(results.map(({ status }) => status)).toEqual([130, 130, 130]);
    const reports = results.map((result) => resultsOf(result)[0]);
    for (const index of [1, 2])
      expect(results[index].stderr).toContain(`at generation ${reports[index - 1].generation}\n`);
    expect(reports[2]).toMatchObject(resultsOf(life([...start, '-g', reports[2].generation]))[0]);
  });

  test('with --until-stable', () => {
    const cwd = scratchFolder();
    const job = ['run', '--random', '401x303', '--density', 0.03, '--boundary', 'zero', '--until-stable', '--json'];
    const expected = resultsOf(life(job));
    for (const command of [
      onRanks(mpich, 3, [...job, ...KEEP, '--engine', 'dense']),
      lifeCommand([...job, ...KEEP]),
      onRanks(mpich, 2, [...job, ...KEEP]),
    ])
      expect(resultsOf(finish(command, { cwd }))).toEqual(expected);
  });

  test('in a search', async () => {
    const cwd = scratchFolder();
    const job = ['search', '--soups', '1e9', '--json', ...KEEP];
    const first = await interrupted(onRanks(openMpi, 2, job), cwd, 'SIGTERM', 1);
    const second = await interrupted(onRanks(mpich, 3, job), cwd, 'SIGTERM', 0);
    expect([first.status, second.status]).toEqual([130, 130]);
    expect(second.stderr).toContain(`after ${resultsOf(first)[0].soups.toLocaleString('en')} soups`);
    expect(resultsOf(second)).toEqual(resultsOf(life(['search', '--soups', resultsOf(second)[0].soups, '--json'])));
  });
});
