import { LifeError } from '../base/errors.js';
import { settingsFrom } from '../engines/settings.js';
import { checkSize, type ReadOptions } from '../formats/options.js';
import { randomPattern } from '../formats/random.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import type { Pattern } from '../pattern/pattern.js';
import { gpuVariants, vectorVariants } from './engine-variants.js';
import { gollyVariants } from './golly-variant.js';
import { type BenchmarkRow, CHECKED_GENERATIONS, measureRow } from './measure.js';
import { stepPath } from './module-process.js';
import { EARLY_STEPS, measureModule } from './module-variants.js';
import { measureOwnSteps, type OwnSteps } from './own-steps.js';

export interface BenchmarkOptions {
  /** The grid, or several. The default is 2048 by 2048. */
  readonly size?:
    | { readonly width: number; readonly height: number }
    | readonly { readonly width: number; readonly height: number }[];
  /** The threads of the step that uses them, or a list for a step each. The default comes from the machine. */
  readonly threads?: number | readonly number[];
  /** The grid's edges; `zero` unless given. */
  readonly boundary?: ReadOptions['boundary'];
  readonly signal?: AbortSignal;
}

/** The naive step takes 16 bytes a cell, and seconds a generation at this size. */
const MOST_CELLS = 2 ** 28;

/** @internal Finds every fault before anything is timed. A repeated size or count is taken once. */
export function planSweep(options: BenchmarkOptions): { soups: Pattern[]; threadCounts: number[] } {
  checkOptionsObject(options);
  const sizes = [options.size ?? { width: 2048, height: 2048 }].flat();
  const counts = [options.threads].flat().map((threads) => settingsFrom({ threads }).threads);
  if (sizes.length * counts.length === 0) throw new LifeError('argument', 'a list of sizes or threads cannot be empty');
  const soups = new Map<string, Pattern>();
  for (const size of sizes) {
    checkSize(size, 'a benchmark');
    const { width, height } = size;
    if (width * height > MOST_CELLS) throw new LifeError('limit', 'the naive baseline takes at most 16384x16384 cells');
    soups.set(`${width}x${height}`, randomPattern({ width, height, boundary: options.boundary ?? 'zero' }));
  }
  return { soups: [...soups.values()], threadCounts: [...new Set(counts)].sort((a, b) => a - b) };
}

/** @internal The steps that one process takes. The user's own come straight after the baseline. */
export async function* climbLadder(
  soup: Pattern,
  threadCounts: readonly number[],
  signal?: AbortSignal,
  own?: OwnSteps,
): AsyncGenerator<BenchmarkRow> {
  const { kind, width, height } = soup.data.space.grid;
  const rows: BenchmarkRow[] = [];
  const kept = (row: BenchmarkRow): BenchmarkRow => {
    rows.push({ ...row });
    return row;
  };
  for (const [file, bitsPerCell] of EARLY_STEPS) {
    yield kept(await measureModule({ path: stepPath(file), signal }, bitsPerCell, soup, rows));
    if (rows.length > 1) continue;
    const seconds = (CHECKED_GENERATIONS * width * height) / rows[0].cellsPerSecond;
    yield* measureOwnSteps(own, seconds, signal, (step, nameFor) => measureModule(step, null, soup, rows, nameFor));
  }
  const peers = kind === 'reflect' ? [] : gollyVariants();
  for (const variant of [...vectorVariants(soup, threadCounts), ...gpuVariants(), ...peers])
    yield kept(await measureRow(variant, soup, rows, signal));
}

/** @internal */
export async function* benchmarkWith(options: BenchmarkOptions, own?: OwnSteps): AsyncGenerator<BenchmarkRow> {
  const { soups, threadCounts } = planSweep(options);
  for (const soup of soups) yield* climbLadder(soup, threadCounts, options.signal, own);
}

/** Runs a random soup of each size on each implementation, from the naive one up, and fails if two disagree about the result. */
export function benchmark(options: BenchmarkOptions = {}): AsyncGenerator<BenchmarkRow> {
  return benchmarkWith(options);
}
