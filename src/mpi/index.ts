// `lifekit/cluster`: one job on the ranks that `mpiexec` or `srun` started.

import type { BenchmarkOptions } from '../bench/ladder.js';
import type { BenchmarkRow } from '../bench/measure.js';
import { type CheckpointedRunOptions, type FinishedRun, finishRun } from '../checkpoint/run.js';
import type { CheckpointedSearchOptions } from '../checkpoint/search.js';
import type { EngineOptions } from '../engines/settings.js';
import type { Pattern } from '../pattern/pattern.js';
import { installNodePlatform } from '../platform/node/install.js';
import type { SearchResult } from '../search/results/result.js';
import type { SweepOptions } from '../sweep/plan.js';
import { SweepPlan } from '../sweep/plan.js';
import type { SweepRecord } from '../sweep/sweep.js';
import { recordsOf, sweepBlocks } from '../sweep/sweep.js';
import { benchmarkTogether } from './bench.js';
import type { SharingPolicy } from './policy.js';
import { Ranks } from './ranks.js';
import { searchTogether } from './search.js';
import { sharedAmong } from './sweep.js';
import { ClusterUniverse } from './universe.js';

installNodePlatform();

export type { ClusterUniverse };

/** The ranks of a job. Each has to make the same calls, in the same order. */
export interface Cluster {
  /** This process's number, from 0. */
  readonly rank: number;
  readonly size: number;
  /** Takes any grid whose edges are not shifted or twisted. Each rank reads only its own rows of a large pattern. */
  universe(pattern: Pattern, options?: EngineOptions): ClusterUniverse;
  /** As `runWithCheckpoint`. The number of ranks may differ from one call to the next. */
  runWithCheckpoint(
    pattern: Pattern,
    generations: number | bigint,
    options: CheckpointedRunOptions,
  ): Promise<FinishedRun<ClusterUniverse>>;
  /** As `searchSoups`, or with a `checkpoint` as `searchWithCheckpoint`. Only rank 0 hears of progress. */
  searchSoups(options?: Partial<CheckpointedSearchOptions>): Promise<SearchResult>;
  /** As `sweep`. Every rank gets every record. */
  sweep(options: SweepOptions): AsyncGenerator<SweepRecord>;
  /** As `benchmark`, which rank 0 runs alone, with rows for 2, 4, 8… and all ranks after each size. All get every row. */
  benchmark(options?: BenchmarkOptions): AsyncGenerator<BenchmarkRow>;
}

/**
 * Starts MPI, does the work on every rank, and ends MPI; a process can do so once. If the work fails on any rank, this
 * rejects on all. An error that a rank cannot pass on within seconds is printed, and aborts the job.
 */
export async function withCluster<T>(work: (cluster: Cluster) => T | Promise<T>): Promise<T> {
  const ranks = new Ranks(console.error, console.warn);
  const start = (pattern: Pattern, options: EngineOptions = {}, overruled?: Partial<SharingPolicy>): ClusterUniverse =>
    ranks.together(() => new ClusterUniverse(ranks, pattern, options, overruled));
  const cluster: Cluster = {
    rank: ranks.rank,
    size: ranks.size,
    universe: start,
    runWithCheckpoint: (pattern, generations, options, overruled?: Partial<SharingPolicy>) =>
      ranks.together(() => finishRun(pattern, generations, options, ranks, (from) => start(from, options, overruled))),
    searchSoups: (options = {}) => ranks.together(() => searchTogether(ranks, options)),
    sweep(options: SweepOptions): AsyncGenerator<SweepRecord> {
      const plan = ranks.together(() => new SweepPlan(ranks.withResources(options)));
      return recordsOf(plan, sweepBlocks(plan, 0, options.signal, sharedAmong(ranks)), options.signal);
    },
    benchmark: (options = {}) => benchmarkTogether(ranks, options),
  };
  try {
    return await ranks.together(() => work(cluster));
  } finally {
    ranks.mpi.finish();
  }
}
