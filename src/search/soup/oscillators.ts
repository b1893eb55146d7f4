import { type Piece, PieceFinder } from '../../analysis/growth/pieces.js';
import { objectsOf } from '../../analysis/objects/census.js';
import type { AshObject, Classifier } from '../../analysis/objects/classifier.js';
import { type Motion, moves, type Orbit } from '../../analysis/objects/orbit.js';
import { type Cell, cellsOf } from '../../analysis/objects/shape.js';
import { everMeet, movedTrack, REACH, type Track, trackOf } from '../../analysis/objects/track.js';
import { STEP } from '../plane/layout.js';
import type { Plane } from '../plane/plane.js';
import type { Area } from './area.js';
import type { EscapingShip } from './escaping-ship.js';

interface Oscillator {
  readonly track: Track;
  /** The places within reach of any of its phases. */
  readonly zone: readonly Pick<Cell, 'x' | 'y'>[];
  readonly objects: readonly AshObject[];
}

/** Takes out of a finished soup the oscillators that do not repeat every step, so that the quick census can do the rest. */
export class Oscillators {
  private readonly finder: PieceFinder;
  private readonly known = new WeakMap<Orbit, Oscillator>();

  constructor(
    private readonly plane: Plane,
    private readonly classifier: Classifier,
  ) {
    this.finder = new PieceFinder(classifier.rule);
  }

  take(busy: readonly Area[]): Piece[] {
    const { plane } = this;
    const taken: Piece[] = [];
    for (const area of busy)
      for (const piece of this.finder.split(plane.cellsIn(area)).pieces) {
        const motion = piece.orbit.motion as Motion;
        if (STEP % motion.period === 0 || moves(motion)) continue;
        for (const { x, y } of piece.cells) plane.erase(plane.now, { left: x, top: y, right: x, bottom: y });
        taken.push(piece);
      }
    return taken;
  }

  /** Whether they never come within reach of each other, of the ships, or of the traced envelope of the rest. */
  areClear(taken: readonly Piece[], ships: readonly EscapingShip[], generation: number): boolean {
    if (taken.length === 0) return true;
    const { plane } = this;
    const others = ships.map(({ track }) => track);
    return taken.every(({ orbit, dx, dy }) => {
      const { track, zone } = this.oscillatorOf(orbit);
      const own = movedTrack(track, dx, dy);
      if (others.some((other) => everMeet(own, other, generation))) return false;
      others.push(own);
      return !zone.some(({ x, y }) => plane.has(plane.before, x + dx, y + dy));
    });
  }

  objectsOf({ orbit }: Piece): readonly AshObject[] {
    return this.oscillatorOf(orbit).objects;
  }

  private oscillatorOf(orbit: Orbit): Oscillator {
    const known = this.known.get(orbit);
    if (known) return known;
    const zone = new Map<number, Pick<Cell, 'x' | 'y'>>();
    for (const cell of orbit.shapes.flatMap(cellsOf))
      for (let y = cell.y - REACH; y <= cell.y + REACH; y++)
        for (let x = cell.x - REACH; x <= cell.x + REACH; x++) zone.set(x * 4096 + y, { x, y });
    const track = trackOf(orbit.shapes, orbit.motion as Motion);
    const found = { track, zone: [...zone.values()], objects: objectsOf(orbit, this.classifier) };
    this.known.set(orbit, found);
    return found;
  }
}
