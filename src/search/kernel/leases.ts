// An escaping ship is lifted out of the grid, and flies on by arithmetic. That is exact for as long as nothing can come
// within reach of it: its lease. Then it gets a new lease, or is put back. No two ships of a soup ever meet.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { REACH } from '../../objects/track.js';
import { STEP } from './layout.js';
import {
  DELAY_BITS,
  type Edges,
  FOR_EVER,
  loadWords,
  type RecordCode,
  SHIP,
  storeWords,
  VELOCITY_BITS,
} from './record.js';
import { anyCells, erase, grown, hullOf, nearness, oneIf } from './rectangles.js';

/** The plane shows quiet cells in one phase of a step. In the others they may lie this much further out. */
const QUIET_SPREAD = STEP - 1;

/** Kernel code for the ships of one record. `now` and `before` are the plane's copies. */
export class Leases {
  constructor(
    private readonly k: KernelBuilder,
    private readonly planes: number,
    private readonly record: RecordCode,
    private readonly now: Scalar,
    private readonly before: Scalar,
  ) {}

  /** 0 if the cells in an area are too far from the seams and from all others to have felt them in the last step. */
  contact(area: Edges): Scalar {
    const { k } = this;
    const onSeam = this.record.getSome('clear', 2).map((first, axis) => oneIf(k, area[axis], 'lt', first));
    return [...onSeam, anyCells(k, this.planes, this.now, grown(k, area, 2 * STEP), area)].reduce(k.int.or);
  }

  /**
   * Lifts all the ships in `area`, or none. They follow the record's own in its list, with places that count from the
   * area's corner. The area covers the busy one at `busy`. `otherwise` is done if they stay.
   */
  lift(count: Scalar, area: Edges, busy: Scalar, otherwise: () => void = (): void => {}): void {
    const { k, record } = this;
    const { int } = k;
    const [first, looks] = [record.get('ships'), record.get('looks')];
    const end = int.add(first, count);
    const shortest = k.variable(FOR_EVER);
    record.forShips(first, end, (ship) => {
      for (const [field, words] of [
        [SHIP.box, 4],
        [SHIP.corner, 2],
      ])
        storeWords(
          k,
          ship,
          field,
          loadWords(k, ship, field, words).map((place, edge) => int.add(place, area[edge % 2])),
        );
      int.store(ship, 4 * SHIP.lifted, looks);
      const velocity = loadWords(k, ship, SHIP.velocity, 2);
      const toSeam = record.getSome('clear', 2).map((seam, axis) => int.select(is(seam, 'ne', 0), velocity[axis], 0));
      const length = k.variable(int.select(is(toSeam.reduce(int.or), 'lt', 0), 0, FOR_EVER));
      record.forShips(0, first, (other) =>
        k.assign(length, int.select(is(this.mayMeet(ship, other), 'ne', 0), 0, length)),
      );
      k.if(is(length, 'gt', 0), () => k.assign(length, this.grant(ship, busy, area)));
      k.assign(shortest, int.min(shortest, length));
    });
    k.if(is(shortest, 'gt', 0), () => k.assign(shortest, int.select(is(this.contact(area), 'eq', 0), shortest, 0)));
    k.if(is(shortest, 'eq', 0), otherwise, () => {
      erase(k, this.planes, [this.now, this.before], area);
      record.removeArea(busy);
      record.set('ships', end);
      record.set('nextRenewal', int.min(record.get('nextRenewal'), int.add(looks, shortest)));
    });
  }

  /** Renews the leases that have ended, or all if `all` is not 0. It stops at a ship that gets none, by `refuse`. */
  renew(all: Scalar, refuse: (ship: Scalar) => void): void {
    const { k, record } = this;
    const { int } = k;
    const due = int.select(is(all, 'ne', 0), 2 * FOR_EVER, record.get('looks'));
    k.if(is(record.get('nextRenewal'), 'le', due), () => {
      const next = k.variable(FOR_EVER);
      record.forShips(0, record.get('ships'), (ship) => {
        k.if(is(int.load(ship, 4 * SHIP.leaseEnd), 'le', due), () =>
          k.if(is(this.grant(ship, 0), 'eq', 0), () => refuse(ship)),
        );
        k.assign(next, int.min(next, int.load(ship, 4 * SHIP.leaseEnd)));
      });
      record.set('nextRenewal', next);
    });
  }

  /** For how many of the next `most` looks the ship's way is clear, but for the cells in `hole`. */
  clearRun(ship: Scalar, most: Int, hole?: Edges): Scalar {
    const { k, record } = this;
    const { int } = k;
    const run = k.variable(0);
    k.loop(() => {
      k.exitIf(is(run, 'ge', most));
      const look = int.add(record.get('looks'), run);
      const way = grown(k, hullOf(k, this.boxAt(ship, look), this.boxAt(ship, int.add(look, 1))), REACH + QUIET_SPREAD);
      const used = record.getSome('used', 4);
      const gone = loadWords(k, ship, SHIP.velocity, 2).flatMap((speed, axis) => [
        int.select(is(speed, 'ge', 0), int.sub(used[axis + 2], way[axis]), 0),
        int.select(is(speed, 'le', 0), int.sub(way[axis + 2], used[axis]), 0),
      ]);
      k.if(is(gone.reduce(int.or), 'lt', 0), () => k.assign(run, most));
      k.exitIf(is(run, 'ge', most));
      const cells = k.variable(0);
      k.if(is(nearness(k, way, used, 0), 'ge', 0), () => {
        const shared = way.map((place, edge) => (edge < 2 ? int.max : int.min)(place, used[edge]));
        k.assign(cells, anyCells(k, this.planes, this.now, shared, hole));
      });
      k.exitIf(is(cells, 'ne', 0));
      k.assign(run, int.add(run, 1));
    });
    return run;
  }

  /** Gives a ship the longest lease that it can have, and tells its length. The busy area at `own` is the ship itself. */
  private grant(ship: Scalar, own: Int, hole?: Edges): Scalar {
    const { k, record } = this;
    const { int } = k;
    const box = this.boxAt(ship, record.get('looks'));
    const safe = k.variable(FOR_EVER);
    record.forAreas((edges, area) => {
      const heed = (busy: Edges): void =>
        k.assign(safe, int.select(is(area, 'eq', own), safe, int.min(safe, this.headStart(ship, box, busy))));
      heed(edges);
      // A mirror image is never the nearer one.
      record.ifTurns((turned) => heed(turned(edges)));
    });
    const length = this.clearRun(ship, safe, hole);
    int.store(ship, 4 * SHIP.leaseEnd, int.add(record.get('looks'), length));
    return length;
  }

  /** For how many looks a ship is safe from changes that spread from an area at the speed of light. */
  private headStart(ship: Scalar, box: Edges, busy: Edges): Scalar {
    const { int } = this.k;
    const times = loadWords(this.k, ship, SHIP.delays, 4).map((delay, edge) => {
      const distance = edge < 2 ? int.sub(box[edge], busy[edge + 2]) : int.sub(busy[edge - 2], box[edge]);
      return int.mul(int.sub(int.shl(distance, 1), 2 * REACH + 1), delay);
    });
    return int.sar(times.reduce(int.max), DELAY_BITS);
  }

  /** 0 if the ships are out of reach along an axis, and do not close in along it. */
  private mayMeet(a: Scalar, b: Scalar): Scalar {
    const { k } = this;
    const { int } = k;
    const boxes = [a, b].map((ship) => this.boxAt(ship, this.record.get('looks')));
    const velocities = [a, b].map((ship) => loadWords(k, ship, SHIP.velocity, 2));
    const doubts = [0, 1].flatMap((axis) =>
      [0, 1].map((ahead) =>
        int.or(
          int.sub(int.sub(boxes[ahead][axis], boxes[1 - ahead][axis + 2]), REACH + 1),
          int.sub(velocities[ahead][axis], velocities[1 - ahead][axis]),
        ),
      ),
    );
    return int.shr(doubts.reduce(int.and), 31);
  }

  private boxAt(ship: Scalar, look: Scalar): Edges {
    const { k } = this;
    const { int } = k;
    const flown = int.sub(look, int.load(ship, 4 * SHIP.lifted));
    const moves = loadWords(k, ship, SHIP.velocity, 2).map((speed) => int.sar(int.mul(speed, flown), VELOCITY_BITS));
    return loadWords(k, ship, SHIP.box, 4).map((place, edge) => int.add(place, moves[edge % 2]));
  }
}
