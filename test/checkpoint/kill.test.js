// LIFEKIT_KILLS=0-50 runs all fifty moments of each job; the default is the first three.
import { existsSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mix } from '../../src/base/mixing.js';
import { begin, finish, lifeCommand, resultsOf, until } from '../mpi/commands.js';
import { isAlive, mpich, onRanks, openMpi, ranksOf } from '../mpi/launch.js';
import { scratchFolder } from '../support/programs.js';

const [FIRST, END] = (process.env.LIFEKIT_KILLS ?? '0-3').split('-').map(Number);
const KEEP = ['--checkpoint', 'state', '--checkpoint-every', 0];
const RUN = ['run', '--random', '3001x2003', '--boundary', 'periodic', '-g', 3000, '--threads', 1, '-o', 'out.pbm'];
const PLANE = ['run', '--random', '4200x4200', '-g', 300, '--engine', 'tiles', '--threads', 1, '-o', 'out.pbm'];
const SEARCH = ['search', '--seed', 'kill', '--soups', 3000, '--threads', 1];

/** A seeded number from 0 to 1. */
const chance = (moment, use) => (mix(1 + 8 * moment + use) >>> 0) / 2 ** 32;

function outcomeOf(result, cwd) {
  expect(result.status, result.stderr).toBe(0);
  const output = join(cwd, 'out.pbm');
  return { reports: resultsOf(result), file: existsSync(output) && readFileSync(output, 'latin1') };
}

/** Even moments come at a time within the job. Odd ones come during one of its first saves. `haste` brings both forward. */
async function killAt(moment, command, cwd, duration, haste) {
  const { child, ended } = begin(command, { cwd });
  let ranks = [];
  const kill = () => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    ranks = ranksOf(child).filter(Boolean);
    const everyone = [child.pid, ...ranks];
    const victims = chance(moment, 2) < 0.25 ? everyone : [everyone[Math.floor(chance(moment, 3) * everyone.length)]];
    for (const pid of victims.filter(isAlive)) process.kill(pid, 'SIGKILL');
  };
  const drafts = new Set();
  const watcher = watch(cwd, (_event, name) => {
    if (moment % 2 === 0 || !name.startsWith('.state') || drafts.has(name)) return;
    if (drafts.add(name).size === 1 + Math.floor((3 * chance(moment, 1)) / haste)) kill();
  });
  const timer = moment % 2 === 0 && setTimeout(kill, (chance(moment, 0) * duration) / haste);
  const { status } = await ended;
  clearTimeout(timer);
  watcher.close();
  await until(() => !ranks.some(isAlive));
  return status !== 0;
}

async function expectNothingLost(job, commandFor) {
  const cwd = scratchFolder();
  const clear = () => readdirSync(cwd).map((name) => rmSync(join(cwd, name)));
  const expected = outcomeOf(finish(lifeCommand([...job, '--json']), { cwd }), cwd);
  const start = performance.now();
  finish(commandFor([...job, ...KEEP], 0), { cwd });
  const duration = performance.now() - start;
  const counts = { inSaves: 0, resumed: 0 };
  for (let moment = FIRST; moment < END; moment++) {
    const command = commandFor([...job, ...KEEP, '--json'], moment);
    // A job that was over before its moment came runs again.
    for (let haste = 1, wasKilled = false; !wasKilled; haste *= 1.5) {
      clear();
      wasKilled = await killAt(moment, command, cwd, duration, haste);
    }
    counts.inSaves += readdirSync(cwd).some((name) => name.endsWith('.tmp'));
    const result = finish(command, { cwd });
    counts.resumed += result.stderr.includes('resuming');
    const { reports, file } = outcomeOf(result, cwd);
    expect(reports, `moment ${moment}`).toEqual(expected.reports);
    expect(file === expected.file, `moment ${moment}`).toBe(true);
    expect(readdirSync(cwd).filter((name) => name.startsWith('.state'))).toEqual([]);
  }
  if (process.env.LIFEKIT_KILLS) console.log(job[0], counts);
}

const LONG = 1_000_000;

test('run survives kill -9', () => expectNothingLost(RUN, lifeCommand), LONG);

test('search survives kill -9', () => expectNothingLost(SEARCH, lifeCommand), LONG);

test.skipIf(!mpich || !openMpi).each([
  ['even rows', [...RUN, '--engine', 'dense']],
  ['the plane', PLANE],
])(
  'run --mpi on %s survives kill -9 of a rank, the launcher or all',
  (_name, job) =>
    expectNothingLost(job, (args, moment) => onRanks(moment % 4 < 2 ? mpich : openMpi, 2 + (moment % 3 === 2), args)),
  LONG,
);
