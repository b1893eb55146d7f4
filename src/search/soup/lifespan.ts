import { type Area, include, isNear } from '../kernel/area.js';
import { INTERVAL, STEP } from '../kernel/layout.js';
import { LOG_WORDS } from '../kernel/record.js';
import type { EscapingShip } from './escaping-ship.js';
import type { Seams } from './seams.js';

/** Whether `area` lies inside the box around those of `parts` that touch it. */
function isMadeOf({ left, top, right, bottom }: Area, parts: readonly Area[]): boolean {
  const [hull, ...others] = parts
    .filter((part) => isNear(part, left, top, right, bottom, 0))
    .map((part) => ({ ...part }));
  if (!hull) return false;
  for (const part of others) include(hull, part.left, part.top, part.right, part.bottom);
  return hull.left <= left && hull.top <= top && hull.right >= right && hull.bottom >= bottom;
}

/**
 * The first look from which all activity was that of escaping ships, or of what oscillated after `periodicFrom`. Both are
 * recognised late, so this is found in hindsight, from the pieces of a soup's log.
 */
export function lifespanIn(
  logs: readonly Int32Array[],
  escaping: readonly EscapingShip[],
  periodicFrom: number,
  seams: Seams,
): number {
  const oscillators: Area[] = [];
  for (const log of [...logs].reverse())
    for (let at = log.length - LOG_WORDS; at >= 0; at -= LOG_WORDS) {
      const generation = log[at] * INTERVAL;
      const area = { left: log[at + 1], top: log[at + 2], right: log[at + 3], bottom: log[at + 4] };
      const ships = seams.unfoldAreas(escaping.map((ship) => ship.sweep(generation - STEP, generation)));
      if (generation > periodicFrom) oscillators.push(area);
      else if (!isMadeOf(area, [...ships, ...oscillators])) return generation + INTERVAL;
    }
  return INTERVAL;
}
