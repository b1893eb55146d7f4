import { objectsOf, settledOrbits } from '../../analysis/objects/census.js';
import type { AshObject, Classifier } from '../../analysis/objects/classifier.js';
import { type Motion, moves } from '../../analysis/objects/orbit.js';
import { groupsWithin } from '../../analysis/objects/proximity.js';
import { boxAround, type Cell, cellsOf } from '../../analysis/objects/shape.js';
import { everMeet, movedTrack, REACH, type Track, trackOf } from '../../analysis/objects/track.js';
import { highestBit, lowestBit } from '../../base/bits.js';
import { codeOfState } from '../../base/planes.js';
import { COLUMNS, PLANE_STRIDE, STEP, STRIP_WORDS } from '../plane/layout.js';
import { type Plane, readRow, stripOf } from '../plane/plane.js';
import type { Area } from './area.js';
import { cellsOfRows, RowCache } from './row-cache.js';

/** One ship, or several that fly close together. Places count from the corner of the area where it was found. */
export interface Ship {
  readonly motion: Motion;
  /** The cells of each generation of its period. */
  readonly phases: readonly (readonly Cell[])[];
  readonly track: Track;
  readonly objects: readonly AshObject[];
}

/** All that is in an area, or undefined if that is not ships alone, of which no two will ever meet. */
type Ships = readonly Ship[] | undefined;

/** The longest side of an area that the quick test looks at. */
export const SMALL_SIDE = 12;
/** The slow test gives up on what grows beyond a box of this many cells. */
const LARGEST_SHIP = 40 * 40;

const shifted = ({ motion, phases, track, objects }: Ship, dx: number, dy: number): Ship => ({
  motion,
  phases: phases.map((cells) => cells.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }))),
  track: movedTrack(track, dx, dy),
  objects,
});

/** Tells whether the cells in an area, on their own, are ships. */
export class ShipFinder {
  private readonly cache = new RowCache((rows, length) =>
    this.shipsAmong(cellsOfRows(rows, length / this.plane.planes, this.plane.planes), STEP),
  );
  private readonly key: Int32Array;
  private readonly now = new Int32Array(SMALL_SIDE);
  private readonly before = new Int32Array(SMALL_SIDE);

  constructor(
    private readonly plane: Plane,
    private readonly classifier: Classifier,
  ) {
    this.key = new Int32Array(plane.planes * SMALL_SIDE);
  }

  /** Finds the small ships whose period divides a step: the plane's two copies show them in two places. */
  quickly({ left, top, right, bottom }: Area): Ships {
    const { now, before, plane } = this;
    const height = bottom - top + 1;
    const columns = (2 << (right - left)) - 1;
    const strip = stripOf(left);
    const skip = left - strip * COLUMNS;
    const at = strip * STRIP_WORDS + top;
    let columnsNow = 0;
    let columnsBefore = 0;
    let rowsNow = 0;
    let rowsBefore = 0;
    for (let row = 0; row < height; row++) {
      now[row] = readRow(plane.words, plane.now + at + row, skip) & columns;
      before[row] = readRow(plane.words, plane.before + at + row, skip) & columns;
      columnsNow |= now[row];
      columnsBefore |= before[row];
      rowsNow |= (-now[row] >>> 31) << row;
      rowsBefore |= (-before[row] >>> 31) << row;
    }
    if (rowsNow === 0 || rowsBefore === 0) return undefined;
    const topNow = lowestBit(rowsNow);
    const topBefore = lowestBit(rowsBefore);
    if (rowsNow >> topNow !== rowsBefore >> topBefore) return undefined;
    for (let row = highestBit(rowsNow) - topNow; row >= 0; row--)
      if (now[topNow + row] >> lowestBit(columnsNow) !== before[topBefore + row] >> lowestBit(columnsBefore))
        return undefined;
    for (let index = 0; index < plane.planes; index++)
      for (let row = 0; row < height; row++)
        this.key[index * height + row] =
          readRow(plane.words, plane.now + index * PLANE_STRIDE + at + row, skip) & columns;
    return this.cache.get(this.key, plane.planes * height);
  }

  slowly(area: Area, maxPeriod: number): Ships {
    const cells = this.plane.cellsIn(area).map(({ x, y, state }) => ({ x: x - area.left, y: y - area.top, state }));
    return cells.length > LARGEST_SHIP ? undefined : (this.smallShipsAmong(cells) ?? this.shipsAmong(cells, maxPeriod));
  }

  /** Hardly two convoys are alike, but nearly all are made of small ships that the cache knows. */
  private smallShipsAmong(cells: readonly Cell[]): Ships {
    const { key, plane } = this;
    const ships: Ship[] = [];
    for (const cluster of groupsWithin(cells, REACH)) {
      const { x: left, y: top, width, height } = boxAround(cluster);
      if (width > SMALL_SIDE || height > SMALL_SIDE) return undefined;
      key.fill(0);
      for (const { x, y, state } of cluster)
        for (let code = codeOfState(state), at = y - top; code !== 0; code >>= 1, at += height)
          key[at] |= (code & 1) << (x - left);
      const found = this.cache.get(key, plane.planes * height)?.map((ship) => shifted(ship, left, top));
      if (!found || found.some((ship) => ships.some(({ track }) => everMeet(ship.track, track, 0)))) return undefined;
      ships.push(...found);
    }
    return ships.length > 0 ? ships : undefined;
  }

  private shipsAmong(cells: readonly Cell[], maxPeriod: number): Ships {
    const orbits = settledOrbits(cells, this.classifier.rule, maxPeriod, LARGEST_SHIP);
    if (!orbits?.length || !orbits.every(({ shapes, motion }) => motion?.period === shapes.length && moves(motion)))
      return undefined;
    return orbits.map((orbit) => ({
      motion: orbit.motion as Motion,
      phases: orbit.shapes.map(cellsOf),
      track: trackOf(orbit.shapes, orbit.motion as Motion),
      objects: objectsOf(orbit, this.classifier),
    }));
  }
}
