import type { Cells } from '../../pattern/cells.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { CircuitJob, Engine, EngineKind } from '../engine.js';
import { circuitBaseCase } from './code/base-case.js';
import { HashLife } from './engine.js';

/** Remembers what each square of cells becomes, so that a regular pattern can leap far ahead. */
export const hashlifeEngine: EngineKind<CircuitRule> = {
  name: 'hashlife',
  families: ['circuit'],
  holds: 'tree',
  learns: true,

  refusal({ grid }: CircuitJob): string | undefined {
    return grid.kind === 'infinite'
      ? undefined
      : 'the hashlife engine runs on the infinite plane only, not on a bounded grid';
  },

  load(job: CircuitJob, cells: Cells, generation: bigint): Engine {
    const engine = new HashLife(job, circuitBaseCase(job.rule));
    try {
      engine.reload(cells, generation);
    } catch (error) {
      engine.dispose();
      throw error;
    }
    return engine;
  },
};
