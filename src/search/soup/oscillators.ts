import type { Classifier } from '../../objects/classifier.js';
import type { Orbit } from '../../objects/orbit.js';
import { everMeet, moves, REACH } from '../../objects/track.js';
import type { Cell } from '../../pattern/shape.js';
import type { Area } from '../kernel/area.js';
import { STEP } from '../kernel/layout.js';
import type { SoupGrid } from '../kernel/soup-grid.js';
import type { EscapingShip } from './escaping-ship.js';

/** Takes out of a finished soup the oscillators that do not repeat every step, so that the quick census can do the rest. */
export function takeOscillators(grid: SoupGrid, classifier: Classifier, busy: readonly Area[]): Orbit[] {
  const taken: Orbit[] = [];
  for (const area of busy)
    for (const orbit of classifier.pickPeriodic(grid.cellsIn(area)).orbits) {
      if (STEP % orbit.motion.period === 0 || moves(orbit.motion)) continue;
      grid.eraseCells(orbit.cellsAt(0));
      taken.push(orbit);
    }
  return taken;
}

/** Whether they never come within reach of each other, of the ships, or of the traced envelope of the rest. */
export function areClear(
  grid: SoupGrid,
  taken: readonly Orbit[],
  ships: readonly EscapingShip[],
  generation: number,
): boolean {
  const others = ships.map(({ track }) => track);
  const isClear = ({ x, y }: Cell): boolean => grid.isEmpty(grid.before, x - REACH, y - REACH, x + REACH, y + REACH);
  return taken.every((orbit) => {
    if (others.some((other) => everMeet(orbit.track, other, generation))) return false;
    others.push(orbit.track);
    return orbit.phases().every((cells) => cells.every(isClear));
  });
}
