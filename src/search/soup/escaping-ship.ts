import type { Cell } from '../../analysis/objects/shape.js';
import { REACH, type Track } from '../../analysis/objects/track.js';
import { INTERVAL, STEP } from '../plane/layout.js';
import type { Plane } from '../plane/plane.js';
import { type Area, greater, lesser } from './area.js';
import type { Ship } from './ships.js';

/** The plane shows quiet cells in one phase of a step. In the others they may lie this much further out. */
const QUIET_SPREAD = STEP - 1;

/**
 * A ship that was lifted out of the plane, and flies on by arithmetic. That is exact for as long as nothing can come
 * within reach of it: its lease. Then it gets a new lease, or is put back.
 */
export class EscapingShip {
  /** In the plane's coordinates and the soup's generations. */
  readonly track: Track;
  /** The generation at which the lease ends. */
  leaseEnd = 0;

  constructor(
    readonly ship: Ship,
    private readonly x: number,
    private readonly y: number,
    private readonly lifted: number,
  ) {
    const { left, top, right, bottom, vx, vy } = ship.track;
    const startX = x - vx * lifted;
    const startY = y - vy * lifted;
    this.track = { left: left + startX, top: top + startY, right: right + startX, bottom: bottom + startY, vx, vy };
  }

  cellsAt(generation: number): Cell[] {
    const { period, dx, dy } = this.ship.motion;
    const age = generation - this.lifted;
    const cycles = Math.floor(age / period);
    const [left, top] = [(this.x + cycles * dx) | 0, (this.y + cycles * dy) | 0];
    return this.ship.phases[age % period].map(({ x, y, state }) => ({ x: left + x, y: top + y, state }));
  }

  /** All that lies within `margin` of it at some time from generation `from` to `to`. */
  sweep(from: number, to: number, margin: number): Area {
    const { left, top, right, bottom, vx, vy } = this.track;
    return {
      left: (Math.floor(left + vx * (vx < 0 ? to : from)) - margin) | 0,
      top: (Math.floor(top + vy * (vy < 0 ? to : from)) - margin) | 0,
      right: (Math.ceil(right + vx * (vx < 0 ? from : to)) + margin) | 0,
      bottom: (Math.ceil(bottom + vy * (vy < 0 ? from : to)) + margin) | 0,
    };
  }

  /** How many generations from `now` it is safe from changes that spread from an area at the speed of light. */
  headStart(busy: Area, now: number): number {
    const { left, top, right, bottom, vx, vy } = this.track;
    return Math.max(
      timeToClose(left + vx * now - busy.right, 1 - vx),
      timeToClose(busy.left - right - vx * now, 1 + vx),
      timeToClose(top + vy * now - busy.bottom, 1 - vy),
      timeToClose(busy.top - bottom - vy * now, 1 + vy),
    );
  }

  /** How many of the next `most` generations, in whole intervals, its way is clear. All live cells are in `used`. */
  clearRun(plane: Plane, used: Area, now: number, most: number): number {
    const { vx, vy } = this.track;
    let run = 0;
    for (; run + INTERVAL <= most; run += INTERVAL) {
      const way = this.sweep(now + run, now + run + INTERVAL, REACH + QUIET_SPREAD);
      const goneInX = (vx >= 0 && way.left > used.right) || (vx <= 0 && way.right < used.left);
      const goneInY = (vy >= 0 && way.top > used.bottom) || (vy <= 0 && way.bottom < used.top);
      if (goneInX || goneInY) return Math.floor(most / INTERVAL) * INTERVAL;
      way.left = greater(way.left, used.left);
      way.top = greater(way.top, used.top);
      way.right = lesser(way.right, used.right);
      way.bottom = lesser(way.bottom, used.bottom);
      if (way.left <= way.right && !plane.isEmpty(way)) break;
    }
    return run;
  }
}

/** Half a cell beyond `REACH` covers rounding. */
function timeToClose(distance: number, speed: number): number {
  const slack = distance - REACH - 0.5;
  return slack > 0 ? slack / speed : 0;
}
