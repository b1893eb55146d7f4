import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Vector } from '../../../kernels/ir/program.js';
import type { TableRule } from '../../../rule/table/rule.js';
import type { Job } from '../../engine.js';
import { DATA_AT, type Patch, type Stepper } from '../stepper.js';
import { tableStep } from './step.js';

/** A lookup costs far more than a tile's upkeep, so tiles are small, and little is computed that cannot change. */
const TILE = { width: 64, height: 32 };

/** A table on the byte grid. */
export function tableStepper(job: Job<TableRule>): Stepper {
  const step = tableStep(job, 1);
  return {
    key: `table ${step.name}`,
    tile: TILE,
    largest: { width: 2 * TILE.width, height: TILE.height },
    scratchBytes: step.scratchBytes,
    data: new Uint8Array(step.tables.buffer),
    write(k: KernelBuilder, { fill, pitch, scratch }: Patch): void {
      const { int, vec } = k;
      fill(() => (at) => {
        const west = int.sub(at, 1);
        const rows = [int.sub(west, pitch), west, int.add(west, pitch)];
        return step.next(k, (dx, dy): Vector => vec.load(rows[dy + 1], dx + 1), { tables: DATA_AT, scratch });
      });
    },
  };
}
