import { LifeError } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import type { Pattern } from '../pattern/pattern.js';
import type { Variant } from './variant.js';

export interface BenchmarkRow {
  readonly name: string;
  /** The median of five trials. */
  readonly cellsPerSecond: number;
  /** `null` where it depends on the pattern. */
  readonly bitsPerCell: number | null;
  /** How many generations it computes for each trip through memory. */
  readonly depth: number | null;
  /** Over the first row of its size. */
  readonly speedUp: number;
  /** The fastest trial less the slowest, as a share of the median. */
  readonly spread: number;
  /** Of the cells after 16 generations. It is the same in every row of a size. */
  readonly checksum: string;
  readonly width: number;
  readonly height: number;
  /** On the dense engine, the generated code. In other rows it is `null`, as are `parallelSpeedUp` and `efficiency`. */
  readonly backend: string | null;
  /** For each rank. */
  readonly threads: number;
  readonly ranks: number;
  /** Over the last step with one thread of the same back end and size. */
  readonly parallelSpeedUp: number | null;
  /** `parallelSpeedUp` ÷ (`threads` × `ranks`). */
  readonly efficiency: number | null;
}

/** @internal */
export const CHECKED_GENERATIONS = 16;
const TRIALS = 5;
const TRIAL_SECONDS = 0.15;
/** A step that skips what has settled may never take that long. */
const LONGEST_TRIAL = 2 ** 30;

/** @internal */
export const checksumOf = (cells: Pattern): string => cells.hash().slice(0, 8);

/** @internal */
export function requireChecksum(name: string, checksum: string, baseline: string = checksum): void {
  if (checksum !== baseline)
    throw new LifeError('unsupported', `${name} gives the checksum ${checksum}, but the baseline ${baseline}`);
}

/** The checksum, and the generations a second of each trial, slowest first. */
async function measure(
  variant: Variant,
  soup: Pattern,
  signal: AbortSignal | undefined,
): Promise<{ checksum: string; rates: number[] }> {
  const runner = await variant.start(soup);
  const time = async (generations: number): Promise<number> => {
    await nextTask();
    signal?.throwIfAborted();
    return runner.time(generations);
  };
  try {
    await time(CHECKED_GENERATIONS);
    const checksum = checksumOf(await runner.result());
    const rates: number[] = [];
    for (let generations = 1; rates.length < TRIALS; ) {
      const seconds = await time(generations);
      // Trials that are too short to count serve to warm up.
      if (seconds >= (rates.length === 0 ? TRIAL_SECONDS : TRIAL_SECONDS / 3) || generations >= LONGEST_TRIAL)
        rates.push(generations / seconds);
      else generations *= 2;
    }
    await runner.verify?.();
    return { checksum, rates: rates.sort((a, b) => a - b) };
  } finally {
    runner.dispose?.();
  }
}

/** @internal Times a step, and compares it with the earlier rows of the same soup. */
export async function measureRow(
  variant: Variant,
  soup: Pattern,
  earlier: readonly BenchmarkRow[],
  signal?: AbortSignal,
): Promise<BenchmarkRow> {
  const { name, bitsPerCell, depth = 1, backend = null, threads = 1, ranks = 1 } = variant;
  const { width, height } = soup.data.space.grid;
  const { checksum, rates } = await measure(variant, soup, signal);
  const rate = rates[TRIALS >> 1];
  const cellsPerSecond = rate * width * height;
  const baseline = earlier[0] ?? { checksum, cellsPerSecond };
  requireChecksum(name, checksum, baseline.checksum);
  const isSerial = (row: Pick<BenchmarkRow, 'threads' | 'ranks'>): boolean => row.threads * row.ranks === 1;
  const others = isSerial({ threads, ranks }) ? [] : earlier;
  const serial = others.findLast((row) => row.backend === backend && isSerial(row)) ?? { cellsPerSecond };
  const parallelSpeedUp = backend === null ? null : cellsPerSecond / serial.cellsPerSecond;
  return {
    name,
    cellsPerSecond,
    bitsPerCell,
    depth: bitsPerCell === null ? null : depth,
    speedUp: cellsPerSecond / baseline.cellsPerSecond,
    spread: (rates[TRIALS - 1] - rates[0]) / rate,
    checksum,
    width,
    height,
    backend,
    threads,
    ranks,
    parallelSpeedUp,
    efficiency: parallelSpeedUp && parallelSpeedUp / (threads * ranks),
  };
}
