// The benchmark on MPI's ranks. One job times each number of ranks, while those that are left out sleep.

import { countOf } from '../base/counts.js';
import { isAbort } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import { type BenchmarkOptions, climbLadder, planSweep } from '../bench/ladder.js';
import { type BenchmarkRow, measureRow } from '../bench/measure.js';
import type { OwnSteps } from '../bench/own-steps.js';
import { type PlaneJob, type PlaneRow, type PlaneStep, PlaneTable, type Trial } from '../bench/plane.js';
import { type Implementation, secondsFor, type Variant } from '../bench/variant.js';
import { type EngineOptions, type Settings, settingsFrom } from '../engines/settings.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import { Pattern } from '../pattern/pattern.js';
import { TreeCells, treeFromRows } from '../pattern/tree-cells.js';
import { FixedBands, partKindFor } from './fixed-bands.js';
import type { Ranks } from './ranks.js';
import { ClusterUniverse } from './universe.js';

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
    depth: null,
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
async function* fromFirstRank<Row>(
  ranks: Ranks,
  rows: AsyncGenerator<Row>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Row> {
  for (;;) {
    let own: Row | undefined;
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

export async function* benchmarkTogether(
  ranks: Ranks,
  options: BenchmarkOptions,
  own?: OwnSteps,
): AsyncGenerator<BenchmarkRow> {
  checkOptionsObject(options);
  const { signal } = options;
  const most = options.threads === undefined ? undefined : planSweep(options).threadCounts.at(-1);
  const { threads: usual, memory } = ranks.withResources<EngineOptions>({ threads: most });
  const { soups, threadCounts } = planSweep({ ...options, threads: options.threads ?? ranks.share(usual) });
  for (const soup of soups) {
    const rows: BenchmarkRow[] = [];
    for await (const row of fromFirstRank(ranks, climbLadder(soup, threadCounts, signal, own), signal)) {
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

/** The cells are shared from start to end, whether that pays or not. */
function rankStep(ranks: Ranks, { pattern, signal }: PlaneJob): PlaneStep {
  let universe: ClusterUniverse | undefined;
  const always = { opensShared: (): boolean => true, shouldGather: (): boolean => false };
  return {
    name: `tiles on ${countOf(ranks.size, 'rank')}`,
    ranks: ranks.size,
    async trial(generations: bigint, seconds: number): Promise<Trial> {
      universe?.dispose();
      await stopIfAborted(ranks, signal);
      const start = performance.now();
      const elapsed = (): number => (performance.now() - start) / 1000;
      const running = ranks.together(
        () => new ClusterUniverse(ranks, pattern, { engine: 'tiles', threads: 1 }, always),
      );
      universe = running;
      const stop = new AbortController();
      const onProgress = (): void => {
        if (signal?.aborted || elapsed() > seconds) stop.abort();
      };
      await running.run(generations, { signal: stop.signal, onProgress }).catch((error: Error) => {
        if (error.name !== 'AbortError') throw error;
      });
      const [slowest] = ranks.max([elapsed()]);
      await stopIfAborted(ranks, signal);
      const cells = (): Pattern => running.snapshot(running.bounds ?? { x: 0, y: 0, width: 1, height: 1 });
      return { generations: running.generation - pattern.generation, seconds: slowest, cells };
    },
    dispose: (): void => universe?.dispose(),
  };
}

export async function* benchmarkPlaneTogether(
  ranks: Ranks,
  job: PlaneJob,
  ...hooks: Parameters<PlaneTable['climb']>
): AsyncGenerator<PlaneRow> {
  const table = new PlaneTable(job);
  yield* fromFirstRank(ranks, table.climb(...hooks), job.signal);
  yield await table.measure(rankStep(ranks, job));
}
