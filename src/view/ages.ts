// How long each sample has been occupied or empty, counted in the rasters that were drawn of it.
//
//   0         1 ........ 32      33 ........ 80
//   never     newborn ... old    just gone ... long gone
import type { Raster } from './draw.js';
import type { Viewport } from './viewport.js';

export const NEWBORN = 1;
export const OLD = 32;
export const JUST_GONE = 33;
export const LONG_GONE = 80;
/** Nothing before this many rasters shows in the ages. */
export const LONGEST_TRAIL = LONG_GONE - OLD;

/** A sample that has just come into view. If it is occupied it counts as old, so that panning makes nothing flash. */
const UNSEEN = 127;
const OCCUPIED = 128;
/** Between zooms that are further apart, nothing is carried over. */
const MOST_ZOOM_STEPS = 4;

function nextAge(age: number, isOccupied: boolean, hasTimePassed: boolean): number {
  if (age === UNSEEN) return isOccupied ? OLD : 0;
  const [wasOccupied, step] = [age >= NEWBORN && age <= OLD, Number(hasTimePassed)];
  if (isOccupied) return wasOccupied ? Math.min(OLD, age + step) : NEWBORN;
  // A cell that is erased leaves no trail.
  return wasOccupied ? step * JUST_GONE : age && Math.min(LONG_GONE, age + step);
}

const tableOf = (hasTimePassed: boolean): Uint8Array =>
  new Uint8Array(2 * OCCUPIED).map((_, at) => nextAge(at % OCCUPIED, at >= OCCUPIED, hasTimePassed));

/** For each sample along a side of one viewport, the sample of another that has its corner, or -1. */
function samplesAlong(side: 'x' | 'y', to: Viewport, from: Viewport): Int32Array {
  const length = side === 'x' ? 'width' : 'height';
  const first =
    Number(((to[side] - from[side]) << BigInt(MOST_ZOOM_STEPS)) >> BigInt(from.zoom)) / 2 ** MOST_ZOOM_STEPS;
  return new Int32Array(to[length]).map((_, index) => {
    const sample = Math.floor(first + index * 2 ** (to.zoom - from.zoom));
    return sample >= 0 && sample < from[length] ? sample : -1;
  });
}

function moved(ages: Uint8Array, from: Viewport, to: Viewport): Uint8Array {
  if ((['x', 'y', 'width', 'height', 'zoom'] as const).every((field) => from[field] === to[field])) return ages;
  const result = new Uint8Array(to.width * to.height).fill(UNSEEN);
  if (Math.abs(to.zoom - from.zoom) > MOST_ZOOM_STEPS) return result;
  const [columns, rows] = [samplesAlong('x', to, from), samplesAlong('y', to, from)];
  for (const [row, source] of rows.entries()) {
    if (source < 0) continue;
    const [start, sourceStart] = [row * to.width, source * from.width];
    for (let at = 0; at < columns.length; at++)
      if (columns[at] >= 0) result[start + at] = ages[sourceStart + columns[at]];
  }
  return result;
}

export class Ages {
  private last: { ages: Uint8Array; viewport: Viewport; generation: bigint } | undefined;

  /**
   * Takes the next raster, and turns its values into ages. Going back in time starts afresh. Zoomed out, nearly every
   * occupied sample would be old, so those are the younger the fuller they are.
   */
  add({ values, zoom }: Raster, viewport: Viewport, generation: bigint): void {
    const last = this.last && this.last.generation <= generation ? this.last : undefined;
    const ages = last ? moved(last.ages, last.viewport, viewport) : new Uint8Array(values.length);
    const next = tableOf(last?.generation !== generation);
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      const age = next[value === 0 ? ages[at] : ages[at] + OCCUPIED];
      ages[at] = age;
      values[at] = zoom > 0 && value > 0 ? OLD - (value >> 3) : age;
    }
    this.last = { ages, viewport, generation };
  }
}
