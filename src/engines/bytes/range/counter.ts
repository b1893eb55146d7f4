import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import type { Patch, Stepper } from '../stepper.js';
import type { CountLanes } from './lanes.js';

/** Writes the code that starts row y of a patch. What it returns gives the counts of the vector of cells in column x. */
export type RowCounts = (y: Scalar) => (x: Scalar) => Vector[];

/** One way to count every cell's neighbours. */
export interface Counter extends Pick<Stepper, 'tile' | 'largest' | 'scratchBytes'> {
  /** Writes the code that starts a patch. */
  start(k: KernelBuilder, lanes: CountLanes, patch: Patch): RowCounts;
}
