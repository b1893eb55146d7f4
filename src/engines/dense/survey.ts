import { laneCounts } from '../../kernels/ir/bit-counts.js';
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { RowLayout } from './layout.js';

/**
 * A survey's work space, in rows of one plane: the grid's cells among each word's bits (given), the columns that have
 * cells (added to), and then the first and the last of the surveyed rows that have any.
 */
export const SURVEY = { mask: 0, columns: 1, rows: 2 } as const;
export const SURVEY_ROWS = 3;

/** The kernel (first row's address, rows, work space's address), which returns the population modulo 2^32. */
export function surveyKernel(backend: Backend, { planes, planeStride, rowStride, lanes }: RowLayout): Kernel {
  const planeBytes = 4 * planeStride;
  const survey = (k: KernelBuilder, [start, rows, space]: readonly Scalar[]): void => {
    const { int, vec } = k;
    const [first, last, counts] = [k.variable(-1), k.variable(-1), k.variable(vec.zero())];
    k.range(0, rows, 1, (row) => {
      const rowStart = int.add(start, int.mul(row, 4 * rowStride));
      const found = k.variable(0);
      k.range(0, planeBytes - 4 * lanes, 4 * lanes, (offset) => {
        const [at, work] = [int.add(rowStart, offset), int.add(space, offset)];
        const anyState = Array.from({ length: planes }, (_, plane) => vec.load(at, plane * planeBytes)).reduce((a, b) =>
          vec.or(a, b),
        );
        const cells = vec.and(anyState, vec.load(work, SURVEY.mask * planeBytes));
        vec.store(work, SURVEY.columns * planeBytes, vec.or(cells, vec.load(work, SURVEY.columns * planeBytes)));
        k.assign(counts, vec.add(counts, laneCounts(k, cells)));
        k.assign(found, int.or(found, vec.nonZeroLanes(cells)));
      });
      k.assign(last, int.select(is(found, 'ne', 0), row, last));
      k.assign(first, int.select(is(first, 'lt', 0), last, first));
    });
    int.store(space, SURVEY.rows * planeBytes, first);
    int.store(space, SURVEY.rows * planeBytes + 4, last);
    k.return(Array.from({ length: lanes }, (_, lane) => vec.lane(counts, lane)).reduce((a, b) => int.add(a, b)));
  };
  return cachedKernel(backend, `survey,${planes},${planeStride}`, () => defineKernel(backend, survey));
}
