import { codeOfState } from '../../base/planes.js';
import type { Classifier, KnownObject } from '../../objects/classifier.js';
import { settle } from '../../objects/settle.js';
import { type Soup, SPAN_CELLS, SPAN_WORDS } from '../input/soup.js';
import { type Area, greater, include, isNear, lesser, longerSide, widened } from '../kernel/area.js';
import type { Fold } from '../kernel/fold.js';
import {
  AT,
  CENTRE,
  COLUMNS,
  INTERVAL,
  MOST_BUSY_TILES,
  RECORD_WORDS,
  REGION_SIDE,
  ROWS,
  STEP,
} from '../kernel/layout.js';
import type { SoupGrid } from '../kernel/soup-grid.js';
import { Activity } from './activity.js';
import type { AshReader } from './ash.js';
import { EscapingShips } from './escaping-ships.js';
import { ActivityLog } from './lifespan.js';
import { areClear, takeOscillators } from './oscillators.js';
import { RepeatHint } from './repeat-hint.js';
import { Seams } from './seams.js';
import { type ShipFinder, SMALL_SIDE } from './ships.js';

/** What the regions of a plane share. */
export interface SoupTools {
  readonly grid: SoupGrid;
  readonly classifier: Classifier;
  readonly ash: AshReader;
  readonly ships: ShipFinder;
  readonly fold: Fold;
}

/** A soup is cut off when it passes any of these. The longest-lived soups of Life use less than half of each. */
const MOST_GENERATIONS = 2 ** 17;
const MOST_TILE_STEPS = 2 ** 21;
const MOST_ESCAPING_SHIPS = 512;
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
  /** The soup's number, or -1 when there is none. */
  soup = -1;
  /** What the finished soup left, or undefined if it was cut off. */
  objects: KnownObject[] | undefined;
  generation = 0;
  /** The generations over which the finished soup's oscillators were seen to repeat, or 0 if they do every step. */
  private period = 0;
  private tileSteps = 0;
  /** Holds every cell that has lived, and every tile that was queued. */
  private readonly used: Area = { left: 0, top: 0, right: 0, bottom: 0 };
  /** The region's first column in the grid. */
  private readonly left: number;
  private readonly activity = new Activity();
  private readonly seams: Seams;
  private readonly escaping: EscapingShips;
  /** How far out something has to get for the next slow test. */
  private nextSlowTest = FAR;
  private readonly repeatHint = new RepeatHint();
  private readonly log = new ActivityLog();

  constructor(
    private readonly tools: SoupTools,
    private readonly region: number,
  ) {
    this.left = region * REGION_SIDE;
    this.seams = new Seams(tools.fold, this.left + CENTRE);
    this.escaping = new EscapingShips(tools.grid, this.activity, this.used, this.seams, (area) => this.admit(area));
  }

  /** False if the soup is too large for a region. */
  start(number: number, { spans, length, area }: Soup): boolean {
    const { grid } = this.tools;
    const { used, seams } = this;
    // A 16×16 soup starts in the middle of a strip.
    const shift = seams.order === 1 ? STEP : 0;
    const [originX, originY] = [this.left + CENTRE + shift, CENTRE + shift];
    if (Math.max(-area.left, -area.top, area.right, area.bottom) > LIMIT - STEP) return false;
    for (let at = 0; at < length; at += SPAN_WORDS) {
      const x = originX + spans[at];
      const y = originY + spans[at + 1];
      const hidden = greater(0, seams.left - STEP - x);
      if (hidden < SPAN_CELLS && y >= seams.top - ROWS)
        grid.drawRow(x + hidden, y, spans[at + 2] >> hidden, codeOfState(spans[at + 3]));
    }
    used.left = originX + area.left;
    used.top = originY + area.top;
    used.right = originX + area.right;
    used.bottom = originY + area.bottom;
    seams.confine(used);
    grid.wake(used);
    this.expect(used);
    this.soup = number;
    this.generation = this.tileSteps = this.period = 0;
    this.nextSlowTest = FAR;
    this.log.reset();
    this.escaping.reset();
    this.repeatHint.reset();
    return true;
  }

  /** Looks at the soup after an interval. True when it has finished and left the region. */
  inspect(): boolean {
    const { activity, escaping } = this;
    activity.read(this.tools.grid.words, AT.records + this.region * RECORD_WORDS);
    this.generation += INTERVAL;
    this.log.note(this.generation, activity);
    this.tileSteps += (activity.tiles * INTERVAL) / STEP;
    if (this.generation >= MOST_GENERATIONS || this.tileSteps > MOST_TILE_STEPS || activity.tiles > MOST_BUSY_TILES)
      return this.cutOff();

    this.liftSmallShips();
    if (!this.liftFarShips()) return this.cutOff();
    if (escaping.lifted.length > MOST_ESCAPING_SHIPS || !escaping.renewLeases(this.generation)) return this.cutOff();
    if (activity.count === 0 && escaping.hasEscaped) return this.finish(0, []);

    const period = this.repeatHint.note(activity.signature) * INTERVAL;
    if (period > 0 && activity.count > 0) {
      const busy = this.busyAreas();
      if (escaping.avoid(busy, this.generation)) return this.finish(period, busy);
    }
    for (let index = 0; index < activity.count; index++) this.expect(activity.areas[index]);
    return false;
  }

  /** By when the finished soup had stopped doing anything but oscillate and fly. */
  lifespan(): number {
    return this.log.lifespan(this.escaping.lifted, this.generation - this.period, this.seams);
  }

  /** The activity and its images, with room for other phases. An oscillator on a seam comes to lie in one area. */
  private busyAreas(): Area[] {
    const { areas, count } = this.activity;
    const whole = new Activity();
    for (const { left, top, right, bottom } of this.seams.unfoldAreas(areas.slice(0, count)))
      whole.add(left, top, right, bottom);
    whole.close();
    return whole.areas.slice(0, whole.count).map((area) => widened(area, 2 * STEP));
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
    if (this.seams.order > 1) this.seams.confine(this.used);
  }

  private liftSmallShips(): void {
    const { activity, generation } = this;
    const { grid, ships } = this.tools;
    for (let index = activity.count - 1; index >= 0; index--) {
      const area = activity.areas[index];
      const found = longerSide(area) <= SMALL_SIDE && this.seams.staysClear(area) ? ships.quickly(area) : undefined;
      if (found && grid.hasMargin(area)) this.escaping.lift(found, area, index, generation);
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
    const { grid, ships } = this.tools;
    const area = widened(this.activity.areas[index], STEP);
    const centreX = this.left + CENTRE;
    if (!this.seams.staysClear(area) || isNear(area, centreX, CENTRE, centreX, CENTRE, 0)) return false;
    const found = longerSide(area) <= LONGEST_CONVOY && grid.hasMargin(area) && ships.slowly(area, maxPeriod);
    return found ? this.escaping.lift(found, area, index, this.generation) : false;
  }

  /** Takes the census of a soup that seems to repeat after `period` in the busy areas, and every step elsewhere. */
  private finish(period: number, busy: readonly Area[]): true {
    const { grid, ash, classifier } = this.tools;
    const { seams, used, generation } = this;
    const { lifted } = this.escaping;
    this.period = period;
    grid.listTouchedTiles(used);
    seams.unfold(grid, used);
    const taken = takeOscillators(grid, classifier, busy);
    const isProved = grid.traceEnvelope() && areClear(grid, taken, lifted, generation);
    let objects = isProved ? ash.read() : undefined;
    if (objects) {
      for (const orbit of taken) objects.push(...classifier.objectsOf(orbit));
      for (let image = 0; image < seams.order; image++)
        for (const { ship } of lifted) for (const object of classifier.objectsOf(ship)) objects.push(object);
    } else {
      for (const orbit of taken) grid.draw(orbit.cellsAt(0));
      const cells = [...grid.cellsIn(used), ...lifted.flatMap((ship) => ship.cellsAt(generation))];
      const longest = lifted.reduce((most, { ship }) => Math.max(most, ship.motion.period), Math.max(STEP, period));
      objects = settle(seams.unfoldCells(cells), classifier, longest)?.flatMap((orbit) => classifier.objectsOf(orbit));
    }
    return this.leave(objects);
  }

  private cutOff(): true {
    this.tools.grid.listTouchedTiles(this.used);
    this.seams.wipeHalo(this.tools.grid, this.used);
    return this.leave(undefined);
  }

  private leave(objects: KnownObject[] | undefined): true {
    this.objects = objects;
    this.tools.grid.clearTiles(this.used);
    return true;
  }
}
