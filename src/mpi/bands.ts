// Which rows each rank owns. On an unbounded side, the outer two bands go on for ever:
//
//   rank 0    :  :  :  :
//           ------------- borders[1]    A band's halos are the rows within some distance of it. They belong to
//   rank 1                              whichever ranks own them, so a band may be thin or empty, and a border may
//           ------------- borders[2]    move any distance at once.
//   rank 2    :  :  :  :
import type { Box } from '../base/box.js';
import { intersectSpans, type Span } from '../base/spans.js';
import type { Origin } from '../engines/tiles/cells.js';
import type { Grid } from '../topology/grid.js';
import type { Division } from './shared-engine.js';

/** Stands for the end of an unbounded side. */
const FAR = 2 ** 48;

const spanOf = (side: number): Span => (side > 0 ? [0, side] : [-FAR, FAR]);

/** Rows count from the origin, which is at the start of a bounded side. */
export class Bands implements Division {
  /** One more than there are ranks. */
  readonly borders: readonly number[];
  readonly regions: readonly (Box | null)[];

  constructor(
    private readonly grid: Grid,
    readonly origin: Origin,
    innerBorders: readonly number[],
  ) {
    const [[left, right], [top, bottom]] = [grid.width, grid.height].map(spanOf);
    let last = top;
    this.borders = [top, ...innerBorders, bottom].map((row) => {
      last = Math.max(last, Math.min(Math.round(row), bottom));
      return last;
    });
    const columns = { x: origin.x + BigInt(left), width: BigInt(right - left) };
    this.regions = this.borders.slice(1).map((end, rank) => {
      const first = this.borders[rank];
      return first < end ? { ...columns, y: origin.y + BigInt(first), height: BigInt(end - first) } : null;
    });
  }

  /** A rank's band, with so many rows on each side. */
  rowsOf(rank: number, halo = 0): Span[] {
    if (!this.regions[rank]) return [];
    const { kind, height } = this.grid;
    const [first, end] = [this.borders[rank] - halo, this.borders[rank + 1] + halo];
    const whole = [spanOf(height)];
    const turns = kind === 'torus' && height > 0 ? [-height, 0, height] : [0];
    if (turns.length > 1 && end - first >= height) return whole;
    return intersectSpans(
      turns.map((turn): Span => [first + turn, end + turn]),
      whole,
    );
  }

  /** The ranks whose bands have any of these rows, or come within `halo` of them, in order. */
  ranksNear(rows: readonly Span[], halo = 0): number[] {
    const { borders } = this;
    const { kind, height } = this.grid;
    const meets = (first: number, end: number): boolean =>
      rows.some(([from, to]) => from < end + halo && first - halo < to);
    const turn = kind === 'torus' ? height : 0;
    const found: number[] = [];
    for (let rank = 0; rank < this.regions.length; rank++) {
      const [first, end] = [borders[rank], borders[rank + 1]];
      if (meets(first, end) || meets(first - turn, end - turn) || meets(first + turn, end + turn)) found.push(rank);
    }
    return found;
  }
}
