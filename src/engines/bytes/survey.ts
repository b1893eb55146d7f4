import { highestBit, lowBits, lowestBit } from '../../base/bits.js';
import type { ByteLayout } from './layout.js';
import type { Stepper } from './stepper.js';

/** The live cells of some rows: their number, and the columns and rows around them. */
export interface Totals {
  population: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const noCells = (): Totals => ({ population: 0, left: Infinity, top: Infinity, right: 0, bottom: 0 });

/** Counts one buffer's cells in the rows from `top` up to `bottom`, and keeps each tile's count until it changes. */
export class Survey {
  private readonly occupied = new Map<number, Totals>();
  private readonly changed = new Set<number>();
  private allChanged = false;

  constructor(
    private readonly layout: ByteLayout,
    private readonly tile: Stepper['tile'],
    private readonly cells: number,
    private readonly rows: { readonly top: number; readonly bottom: number },
  ) {}

  /** Notes a change in a rectangle inside the grid. */
  touch(left: number, top: number, right: number, bottom: number): void {
    if (this.allChanged) return;
    const { width, height } = this.tile;
    for (let row = Math.floor(top / height); row * height < bottom; row++)
      for (let column = Math.floor(left / width); column * width < right; column++)
        this.changed.add(row * this.layout.tilesAcross + column);
  }

  touchAll(): void {
    this.allChanged = true;
  }

  totals(words: Int32Array): Totals {
    for (const tile of this.allChanged ? Array(this.layout.tileCount).keys() : this.changed) {
      const totals = this.count(words, tile);
      if (totals.population > 0) this.occupied.set(tile, totals);
      else this.occupied.delete(tile);
    }
    this.changed.clear();
    this.allChanged = false;
    const sum = noCells();
    for (const { population, left, top, right, bottom } of this.occupied.values()) {
      sum.population += population;
      sum.left = Math.min(sum.left, left);
      sum.top = Math.min(sum.top, top);
      sum.right = Math.max(sum.right, right);
      sum.bottom = Math.max(sum.bottom, bottom);
    }
    return sum;
  }

  /** One for each tile that had cells at the last `totals`. */
  boxes(): Totals[] {
    return [...this.occupied.values()];
  }

  private count(words: Int32Array, tile: number): Totals {
    const { tilesAcross, pitch } = this.layout;
    const [left, top] = [(tile % tilesAcross) * this.tile.width, Math.floor(tile / tilesAcross) * this.tile.height];
    const width = Math.min(this.tile.width, this.layout.width - left);
    const last = (width - 1) >> 2;
    const lastMask = lowBits(8 * (width - 4 * last));
    const columns = new Int32Array(last + 1);
    const totals = noCells();
    for (let y = Math.max(top, this.rows.top); y < Math.min(top + this.tile.height, this.rows.bottom); y++) {
      const start = (this.cells + y * pitch + left) >>> 2;
      let count = 0;
      for (let word = 0; word <= last; word++) {
        const four = word === last ? words[start + word] & lastMask : words[start + word];
        if (four === 0) continue;
        columns[word] |= four;
        // A bit for each byte that is not 0, then their sum.
        count += Math.imul(((((four & 0x7f7f7f7f) + 0x7f7f7f7f) | four) >>> 7) & 0x01010101, 0x01010101) >>> 24;
      }
      if (count === 0) continue;
      totals.population += count;
      totals.top = Math.min(totals.top, y);
      totals.bottom = y + 1;
    }
    if (totals.population === 0) return totals;
    const [west, east] = [columns.findIndex(Boolean), columns.findLastIndex(Boolean)];
    totals.left = left + 4 * west + (lowestBit(columns[west]) >> 3);
    totals.right = left + 4 * east + (highestBit(columns[east]) >> 3) + 1;
    return totals;
  }
}
