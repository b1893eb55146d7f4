import { type Command, Option } from 'commander';
import { groupDigits } from '../../base/counts.js';
import type { CheckpointedSearchOptions } from '../../node/checkpoint/search.js';
import type { SearchResult } from '../../search/result.js';
import { DEFAULT_SOUPS, type SearchOptions, searchSoups } from '../../search/search.js';
import type { CsvLayout } from '../csv.js';
import { reportFailure } from '../failure.js';
import { backendOption, integerFlag, threadsOption } from '../flags.js';
import { interruptibly, markInterrupted } from '../interrupt.js';
import { addLongJobFlags, checkLongJobFlags, type LongJobFlags } from '../long-job-flags.js';
import { clearStatus, printToStderr, reportSetback, writeOut } from '../output.js';
import { ProgressBar } from '../progress.js';
import { printRecord } from '../records.js';
import { searchReport } from '../search-report.js';

interface SearchFlags extends Pick<SearchOptions, 'seed' | 'rule' | 'backend' | 'threads'>, LongJobFlags {
  readonly soups: number;
  readonly show?: number;
  readonly json?: boolean;
}

/** A row for each object of the census. */
export const csv: CsvLayout = {
  columns: ['rule', 'seed', 'soups', 'apgcode', 'name', 'count', 'samples', 'error'],
  rowsOf: ({ census, names, samples, rule, seed, soups }: SearchResult): object[] =>
    Object.entries(census).map(([apgcode, count]) => ({
      rule,
      seed,
      soups,
      apgcode,
      name: names[apgcode],
      count,
      samples: samples[apgcode],
    })),
};

const EXAMPLES = `
Examples:
  life search --seed my-hunt --soups 1e6
  life search --rule B36/S23
  life search --seed my-hunt --show 4711 | life identify -`;

async function show(soup: number, flags: SearchFlags): Promise<void> {
  const { soupPattern } = await import('../../search/soup/soup-pattern.js');
  const { writePattern } = await import('../../formats/write.js');
  writeOut(writePattern(soupPattern(soup, flags)));
}

type Search = (options: SearchOptions & Partial<CheckpointedSearchOptions>) => Promise<SearchResult>;

async function searchWith(run: Search, flags: SearchFlags): Promise<void> {
  checkLongJobFlags(flags);
  const { checkpoint } = flags;
  let bar = new ProgressBar(flags.soups, 'soups');
  let resumed = 0;
  const onResume = ({ soups }: { soups: number }): void => {
    printToStderr(`life: resuming from ${checkpoint} after ${groupDigits(soups)} soups`);
    resumed = soups;
    bar = new ProgressBar(flags.soups - soups, 'soups');
  };
  const start = performance.now();
  const result = await interruptibly(
    (signal) =>
      run({
        ...flags,
        signal,
        onResume,
        onWarning: reportSetback,
        onProgress: ({ soups }) => bar.update(soups - resumed),
      }),
    { terminable: checkpoint !== undefined },
  );
  const seconds = Math.round(performance.now() - start) / 1000;
  clearStatus();
  if (flags.json) printRecord({ ...result, seconds });
  else writeOut(searchReport(result, flags.soups, seconds, resumed));
  if (result.soups === flags.soups) return;
  markInterrupted();
  if (checkpoint !== undefined) printToStderr(`life: interrupted; the same command resumes from ${checkpoint}`);
}

async function search(flags: SearchFlags): Promise<void> {
  const { mpi, checkpoint, json } = flags;
  if (mpi) {
    const [{ withRanks }, { searchTogether }] = await Promise.all([
      import('../mpi.js'),
      import('../../cluster/search.js'),
    ]);
    return withRanks((ranks) => searchWith((options) => searchTogether(ranks, options), flags), json);
  }
  if (checkpoint === undefined) return searchWith(searchSoups, flags);
  const { searchWithCheckpoint } = await import('../../node/checkpoint/search.js');
  return searchWith((options) => searchWithCheckpoint({ ...options, checkpoint }), flags);
}

export function define(command: Command): void {
  command
    .description('Runs random 16×16 soups until they settle, and counts the objects that they leave.')
    .option('--seed <text>', 'which soups to run; apgsearch makes the same from it (default: 1)')
    .option('--soups <count>', 'how many to run', integerFlag(1), DEFAULT_SOUPS)
    .option('--rule <rule>', 'any isotropic two-state rule (default: B3/S23)')
    .addOption(
      new Option('--show <soup>', 'write the soup with this number as RLE, instead of searching')
        .argParser(integerFlag(0))
        .conflicts(['json', 'mpi', 'checkpoint']),
    )
    .addOption(backendOption())
    .addOption(threadsOption())
    .option('--json', 'print the result as one line of JSON');
  addLongJobFlags(command)
    .addHelpText('after', EXAMPLES)
    .action(async (flags: SearchFlags) => {
      try {
        await (flags.show === undefined ? search(flags) : show(flags.show, flags));
      } catch (error) {
        reportFailure(error, { json: flags.json });
      }
    });
}
