import type { Orbit } from '../../objects/orbit.js';
import { movedTrack, type Track } from '../../objects/track.js';
import type { Cell } from '../../pattern/shape.js';
import type { Area } from '../kernel/area.js';

/** The extremes of a moving edge between two generations, as whole numbers. */
const lowest = (edge: number, speed: number, from: number, to: number): number =>
  Math.floor(edge + speed * (speed < 0 ? to : from)) | 0;
const highest = (edge: number, speed: number, from: number, to: number): number =>
  Math.ceil(edge + speed * (speed < 0 ? from : to)) | 0;

/** A ship that was lifted out of the grid (see kernel/leases.ts), for the rare soup that needs its cells or its track. */
export class EscapingShip {
  /** In the grid's coordinates and the soup's generations. */
  readonly track: Track;

  /** `ship` lies where it was at generation `lifted`. */
  constructor(
    readonly ship: Orbit,
    private readonly lifted: number,
  ) {
    this.track = movedTrack(ship.track, -ship.track.vx * lifted, -ship.track.vy * lifted);
  }

  cellsAt(generation: number): Cell[] {
    return this.ship.cellsAt(generation - this.lifted);
  }

  /** All that it covers at some time from generation `from` to `to`. */
  sweep(from: number, to: number): Area {
    const { left, top, right, bottom, vx, vy } = this.track;
    return {
      left: lowest(left, vx, from, to),
      top: lowest(top, vy, from, to),
      right: highest(right, vx, from, to),
      bottom: highest(bottom, vy, from, to),
    };
  }
}
