import type { Motion } from './orbit.js';
import type { Shape } from './shape.js';

/** In a 3×3 rule, cells this far apart, or nearer, can share a neighbour. */
export const REACH = 2;

/** A box in steady motion. It holds its object at every generation from 0, where it has these (inclusive) edges. */
export interface Track {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** Cells a generation. */
  readonly vx: number;
  readonly vy: number;
}

/** The track of the shapes of generations 0, 1, 2 ..., which end with a whole cycle. */
export function trackOf(shapes: readonly Shape[], { period, dx, dy }: Motion): Track {
  const [vx, vy] = [dx / period, dy / period];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  shapes.forEach(({ x, y, width, height }, generation) => {
    if (width === 0) return;
    left = Math.min(left, x - vx * generation);
    top = Math.min(top, y - vy * generation);
    right = Math.max(right, x + width - 1 - vx * generation);
    bottom = Math.max(bottom, y + height - 1 - vy * generation);
  });
  return { left, top, right, bottom, vx, vy };
}

/** Whether two tracks come within `reach` of each other at generation `from` or later. */
export function everMeet(a: Track, b: Track, from: number, reach: number = REACH): boolean {
  // Cells lie at whole numbers, so half a cell more changes no answer, and covers rounding.
  const near = reach + 0.5;
  const [startX, endX] = timesBetween(b.left - a.right - near, b.right - a.left + near, a.vx - b.vx);
  if (endX < from) return false;
  const [startY, endY] = timesBetween(b.top - a.bottom - near, b.bottom - a.top + near, a.vy - b.vy);
  return Math.max(from, startX, startY) <= Math.min(endX, endY);
}

/** The first and last t with `low <= speed * t <= high`. */
function timesBetween(low: number, high: number, speed: number): [start: number, end: number] {
  if (speed === 0) return low <= 0 && high >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return speed > 0 ? [low / speed, high / speed] : [high / speed, low / speed];
}
