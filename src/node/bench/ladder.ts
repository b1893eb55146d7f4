import { LifeError } from '../../base/errors.js';
import { nextTask } from '../../base/next-task.js';
import { settingsFrom } from '../../engines/settings.js';
import { randomPattern } from '../../formats/random.js';
import { warnOfUnknownOptions } from '../../pattern/option-names.js';
import type { Pattern } from '../../pattern/pattern.js';
import { gpuRungs, vectorRungs } from './engine-rungs.js';
import { gollyRungs } from './golly-rung.js';
import type { Rung } from './rung.js';
import { gameRung, naiveRung } from './simple-rungs.js';

export interface BenchmarkOptions {
  /** The grid. The default is 2048 by 2048. */
  readonly size?: { readonly width: number; readonly height: number };
  /** The threads of the step that uses them. The default comes from the machine. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

export interface BenchmarkRow {
  readonly name: string;
  /** The median of five trials. */
  readonly cellsPerSecond: number;
  /** `null` where it depends on the pattern. */
  readonly bitsPerCell: number | null;
  /** Over the first row. */
  readonly speedUp: number;
  /** The fastest trial less the slowest, as a share of the median. */
  readonly spread: number;
  /** Of the cells after 16 generations. It is the same in every row. */
  readonly checksum: string;
}

const CHECKED_GENERATIONS = 16;
const TRIALS = 5;
const TRIAL_SECONDS = 0.15;
/** The naive step takes 8 bytes a cell, and seconds a generation at this size. */
const MOST_CELLS = 2 ** 28;

/** The checksum, and the generations a second of each trial, slowest first. */
async function measure(
  rung: Rung,
  soup: Pattern,
  signal: AbortSignal | undefined,
): Promise<{ checksum: string; rates: number[] }> {
  const runner = await rung.start(soup);
  const time = async (generations: number): Promise<number> => {
    await nextTask();
    signal?.throwIfAborted();
    return runner.time(generations);
  };
  try {
    await time(CHECKED_GENERATIONS);
    const checksum = runner.result().hash().slice(0, 8);
    const rates: number[] = [];
    for (let generations = 1; rates.length < TRIALS; ) {
      const seconds = await time(generations);
      // Trials that are too short to count serve to warm up.
      if (seconds >= (rates.length === 0 ? TRIAL_SECONDS : TRIAL_SECONDS / 3)) rates.push(generations / seconds);
      else generations *= 2;
    }
    return { checksum, rates: rates.sort((a, b) => a - b) };
  } finally {
    runner.dispose?.();
  }
}

/** Runs one random soup on each implementation, from the naive one up, and fails if two disagree about the result. */
export async function* benchmark(options: BenchmarkOptions = {}): AsyncGenerator<BenchmarkRow> {
  warnOfUnknownOptions(options);
  const { width, height } = options.size ?? { width: 2048, height: 2048 };
  const { threads } = settingsFrom({ threads: options.threads });
  if (width * height > MOST_CELLS) throw new LifeError('limit', 'the naive baseline takes at most 16384x16384 cells');
  const soup = randomPattern({ width, height, boundary: 'zero' });
  let baseline: { checksum: string; rate: number } | undefined;
  for (const rung of [naiveRung, gameRung, ...vectorRungs(threads), ...gpuRungs(), ...gollyRungs()]) {
    const { checksum, rates } = await measure(rung, soup, options.signal);
    const rate = rates[TRIALS >> 1];
    baseline ??= { checksum, rate };
    if (checksum !== baseline.checksum) {
      throw new LifeError(
        'unsupported',
        `${rung.name} gives the checksum ${checksum}, but the baseline ${baseline.checksum}`,
      );
    }
    const [cellsPerSecond, spread] = [rate * width * height, (rates[TRIALS - 1] - rates[0]) / rate];
    yield {
      name: rung.name,
      cellsPerSecond,
      bitsPerCell: rung.bitsPerCell,
      speedUp: rate / baseline.rate,
      spread,
      checksum,
    };
  }
}
