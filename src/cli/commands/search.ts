import { createReadStream, existsSync, openSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { type Command, Option } from 'commander';
import { groupDigits } from '../../base/counts.js';
import { LifeError } from '../../base/errors.js';
import type { CheckpointedSearchOptions } from '../../checkpoint/search.js';
import { blinkingBaseOf } from '../../formats/reading.js';
import { streamedText } from '../../formats/stream/encoding.js';
import { checkWritable, withFileErrors, writeAtomically } from '../../platform/node/files/io.js';
import { withRuleAtPath } from '../../platform/node/files/rules.js';
import { ruleOf } from '../../search/job.js';
import { checkHaulSeed, writeHaul } from '../../search/results/haul.js';
import type { SearchResult } from '../../search/results/result.js';
import { planSearch, type SearchOptions, searchSoups } from '../../search/search.js';
import { backendOption, integerFlag, rulesOption, threadsOption } from '../input/flags.js';
import { requireDistinct } from '../input/folders.js';
import { addLongJobFlags, checkLongJobFlags, type LongJobFlags } from '../input/long-job-flags.js';
import { interruptibly, markInterrupted, wasInterrupted } from '../interrupt.js';
import type { CsvLayout } from '../output/csv.js';
import { reportFailure } from '../output/failure.js';
import { clearStatus, printToStderr, reportSetback, warn, writeOut } from '../output/print.js';
import { ProgressBar, StatusLine } from '../output/progress.js';
import { printRecord } from '../output/records.js';
import { searchReport } from '../output/search-report.js';

interface SearchFlags extends Pick<SearchOptions, 'seed' | 'rule' | 'symmetry' | 'backend' | 'threads'>, LongJobFlags {
  readonly soups?: number;
  readonly soupsFrom?: string;
  readonly rules?: readonly string[];
  readonly output?: string;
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
  life search --rule B36/S23 --symmetry D8_1 -o haul.txt
  my-generator | life search --soups-from -
  life search --seed my-hunt --show 4711 | life identify -`;

/** The text of a file or of stdin, which is opened when it is first read. */
async function* textOf(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  const stream =
    path === '-'
      ? process.stdin
      : createReadStream(path, { fd: withFileErrors('read', path, () => openSync(path, 'r')) });
  signal?.addEventListener('abort', () => stream.destroy());
  try {
    yield* streamedText(stream);
  } catch (error) {
    withFileErrors('read', path, () => {
      throw error;
    });
  }
}

const optionsOf = ({ rules, soupsFrom: _, ...flags }: SearchFlags): SearchOptions =>
  withRuleAtPath({ ...flags, ruleFolders: rules });

async function show(soup: number, flags: SearchFlags): Promise<void> {
  if (flags.soupsFrom !== undefined) {
    const { SoupFeed } = await import('../../search/input/feed.js');
    const input = textOf(flags.soupsFrom);
    const feed = new SoupFeed(input);
    await feed.skip(soup);
    for (let wait = feed.refill(); wait; wait = feed.refill()) await wait;
    await input.return(undefined);
    const [found] = feed.take(1);
    if (!found) throw new LifeError('argument', `there is no soup ${soup}; the first is 0`);
    return writeOut(`#N Soup ${soup}, from line ${found.line}\n${found.text}\n`);
  }
  const { soupPattern } = await import('../../search/soup-pattern.js');
  const { writePattern } = await import('../../formats/write.js');
  writeOut(writePattern(soupPattern(soup, optionsOf(flags))));
}

type Search = (options: SearchOptions & Partial<CheckpointedSearchOptions>) => Promise<SearchResult>;

/** Shows how many of the soups are done. Without a `total` it only counts. */
function progressOf(total: number | undefined): (done: number) => void {
  const [line, bar] = [new StatusLine(), new ProgressBar(total ?? 0, 'soups')];
  return (done) => (total === undefined ? line.update(() => `${groupDigits(done)} soups`) : bar.update(done));
}

/** Of the ranks of a job, only one `saves`. */
async function searchWith(run: Search, flags: SearchFlags, saves = true): Promise<void> {
  checkLongJobFlags(flags);
  const { checkpoint, soupsFrom: path, output, rule } = flags;
  requireDistinct({ '--soups-from': path === '-' ? 0 : path, '--checkpoint': checkpoint, '-o': output });
  const finished = new AbortController();
  const isResuming = checkpoint !== undefined && existsSync(checkpoint);
  const options = {
    // Earlier releases searched History over a blinking rule as that rule.
    ...optionsOf(isResuming && typeof rule === 'string' ? { ...flags, rule: blinkingBaseOf(rule) ?? rule } : flags),
    ...(path !== undefined && { soupsFrom: textOf(path, finished.signal) }),
  };
  const { job } = planSearch(options);
  if (output !== undefined) checkHaulSeed(job.seed);
  if (output !== undefined && saves) checkWritable(output);
  const total = path === undefined ? job.soups : undefined;
  let showProgress = progressOf(total);
  let resumed = 0;
  const listeners: Parameters<Search>[0] = {
    onResume({ soups, soupSymmetry }): void {
      printToStderr(`life: resuming from ${checkpoint} after ${groupDigits(soups)} soups`);
      if (soupSymmetry)
        printToStderr(
          `life: an earlier release began it, so it finishes with that release's soups (${soupSymmetry}), not apgsearch's`,
        );
      if (ruleOf(job).space.rule.birthsFromEmpty)
        printToStderr('life: an earlier release began it, so it finishes without births among empty cells');
      resumed = soups;
      showProgress = progressOf(total && total - soups);
    },
    onWarning: reportSetback,
    onProgress: ({ soups }) => showProgress(soups - resumed),
    onBrokenSoup: ({ soup, line, fault }) =>
      warn(`${path === '-' ? 'stdin' : path}: line ${line}: soup ${soup} is skipped: ${fault}`),
    onFind({ apgcode, soup }): void {
      if (process.stderr.isTTY) printToStderr(`Found ${apgcode} in soup ${soup}`);
    },
  };
  const start = performance.now();
  const result = await interruptibly((signal) => run({ ...options, ...listeners, checkpoint, signal }), {
    terminable: checkpoint !== undefined,
  }).finally(() => finished.abort());
  const seconds = Math.round(performance.now() - start) / 1000;
  clearStatus();
  const isCutShort = total === undefined ? wasInterrupted() : result.soups < total;
  try {
    if (output !== undefined && saves) writeAtomically(output, [await writeHaul(result)]);
  } finally {
    if (flags.json) printRecord({ ...result, seconds });
    else if (output !== '-') writeOut(searchReport(result, { asked: total, seconds, resumed, path }));
  }
  if (!isCutShort) return;
  markInterrupted();
  if (checkpoint !== undefined) printToStderr(`life: interrupted; the same command resumes from ${checkpoint}`);
}

async function search(flags: SearchFlags): Promise<void> {
  const { mpi, checkpoint, json } = flags;
  // Next to nothing outlives a soup, yet over a long search V8 would grow each thread's young generation to 32 MB.
  setFlagsFromString('--semi-space-growth-factor=1');
  // Node 20's V8 spends most of a second of each thread on optimising code that only rare soups reach. Later ones lack the flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=400000');
  if (mpi) {
    const [{ withRanks }, { searchTogether }] = await Promise.all([
      import('../run/mpi.js'),
      import('../../mpi/search.js'),
    ]);
    return withRanks((ranks) => searchWith((options) => searchTogether(ranks, options), flags, ranks.rank === 0), json);
  }
  if (checkpoint === undefined) return searchWith(searchSoups, flags);
  const { searchWithCheckpoint } = await import('../../checkpoint/search.js');
  return searchWith((options) => searchWithCheckpoint({ ...options, checkpoint }), flags);
}

export function define(command: Command): void {
  command
    .description('Runs random soups until they settle, and counts the objects that they leave.')
    .option('--seed <text>', 'which soups to run; apgsearch makes the same from it (default: 1)')
    .option('--soups <count>', 'how many to run (default: 100000)', integerFlag(1))
    .option('--symmetry <name>', "one of apgsearch's, such as C2_4, D8_1 or iC1 (default: C1)")
    .addOption(
      new Option('--soups-from <file>', 'run your own soups: RLEs one after another, or - for stdin').conflicts(
        'symmetry',
      ),
    )
    .option('--rule <rule>', 'the rule to run them in (default: B3/S23)')
    .addOption(
      new Option('--show <soup>', 'write the soup with this number as RLE, instead of searching')
        .argParser(integerFlag(0))
        .conflicts(['json', 'mpi', 'checkpoint', 'output']),
    )
    .addOption(rulesOption())
    .addOption(backendOption())
    .addOption(threadsOption())
    .option('-o, --output <file>', 'also write the census as an apgsearch haul')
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
