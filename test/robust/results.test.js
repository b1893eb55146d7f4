// Whatever goes wrong around a job, its result is kept, or the reason is given.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ALONE, writeTogether } from '../../src/checkpoint/team.js';
import { identify, readPattern } from '../../src/index.js';
import { detectFeatures } from '../../src/kernels/x86/features.js';
import { candidateFiles } from '../../src/mpi/library.js';
import { encodeGif } from '../../src/view/pictures/gif.js';
import { finish, lifeCommand } from '../mpi/commands.js';
import { mpich, onRanks, openMpi } from '../mpi/launch.js';
import { lifeScript, projectRoot } from '../support/programs.js';

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'lifekit-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a line of shell, in which `life` is the command. */
const shell = (line, cwd) =>
  finish(['sh', '-c', `life() { "$NODE" "$LIFE" "$@"; }; ${line}`], {
    cwd,
    env: { NODE: process.execPath, LIFE: lifeScript },
  });
const generationIn = (cwd, name) => readPattern(fs.readFileSync(join(cwd, name))).generation;

test('a job with files to save outlives its reader', () => {
  const cwd = scratch();
  expect(shell('life run glider -g 3000 --every 1 -o p.rle --checkpoint p.ck | head -1', cwd).stderr).toBe('');
  expect([generationIn(cwd, 'p.rle'), generationIn(cwd, 'p.ck')]).toEqual([3000n, 3000n]);
});

test('and a full disk behind stdout', () => {
  const cwd = scratch();
  const { status, stderr } = shell('life run glider -g 9 --every 1 -o p.rle >/dev/full', cwd);
  expect([status, generationIn(cwd, 'p.rle')]).toEqual([1, 9n]);
  expect(stderr).toMatch(/^life: cannot write to standard output.*\n$/);
});

const SMALL_RUN =
  'run --random 56x56 --boundary periodic -g 9 --every 3 -o keep.pbm --checkpoint c --checkpoint-every 0';

test.each([
  [SMALL_RUN, /generation 9,/, ['keep.pbm']],
  ['search --soups 200 --checkpoint s', /block/, []],
])('a checkpoint that cannot be saved does not cost the result: %s', (line, result, files) => {
  const cwd = scratch();
  const { status, stdout, stderr } = shell(`ulimit -f 1; life ${line}`, cwd);
  expect(stdout).toMatch(result);
  expect(stderr).toMatch(/^life: the checkpoint was not saved: cannot write .*\n$/);
  expect([status, fs.readdirSync(cwd)]).toEqual([1, files]);
});

test.skipIf(!mpich)('nor does it when only one rank cannot write', () => {
  const cwd = scratch();
  const full = `const fs = require('fs'), { writeSync } = fs;
    fs.writeSync = (file, ...rest) => {
      if (process.env.PMI_RANK === '1' && fs.readlinkSync('/proc/self/fd/' + file).includes('/.c.'))
        throw Object.assign(new Error(), { syscall: 'write', code: 'ENOSPC' });
      return writeSync(file, ...rest);
    };`;
  fs.writeFileSync(join(cwd, 'full.cjs'), full);
  const env = { NODE_OPTIONS: '--require ./full.cjs' };
  const { status, stderr } = finish(onRanks(mpich, 2, [...SMALL_RUN.split(' '), '--engine', 'dense']), { cwd, env });
  expect(stderr).toBe('life: the checkpoint was not saved: cannot write c: the disk is full (on rank 1)\n');
  expect([status, generationIn(cwd, 'keep.pbm')]).toEqual([1, 9n]);
});

test('SIGTERM during a save removes the draft', async () => {
  const cwd = scratch();
  const child = spawn(process.execPath, [lifeScript, 'run', '--random', '40000x40000', '-o', 'a.rle'], { cwd });
  const watcher = fs.watch(cwd, (event) => event === 'change' && child.kill('SIGTERM') && watcher.close());
  const [, signal] = await once(child, 'exit');
  expect([signal, fs.readdirSync(cwd)]).toEqual(['SIGTERM', []]);
});

test.runIf(process.platform === 'linux')('SIGTERM removes the draft of a program that listens for Ctrl-C', () => {
  const folder = scratch();
  const script = `import { savePattern } from 'lifekit/node';
    import { readPattern } from 'lifekit';
    process.on('SIGINT', () => {});
    const pattern = readPattern('glider');
    const { cells } = pattern.data;
    const tree = cells.tree.bind(cells);
    const { readdirSync } = await import('node:fs');
    cells.tree = () => (readdirSync(process.argv[1]).length > 0 && process.kill(process.pid, 'SIGTERM'), tree());
    savePattern(process.argv[1] + '/a.mc', pattern);`;
  const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script, folder], { cwd: projectRoot });
  expect([signal, fs.readdirSync(folder)]).toEqual(['SIGTERM', []]);
});

test.each(['watch', 'serve'])('%s says that it takes no folder', (command) => {
  const { status, stderr } = spawnSync(process.execPath, [lifeScript, command, scratch()], { encoding: 'utf8' });
  expect(status).toBe(2);
  expect(stderr).toContain('is a folder, where only one pattern can go');
});

test('ranks write a shared file synchronously', () => {
  const folder = fs.realpathSync(scratch());
  const isDraft = (file) =>
    fs.existsSync(`/proc/self/fd/${file}`) && fs.readlinkSync(`/proc/self/fd/${file}`).startsWith(folder);
  const flagsOf = (file) => Number.parseInt(/flags:\s+(\d+)/.exec(fs.readFileSync(`/proc/self/fdinfo/${file}`))[1], 8);
  let flags = [];
  writeTogether({ ...ALONE, size: 2 }, join(folder, 'a'), () => {
    flags = fs.readdirSync('/proc/self/fd').filter(isDraft).map(flagsOf);
  });
  expect(flags.filter((each) => each & fs.constants.O_DSYNC)).toHaveLength(1);
});

test("a module's MPI library comes before the system's", () => {
  const folder = scratch();
  fs.writeFileSync(join(folder, 'libmpi.so.12'), '');
  expect(candidateFiles('MPICH', `:${folder}`).slice(0, 2)).toEqual([join(folder, 'libmpi.so.12'), 'libmpich.so.12']);
});

test.skipIf(!openMpi)('a launcher that is misused gets one warning', () => {
  const twice = finish([openMpi, '-n', '2', ...lifeCommand(['run', 'glider'])]);
  expect(twice.stderr).toBe('life: warning: each of the 2 ranks does the whole job; add --mpi to share it\n');
  const job = 'run --mpi --random 64x64 --boundary zero -g 1 --threads 4'.split(' ');
  const bound = finish([openMpi, '-n', '1', '--bind-to', 'hwthread', ...lifeCommand(job)]);
  expect(bound.stderr).toMatch(/^life: warning: .* too few for 4 threads; give mpiexec --bind-to none.*\n$/);
});

test('bytecode that is damaged or stale is ignored', () => {
  const folder = scratch();
  const names = fs.readdirSync(join(projectRoot, 'dist')).filter((name) => /^(command|life\.cjs)/.test(name));
  const altered = (ending, alter) => {
    for (const name of names) {
      const bytes = fs.readFileSync(join(projectRoot, 'dist', name));
      fs.writeFileSync(join(folder, name), name.endsWith(ending) ? alter(bytes) : bytes);
    }
    return spawnSync(process.execPath, [join(folder, 'life.cjs'), '--help'], { encoding: 'utf8' }).stdout;
  };
  expect(altered('.bytecode', (bytes) => bytes.fill(0x5a, bytes.length - 500_000))).toContain('Usage: life');
  expect(altered('command.cjs', (bytes) => String(bytes).replace('time each', 'TIME EACH'))).toContain('TIME EACH');
});

test("a run past HashLife's reach is refused, unless the cells repeat in place", () => {
  expect(shell('life run glider -g 2^4200').stderr).toMatch(/^.{0,80}HashLife holds at most 2\^4096 cells a side/);
  expect(shell('life run blinker -g 2^4200').stdout).toContain('population 3');
});

test('AVX-512 needs its DQ part', () => {
  const without = (bits) => detectFeatures((_code, leaf) => Int32Array.of(255, -1, -1, leaf === 7 ? ~bits : -1));
  expect([without(0).avx512, without(1 << 17)]).toEqual([true, { avx2: true, avx512: false, isZen5: false }]);
});

test.each([15, 30, 40, 50])('%i frames of a GIF at that rate take a second', async (fps) => {
  const frame = { width: 1, height: 1, pixels: Uint8Array.of(0), colours: [[0, 0, 0]] };
  const gif = Buffer.from(await encodeGif(Array(fps).fill(frame), fps));
  const control = Buffer.of(0x21, 0xf9, 4);
  let hundredths = 0;
  for (let at = gif.indexOf(control); at >= 0; at = gif.indexOf(control, at + 1))
    hundredths += gif.readUInt16LE(at + 4);
  expect(hundredths).toBe(100);
});

test('identify takes a count above its limit', async () => {
  expect(await identify(readPattern('glider'), { generations: 50_000_001 })).toMatchObject({ period: 4 });
});
