import type { Cells } from '../../pattern/cells.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { Engine, Job } from '../engine.js';

export type GpuJob = Job<CircuitRule>;

export interface GpuEngine extends Engine {
  /** A lasting copy in the processor's memory. */
  snapshot(): Cells;
}

/** How a platform reaches its GPU. */
export interface GpuPlatform {
  /** Whether its engines wait for the device. If not, they advance only after `prepare`. */
  readonly canWait: boolean;
  /** With `hardwareOnly`, a software adapter is an `unsupported` error. */
  load(job: GpuJob, cells: Cells, generation: bigint, hardwareOnly: boolean): GpuEngine;
}
