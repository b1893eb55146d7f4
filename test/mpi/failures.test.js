import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { life, projectRoot, scratchFolder } from '../support/programs.js';
import { begin, finish, messagesOf, resultsOf, until } from './commands.js';
import { eachRank, isAlive, launchers, mpich, onRanks, openMpi, ranksOf } from './launch.js';

const TORUS = ['run', '--random', '512x512', '--boundary', 'periodic', '--engine', 'dense'];

function expectOneMessage(result, pattern, status = 1) {
  expect(messagesOf(result), result.stderr).toEqual([expect.stringMatching(pattern)]);
  expect(result.status, result.stdout + result.stderr).toBe(status);
}

/** Runs some code on two ranks, each of which prints the error that it ends with. */
function runScript(launcher, body) {
  const script = `
    import { withCluster } from 'lifekit/cluster';
    import { randomPattern } from 'lifekit';
    await withCluster(async (cluster) => { ${body} }).catch((error) => console.log(error.message));`;
  return finish([launcher, '-n', '2', process.execPath, '--input-type=module', '-e', script], { cwd: projectRoot });
}

describe.each(launchers)('$name', ({ launcher }) => {
  const check = test.skipIf(!launcher);

  check('an error on one rank ends the job', () => {
    const job = [...TORUS, '-g', '1e12'];
    expectOneMessage(finish(eachRank(launcher, [job, job, [...job, '--memory', '1K']])), /memory.*on rank 2/);
  });

  check('a band that outgrows its memory ends the job, and leaves the last checkpoint whole', () => {
    const cwd = scratchFolder();
    const job = ['run', '--random', '4200x4200', '--rule', 'B34/S34', '--engine', 'tiles', '--json', '-g'];
    const keep = ['--checkpoint', 'state', '--checkpoint-every', 0.1];
    const result = finish(onRanks(launcher, 2, [...job, 1e6, ...keep, '--memory', '7M']), { cwd });
    expectOneMessage(result, /stopped at generation \d+: the tiles engine needs more than 7 MB/);
    expect(readdirSync(cwd)).toEqual(['state']);
    const [saved] = resultsOf(life(['run', 'state', '--json'], { cwd }));
    const [{ population, bounds }] = resultsOf(life([...job, saved.generation]));
    expect(saved).toMatchObject({ population, bounds });
  });

  check('a pattern that outgrows rank 0 is shared', () => {
    const job = ['run', '--random', '3000x3000', '--rule', 'B34/S34', '--engine', 'tiles', '--json', '-g', 300];
    const tight = [...job, '--memory', '4M', '--threads', 1];
    expect(messagesOf(life(tight))).toEqual([expect.stringMatching(/stopped at generation/)]);
    expect(resultsOf(finish(onRanks(launcher, 3, tight)))).toEqual(resultsOf(life(job)));
  });

  check('cells that prove too many for rank 0 are shared again', () => {
    const { stdout, stderr } = runScript(
      launcher,
      `const soup = randomPattern({ width: 1500, height: 1500 });
      const overruled = { opensShared: () => true, isReviewDue: () => true, shouldGather: () => true };
      const life = cluster.universe(soup, { engine: 'tiles', threads: 1, memory: '900K' }, overruled);
      for (const generations of [3, 3]) await life.run(generations);
      console.log(String(life.population));`,
    );
    const [{ population }] = resultsOf(life(['run', '--random', '1500x1500', '-g', 6, '--json']));
    expect(stdout.trim().split('\n'), stderr).toEqual([population, population]);
  });

  check('in the library, a call fails on all ranks, and they can go on', () => {
    const { status, stdout } = runScript(
      launcher,
      `const soup = randomPattern({ width: 99, height: 99, boundary: 'zero' });
      try {
        cluster.universe(soup, { engine: 'dense', memory: cluster.rank === 1 ? 1 : '1G' });
      } catch (error) {
        console.log(error.code);
      }
      const life = cluster.universe(soup);
      if (cluster.rank === 1) throw new Error('given up');
      life.save('/dev/null');`,
    );
    const lines = ['Error: given up (on rank 1)', 'given up', 'memory', 'memory'];
    expect([status, stdout.trim().split('\n').sort()]).toEqual([0, lines]);
  });

  check('a rank that fails while the others wait for its rows aborts the job', () => {
    const { status, stderr } = runScript(
      launcher,
      `const life = cluster.universe(randomPattern({ width: 99, height: 99, boundary: 'zero' }), { engine: 'dense' });
      if (cluster.rank === 0) Int32Array.prototype.subarray = () => { throw new Error('out of order'); };
      await life.run(1e12);`,
    );
    expect([status, stderr.match(/LifeError: .*/g)]).toEqual([1, ['LifeError: Error: out of order']]);
  });

  check('the death of a rank ends the job', async () => {
    const { child, output, ended } = begin(onRanks(launcher, 3, [...TORUS, '-g', '1e12', '--every', 2000]));
    await until(() => output.stdout);
    const ranks = ranksOf(child);
    process.kill(ranks[1], 'SIGKILL');
    expect((await ended).status).not.toBe(0);
    await until(() => !ranks.some(isAlive));
  });

  check('a library that does not load says what to set', () => {
    const result = finish(onRanks(launcher, 3, TORUS), { env: { LIFEKIT_MPI_LIBRARY: '/no/such/libmpi.so' } });
    expectOneMessage(result, /libmpi.so cannot be loaded.*LIFEKIT_MPI_LIBRARY/);
  });

  test.skipIf(!mpich || !openMpi)("the other family's library is refused", () => {
    const env = { LIFEKIT_MPI_LIBRARY: launcher === mpich ? 'libmpi.so.40' : 'libmpich.so.12' };
    expectOneMessage(finish(onRanks(launcher, 2, TORUS), { env }), /belongs to .*, but the launcher belongs to/);
  });

  check('wrong usage is reported once', () => {
    expectOneMessage(finish(onRanks(launcher, 3, [...TORUS, '--colour'])), /unknown option/, 2);
  });
});

describe.skipIf(!mpich)('refusals', () => {
  test.each([
    [['run', 'glider', '-g', 9, '--engine', 'dense'], /needs a finite grid.*boundary/, 1],
    [['run', 'glider', '--rule', 'B3/S23:K9*,9'], /:K9\*,9, whose edges are shifted or twisted.*--boundary/, 1],
    [[...TORUS, '--engine', 'hashlife'], /hashlife engine does not run on MPI ranks/, 1],
    [['run', '-'], /not stdin/, 2],
    [[...TORUS, '-o', '/no/such/folder.pbm'], /cannot write/, 1],
    [['search', '--rule', 'B2/S', '--threads', 1], /explode/, 1],
  ])('%j', (args, pattern, status) => expectOneMessage(finish(onRanks(mpich, 2, args)), pattern, status));

  test('ranks that were given different jobs', () => {
    expectOneMessage(finish(eachRank(mpich, [TORUS, [...TORUS, '--rule', 'B36/S23']])), /rank 0 runs B3\/S23/);
    const lengths = [5, 500].map((generations) => [...TORUS, '-g', generations]);
    expectOneMessage(finish(eachRank(mpich, lengths)), /different numbers of generations/);
  });

  test('a file that only one rank has', () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'elsewhere'));
    writeFileSync(join(folder, 'block.rle'), 'x = 2, y = 2, rule = B3/S23:T8,8\n2o$2o!');
    const command = eachRank(mpich, Array(2).fill(['run', 'block.rle', '-o', 'out.pbm']));
    command.splice(command.indexOf(':') + 1, 0, '-wdir', join(folder, 'elsewhere'));
    expectOneMessage(finish(command, { cwd: folder }), /block.rle.*on rank 1/);
    expect(readdirSync(folder).sort()).toEqual(['block.rle', 'elsewhere']);
  });

  test("a wrapper that closes the launcher's socket, as npx does", () => {
    const [launcher, , , ...rank] = onRanks(mpich, 1, TORUS);
    const wrapper =
      "process.exit(child_process.spawnSync(process.argv[1], process.argv.slice(2), { stdio: 'inherit' }).status)";
    expectOneMessage(finish([launcher, '-n', '1', process.execPath, '-e', wrapper, '--', ...rank]), /without npx/);
  });

  test('a launcher that the library cannot hear', () => {
    const command = onRanks(mpich, 1, TORUS).slice(3);
    expectOneMessage(finish(command, { env: { SLURM_STEP_NUM_TASKS: '4' } }), /started 4 ranks.*sees 1.*--mpi=pmix/);
  });
});

test('without --mpi, no library is looked for', () => {
  expect(life(TORUS, { env: { ...process.env, LIFEKIT_MPI_LIBRARY: '/no/such/libmpi.so' } }).status).toBe(0);
});
