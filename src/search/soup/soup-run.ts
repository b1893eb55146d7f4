import { codeOfState } from '../../base/planes.js';
import type { Classifier } from '../../objects/classifier.js';
import { settle } from '../../objects/settle.js';
import { everMeet } from '../../objects/track.js';
import { CORE_RADIUS, type Soup, SPAN_CELLS, SPAN_WORDS } from '../input/soup.js';
import { type Area, greater, isNear, lesser, longerSide, widened } from '../kernel/area.js';
import { APART } from '../kernel/changes.js';
import type { Fold } from '../kernel/fold.js';
import { CENTRE, COLUMNS, INTERVAL, ROWS, STEP } from '../kernel/layout.js';
import { REQUEST, SPREAD } from '../kernel/look.js';
import { MOST_SHIPS, SHIP } from '../kernel/record.js';
import type { SoupGrid } from '../kernel/soup-grid.js';
import type { AshReader } from './ash.js';
import type { EscapingShip } from './escaping-ship.js';
import { lifespanIn } from './lifespan.js';
import { ObjectList } from './object-list.js';
import { areClear, takeOscillators } from './oscillators.js';
import { Seams } from './seams.js';
import type { ShipFinder } from './ships.js';
import { SoupRecord } from './soup-record.js';

/** What the regions of a plane share. */
export interface SoupTools {
  readonly grid: SoupGrid;
  readonly classifier: Classifier;
  readonly ash: AshReader;
  readonly ships: ShipFinder;
  readonly fold: Fold;
}

/** Changes further out than this could lead the kernel, or a window on the ash, out of the region. */
const LIMIT = CENTRE - 4 * COLUMNS;

/** Ships that the quick test misses are looked for from this far out, where chaos is rare, and again at the border. */
const FAR = 192;
const FAR_PERIOD = 16;
const BORDER_PERIOD = 256;
/** Ships nearer to each other than this may deny each other a lease for ever, so the slow test takes them together. */
const CONVOY_GAP = 2 * (INTERVAL + STEP);
const LONGEST_CONVOY = 512;

/**
 * One soup at a time, from its first cells to its census. The kernel looks at it, and this does what the kernel requests.
 * What happens to it depends on that soup alone.
 */
export class SoupRun {
  /** The soup's number, or -1 when there is none. */
  soup = -1;
  /** False if the finished soup was cut off. Else `objects` has what it left. */
  hasSettled = false;
  readonly objects = new ObjectList();
  /** The generations over which the finished soup's oscillators were seen to repeat, or 0 if they do every step. */
  private period = 0;
  private readonly record: SoupRecord;
  private readonly seams: Seams;
  /** What the record's log had no room for. */
  private readonly logs: Int32Array[] = [];

  constructor(
    private readonly tools: SoupTools,
    region: number,
  ) {
    this.record = new SoupRecord(tools.grid.words, region);
    this.seams = new Seams(tools.fold, this.record.centreX);
    this.record.fold(this.seams);
  }

  get generation(): number {
    return this.record.generation;
  }

  /** False if the soup is too large for a region. */
  start(number: number, { core, spans, length, area }: Soup): boolean {
    const { grid } = this.tools;
    const { record, seams } = this;
    // A 16×16 soup starts in the middle of a strip.
    const shift = seams.order === 1 ? STEP : 0;
    const originX = record.centreX + shift;
    const originY = CENTRE + shift;
    if (Math.max(-area.left, -area.top, area.right, area.bottom) > LIMIT - STEP) return false;
    grid.drawRows(originX - CORE_RADIUS, originY - CORE_RADIUS, core);
    for (let at = 0; at < length; at += SPAN_WORDS) {
      const x = originX + spans[at];
      const y = originY + spans[at + 1];
      const hidden = greater(0, seams.left - STEP - x);
      if (hidden < SPAN_CELLS && y >= seams.top - ROWS)
        grid.drawRow(x + hidden, y, spans[at + 2] >> hidden, codeOfState(spans[at + 3]));
    }
    const cells = seams.confine({
      left: originX + area.left,
      top: originY + area.top,
      right: originX + area.right,
      bottom: originY + area.bottom,
    });
    grid.wake(cells);
    record.begin(cells, SPREAD);
    record.nearRadius = FAR;
    this.soup = number;
    this.period = 0;
    if (this.logs.length > 0) this.logs.length = 0;
    return true;
  }

  /** Does what a look has requested. True when the soup has finished and left the region. */
  answer(request: number): boolean {
    const { record } = this;
    switch (request) {
      case REQUEST.settled:
        return this.finish(0, []);
      case REQUEST.mayRepeat:
        return this.tryPeriod(record.subject * INTERVAL);
      case REQUEST.noLease:
        return !this.putBack(record.subject) && this.cutOff();
      case REQUEST.farOut:
        return !this.liftFarShips() && this.cutOff();
      case REQUEST.unknownSlot:
        this.tools.ships.fillSlot(record.subject);
        return false;
      case REQUEST.fullLog:
        this.logs.push(record.takeLog().slice());
        return false;
      default:
        return this.cutOff();
    }
  }

  /** By when the finished soup had stopped doing anything but oscillate and fly. */
  lifespan(): number {
    const logs = [...this.logs, this.record.takeLog()];
    return lifespanIn(logs, this.escaping(), this.generation - this.period, this.seams);
  }

  private escaping(): EscapingShip[] {
    const { record } = this;
    const ships: EscapingShip[] = [];
    for (let index = 0; index < record.ships; index++) ships.push(this.tools.ships.shipAt(record.ship(index)));
    return ships;
  }

  /** Finishes, if the ships fly on for ever while nothing happens outside the busy areas. */
  private tryPeriod(period: number): boolean {
    const { record, generation } = this;
    const { grid } = this.tools;
    if (!grid.errand('areWaysClear', record.at)) return false;
    // An oscillator on a seam comes to lie in one area.
    record.areas = this.seams.unfoldAreas(record.areas);
    grid.errand('join', record.at, APART);
    const busy = record.areas.map((area) => widened(area, 2 * STEP));
    const hitsAny = ({ track }: EscapingShip): boolean =>
      busy.some(({ left, top, right, bottom }) =>
        everMeet(track, { left, top, right, bottom, vx: 0, vy: 0 }, generation),
      );
    return !this.escaping().some(hitsAny) && this.finish(period, busy);
  }

  /** Returns a ship to the grid. False if it is outside the region. */
  private putBack(at: number): boolean {
    const { record, generation } = this;
    const { grid, ships } = this.tools;
    const ship = ships.shipAt(at);
    const area = ship.sweep(generation, generation);
    if (this.distanceOut(area) > LIMIT) return false;
    grid.draw(ship.cellsAt(generation));
    grid.wake(area);
    record.addArea(area);
    record.removeShip(at);
    return true;
  }

  private distanceOut({ left, top, right, bottom }: Area): number {
    const { centreX } = this.record;
    return greater(greater(centreX - left, right - centreX), greater(CENTRE - top, bottom - CENTRE));
  }

  /** False if something that is no escaping ship has come to the border. */
  private liftFarShips(): boolean {
    const { record } = this;
    this.tools.grid.errand('join', record.at, CONVOY_GAP);
    const { areas } = record;
    for (let index = areas.length - 1; index >= 0; index--) {
      const distance = this.distanceOut(areas[index]);
      const maxPeriod = distance > LIMIT ? BORDER_PERIOD : FAR_PERIOD;
      if (distance <= FAR || this.liftConvoy(index, widened(areas[index], STEP), maxPeriod)) continue;
      if (distance > LIMIT) return false;
      record.nearRadius = lesser(LIMIT, greater(record.nearRadius, distance + (distance >> 2)));
    }
    return true;
  }

  private liftConvoy(index: number, area: Area, maxPeriod: number): boolean {
    const { record } = this;
    const { grid, ships } = this.tools;
    if (isNear(area, record.centreX, CENTRE, record.centreX, CENTRE, 0)) return false;
    if (longerSide(area) > LONGEST_CONVOY || !grid.errand('isApart', record.at, index)) return false;
    const words = ships.slowly(area, maxPeriod);
    const count = words.length / SHIP.end;
    if (count === 0 || record.ships + count > MOST_SHIPS) return false;
    grid.words.set(words, record.ship(record.ships));
    return grid.errand('lift', record.at, index, count) === 1;
  }

  /** Takes the census of a soup that seems to repeat after `period` in the busy areas, and every step elsewhere. */
  private finish(period: number, busy: readonly Area[]): true {
    const { grid, ash, classifier, ships } = this.tools;
    const { seams, record, objects } = this;
    const used = seams.confine(record.used);
    this.period = period;
    grid.listTouchedTiles(used);
    seams.unfold(grid, used);
    const taken = takeOscillators(grid, classifier, busy);
    const isProved =
      grid.traceEnvelope() && (taken.length === 0 || areClear(grid, taken, this.escaping(), this.generation));
    objects.length = 0;
    if (!isProved || !ash.read(objects)) {
      for (const orbit of taken) grid.draw(orbit.cellsAt(0));
      return this.leave(used, this.slowCensus(used));
    }
    for (const orbit of taken) objects.add(classifier.objectsOf(orbit));
    for (let index = 0; index < record.ships; index++)
      for (let image = 0; image < seams.order; image++) objects.add(ships.objectsAt(record.ship(index)));
    return this.leave(used, true);
  }

  private slowCensus(used: Area): boolean {
    const { grid, classifier } = this.tools;
    const escaping = this.escaping();
    const cells = [...grid.cellsIn(used), ...escaping.flatMap((ship) => ship.cellsAt(this.generation))];
    const longest = escaping.reduce(
      (most, { ship }) => Math.max(most, ship.motion.period),
      Math.max(STEP, this.period),
    );
    const orbits = settle(this.seams.unfoldCells(cells), classifier, longest);
    this.objects.length = 0;
    for (const orbit of orbits ?? []) this.objects.add(classifier.objectsOf(orbit));
    return orbits !== undefined;
  }

  private cutOff(): true {
    const used = this.seams.confine(this.record.used);
    this.tools.grid.listTouchedTiles(used);
    this.seams.wipeHalo(this.tools.grid, used);
    return this.leave(used, false);
  }

  private leave(used: Area, hasSettled: boolean): true {
    this.hasSettled = hasSettled;
    this.tools.grid.clearTiles(used);
    this.record.end();
    return true;
  }
}
