import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { shortCount } from '../../base/counts.js';
import { saveChart } from '../../bench/chart-panel.js';
import { type BenchmarkOptions, benchmarkWith } from '../../bench/ladder.js';
import type { OwnSteps } from '../../bench/own-steps.js';
import { checkPlaneJob, PlaneTable } from '../../bench/plane.js';
import { benchmarkChart, planeChart } from '../../bench/plot.js';
import { rooflineChart } from '../../bench/roofline.js';
import { MAX_THREADS } from '../../engines/settings.js';
import type { Ranks } from '../../mpi/ranks.js';
import { checkWritable, withFileErrors } from '../../platform/node/files/io.js';
import { pictureFormatOf } from '../../render/render.js';
import { boundaryOption, integerFlag, type PatternFlags, positiveCountFlag, sizeFlag } from '../input/flags.js';
import { requireDistinct } from '../input/folders.js';
import { checkLongJobFlags, checkRankInputs } from '../input/long-job-flags.js';
import { inputsOf } from '../input/open.js';
import { interruptibly, markInterrupted } from '../interrupt.js';
import { printLadderRow, printPlaneRow } from '../output/bench-table.js';
import type { CsvLayout } from '../output/csv.js';
import { reportFailure, UsageError } from '../output/failure.js';
import { outliveStdout, printToStderr, warn } from '../output/print.js';
import { printRecord, setCsvLayout } from '../output/records.js';

interface BenchFlags extends BenchmarkOptions, Pick<PatternFlags, 'random'> {
  readonly with?: readonly string[];
  readonly generations?: bigint;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly mpi?: boolean;
  readonly output?: string;
  readonly roofline?: string;
}

export const csv: CsvLayout = {
  columns:
    'width height name backend threads ranks cellsPerSecond bitsPerCell speedUp parallelSpeedUp efficiency spread checksum depth'.split(
      ' ',
    ),
};
const PLANE_TABLE: CsvLayout = {
  columns: 'name ranks generations seconds generationsPerSecond speedUp spread checksum'.split(' '),
};
const PLANE_GENERATIONS = 1000n;

const EXAMPLES = `
Examples:
  life bench
  life bench --with mine.mjs                       check and time your own
  life bench --size 512,2048,8192 --threads 1,2,4 -o scaling.png
  life bench acorn -g 5000                         the steps that have an infinite grid
  mpiexec -n 4 life bench --mpi --size 8192 --boundary periodic --csv`;

/** Prints rows as they come. An interrupted run keeps those, and gives none for a plot. */
async function report<Row extends object>(
  rowsOf: (signal: AbortSignal) => AsyncGenerator<Row>,
  print: (row: Row, before: Row | undefined) => void,
  json: boolean | undefined,
): Promise<Row[] | undefined> {
  const rows: Row[] = [];
  try {
    await interruptibly(async (signal) => {
      for await (const row of rowsOf(signal)) {
        if (json) printRecord(row);
        else print(row, rows.at(-1));
        rows.push(row);
      }
    });
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error;
    markInterrupted();
    return undefined;
  }
  return rows;
}

async function benchGrid(flags: BenchFlags, own: OwnSteps, ranks: Ranks | undefined): Promise<void> {
  const { size, threads, output, roofline } = flags;
  const together = ranks && (await import('../../mpi/bench.js')).benchmarkTogether.bind(undefined, ranks);
  const isSweep = ranks !== undefined || [size, threads].some((list) => [list].flat().length > 1);
  const rows = await report(
    (signal) => (together ?? benchmarkWith)({ ...flags, signal }, own),
    (row, before) => printLadderRow(row, before, isSweep, ranks !== undefined),
    flags.json,
  );
  if (rows && output !== undefined) await saveChart(output, benchmarkChart(rows));
  if (rows && roofline !== undefined) await saveChart(roofline, rooflineChart(rows));
}

async function benchPlane(
  file: string | undefined,
  flags: BenchFlags,
  own: OwnSteps,
  ranks: Ranks | undefined,
): Promise<void> {
  const { random, output, generations = PLANE_GENERATIONS } = flags;
  const [input] = inputsOf(file, { random });
  const job = { pattern: input.open(), generations };
  checkPlaneJob(job, own);
  setCsvLayout(PLANE_TABLE);
  const mpi = ranks && (await import('../../mpi/bench.js'));
  const onOmitted = (name: string, reason: string): void => warn(`left out ${name}: ${reason}`);
  const rows = await report(
    (signal) =>
      ranks && mpi
        ? mpi.benchmarkPlaneTogether(ranks, { ...job, signal }, own, onOmitted)
        : new PlaneTable({ ...job, signal }).climb(own, onOmitted),
    (row, before) => printPlaneRow(row, before, generations),
    flags.json,
  );
  const title = `${input.file}, ${shortCount(generations)} generations`;
  if (rows?.length && output !== undefined) await saveChart(output, planeChart(rows, title));
}

function checkUsage(file: string | undefined, flags: BenchFlags): void {
  if (file === undefined && !flags.random) {
    if (flags.generations !== undefined) throw new UsageError('-g goes with a pattern, or with --random');
    return;
  }
  const misfit = (['size', 'boundary', 'threads', 'roofline'] as const).find((flag) => flags[flag] !== undefined);
  if (misfit) throw new UsageError(`--${misfit} is for the steps that have a finite grid, which take no pattern`);
  if (flags.mpi) checkRankInputs([file]);
}

async function benchOn(file: string | undefined, given: BenchFlags, ranks?: Ranks): Promise<void> {
  checkUsage(file, given);
  const flags = ranks?.rank ? { ...given, output: undefined, roofline: undefined, with: [] } : given;
  const { output, roofline, json, with: paths = [] } = flags;
  for (const path of paths) withFileErrors('read', path, () => readFileSync(path));
  requireDistinct({ '-o': output, '--roofline': roofline });
  for (const path of [output, roofline].filter((each) => each !== undefined)) {
    pictureFormatOf(path);
    checkWritable(path);
    outliveStdout();
  }
  const own: OwnSteps = {
    paths,
    onFault(path, fault): void {
      reportFailure(fault, { file: path, json: json && !flags.csv });
      for (const line of fault.picture) printToStderr(line);
    },
  };
  await (file === undefined && !flags.random ? benchGrid(flags, own, ranks) : benchPlane(file, flags, own, ranks));
}

async function bench(file: string | undefined, flags: BenchFlags): Promise<void> {
  checkLongJobFlags(flags);
  if (!flags.mpi) return benchOn(file, flags);
  const { withRanks } = await import('../run/mpi.js');
  await withRanks((ranks) => benchOn(file, flags, ranks));
}

const listFlag =
  <T>(parse: (text: string) => T) =>
  (text: string): T[] =>
    text.split(',').map((item) => parse(item.trim()));

export function define(command: Command): void {
  command
    .description('Times each implementation, from naive loops to vector code on all threads and ranks.')
    .argument('[pattern]', 'time the steps that have an infinite grid on this (default: a soup on a finite grid)')
    .option(
      '--with <file>',
      'check and time your own module too; it may be repeated',
      (path: string, paths: string[] = []) => [...paths, path],
    )
    .option('--size <WxH,…>', 'the sizes of the finite grid (default: 2048x2048)', listFlag(sizeFlag))
    .option(
      '--threads <count,…>',
      'the numbers of threads to try (default: all cores)',
      listFlag(integerFlag(1, MAX_THREADS)),
    )
    .addOption(boundaryOption("the grid's edges (default: zero)"))
    .option('--random <WxH>', 'a soup on the infinite grid, in place of a pattern', sizeFlag)
    .option('-g, --generations <count>', 'how far the pattern runs (default: 1000)', positiveCountFlag)
    .option('--mpi', 'also try the ranks that mpiexec or srun started')
    .option('-o, --output <file>', 'save a plot of speed, speed-up and efficiency: .png, .svg or .gif')
    .option('--roofline <file>', 'save a plot of each step under the limits of memory and of the gates')
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', EXAMPLES)
    .action(bench);
}
