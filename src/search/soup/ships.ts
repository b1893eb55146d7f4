import type { Classifier, KnownObject } from '../../objects/classifier.js';
import type { Orbit } from '../../objects/orbit.js';
import { settle } from '../../objects/settle.js';
import { moves } from '../../objects/track.js';
import { type Cell, cellsOf, columnAt, formKey, shapeOfWords } from '../../pattern/shape.js';
import type { Area } from '../kernel/area.js';
import { INTERVAL, SHIP_SLOT, STEP } from '../kernel/layout.js';
import { DELAY_BITS, MOST_SMALL_SHIPS, SHIP, VELOCITY_BITS } from '../kernel/record.js';
import type { SoupGrid } from '../kernel/soup-grid.js';
import { EscapingShip } from './escaping-ship.js';
import { ShapeCache } from './shape-cache.js';

/** The slow test gives up on what grows beyond a box of this many cells. */
const LARGEST_SHIP = 40 * 40;
/** In cells: how far a box may lag by the rounding of its velocity, before it has left the region. */
const MOST_LAG = 3;
/** Keeps a head start within 32 bits, for ships that are nearly as fast as light. */
const LONGEST_DELAY = 2 ** 11;

interface ShipKind {
  /** Its first shape lies at the origin. */
  readonly orbit: Orbit;
  readonly objects: readonly KnownObject[];
}

/** Tells whether the cells in an area, on their own, are ships, and describes them to the kernels. */
export class ShipFinder {
  /** A kind for each form that a ship was lifted in, and the numbers of those forms. */
  private readonly kinds: ShipKind[] = [];
  private readonly kindOf = new Map<string, number>();
  private readonly cache = new ShapeCache((rows, length) => {
    const { planes } = this.grid;
    const words = this.shipsAmong(cellsOf(shapeOfWords(rows, columnAt(0, 0, 0, length / planes, planes))), STEP);
    return words.length > MOST_SMALL_SHIPS * SHIP.end ? [] : words;
  });

  constructor(
    private readonly grid: SoupGrid,
    private readonly classifier: Classifier,
  ) {}

  /** Completes a slot of the quick test's table, whose key is new. */
  fillSlot(slot: number): void {
    const { words, planes } = this.grid;
    const length = planes * words[slot + SHIP_SLOT.height];
    const ships = this.cache.get(words.subarray(slot + SHIP_SLOT.key, slot + SHIP_SLOT.key + length), length);
    words.set(ships, slot + SHIP_SLOT.ships);
    words[slot + SHIP_SLOT.count] = ships.length / SHIP.end;
  }

  /** As `shipsAmong`, with places that count from the area's corner. */
  slowly(area: Area, maxPeriod: number): number[] {
    const cells = this.grid.cellsIn(area).map(({ x, y, state }) => ({ x: x - area.left, y: y - area.top, state }));
    return cells.length > LARGEST_SHIP ? [] : this.shipsAmong(cells, maxPeriod);
  }

  /** `ship` is a word address. */
  objectsAt(ship: number): readonly KnownObject[] {
    return this.kinds[this.grid.words[ship + SHIP.kind]].objects;
  }

  shipAt(ship: number): EscapingShip {
    const { words } = this.grid;
    const { orbit } = this.kinds[words[ship + SHIP.kind]];
    const moved = orbit.movedBy(words[ship + SHIP.corner], words[ship + SHIP.corner + 1]);
    return new EscapingShip(moved, words[ship + SHIP.lifted] * INTERVAL);
  }

  /** The words of all the ships, or none if the cells are not ships alone, of which no two will ever meet. */
  private shipsAmong(cells: readonly Cell[], maxPeriod: number): number[] {
    const orbits = settle(cells, this.classifier, maxPeriod, LARGEST_SHIP) ?? [];
    const areShips = orbits.every(({ isPeriodic, motion }) => isPeriodic && moves(motion));
    return areShips ? orbits.flatMap((orbit) => this.describe(orbit)) : [];
  }

  private describe(orbit: Orbit): number[] {
    const { left, top, right, bottom, vx, vy } = orbit.track;
    const { period, dx, dy } = orbit.motion;
    const [x, y] = [orbit.x + orbit.shapes[0].x, orbit.y + orbit.shapes[0].y];
    const key = formKey(orbit.shapes[0]);
    const kind =
      this.kindOf.get(key) ??
      this.kinds.push({ orbit: orbit.movedBy(-x, -y), objects: this.classifier.objectsOf(orbit) }) - 1;
    this.kindOf.set(key, kind);
    const lag = (move: number): number => ((move * INTERVAL) % period === 0 ? 0 : MOST_LAG);
    const words = new Array<number>(SHIP.end).fill(0);
    const write = (field: number, ...values: number[]): unknown =>
      words.splice(field, values.length, ...values.map((value) => Math.floor(value) | 0));
    write(SHIP.box, left, top, Math.ceil(right) + lag(dx), Math.ceil(bottom) + lag(dy));
    write(SHIP.velocity, ...[dx, dy].map((move) => (move * INTERVAL * 2 ** VELOCITY_BITS) / period));
    const delayFor = (away: number): number => Math.min(LONGEST_DELAY, 2 ** DELAY_BITS / (2 * INTERVAL * (1 - away)));
    write(SHIP.delays, ...[vx, vy, -vx, -vy].map(delayFor));
    write(SHIP.corner, x, y);
    write(SHIP.kind, kind);
    return words;
  }
}
