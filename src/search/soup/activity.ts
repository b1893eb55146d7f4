import { INTERVAL } from '../plane/layout.js';
import { type Area, include, isNear } from './area.js';

/** Changes that are nearer than this count as one area. A ship has to be further from the rest to get a lease. */
const APART = (3 * INTERVAL) / 4 + 2;

/** Where a soup changed in its last step: a few areas, which are far apart after `close`. */
export class Activity {
  /** Only the first `count` are in use. The objects are reused, since this runs for every changed tile. */
  readonly areas: Area[] = [];
  count = 0;
  tiles = 0;
  /** A hash of the changes. Once a soup is periodic, so is this. */
  signature = 0;

  reset(): void {
    this.count = 0;
    this.tiles = 0;
    this.signature = 0;
  }

  add(left: number, top: number, right: number, bottom: number): void {
    const { areas } = this;
    // Tiles come in order of kinship, so the latest area is the likeliest.
    let index = this.count - 1;
    while (index >= 0 && !isNear(areas[index], left, top, right, bottom, APART)) index--;
    if (index >= 0) {
      include(areas[index], left, top, right, bottom);
      return;
    }
    if (this.count === areas.length) areas.push({ left, top, right, bottom });
    const area = areas[this.count++];
    area.left = left;
    area.top = top;
    area.right = right;
    area.bottom = bottom;
  }

  /** Joins the areas that have grown near each other. */
  close(apart: number = APART): void {
    const { areas } = this;
    for (let later = 1; later < this.count; later++) {
      const { left, top, right, bottom } = areas[later];
      for (let earlier = 0; earlier < later; earlier++) {
        if (!isNear(areas[earlier], left, top, right, bottom, apart)) continue;
        include(areas[earlier], left, top, right, bottom);
        this.remove(later);
        later = 0;
      }
    }
  }

  /** The last area takes its place. */
  remove(index: number): void {
    const { areas } = this;
    const area = areas[index];
    areas[index] = areas[--this.count];
    areas[this.count] = area;
  }
}
