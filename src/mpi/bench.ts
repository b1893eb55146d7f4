// The benchmark on MPI's ranks. One job times each number of ranks, while those that are left out sleep.

import { countOf } from '../base/counts.js';
import { isAbort } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import { type BenchmarkOptions, climbLadder, planSweep } from '../bench/ladder.js';
import { type BenchmarkRow, measureRow } from '../bench/measure.js';
import { type Implementation, secondsFor, type Variant } from '../bench/variant.js';
import { type EngineOptions, type Settings, settingsFrom } from '../engines/settings.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import { Pattern } from '../pattern/pattern.js';
import { TreeCells, treeFromRows } from '../pattern/tree-cells.js';
import { FixedBands, partKindFor } from './fixed-bands.js';
import type { Ranks } from './ranks.js';

/** 2, 4, 8… and then all. */
function rankCounts(size: number): number[] {
  const counts: number[] = [];
  for (let count = 2; count < size; count *= 2) counts.push(count);
  return [...counts, size];
}

/** A signal that is aborted on one rank stops all. */
async function stopIfAborted(ranks: Ranks, signal: AbortSignal | undefined): Promise<void> {
  await nextTask();
  if (!ranks.any(signal?.aborted ?? false)) return;
  signal?.throwIfAborted();
  throw new DOMException('another rank was aborted', 'AbortError');
}

function rankVariant(ranks: Ranks, count: number, settings: Settings, signal: AbortSignal | undefined): Variant {
  const { threads } = settings;
  const backend = ranks.share(settings.backend.name);
  return {
    name: `${backend}, ${countOf(count, 'rank')}${threads > 1 ? ` of ${threads} threads` : ''}`,
    bitsPerCell: 2,
    backend,
    threads,
    ranks: count,
    start({ data }: Pattern): Implementation {
      const kind = partKindFor('dense', data.space);
      const engine = new FixedBands(ranks, kind, { ...data.space, ...settings }, data.cells, 0n, count);
      return {
        async time(generations: number): Promise<number> {
          await stopIfAborted(ranks, signal);
          // Ranks wake from a long wait at different times, and leave a short one together.
          ranks.meet();
          return ranks.max([secondsFor(() => engine.advance(BigInt(generations)))])[0];
        },
        result: (): Pattern => new Pattern({ ...data, cells: new TreeCells(treeFromRows(engine, engine.bounds())) }),
        dispose: (): void => engine.dispose(),
      };
    },
  };
}

/** Rank 0's rows, on every rank. */
async function* fromFirstRank(
  ranks: Ranks,
  rows: AsyncGenerator<BenchmarkRow>,
  signal: AbortSignal | undefined,
): AsyncGenerator<BenchmarkRow> {
  for (;;) {
    let own: BenchmarkRow | undefined;
    try {
      if (ranks.rank === 0) own = (await rows.next()).value;
    } catch (error) {
      if (!isAbort(error, signal)) throw error;
    }
    const row = ranks.share(own);
    await stopIfAborted(ranks, signal);
    if (!row) return;
    yield row;
  }
}

export async function* benchmarkTogether(ranks: Ranks, options: BenchmarkOptions): AsyncGenerator<BenchmarkRow> {
  checkOptionsObject(options);
  const { signal } = options;
  const most = options.threads === undefined ? undefined : planSweep(options).threadCounts.at(-1);
  const { threads: usual, memory } = ranks.withResources<EngineOptions>({ threads: most });
  const { soups, threadCounts } = planSweep({ ...options, threads: options.threads ?? ranks.share(usual) });
  for (const soup of soups) {
    const rows: BenchmarkRow[] = [];
    for await (const row of fromFirstRank(ranks, climbLadder(soup, threadCounts, signal), signal)) {
      rows.push({ ...row });
      yield row;
    }
    for (const threads of new Set([1, ...threadCounts])) {
      const settings = settingsFrom({ threads, memory });
      for (const count of rankCounts(ranks.size))
        yield await measureRow(rankVariant(ranks, count, settings, signal), soup, rows);
    }
  }
}
