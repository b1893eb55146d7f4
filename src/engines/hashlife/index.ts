import { platform } from '../../base/platform.js';
import { backendNamed } from '../../kernels/backends.js';
import type { Cells } from '../../pattern/cells.js';
import type { Rule } from '../../rule/rule.js';
import type { CircuitJob, Engine, EngineKind, Job } from '../engine.js';
import { circuitBaseCase } from './code/base-case.js';
import type { BaseCase } from './code/kernels.js';
import { tableBaseCase } from './code/table-case.js';
import { HashLife } from './engine.js';

/** The calling thread alone hands out the tasks of every round. */
const MOST_THREADS = 32;

/** Threads meet every millisecond, so one that waits for a core would hold up all the others. */
export const threadsFor = ({ threads }: Job): number =>
  threads > 1 && platform.crew ? Math.min(threads, platform.defaultThreads(), MOST_THREADS) : 1;

/** A table's batches hold four or five branches, and run a tenth faster in vectors half as wide. */
export const withSuitedBackend = <R extends Rule>(job: Job<R>): Job<R> =>
  job.rule.family === 'table' && job.backend.name === 'avx512' ? { ...job, backend: backendNamed('avx2') } : job;

/** Gives a new engine its cells, and frees it if they do not fit. */
export function loaded(engine: HashLife, cells: Cells, generation: bigint): Engine {
  try {
    engine.reload(cells, generation);
  } catch (error) {
    engine.dispose();
    throw error;
  }
  return engine;
}

/** Remembers what each square of cells becomes, so that a regular pattern can leap far ahead. */
function hashlifeFor<R extends Rule>(
  families: readonly R['family'][],
  baseCaseOf: (job: Job<R>) => BaseCase,
): EngineKind<R> {
  return {
    name: 'hashlife',
    families,
    holds: 'tree',
    learns: true,

    refusal({ grid }: Job): string | undefined {
      return grid.kind === 'infinite'
        ? undefined
        : 'the hashlife engine runs on the infinite plane only, not on a bounded grid';
    },

    load(given: Job<R>, cells: Cells, generation: bigint): Engine {
      const job = withSuitedBackend(given);
      return loaded(new HashLife(job, baseCaseOf(job), threadsFor(job)), cells, generation);
    },
  };
}

export const hashlifeEngine = hashlifeFor(['circuit', 'marked'], ({ rule }: CircuitJob) => circuitBaseCase(rule));
/** For tables that fit a circuit too: a machine meets too few new squares to fill a circuit's lanes. */
export const tableHashlifeEngine = /* @__PURE__ */ hashlifeFor(['table'], tableBaseCase);
