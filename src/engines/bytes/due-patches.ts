// Which cells to compute. A cell whose surroundings are as they were two generations ago will be what it was one
// generation ago, and the other buffer holds that already. So empty space, still lifes and period 2 cost nothing.
import { type ByteLayout, RECORD_WORDS } from './layout.js';
import type { Stepper } from './stepper.js';

/** For each tile, one rectangle around the cells that are due. */
export class DuePatches {
  /** Whether cells beyond the left or right edge were added since the last `take`, and beyond the top or bottom. */
  readonly overflows = { across: false, down: false };
  /** How many cells the last `take` gave. */
  cellsTaken = 0;
  /** Left, top, right and bottom for each tile. Right is 0 where nothing is due. */
  private readonly boxes: Int32Array;
  private readonly tiles: Int32Array;
  private count = 0;

  constructor(
    private readonly layout: ByteLayout,
    private readonly tile: Stepper['tile'],
    private readonly wraps: { readonly across: boolean; readonly down: boolean },
  ) {
    this.boxes = new Int32Array(4 * layout.tileCount);
    this.tiles = new Int32Array(layout.tileCount);
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  /** One for each patch. */
  middleRows(): number[] {
    return Array.from(
      this.tiles.subarray(0, this.count),
      (tile) => (this.boxes[4 * tile + 1] + this.boxes[4 * tile + 3]) >> 1,
    );
  }

  /** The rectangle may pass the edges. */
  add(left: number, top: number, right: number, bottom: number): void {
    const { width, height } = this.layout;
    if (left < 0 || right > width) {
      this.overflows.across = true;
      if (this.wraps.across && left < 0) this.add(Math.max(0, left + width), top, width, bottom);
      if (this.wraps.across && right > width) this.add(0, top, Math.min(width, right - width), bottom);
      this.add(Math.max(0, left), top, Math.min(width, right), bottom);
    } else if (top < 0 || bottom > height) {
      this.overflows.down = true;
      if (this.wraps.down && top < 0) this.addInside(left, Math.max(0, top + height), right, height);
      if (this.wraps.down && bottom > height) this.addInside(left, 0, right, Math.min(height, bottom - height));
      this.addInside(left, Math.max(0, top), right, Math.min(height, bottom));
    } else this.addInside(left, top, right, bottom);
  }

  /** Empties the list into the patch records, widened to whole vectors. Returns how many there are. */
  take(words: Int32Array, vectorBytes: number): number {
    const { boxes, count } = this;
    // In reading order, a thread gets much the same tiles each time.
    const tiles = this.tiles.subarray(0, count).sort();
    let cells = 0;
    for (let index = 0, record = this.layout.records / 4; index < count; index++, record += RECORD_WORDS) {
      const at = 4 * tiles[index];
      words[record] = boxes[at] & -vectorBytes;
      words[record + 1] = boxes[at + 1];
      words[record + 2] = (boxes[at + 2] + vectorBytes - 1) & -vectorBytes;
      words[record + 3] = boxes[at + 3];
      cells += (boxes[at + 2] - boxes[at]) * (boxes[at + 3] - boxes[at + 1]);
      boxes[at + 2] = 0;
    }
    this.cellsTaken = cells;
    this.count = 0;
    this.overflows.across = this.overflows.down = false;
    return count;
  }

  private addInside(left: number, top: number, right: number, bottom: number): void {
    const { boxes } = this;
    const { width, height } = this.tile;
    for (let row = Math.floor(top / height); row * height < bottom; row++) {
      const north = Math.max(top, row * height);
      const south = Math.min(bottom, (row + 1) * height);
      for (let column = Math.floor(left / width); column * width < right; column++) {
        const tile = row * this.layout.tilesAcross + column;
        const at = 4 * tile;
        if (boxes[at + 2] === 0) {
          this.tiles[this.count++] = tile;
          boxes[at] = right;
          boxes[at + 1] = south;
          boxes[at + 3] = 0;
        }
        boxes[at] = Math.min(boxes[at], Math.max(left, column * width));
        boxes[at + 1] = Math.min(boxes[at + 1], north);
        boxes[at + 2] = Math.max(boxes[at + 2], Math.min(right, (column + 1) * width));
        boxes[at + 3] = Math.max(boxes[at + 3], south);
      }
    }
  }
}
