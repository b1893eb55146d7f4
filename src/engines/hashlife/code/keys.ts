// What each stage of a batch looks up. A branch's nine parts overlap, and are numbered in reading order:
//
//   0 1 2     0, 2, 6 and 8 are its children; the other five have to be looked up
//   3 4 5
//   6 7 8     A split lists the children of each branch of the batch, and after all those, the five others of each.
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import { type HeapCode, sequence } from './heap-code.js';

export const CORNERS = [0, 2, 6, 8];
export const BETWEEN = [1, 3, 4, 5, 7];
/** Where the parts between start among the 4×4 grandchildren, and where the four quarters do among the 3×3 parts. */
export const BETWEEN_CORNERS = [1, 4, 5, 6, 9];
export const QUARTER_CORNERS = [0, 1, 3, 4];

/** The branches that a frame is working on. */
export interface BranchBatch {
  /** The address of their list. */
  readonly branches: Scalar;
  readonly size: Scalar;
  /** The address of the list of their parts. */
  readonly parts: Scalar;
}

export const branchAt = (w: HeapCode, { branches }: BranchBatch, index: Scalar): Scalar =>
  w.load(w.k.int.add(branches, index));

/** The address of the parts that a split looks up. */
export const betweenParts = (w: HeapCode, { parts, size }: BranchBatch): Scalar =>
  w.k.int.add(parts, w.k.int.shl(size, 2));

/** Makes keys, from number `first` on, of the 2×2 squares at some corners of a grid, whose nodes `nodeAt` gives. */
export function storeSquares(
  w: HeapCode,
  first: Scalar,
  corners: readonly number[],
  width: number,
  nodeAt: (place: number) => Int,
): void {
  const { keys, column } = w.layout;
  const places = corners.flatMap((corner) => [corner, corner + 1, corner + width, corner + width + 1]);
  for (const place of new Set(places)) {
    const node = nodeAt(place);
    for (const [at, wanted] of places.entries())
      if (wanted === place) w.store(first, keys + (at & 3) * column + (at >> 2), node);
  }
}

export const storeKey = (w: HeapCode, index: Scalar, childAt: (quadrant: number) => Scalar): void =>
  storeSquares(w, index, [0], 2, childAt);

export const padKeys = (w: HeapCode, count: Int): void =>
  w.pad(count, ...sequence(4, (quadrant) => w.layout.keys + quadrant * w.layout.column));

export function grandchildAt(w: HeapCode, children: readonly Scalar[], place: number): Scalar {
  const [row, column] = [place >> 2, place & 3];
  return w.load(children[(row & 2) + (column >> 1)], 2 * (row & 1) + (column & 1));
}

function fetchChild(w: HeapCode, branch: Scalar, quadrant: number): Scalar {
  const child = w.load(branch, quadrant);
  w.prefetch(child);
  return child;
}

/** Each branch's own key, for the base case. */
export function ownKeys(w: HeapCode, batch: BranchBatch): void {
  w.each(batch.size, (index) => {
    const branch = branchAt(w, batch, index);
    storeKey(w, index, (quadrant) => fetchChild(w, branch, quadrant));
  });
}

/** Lists each branch's children as parts and shows them to `visit`, and makes the keys of its five other parts. */
export function splitKeys(w: HeapCode, batch: BranchBatch, visit: (child: Scalar) => void): void {
  const { int } = w.k;
  const childrenAt = (index: Scalar): Scalar => int.add(batch.parts, int.shl(index, 2));
  w.each(batch.size, (index) => {
    const branch = branchAt(w, batch, index);
    for (let quadrant = 0; quadrant < 4; quadrant++)
      w.store(childrenAt(index), quadrant, fetchChild(w, branch, quadrant));
  });
  w.each(batch.size, (index) => {
    const children = sequence(4, (quadrant) => w.load(childrenAt(index), quadrant));
    storeSquares(w, int.mul(index, BETWEEN.length), BETWEEN_CORNERS, 4, (place) => grandchildAt(w, children, place));
    children.forEach(visit);
  });
}

/** Four keys for each branch, from the results in the `field` of its nine parts. */
export function regroupKeys(w: HeapCode, batch: BranchBatch, field: Scalar): void {
  const { int } = w.k;
  const firstBetween = betweenParts(w, batch);
  w.each(batch.size, (index) => {
    const between = int.add(firstBetween, int.mul(index, BETWEEN.length));
    const corner = int.add(batch.parts, int.shl(index, 2));
    storeSquares(w, int.shl(index, 2), QUARTER_CORNERS, 3, (place) => {
      const part = CORNERS.includes(place)
        ? w.load(corner, CORNERS.indexOf(place))
        : w.load(between, BETWEEN.indexOf(place));
      return w.load(int.add(part, field));
    });
  });
}

/** Replaces each key by that of its middle square. */
export function narrowKeys(w: HeapCode, count: Scalar): void {
  const { keys, column } = w.layout;
  w.each(count, (index) =>
    storeKey(w, index, (quadrant) => w.load(w.load(index, keys + quadrant * column), 3 - quadrant)),
  );
}

/** A key for each branch, from its four parts, or from the results in their `field`. */
export function joinKeys(w: HeapCode, batch: BranchBatch, field?: Scalar): void {
  const { int } = w.k;
  w.each(batch.size, (index) =>
    storeKey(w, index, (quadrant) => {
      const part = w.load(int.add(batch.parts, int.shl(index, 2)), quadrant);
      return field ? w.load(int.add(part, field)) : part;
    }),
  );
}
