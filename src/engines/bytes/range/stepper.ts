import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { RangeRule } from '../../../rule/range/rule.js';
import type { Job } from '../../engine.js';
import type { Patch, Stepper } from '../stepper.js';
import { boxCounter } from './box.js';
import { CountLanes } from './lanes.js';
import { shapeCounter } from './shape.js';
import { nextStates } from './states.js';

export function rangeStepper({ rule, grid }: Job<RangeRule>): Stepper {
  const [least, most] = rule.counts;
  const bits = ([8, 16] as const).find((each) => most - least < 2 ** each) ?? 32;
  const { start, ...sizes } = rule.neighbourhood.isBox
    ? boxCounter(rule, bits / 8, grid)
    : shapeCounter(rule, bits / 8);
  return {
    key: `${rule.digest} ${sizes.tile.width}`,
    ...sizes,
    write(k: KernelBuilder, patch: Patch): void {
      const lanes = new CountLanes(k, bits);
      const countRow = start(k, lanes, patch);
      patch.fill((y) => {
        const countsAt = countRow(y);
        return (at, x) => nextStates(k, lanes, rule, patch.phase, k.vec.load(at), countsAt(x));
      });
    },
  };
}
