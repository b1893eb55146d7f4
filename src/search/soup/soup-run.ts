import { settledObjects } from '../../analysis/objects/census.js';
import type { AshObject, Classifier } from '../../analysis/objects/classifier.js';
import { COLUMNS, INTERVAL, REGION_SIDE, STEP, STRIP_WORDS } from '../plane/layout.js';
import { type Plane, stripOf } from '../plane/plane.js';
import { Activity } from './activity.js';
import { type Area, greater, grown, include, lesser, longerSide } from './area.js';
import type { AshReader } from './ash.js';
import { EscapingShips } from './escaping-ships.js';
import { ActivityLog } from './lifespan.js';
import { RepeatHint } from './repeat-hint.js';
import { type ShipFinder, SMALL_SIDE } from './ships.js';
import { SOUP_SIDE } from './soups.js';

/** What the regions of a plane share. */
export interface SoupTools {
  readonly plane: Plane;
  readonly classifier: Classifier;
  readonly ash: AshReader;
  readonly ships: ShipFinder;
}

/** A soup is cut off when it passes any of these. The longest-lived soups of Life use less than half of each. */
const MOST_GENERATIONS = 2 ** 17;
const MOST_TILE_STEPS = 2 ** 21;
const MOST_ESCAPING_SHIPS = 512;
const CENTRE = REGION_SIDE / 2;
/** Changes further out than this could lead the kernel, or a window on the ash, out of the region. */
const LIMIT = CENTRE - 4 * COLUMNS;

/** Ships that the quick test misses are looked for from this far out, where chaos is rare, and again at the border. */
const FAR = 192;
const FAR_PERIOD = 16;
const BORDER_PERIOD = 256;
/** Ships nearer to each other than this may deny each other a lease for ever, so the slow test takes them together. */
const CONVOY_GAP = 2 * (INTERVAL + STEP);
const LONGEST_CONVOY = 512;

/** One soup at a time, from its first cells to its census. What happens to it depends on that soup alone. */
export class SoupRun {
  readonly activity = new Activity();
  /** The soup's number, or -1 when there is none. */
  soup = -1;
  /** What the finished soup left, or undefined if it was cut off. */
  objects: AshObject[] | undefined;
  generation = 0;
  /** The generations over which the finished soup's oscillators were seen to repeat, or 0 if they do every step. */
  private period = 0;
  private tileSteps = 0;
  /** Holds every cell that has lived, and every tile that was queued. */
  private readonly used: Area = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly escaping: EscapingShips;
  /** How far out something has to get for the next slow test. */
  private nextSlowTest = FAR;
  private readonly repeatHint = new RepeatHint();
  private readonly log = new ActivityLog();

  /** `left` is the region's first column in the plane. */
  constructor(
    private readonly tools: SoupTools,
    private readonly left: number,
  ) {
    this.escaping = new EscapingShips(tools.plane, this.activity, this.used, (area) => this.admit(area));
  }

  start(soup: number, rows: Int32Array): void {
    const { plane } = this.tools;
    const { used } = this;
    const word = plane.now + stripOf(this.left + CENTRE) * STRIP_WORDS + CENTRE + STEP;
    for (let row = 0; row < SOUP_SIDE; row++) plane.words[word + row] = rows[row] << (2 * STEP);
    used.left = this.left + CENTRE + STEP;
    used.top = CENTRE + STEP;
    used.right = used.left + SOUP_SIDE - 1;
    used.bottom = used.top + SOUP_SIDE - 1;
    plane.wake(used);
    this.expect(used);
    this.soup = soup;
    this.generation = this.tileSteps = this.period = 0;
    this.nextSlowTest = FAR;
    this.log.reset();
    this.escaping.reset();
    this.repeatHint.reset();
  }

  /** Looks at the soup after an interval, with `activity` filled in. True when it has finished and left the region. */
  inspect(): boolean {
    const { activity, escaping } = this;
    activity.close();
    this.generation += INTERVAL;
    this.log.note(this.generation, activity);
    this.tileSteps += (activity.tiles * INTERVAL) / STEP;
    if (this.generation >= MOST_GENERATIONS || this.tileSteps > MOST_TILE_STEPS) return this.finish(undefined);

    this.liftSmallShips();
    if (!this.liftFarShips()) return this.finish(undefined);
    if (escaping.lifted.length > MOST_ESCAPING_SHIPS || !escaping.renewLeases(this.generation))
      return this.finish(undefined);
    if (activity.count === 0 && escaping.hasEscaped) return this.finishQuietAsh();

    const period = this.repeatHint.note(activity.signature) * INTERVAL;
    const objects = period > 0 && activity.count > 0 ? this.proveSettled(period) : undefined;
    if (objects) {
      this.period = period;
      return this.finish(objects);
    }
    for (let index = 0; index < activity.count; index++) this.expect(activity.areas[index]);
    return false;
  }

  /** By when the finished soup had stopped doing anything but oscillate and fly. */
  lifespan(): number {
    return this.log.lifespan(this.escaping.lifted, this.generation - this.period);
  }

  /** Makes room for a ship that comes back, unless it is outside the region. */
  private admit(area: Area): boolean {
    if (this.distanceOut(area) > LIMIT) return false;
    this.expect(area);
    return true;
  }

  private distanceOut({ left, top, right, bottom }: Area): number {
    const centreX = this.left + CENTRE;
    return greater(greater(centreX - left, right - centreX), greater(CENTRE - top, bottom - CENTRE));
  }

  /** Makes room in `used` for all that a busy area can do in an interval. */
  private expect({ left, top, right, bottom }: Area): void {
    const spread = INTERVAL + STEP;
    include(this.used, left - spread, top - spread, right + spread, bottom + spread);
  }

  private liftSmallShips(): void {
    const { activity, generation } = this;
    const { plane, ships } = this.tools;
    for (let index = activity.count - 1; index >= 0; index--) {
      const area = activity.areas[index];
      const found = longerSide(area) <= SMALL_SIDE ? ships.quickly(area) : undefined;
      if (found && plane.hasMoat(area)) this.escaping.lift(found, area, index, generation);
    }
  }

  /** False if something that is no escaping ship has come to the border. */
  private liftFarShips(): boolean {
    const { activity } = this;
    let farthest = 0;
    for (let index = 0; index < activity.count; index++)
      farthest = greater(farthest, this.distanceOut(activity.areas[index]));
    if (farthest <= this.nextSlowTest) return true;

    activity.close(CONVOY_GAP);
    for (let index = activity.count - 1; index >= 0; index--) {
      const distance = this.distanceOut(activity.areas[index]);
      if (distance <= FAR || this.liftConvoy(index, distance > LIMIT ? BORDER_PERIOD : FAR_PERIOD)) continue;
      if (distance > LIMIT) return false;
      this.nextSlowTest = lesser(LIMIT, greater(this.nextSlowTest, distance + (distance >> 2)));
    }
    return true;
  }

  private liftConvoy(index: number, maxPeriod: number): boolean {
    const { plane, ships } = this.tools;
    const area = grown(this.activity.areas[index], STEP);
    const found = longerSide(area) <= LONGEST_CONVOY && plane.hasMoat(area) && ships.slowly(area, maxPeriod);
    return found ? this.escaping.lift(found, area, index, this.generation) : false;
  }

  /** The slow census, for any ash. */
  private proveSettled(period: number): AshObject[] | undefined {
    const cells = this.tools.plane.cellsIn(this.used);
    for (const ship of this.escaping.lifted) cells.push(...ship.cellsAt(this.generation));
    const longest = this.escaping.lifted.reduce((most, { ship }) => Math.max(most, ship.motion.period), period);
    return settledObjects(cells, this.tools.classifier, longest);
  }

  private finishQuietAsh(): true {
    const { plane, ash, classifier } = this.tools;
    const tiles = plane.takeTouchedTiles(this.used);
    const objects = ash.read(tiles) ?? settledObjects(plane.cellsIn(this.used), classifier, STEP);
    for (const { ship } of this.escaping.lifted) for (const object of ship.objects) objects?.push(object);
    return this.finish(objects, tiles);
  }

  private finish(objects: AshObject[] | undefined, tiles = this.tools.plane.takeTouchedTiles(this.used)): true {
    this.objects = objects;
    this.tools.plane.clearTiles(tiles);
    this.tools.plane.unqueue(stripOf(this.used.left), stripOf(this.used.right));
    return true;
  }
}
