import { backendNamed } from '../../kernels/backends.js';
import type { Cells } from '../../pattern/cells.js';
import type { Rule } from '../../rule/rule.js';
import type { CircuitJob, Engine, EngineKind, Job } from '../engine.js';
import { circuitBaseCase } from './code/base-case.js';
import type { BaseCase } from './code/kernels.js';
import { tableBaseCase } from './code/table-case.js';
import { HashLife, type Threading } from './engine.js';
import { threadingFor } from './threads/stepper.js';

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
  threadingOf?: (job: Job) => Threading,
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
      return loaded(new HashLife(job, baseCaseOf(job), threadingOf?.(job)), cells, generation);
    },
  };
}

const circuitCase = ({ rule }: CircuitJob): BaseCase => circuitBaseCase(rule);

export const hashlifeEngine = /* @__PURE__ */ hashlifeFor(['circuit', 'marked'], circuitCase, threadingFor);
/** For a bundle that has no threads. */
export const soloHashlifeEngine = /* @__PURE__ */ hashlifeFor(['circuit'], circuitCase);
/** For tables that fit a circuit too: a machine meets too few new squares to fill a circuit's lanes. */
export const tableHashlifeEngine = /* @__PURE__ */ hashlifeFor(['table'], tableBaseCase, threadingFor);
