import type { Cell } from '../../pattern/shape.js';
import { type Area, greater, widened } from '../kernel/area.js';
import type { Fold } from '../kernel/fold.js';
import { CENTRE, ROWS, STEP } from '../kernel/layout.js';
import type { SoupGrid } from '../kernel/soup-grid.js';

/** The halo holds images of the cells this near a seam. Only the kernel renews it, so nothing there may be edited. */
const CLEAR_COLUMNS = 2 * STEP;
const CLEAR_ROWS = ROWS - 2;

/** One region's fold (see kernel/fold.ts), in the grid's coordinates. */
export class Seams {
  /** How many images each cell has, itself included. */
  readonly order: number;
  private readonly turns: boolean;
  /** The first column and row that are run. */
  readonly left: number;
  readonly top: number;
  /** For the region's record. */
  readonly clear: readonly number[];
  readonly turn: readonly number[];
  /** A coordinate and its image add up to these. */
  private readonly sumX: number;
  private readonly sumY: number;

  constructor(fold: Fold, centreX: number) {
    this.order = (fold.across === 'none' ? 1 : 2) * (fold.up ? 2 : 1);
    this.turns = fold.across === 'turn';
    this.left = fold.across === 'none' ? 0 : centreX;
    this.top = fold.up ? CENTRE : 0;
    this.sumX = 2 * centreX + fold.oddX - 1;
    this.sumY = 2 * CENTRE + fold.oddY - 1;
    this.clear = [this.left && this.left + CLEAR_COLUMNS, this.top && this.top + CLEAR_ROWS];
    this.turn = this.turns ? [this.sumX, this.sumY] : [0, 0];
  }

  /** Cuts an area down to this side of the seams. */
  confine(area: Area): Area {
    area.left = greater(area.left, this.left);
    area.top = greater(area.top, this.top);
    return area;
  }

  private across({ left, top, right, bottom }: Area): Area {
    const image = { left: this.sumX - right, top, right: this.sumX - left, bottom };
    return this.turns ? this.up(image) : image;
  }

  /** The areas and their images. */
  unfoldAreas(areas: readonly Area[]): readonly Area[] {
    const wide = this.left === 0 ? areas : [...areas, ...areas.map((area) => this.across(area))];
    return this.top === 0 ? wide : [...wide, ...wide.map((area) => this.up(area))];
  }

  /** Adds the images of cells from this side of the seams. */
  unfoldCells(cells: Cell[]): Cell[] {
    const { sumX, sumY } = this;
    for (let index = this.left === 0 ? -1 : cells.length - 1; index >= 0; index--) {
      const { x, y, state } = cells[index];
      if (2 * x !== sumX) cells.push({ x: sumX - x, y: this.turns ? sumY - y : y, state });
    }
    for (let index = this.top === 0 ? -1 : cells.length - 1; index >= 0; index--) {
      const { x, y, state } = cells[index];
      if (2 * y !== sumY) cells.push({ x, y: sumY - y, state });
    }
    return cells;
  }

  /** Empties the halo beside `used`. */
  wipeHalo(grid: SoupGrid, used: Area): void {
    const { left, top, right, bottom } = widened(used, 2 * ROWS);
    if (this.left > 0) grid.wipe({ left: this.left - 1, top, right: this.left - 1, bottom });
    if (this.top > 0) grid.wipe({ left, top: this.top - ROWS, right, bottom: this.top - 1 });
  }

  /** Draws the rest of a finished soup, whose tiles are listed as its ash. The list grows to hold it all. */
  unfold(grid: SoupGrid, used: Area): void {
    if (this.order === 1) return;
    this.wipeHalo(grid, used);
    if (this.left > 0) grid.drawImages(this.left, this.turns);
    if (this.top > 0) grid.drawImages(0, true);
  }

  private up({ left, top, right, bottom }: Area): Area {
    return { left, top: this.sumY - bottom, right, bottom: this.sumY - top };
  }
}
