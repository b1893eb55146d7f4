// Cells spread by at most one a generation. So while m empty cells part them from every edge, any grid does for m
// generations just what the plane does.
import { minBig } from '../../base/box.js';
import type { Cells } from '../../pattern/cells.js';
import { type Grid, gridBox } from '../../topology/grid.js';
import { EdgeReached } from '../hand-over.js';
import { HashLife } from './engine.js';

/** With less room than this, steps are too short to be worth remembering. */
const LEAST_MARGIN = 16n;

/** For how many generations no cell can meet an edge; undefined if there are none. Throws if that is too few. */
export function marginOf(cells: Cells, grid: Grid): bigint | undefined {
  const [box, whole] = [cells.bounds(), gridBox(grid)];
  if (!box) return undefined;
  const along = (start: bigint, length: bigint, side: bigint): bigint[] => (side ? [start, side - start - length] : []);
  const margin = [
    ...along(box.x - whole.x, box.width, whole.width),
    ...along(box.y - whole.y, box.height, whole.height),
  ].reduce(minBig);
  if (margin < LEAST_MARGIN) throw new EdgeReached();
  return margin;
}

/** HashLife on a bounded grid. It throws `EdgeReached` where it cannot go on, with the cells right for `generation`. */
export class InteriorHashLife extends HashLife {
  private safeUntil = 0n;
  /** The generation at which that was worked out. */
  private measuredAt: bigint | undefined;

  override reload(cells: Cells, generation: bigint): void {
    marginOf(cells, this.job.grid);
    super.reload(cells, generation);
    this.forgetMargin();
  }

  override setCell(x: bigint, y: bigint, state: number): boolean {
    this.forgetMargin();
    return super.setCell(x, y, state);
  }

  protected override proceed(left: bigint): void {
    const { generation } = this;
    // Measuring reads the tree, which is left alone in the middle of a step.
    if (!this.stepper.step && generation + left > this.safeUntil && generation !== this.measuredAt) {
      this.safeUntil = generation + (marginOf(this, this.job.grid) ?? left);
      this.measuredAt = generation;
    }
    super.proceed(minBig(left, this.safeUntil - generation));
  }

  private forgetMargin(): void {
    this.safeUntil = this.generation;
    this.measuredAt = undefined;
  }
}
