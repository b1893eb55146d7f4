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
  /** Those of all its phases. */
  readonly cells: readonly Cell[];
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
      const { track, cells } = this.oscillatorOf(orbit);
      const own = movedTrack(track, dx, dy);
      if (others.some((other) => everMeet(own, other, generation))) return false;
      others.push(own);
      return cells.every(({ x, y }) =>
        plane.isEmpty(plane.before, x + dx - REACH, y + dy - REACH, x + dx + REACH, y + dy + REACH),
      );
    });
  }

  objectsOf({ orbit }: Piece): readonly AshObject[] {
    return this.oscillatorOf(orbit).objects;
  }

  private oscillatorOf(orbit: Orbit): Oscillator {
    const known = this.known.get(orbit);
    if (known) return known;
    const track = trackOf(orbit.shapes, orbit.motion as Motion);
    const found = { track, cells: orbit.shapes.flatMap(cellsOf), objects: objectsOf(orbit, this.classifier) };
    this.known.set(orbit, found);
    return found;
  }
}
