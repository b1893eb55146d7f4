// Checks results on this machine's GPU, threads and ranks, and then times them. It ends within ten minutes.
// Usage: node bench/machine.mjs [minutes]
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { nodeRunning, reportsOf, run } from './cluster-launch.mjs';

const MINUTES = Number(process.argv[2] ?? 10);
/** No job starts in the last part of the time, and none takes longer than that. */
const LAST_SHARE = 1 / 5;
const STRETCH_SECONDS = 0.8;
const RULES = ['B3/S23', 'B36/S23', 'B2-a/S12', '345/2/4'];
const GPU_SIDES = [2048, 8192, 32768];

const life = nodeRunning('../dist/life.cjs');
const cores = availableParallelism();
const counts = [...new Set([1, 2, 4, 8, 16, 32, 64, 128, cores])]
  .filter((count) => count <= cores)
  .sort((a, b) => a - b);
const mpiexec = ['mpiexec.mpich', 'mpiexec'].find((name) => spawnSync(name, ['--version']).status === 0);
const hasTime = () => performance.now() < 60_000 * MINUTES * (1 - LAST_SHARE);

const soup = (width, height, rule, boundary = 'periodic') => [
  'run',
  '--random',
  `${width}x${height}`,
  '--rule',
  rule,
  '--boundary',
  boundary,
  '--json',
];
const reportsFor = (args, launcher = []) =>
  reportsOf(run([...launcher, ...life, ...args], {}, 60_000 * MINUTES * LAST_SHARE));

const onGpu = (job) => reportsFor([...job, '--engine', 'gpu']);
const onThreads = (threads) => (job) => reportsFor([...job, '--engine', 'dense', '--threads', threads]);
const onRanks = (ranks) => (job) => reportsFor([...job, '--mpi', '--threads', 1], [mpiexec, '-n', ranks]);

function findAdapter() {
  try {
    return onGpu([...soup(64, 64, RULES[0]), '-g', 1])[0].adapter;
  } catch (error) {
    console.log(`No GPU: ${error.message.trim().split('\n').at(-1)}`);
    return undefined;
  }
}

function check(name, runner, generations) {
  const outcome = (reports) =>
    JSON.stringify(['population', 'statePopulations', 'bounds'].map((key) => reports.at(-1)[key]));
  for (const [index, rule] of RULES.entries()) {
    const job = [...soup(1500, 1100, rule, ['periodic', 'zero', 'reflect'][index % 3]), '-g', generations];
    if (outcome(runner(job)) !== outcome(onThreads(1)(job))) throw new Error(`${name} is wrong in ${rule}`);
  }
  console.log(`${name}: the same results as one thread`);
}

/** The speed of the last of three stretches, which are lengthened until they can be timed. The first ones load and tune. */
function gcellsOf(runner, side, rule) {
  for (let stretch = Math.ceil(2 ** 28 / side ** 2); hasTime(); ) {
    const [before, last] = runner([...soup(side, side, rule), '-g', 3 * stretch, '--every', stretch]).slice(-2);
    const seconds = Math.max(last.seconds - before.seconds, 1e-3);
    if (seconds >= STRETCH_SECONDS / 2) return Number(((stretch * side ** 2) / seconds / 1e9).toPrecision(3));
    stretch = Math.ceil((stretch * STRETCH_SECONDS) / seconds);
  }
  return undefined;
}

const secondsOf = (command) => (threads) =>
  hasTime()
    ? reportsFor([...command.split(' '), '--json', '--threads', threads])
        .at(-1)
        .seconds.toFixed(2)
    : undefined;

function printRow(title, columns, measure) {
  const figure = (column) => {
    try {
      return measure(column) ?? 'no time left';
    } catch (error) {
      process.exitCode = 1;
      return `failed (${error.message.trim().split('\n').at(-1)})`;
    }
  };
  console.log(`${title}: ${columns.map((column) => `${column}: ${figure(column)}`).join(', ')}`);
}

console.log(`${cpus()[0].model}, ${cores} cores, Node ${process.version}`);
const adapter = findAdapter();
if (adapter) check(adapter, onGpu, 101);
// Threads start only for a long job.
check(`${cores} threads`, onThreads(cores), 20_001);
if (mpiexec) check(`${cores} ranks`, onRanks(cores), 1001);
else console.log('No MPI');

const sides = /swiftshader|llvmpipe/i.test(adapter) ? GPU_SIDES.slice(0, 1) : GPU_SIDES;
for (const rule of adapter ? RULES : [])
  printRow(`GPU, ${rule}, Gcell/s by side`, sides, (side) => gcellsOf(onGpu, side, rule));
for (const side of [4096, 32768])
  printRow(`dense, ${side}², Gcell/s by threads`, counts, (threads) => gcellsOf(onThreads(threads), side, RULES[0]));
if (mpiexec) printRow('dense, 32768², Gcell/s by ranks', counts, (ranks) => gcellsOf(onRanks(ranks), 32768, RULES[0]));
for (const [name, command] of Object.entries({
  tiles: 'run --random 12000x12000 -g 10000 --engine tiles',
  hashlife: 'run --random 4096x4096 -g 4096 --engine hashlife',
  'a range rule': 'run --random 8192x8192 --boundary periodic --rule R5,C0,M1,S34..58,B34..45,NM -g 200',
  search: 'search --seed machine --soups 100000',
}))
  printRow(`${name}, seconds by threads`, counts, secondsOf(command));
