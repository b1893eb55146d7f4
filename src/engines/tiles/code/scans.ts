// Small kernels that read many tiles.

import { laneCounts } from '../../../kernels/ir/bit-counts.js';
import { defineKernel, is } from '../../../kernels/ir/builder.js';
import { type Backend, cachedKernel, type Kernel } from '../../../kernels/runtime/backend.js';
import { PLANE_WORDS, SIDE } from '../layout.js';

/** A count has to fit in 31 bits. */
export const MOST_TILES_COUNTED = 2 ** 21;

/**
 * Counts live cells. It is called with the addresses `first < end`, the distance from one to the next, and a buffer's
 * offset in a record. They are those of records, or with a distance of 4 those of a list's entries.
 */
export const countKernel = (backend: Backend, planes: number): Kernel =>
  cachedKernel(backend, `tiles count ${planes}`, () =>
    defineKernel(backend, (k, [first, end, distance, buffer]) => {
      const { int, vec } = k;
      const cursor = k.variable(first);
      const sums = k.variable(vec.zero());
      k.loop(() => {
        const rows = int.add(int.select(is(distance, 'eq', 4), int.load(cursor), cursor), buffer);
        const vectors = Array.from({ length: Math.ceil(SIDE / vec.lanes) }, (_, index) => {
          // The last vector ends with the buffer, and leaves out the rows that the one before had.
          const top = Math.min(index * vec.lanes, SIDE - vec.lanes);
          const seen = index * vec.lanes - top;
          const words = Array.from({ length: planes }, (_, plane) => vec.load(rows, 4 * (plane * PLANE_WORDS + top)));
          const cells = words.reduce(vec.or);
          return seen === 0
            ? cells
            : vec.and(
                cells,
                vec.numbers(32, (lane) => (lane < seen ? 0 : -1)),
              );
        });
        k.assign(sums, vec.add(sums, laneCounts(k, ...vectors)));
        k.assign(cursor, int.add(cursor, distance));
        k.exitIf(is(cursor, 'eq', end));
      });
      k.return(Array.from({ length: vec.lanes }, (_, lane) => vec.lane(sums, lane)).reduce(int.add));
    }),
  );
