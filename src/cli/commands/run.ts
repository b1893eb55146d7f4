import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { ResumableRun } from '../../checkpoint/resumable.js';
import type { EngineOptions } from '../../engines/settings.js';
import type { Pattern } from '../../pattern/pattern.js';
import { descriptorNamed } from '../../platform/node/files/io.js';
import { addEngineFlags, addPatternFlags, countFlag, type PatternFlags, positiveCountFlag } from '../input/flags.js';
import { requireDistinct } from '../input/folders.js';
import { addLongJobFlags, checkLongJobFlags, checkRankInputs, type LongJobFlags } from '../input/long-job-flags.js';
import { type CliInput, forEachInput, inputsOf } from '../input/open.js';
import { UsageError } from '../output/failure.js';
import { outliveStdout, printLine, printToStderr, reportSetback } from '../output/print.js';
import { printRecord } from '../output/records.js';
import { type Host, type HostedUniverse, THIS_PROCESS } from '../run/host.js';
import { runToEnd } from '../run/loop.js';
import { type Report, reportAsRecord, reportAsText } from '../run/report.js';
import { OutputPaths } from '../saving/paths.js';

export { REPORT_TABLE as csv } from '../run/report.js';

interface RunFlags extends PatternFlags, EngineOptions, LongJobFlags {
  readonly generations?: bigint;
  readonly rewind?: bigint;
  readonly output?: string;
  readonly print?: boolean;
  readonly every?: bigint;
  readonly untilStable?: boolean;
  readonly json?: boolean;
}

/** How far `--until-stable` looks when `-g` does not say. */
const STABLE_SEARCH = 10n ** 9n;

const EXAMPLES = `
Examples:
  life run r-pentomino -g 1103                    population and box after 1103 generations
  life run gosper-gun -g 1e30                     exact at any size
  life run glider -g 4 --every 1 --print          show each generation
  life run pattern.rle -g 2^20 -o later.mc        save the result
  life run pattern.cells -o pattern.rle           convert
  life run patterns/ --csv                        inspect a folder
  life run *.cells -o 'out/{name}.rle'            convert many files
  life run --random 512x512 --boundary periodic --until-stable`;

async function runOne(host: Host, input: CliInput, flags: RunFlags, paths?: OutputPaths): Promise<void> {
  const { engine, backend, threads, memory, every, untilStable, print, output, json, checkpoint } = flags;
  const { file, open } = input;
  const pattern = flags.rewind ? (await import('../../analysis/rewind.js')).rewind(open(), flags.rewind) : open();
  const startedAt = performance.now();
  const generations = flags.generations ?? (untilStable ? STABLE_SEARCH : 0n);
  const destination = paths?.destinationOf(input, pattern, pattern.generation + generations);
  const start = (from: Pattern): HostedUniverse => host.start(from, { engine, backend, threads, memory });
  let resumable: ResumableRun<HostedUniverse> | undefined;
  if (checkpoint !== undefined) {
    const { openRun } = await import('../../checkpoint/open-run.js');
    const job = { ...flags, checkpoint, generations, onWarning: reportSetback };
    resumable = openRun(pattern, job, host.team, start, (notice) => printToStderr(`life: ${notice}`));
  }
  const universe = resumable?.runner ?? start(pattern);
  if (resumable?.wasResumed) printToStderr(`life: resuming from ${checkpoint} at generation ${universe.generation}`);
  const active = { host, universe, runner: resumable ?? universe };
  // With the pattern on stdout, nothing else may go there.
  const write = output === '-' ? printToStderr : printLine;
  const { name, author } = pattern;
  const report = (result: Report): void =>
    json ? printRecord(reportAsRecord({ ...result, name, author }), write) : write(reportAsText(result));
  const { width, height } = (resumable ?? pattern.data).space.grid;
  const job = {
    file,
    first: pattern.generation,
    loaded: universe.generation,
    area: width * height,
    generations,
    every,
    untilStable,
    byState: json,
  };
  try {
    await runToEnd(active, { ...job, print, destination, checkpoint, startedAt, report });
  } finally {
    universe.dispose();
  }
}

function checkUsage(inputs: readonly CliInput[], flags: RunFlags): void {
  const { output, print, checkpoint, mpi } = flags;
  checkLongJobFlags(flags);
  if (print && output === '-') throw new UsageError('--print and -o - cannot share stdout');
  if (checkpoint !== undefined && inputs.length > 1)
    throw new UsageError('--checkpoint keeps one pattern, not several');
  if (mpi) checkRankInputs(inputs.map(({ file }) => file));
}

async function runAll(host: Host, files: string[], flags: RunFlags): Promise<void> {
  const { output, json, checkpoint } = flags;
  const inputs = inputsOf(files, { ...flags, dropsBlinkingMarks: checkpoint !== undefined && existsSync(checkpoint) });
  checkUsage(inputs, flags);
  const checkPath = (path: string): void => {
    requireDistinct({ '--checkpoint': checkpoint, '-o': path });
    host.checkSavePath(path);
  };
  const paths = output === undefined ? undefined : new OutputPaths(output, inputs, checkPath);
  if (checkpoint !== undefined || (output !== undefined && descriptorNamed(output) !== 1)) outliveStdout();
  await forEachInput(inputs, json && output !== '-', (input) => host.together(() => runOne(host, input, flags, paths)));
}

async function run(files: string[], flags: RunFlags): Promise<void> {
  if (!flags.mpi) return runAll(THIS_PROCESS, files, flags);
  const { hostOf, withRanks } = await import('../run/mpi.js');
  await withRanks((ranks) => runAll(hostOf(ranks), files, flags));
}

export function define(command: Command): void {
  command
    .description('Evolves each pattern, and reports or saves the result. With no -g it inspects or converts.')
    .argument('[patterns...]', 'files in any format, folders, - for stdin, built-in names or apgcodes')
    .option('-g, --generations <count>', 'how many further generations: 1000, 1e9, 2^64 (default: 0)', countFlag)
    .option('--rewind <count>', 'first take its ships and oscillators back so many generations', countFlag)
    .option(
      '-o, --output <file>',
      'save in the format that the extension names, with {name} and {generation} filled in; - is stdout',
    )
    .option('--print', 'print the cells as text at each report')
    .option('--every <count>', 'report every so many generations, not just the last', positiveCountFlag)
    .option('--until-stable', 'stop once the pattern is empty, still or periodic (-g defaults to 1e9)')
    .option('--json', 'one JSON object a line');
  addLongJobFlags(addEngineFlags(addPatternFlags(command)))
    .addHelpText('after', EXAMPLES)
    .action(run);
}
