// How a store's columns, or its rows, lie on the grid. On the plane it may leave out the empty ones between far-flung cells:
//
//   plane   ..####........................########....####..
//   store   ####|########|####
import { roundUp } from '../../base/bits.js';
import { LEAF_SIDE } from '../../quadtree/quadtree.js';

/** Consecutive columns, from `start` on the grid and from `at` in the store. */
export interface Stretch {
  readonly start: bigint;
  readonly at: number;
  readonly length: number;
}

export class Axis {
  readonly length: number;

  /** The stretches are in order. Each but the last is a whole number of tiles, and they start whole leaves apart. */
  constructor(private readonly stretches: readonly Stretch[]) {
    this.length = stretches.reduce((sum, { length }) => sum + length, 0);
  }

  static whole(start: bigint, length: number): Axis {
    return new Axis([{ start, at: 0, length }]);
  }

  /** One that holds some spans, each given as its first column and the one after its last, counted from `origin`. */
  static around(origin: bigint, spans: readonly (readonly [number, number])[], tileSide: number): Axis {
    const joined: { first: number; length: number }[] = [];
    for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
      const first = Math.floor(from / LEAF_SIDE) * LEAF_SIDE;
      const last = joined.at(-1);
      if (last && first <= last.first + last.length)
        last.length = Math.max(last.length, roundUp(to - last.first, tileSide));
      else joined.push({ first, length: roundUp(to - first, tileSide) });
    }
    let end = 0;
    return new Axis(
      joined.map(({ first, length }) => {
        end += length;
        return { start: origin + BigInt(first), at: end - length, length };
      }),
    );
  }

  /** Where one of the store's columns lies on the grid. */
  positionOf(column: number): bigint {
    const { start, at } = this.stretchOf(column);
    return start + BigInt(column - at);
  }

  /** The parts of a span of the grid that the store holds. */
  partsOf(from: bigint, count: number): Stretch[] {
    return this.stretches.flatMap(({ start, at, length }) => {
      const offset = Number(from - start);
      const [first, end] = [Math.max(0, offset), Math.min(length, offset + count)];
      return first < end ? [{ start: start + BigInt(first), at: at + first, length: end - first }] : [];
    });
  }

  /** The first of the store's columns in the stretch that has this one, and the column after its last. */
  stretchAround(column: number): [first: number, end: number] {
    const { at, length } = this.stretchOf(column);
    return [at, at + length];
  }

  /** Whether columns are left out between two of the store's, from `first` up to `end`. */
  hasGapIn(first: number, end: number): boolean {
    return this.stretches.length > 1 && this.stretches.some(({ at }) => at > first && at < end);
  }

  private stretchOf(column: number): Stretch {
    return this.stretches.findLast(({ at }) => at <= column) as Stretch;
  }
}
