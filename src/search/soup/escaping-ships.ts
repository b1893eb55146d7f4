import { everMeet } from '../../analysis/objects/track.js';
import type { Plane } from '../plane/plane.js';
import type { Activity } from './activity.js';
import type { Area } from './area.js';
import { EscapingShip } from './escaping-ship.js';
import type { Ship } from './ships.js';

/** The ghosts of one soup. No two of them ever meet, and none is a ghost without a lease. */
export class EscapingShips {
  ghosts: EscapingShip[] = [];
  private nextRenewal = Infinity;

  /** `used` holds all of the soup's live cells. `admit` is asked before a ship goes back into the plane. */
  constructor(
    private readonly plane: Plane,
    private readonly activity: Activity,
    private readonly used: Area,
    private readonly admit: (area: Area) => boolean,
  ) {}

  /** Whether every lease is for ever. */
  get hasEscaped(): boolean {
    return this.nextRenewal === Infinity;
  }

  reset(): void {
    this.ghosts = [];
    this.nextRenewal = Infinity;
  }

  /** Makes ghosts of all the ships in an area, or of none. The area has a moat, and covers busy area `index`. */
  lift(ships: readonly Ship[], area: Area, index: number, generation: number): boolean {
    const { plane, ghosts } = this;
    const before = ghosts.length;
    let lifts = true;
    plane.erase(plane.now, area);
    for (const ship of ships) {
      const ghost = new EscapingShip(ship, area.left, area.top, generation);
      for (let other = 0; other < before; other++) lifts &&= !everMeet(ghost.track, ghosts[other].track, generation);
      lifts &&= this.lease(ghost, generation, index);
      ghosts.push(ghost);
    }
    if (lifts) {
      plane.erase(plane.before, area);
      this.activity.remove(index);
    } else {
      for (const ghost of ghosts.splice(before)) plane.draw(ghost.cellsAt(generation));
    }
    return lifts;
  }

  /** Ghosts that get no new lease go back into the plane. False if one of them is not admitted. */
  renewLeases(generation: number): boolean {
    const { plane, activity, ghosts } = this;
    let renewAll = activity.count === 0;
    if (!renewAll && generation < this.nextRenewal) return true;
    this.nextRenewal = Infinity;
    for (let index = 0; index < ghosts.length; index++) {
      const ghost = ghosts[index];
      if (!renewAll && ghost.leaseEnd > generation) {
        this.nextRenewal = Math.min(this.nextRenewal, ghost.leaseEnd);
      } else if (!this.lease(ghost, generation, -1)) {
        const area = ghost.sweep(generation, generation, 0);
        if (!this.admit(area)) return false;
        plane.draw(ghost.cellsAt(generation));
        plane.wake(area);
        activity.add(area.left, area.top, area.right, area.bottom);
        ghosts.splice(index, 1);
        // The other leases did not reckon with this ship.
        renewAll = true;
        index = -1;
      }
    }
    return true;
  }

  private lease(ghost: EscapingShip, generation: number, ownArea: number): boolean {
    const { activity } = this;
    let safe = Infinity;
    for (let index = 0; index < activity.count; index++)
      if (index !== ownArea) safe = Math.min(safe, ghost.headStart(activity.areas[index], generation));
    ghost.leaseEnd = generation + ghost.clearRun(this.plane, this.used, generation, safe);
    if (ghost.leaseEnd === generation) return false;
    this.nextRenewal = Math.min(this.nextRenewal, ghost.leaseEnd);
    return true;
  }
}
