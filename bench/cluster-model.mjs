// The scaling model of bench/cluster.md, and the measurements that feed it.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { median, nodeRunning, reportsOf, run } from './cluster-launch.mjs';

export const scratch = mkdtempSync(join(tmpdir(), 'lifekit-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The package's own planning and MPI code, which it does not export. */
const internals = join(scratch, 'internals.mjs');
buildSync({
  stdin: {
    contents: `import { installNodePlatform } from './platform/node/install.js';
      installNodePlatform();
      export { cutIntoSlabs, densePart } from './mpi/dense-part.js';
      export { depthFor } from './mpi/moving-bands.js';
      export { SharingPolicy } from './mpi/policy.js';
      export { Ranks } from './mpi/ranks.js';
      export { planFor } from './engines/dense/plan.js';
      export { backendNamed } from './kernels/backends.js';
      export { parseSpace } from './pattern/space.js';`,
    resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
  },
  outfile: internals,
  bundle: true,
  format: 'esm',
  platform: 'node',
  external: ['koffi', 'webgpu'],
  define: { PRECOMPILED_KERNELS: '{}', 'import.meta.url': JSON.stringify(import.meta.url) },
});
const { backendNamed, cutIntoSlabs, densePart, depthFor, parseSpace, planFor, SharingPolicy } = await import(
  pathToFileURL(internals)
);

export const life = nodeRunning('../dist/life.cjs');
const STRETCHES = 4;
/** Reductions and broadcasts in a slice. */
const MEETINGS = 8;
/** A tile's side, and its bytes in a message. */
const [TILE, TILE_BYTES] = [26, 112];

/** The arguments for a soup, on a torus or on the plane, that reports after each of a few stretches. */
export const soupJob = ({ width, height, stretch, isPlane }) => [
  ...['run', '--random', `${width}x${height}`, '--threads', 1],
  ...(isPlane ? ['--engine', 'tiles'] : ['--boundary', 'periodic', '--engine', 'dense']),
  ...['-g', STRETCHES * stretch, '--every', stretch, '--json'],
];

/** The median stretch, which leaves out starting and loading. */
export function secondsPerGeneration(output) {
  const reports = reportsOf(output).filter((report) => report.generation);
  const lengths = reports.slice(1).map(({ seconds }, index) => seconds - reports[index].seconds);
  return median(lengths) / Number(reports[0].generation);
}

/** The halo's depth, and how many rows an average generation computes in the inner and the edge slabs. */
function workOf(width, rows, threads, sides) {
  const job = { ...parseSpace(`B3/S23:T${width},${rows}`), backend: backendNamed('auto'), threads };
  const plan = planFor(job, rows);
  const depth = sides.length > 0 ? densePart.depthFor(job, rows) : plan.depth;
  const { heights, inner } = cutIntoSlabs(job, plan, { rows, depth, sides });
  const computed = (slabs) => slabs.reduce((sum, height) => sum + height + depth - 1, 0);
  const innerRows = computed(heights.slice(...inner));
  return { depth, innerRows, edgeRows: computed(heights) - innerRows };
}

/** Busy cores slow each other, and ranks go at the pace of the slowest, so this is the slower of two processes side by side. */
function secondsSideBySide(grid) {
  const twice = 'other=$1; shift; "$@" > "$other" & "$@" && wait $!';
  const other = join(scratch, 'other.json');
  const outputs = [run(['sh', '-c', twice, 'sh', other, ...life, ...soupJob(grid)]), readFileSync(other, 'utf8')];
  return Math.max(...outputs.map(secondsPerGeneration));
}

/** Cells that one thread computes in a second, on a grid of the size of one rank's share. On the plane, those asleep count. */
export function measureKernel(grid, ranks) {
  const [width, height] = [grid.width, grid.height / ranks];
  const { innerRows = height, edgeRows = 0 } = grid.isPlane ? {} : workOf(width, height, 1, []);
  return (width * (innerRows + edgeRows)) / secondsSideBySide({ ...grid, height });
}

/** `onTwoRanks` runs a command and gives its output. Seconds for a short message, and bytes a second for long ones. */
export const measureLink = (onTwoRanks) => reportsOf(onTwoRanks([...nodeRunning('cluster-link.mjs'), internals]))[0];

function evenRows({ width, height }, { ranks, threads = 1, kernel, latency, bandwidth }) {
  const { depth, innerRows, edgeRows } = workOf(width, height / ranks, threads, ['top', 'bottom']);
  const rowSeconds = (width * depth) / kernel;
  const travel = latency + (2 * depth * width) / 8 / bandwidth;
  return (Math.max((innerRows * rowSeconds) / threads, travel) + edgeRows * rowSeconds) / depth;
}

/** What a generation of a soup on the plane is made of, in seconds. */
export function movingBands({ width, height }, { ranks, threads = 1, kernel, latency, bandwidth }) {
  const { exchangeMs } = policyFor(ranks, latency);
  const sides = Math.min(2, ranks - 1);
  const rowSeconds = width / kernel / threads;
  const tradedRow = (sides * width * TILE_BYTES) / TILE ** 2 / bandwidth;
  const depth = depthFor(exchangeMs + 1000 * TILE * (tradedRow + rowSeconds), 1000 * rowSeconds, 1, 3);
  const parts = {
    own: (height / ranks) * rowSeconds,
    halos: sides * (depth + TILE) * rowSeconds,
    bandwidth: ((depth + TILE) * tradedRow) / depth,
    latency: (3 * latency) / depth,
  };
  return { depth, parts };
}

const meetingSeconds = (ranks, latency) => Math.ceil(Math.log2(ranks)) * latency;
const policyFor = (ranks, latency) => new SharingPolicy({}, {}, ranks, 0, 1000 * meetingSeconds(ranks, latency));

/** Seconds for a generation. */
export function model(grid, machine) {
  const { ranks, latency } = machine;
  const work = grid.isPlane
    ? Object.values(movingBands(grid, machine).parts).reduce((a, b) => a + b)
    : evenRows(grid, machine);
  return work * (1 + (1000 * MEETINGS * meetingSeconds(ranks, latency)) / policyFor(ranks, latency).sliceMs);
}

const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
export const show = {
  time: (seconds) => (seconds < 1e-3 ? `${figure(seconds * 1e6)} µs` : `${figure(seconds * 1e3)} ms`),
  cells: (rate) => `${figure(rate / 1e9)} Gcell/s`,
  bytes: (rate) => `${figure(rate / 1e6)} MB/s`,
  ratio: (ratio) => ratio.toFixed(2),
  grid: ({ width, height, isPlane }) => `${width}×${height} ${isPlane ? 'soup on the plane' : 'torus'}`,
};

export function printTable(title, [head, ...rows]) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}
