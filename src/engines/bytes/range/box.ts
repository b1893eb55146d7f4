// A box is counted as it slides down a patch. Each column keeps the sum of its cells in the box, which gains one row and
// loses one, and a count is the difference of two prefix sums of those. So a cell costs the same at any range, and the
// scratch is a few rows.
import { highestBit, roundUp } from '../../../base/bits.js';
import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import type { RangeRule } from '../../../rule/range/rule.js';
import type { Grid } from '../../../topology/grid.js';
import { prefetchAhead } from '../kernel.js';
import { LINE } from '../layout.js';
import type { Patch } from '../stepper.js';
import type { Counter, RowCounts } from './counter.js';
import { CountLanes } from './lanes.js';
import { valuesOf } from './states.js';

/** A patch also reads the reach around it, so tiles grow with that. Small ones follow sparse cells better. */
const SMALLEST_TILE = { width: 192, height: 32 };
/** A large finite grid is mostly full of cells, and longer rows stream better. */
const SMALLEST_BUSY_TILE = { width: 512, height: 32 };
const TILE_IN_REACHES = { width: 16, height: 2 };
const LONE_PATCH = { width: 256, height: 128 };
/** The first sums take so many rows at once, in bytes. */
const ROWS_AT_ONCE = 16;
/** A load across two stores that are under way has to wait, so narrow patches get the sums of many rows ahead. */
const [MOST_ROWS_AHEAD, BYTES_AHEAD] = [32, 16384];

interface BoxSizes {
  readonly tileWidth: number;
  /** Of a row of sums. */
  readonly rowBytes: number;
  readonly rowsAhead: number;
}

export function boxCounter(rule: RangeRule, size: number, grid: Grid): Counter {
  const smallest = grid.width >= 2 * SMALLEST_BUSY_TILE.width ? SMALLEST_BUSY_TILE : SMALLEST_TILE;
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.max(smallest[side], roundUp(TILE_IN_REACHES[side] * rule.reach, LINE)),
  );
  const largest = { width: Math.max(width, LONE_PATCH.width), height: Math.max(height, LONE_PATCH.height) };
  const rowBytes = size * roundUp(largest.width + 2 * rule.reach + 1, LINE);
  const rowsAhead = Math.min(MOST_ROWS_AHEAD, 2 ** Math.max(0, highestBit(BYTES_AHEAD / rowBytes)));
  return {
    tile: { width, height },
    largest,
    scratchBytes: (1 + rowsAhead) * rowBytes,
    start: (k: KernelBuilder, lanes: CountLanes, patch: Patch): RowCounts =>
      slide(k, lanes, patch, rule, { tileWidth: width, rowBytes, rowsAhead }),
  };
}

/** The scratch has the columns' sums, and then their prefix sums for some rows. All start one column before the reach. */
function slide(
  k: KernelBuilder,
  lanes: CountLanes,
  patch: Patch,
  rule: RangeRule,
  { tileWidth, rowBytes, rowsAhead }: BoxSizes,
): RowCounts {
  const { int, vec } = k;
  const { vectorBytes } = k.target;
  const { reach } = rule;
  const { pitch, scratch } = patch;
  const side = 2 * reach + 1;
  // Bytes, where they can hold a column's sum.
  const columns = side < 256 && lanes.size > 1 ? new CountLanes(k, 8) : lanes;
  const corner = int.sub(patch.source, int.add(int.mul(pitch, reach), reach + 1));
  const span = int.add(patch.width, side);
  const offsets = Array.from({ length: lanes.size }, (_, part) => part * vectorBytes);
  const valuesAt = (row: Scalar, x: Scalar): Vector => valuesOf(k, vec.load(int.add(row, x)), rule);

  k.range(0, columns.bytesOf(roundedUp(k, span)), vectorBytes, (at) => vec.store(int.add(scratch, at), 0, vec.zero()));
  k.range(0, side - 1, ROWS_AT_ONCE, (first) =>
    k.range(0, span, vectorBytes, (x) => {
      const sums = k.variable(vec.zero());
      k.range(first, int.min(int.add(first, ROWS_AT_ONCE), side - 1), 1, (y) =>
        k.assign(sums, vec.add(sums, valuesAt(int.add(corner, int.mul(y, pitch)), x), 8)),
      );
      const at = int.add(scratch, columns.bytesOf(x));
      for (let part = 0; part < columns.size; part++)
        vec.store(at, part * vectorBytes, columns.add(vec.load(at, part * vectorBytes), columns.widen(sums, part)));
    }),
  );

  const prefixesOf = (y: Scalar): Scalar => int.add(scratch, int.mul(int.add(int.and(y, rowsAhead - 1), 1), rowBytes));
  const sumRow = (y: Scalar): void => {
    const top = int.add(corner, int.mul(y, pitch));
    const bottom = int.add(top, int.mul(pitch, side - 1));
    const prefixes = prefixesOf(y);
    const carry = k.variable(vec.zero());
    k.range(0, span, vectorBytes, (x) => {
      prefetchAhead(k, int.add(bottom, x), pitch, tileWidth);
      const [leaving, entering] = [valuesAt(top, x), valuesAt(bottom, x)];
      const at = int.add(scratch, columns.bytesOf(x));
      const sums = Array.from({ length: columns.size }, (_, part) => {
        const sum = columns.add(vec.load(at, part * vectorBytes), columns.widen(entering, part));
        vec.store(at, part * vectorBytes, columns.sub(sum, columns.widen(leaving, part)));
        return sum;
      });
      for (const [part, offset] of offsets.entries()) {
        const counts = columns === lanes ? sums[part] : lanes.widen(sums[0], part);
        vec.store(int.add(prefixes, lanes.bytesOf(x)), offset, lanes.prefixSums(counts, 1, carry));
      }
    });
  };
  return (y) => {
    k.if(is(y, 'noneOf', rowsAhead - 1), () => k.range(y, int.min(int.add(y, rowsAhead), patch.height), 1, sumRow));
    const prefixes = prefixesOf(y);
    return (x) => {
      const at = int.add(prefixes, lanes.bytesOf(x));
      return offsets.map((offset) => lanes.sub(vec.load(at, offset + side * lanes.size), vec.load(at, offset)));
    };
  };
}

const roundedUp = ({ int, target }: KernelBuilder, cells: Scalar): Scalar =>
  int.and(int.add(cells, target.vectorBytes - 1), -target.vectorBytes);
