// Any other shape is counted in two passes. The first writes prefix sums of the cells within reach into scratch, and
// the second reads each cell's count from those.
import { roundUp } from '../../../base/bits.js';
import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import type { RangeRule } from '../../../rule/range/rule.js';
import { LINE } from '../layout.js';
import type { Patch } from '../stepper.js';
import type { Counter, RowCounts } from './counter.js';
import type { CountLanes } from './lanes.js';
import { valuesOf } from './states.js';
import { BORDER, planSums, type Tap } from './sums.js';

/** The first pass also covers the reach around a patch, so tiles grow with it. Small ones follow sparse cells better. */
const SMALLEST_TILE = { width: 512, height: 64 };
const TILE_IN_REACHES = 8;
const LARGEST_TILE_SIDE = 1024;
/** Sums along a row start this many cells early. */
const LEAD = 2;
/** With more reads than this, counts get a loop of their own, so that their code is written only once. */
const MOST_INLINE_TAPS = 64;

export function shapeCounter(rule: RangeRule, size: number): Counter {
  const { reach } = rule;
  const side = Math.min(LARGEST_TILE_SIDE, roundUp(TILE_IN_REACHES * reach, LINE));
  const tile = { width: Math.max(SMALLEST_TILE.width, side), height: Math.max(SMALLEST_TILE.height, side) };
  const pitch = roundUp((tile.width + 2 * reach + LEAD) * size, LINE) + LINE;
  return {
    tile,
    largest: tile,
    scratchBytes: (tile.height + 2 * reach + BORDER + 2) * pitch,
    start: (k: KernelBuilder, lanes: CountLanes, patch: Patch): RowCounts => writeSums(k, lanes, patch, rule, pitch),
  };
}

/** The scratch is a row of counts, then `BORDER` rows that are only read, then the sums. A spare line ends each row. */
function writeSums(k: KernelBuilder, lanes: CountLanes, patch: Patch, rule: RangeRule, pitch: number): RowCounts {
  const { int, vec } = k;
  const { reach } = rule;
  const { vectorBytes } = k.target;
  const plan = planSums(rule.neighbourhood);
  const firstSum = (BORDER + 1) * pitch + LINE;
  const termsAt = (origin: number, taps: readonly Tap[]): { offset: number; factor: number }[] =>
    taps.map(({ dx, dy, factor }) => ({ offset: origin + dy * pitch + dx * lanes.size, factor }));

  const corner = int.sub(patch.source, int.add(int.mul(patch.pitch, reach), reach + LEAD));
  k.range(0, int.add(patch.height, 2 * reach), 1, (y) => {
    const start = int.add(corner, int.mul(y, patch.pitch));
    const row = int.add(patch.scratch, int.mul(y, pitch));
    const carries = plan.strides.map(() => k.variable(vec.zero()));
    k.range(0, int.add(patch.width, 2 * reach + LEAD), vectorBytes / lanes.size, (x) => {
      const values = lanes.widen(valuesOf(k, vec.load(int.add(start, x)), rule));
      const along = plan.strides.reduce(
        (sums, stride, index) => lanes.prefixSums(sums, stride, carries[index]),
        values,
      );
      const at = int.add(row, lanes.bytesOf(x));
      vec.store(at, firstSum, lanes.weightedSum(at, termsAt(firstSum, plan.above), along));
    });
  });

  const firstCell = firstSum + reach * pitch + (reach + LEAD) * lanes.size;
  return (y) => {
    const row = int.add(patch.scratch, int.mul(y, pitch));
    const countsAt = (at: Scalar, offset: number): Vector => {
      const [even, odd] = plan.counts.map((taps) => lanes.weightedSum(at, termsAt(firstCell + offset, taps)));
      if (!odd) return even;
      const rowIsOdd = vec.splat(int.sub(0, int.and(int.add(y, patch.parity), 1)));
      return vec.blend(
        vec.xor(
          rowIsOdd,
          vec.numbers(lanes.bits, (lane) => -(lane & 1)),
        ),
        odd,
        even,
      );
    };
    const isInline = plan.counts.flat().length <= MOST_INLINE_TAPS;
    if (!isInline)
      k.range(0, lanes.bytesOf(patch.width), vectorBytes, (x) =>
        vec.store(int.add(patch.scratch, x), 0, countsAt(int.add(row, x), 0)),
      );
    return (x) => {
      const base = int.add(isInline ? row : patch.scratch, lanes.bytesOf(x));
      return Array.from({ length: lanes.size }, (_, part) =>
        (isInline ? countsAt : vec.load.bind(vec))(base, part * vectorBytes),
      );
    };
  };
}
