import type { Cells } from '../../pattern/cells.js';
import type { Rule } from '../../rule/rule.js';
import type { CircuitJob, Engine, EngineKind, Job } from '../engine.js';
import { circuitBaseCase } from './code/base-case.js';
import type { BaseCase } from './code/kernels.js';
import { tableBaseCase } from './code/table-case.js';
import { hashlifeEngine, loaded, tableHashlifeEngine, withSuitedBackend } from './index.js';
import { InteriorHashLife, marginOf } from './interior.js';
import { threadingFor } from './threads/stepper.js';
import { isTileable, TorusHashLife } from './torus.js';

const onBoundedGrids = <R extends Rule>(
  plane: EngineKind<R>,
  baseCaseOf: (job: Job<R>) => BaseCase,
): EngineKind<R> => ({
  ...plane,
  refusal: ({ grid }: Job): string | undefined => (grid.kind === 'infinite' ? 'the grid has no edges' : undefined),
  load(given: Job<R>, cells: Cells, generation: bigint): Engine {
    const job = withSuitedBackend(given);
    if (isTileable(job.grid))
      return loaded(new TorusHashLife(job, baseCaseOf(job), threadingFor(job)), cells, generation);
    // Before any kernel is compiled for it.
    marginOf(cells, job.grid);
    return loaded(new InteriorHashLife(job, baseCaseOf(job), threadingFor(job)), cells, generation);
  },
});

/** Except on a torus whose sides are powers of two, these throw `EdgeReached` when cells come near an edge. */
export const boundedHashlifeEngines: readonly EngineKind[] = [
  onBoundedGrids(hashlifeEngine, ({ rule }: CircuitJob) => circuitBaseCase(rule)),
  onBoundedGrids(tableHashlifeEngine, tableBaseCase),
];
