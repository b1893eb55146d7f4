// Measures two ranks against one on this machine, checks the scaling model against them, and prints its prediction.
// Usage: node bench/cluster.mjs [launcher]     (default: mpiexec.mpich; needs `npm run build`)
import { cpus } from 'node:os';
import { reportsOf, run } from './cluster-launch.mjs';
import {
  life,
  measureKernel,
  measureLink,
  model,
  movingBands,
  printTable,
  secondsPerGeneration,
  show,
  soupJob,
} from './cluster-model.mjs';

const launcher = process.argv[2] ?? 'mpiexec.mpich';
const LARGE = { width: 32768, height: 32768, stretch: 288 };
const SMALLER = [
  { width: 4096, height: 4096, stretch: 8400 },
  { width: 1024, height: 1024, stretch: 80_000 },
  { width: 16384, height: 16384, stretch: 600, isPlane: true },
  { width: 8192, height: 8192, stretch: 600, isPlane: true },
];
const TRILLION = { width: 1e6, height: 1e6, stretch: 128 };
const NODES = 1000;
/** Makes each process say how much memory it held at most. */
const PEAK = `--import=data:text/javascript,process.on('exit',()=>console.log('{"peak":'+process.resourceUsage().maxRSS+'}'))`;

function onRanks(ranks, grid) {
  const start = performance.now();
  const output = run([launcher, '-n', ranks, life[0], PEAK, life[1], ...soupJob(grid), '--mpi']);
  const reports = reportsOf(output);
  return {
    wall: (performance.now() - start) / 1000,
    generation: secondsPerGeneration(output),
    megabytes: Math.max(...reports.map(({ peak = 0 }) => peak)) / 1024,
    population: reports.findLast((report) => report.population).population,
  };
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}, ${launcher}`);

const [one, two] = [1, 2].map((ranks) => onRanks(ranks, LARGE));
if (one.population !== two.population) throw new Error('the ranks disagree');
const empty = onRanks(2, { width: 64, height: 64, stretch: 1 }).megabytes;
const row = (name, format, value) => [
  name,
  format(value(one)),
  format(value(two)),
  show.ratio(value(two) / value(one)),
];
const megabytes = (count) => `${Math.round(count)} MB`;
printTable(`${show.grid(LARGE)}, one thread a rank`, [
  ['', 'one rank', 'two ranks', 'ratio'],
  row('speed', show.cells, ({ generation }) => (LARGE.width * LARGE.height) / generation),
  row('the same with starting and loading', show.cells, ({ wall }) => (4 * LARGE.stretch * LARGE.width ** 2) / wall),
  row('peak memory of a rank', megabytes, (result) => result.megabytes),
  row(`the same without Node's and MPI's ${megabytes(empty)}`, megabytes, (result) => result.megabytes - empty),
]);

const SOUP = { width: 30_000, height: 30_000, stretch: 75, isPlane: true };
const [alone, four] = [1, 4].map((ranks) => onRanks(ranks, SOUP).megabytes - empty);
console.log(
  `\n${show.grid(SOUP)}: ${megabytes(alone)} on one rank, and ${show.ratio(four / alone)} of that on each of four`,
);

const link = measureLink((command) => run([launcher, '-n', 2, ...command]));
printTable(`The model against two ranks; latency ${show.time(link.latency)}, bandwidth ${show.bytes(link.bandwidth)}`, [
  ['grid', 'kernel rate', 'model', 'measured', 'measured ÷ model'],
  ...[LARGE, ...SMALLER].map((grid) => {
    const kernel = measureKernel(grid, 2);
    const [expected, { generation }] = [
      model(grid, { ranks: 2, kernel, ...link }),
      grid === LARGE ? two : onRanks(2, grid),
    ];
    return [
      show.grid(grid),
      show.cells(kernel),
      show.time(expected),
      show.time(generation),
      show.ratio(generation / expected),
    ];
  }),
]);

const kernel = measureKernel(TRILLION, NODES);
const links = {
  'as measured here': link,
  '10 Gbit/s, 50 µs (assumed)': { latency: 50e-6, bandwidth: 1.25e9 },
  '1 Gbit/s, 1 ms (assumed)': { latency: 1e-3, bandwidth: 1.25e8 },
};
printTable(`A prediction, not a measurement: 10^12 cells on ${NODES} nodes; kernel rate ${show.cells(kernel)}`, [
  ['link', 'threads a node', 'a generation', 'speed', 'share of the kernel rate'],
  ...Object.entries(links).flatMap(([name, each]) =>
    [2, 16].map((threads) => {
      const seconds = model(TRILLION, { ranks: NODES, threads, kernel, ...each });
      return [
        name,
        threads,
        show.time(seconds),
        show.cells(1e12 / seconds),
        show.ratio(1e12 / seconds / (NODES * threads * kernel)),
      ];
    }),
  ),
]);

const PLANE = { ...TRILLION, stretch: 600, isPlane: true };
const sleepy = measureKernel(PLANE, NODES);
printTable(`Likewise a soup on the plane, some 1,500 generations old; kernel rate ${show.cells(sleepy)}`, [
  ['link', 'threads a node', 'depth', 'a generation', 'share of the kernel rate', 'what binds it next'],
  ...Object.entries(links).flatMap(([name, each]) =>
    [1, 16].map((threads) => {
      const machine = { ranks: NODES, threads, kernel: sleepy, ...each };
      const [seconds, { depth, parts }] = [model(PLANE, machine), movingBands(PLANE, machine)];
      const { own, ...rest } = parts;
      const [[worst, cost]] = Object.entries(rest).sort((a, b) => b[1] - a[1]);
      return [
        name,
        threads,
        depth,
        show.time(seconds),
        show.ratio(own / seconds),
        `${worst}, ${show.ratio(cost / seconds)}`,
      ];
    }),
  ),
]);
