// Identifies a small pattern on the scratch grid, with no engine. Whatever it cannot settle, it leaves to `watch`.

import { apgcodesOf, censusOf } from '../../objects/census.js';
import { classifierOf } from '../../objects/classifier.js';
import { commonPeriod, keepTogether, type Orbit, periodicOrbit } from '../../objects/orbit.js';
import { asSmallPattern, type SmallPattern, scratchGrid } from '../../objects/scratch-grid.js';
import { settle } from '../../objects/settle.js';
import type { Cells } from '../../pattern/cells.js';
import { type Cell, cellsOf } from '../../pattern/shape.js';
import { boxOfShapes } from '../../pattern/shape-cells.js';
import type { Space } from '../../pattern/space.js';
import type { Identification } from './identification.js';
import { periodicFromShapes } from './periodic.js';
import { death, settlement } from './results.js';

/** Some tens of milliseconds: nothing else runs meanwhile. */
const MOST_TILE_VISITS = 2 ** 18;
/** Of the whole, and of each object that it leaves. */
const LONGEST_PERIOD = 30;
const LARGEST_OBJECT = 128 * 128;
/** A population that is what it was `lag` generations ago, `streak` times in a row, is worth a look at the objects. */
const SHORT = { lag: 12, streak: 8 };
const LONG = { lag: 120, streak: 24 };
const COPY_EVERY = 128;

const cellsIn = ({ shapes }: Pick<SmallPattern, 'shapes'>): Cell[] => shapes.flatMap((shape) => cellsOf(shape));

/** The first generation that holds nothing but the orbits. It runs the plane again from one of the copies. */
function firstHolding(copies: readonly SmallPattern[], orbits: readonly Orbit[], populations: number[]): number {
  const plane = scratchGrid();
  const last = plane.age;
  const holds = (age: number): boolean => {
    const cells = orbits.flatMap((orbit) => orbit.cellsAt(age - last));
    return cells.length === plane.population && cells.every(({ x, y }) => plane.has(x, y));
  };
  const period = commonPeriod(orbits);
  let since = Math.max(0, last - period);
  while (since > 0 && populations[since - 1] === populations[since - 1 + period]) since--;
  const copy = Math.floor(since / COPY_EVERY);
  plane.load(copies[copy], 0, true);
  let age = copy * COPY_EVERY;
  for (; age < since || !holds(age); age++) plane.step();
  return age;
}

/** Whether the plane, which has as many cells as the seed, holds the seed somewhere. */
function isBack(seed: SmallPattern): boolean {
  const plane = scratchGrid();
  const [from, to] = [boxOfShapes(seed.shapes), boxOfShapes(plane.shapes())];
  const isThere = ({ x, y }: Cell): boolean => plane.has(x + to.x - from.x, y + to.y - from.y);
  return to.width === from.width && to.height === from.height && cellsIn(seed).every(isThere);
}

export function identifyQuickly(
  space: Space,
  cells: Cells,
  generation: bigint,
  patience: number,
): Identification | undefined {
  const seed = space.rule.phaseCount === 1 ? asSmallPattern(space, cells) : undefined;
  if (!seed) return undefined;
  const { rule } = seed;
  const classifier = classifierOf(rule);
  const plane = scratchGrid();
  plane.load(seed, 0, true);
  const populations = [plane.population];
  const copies = [seed];
  let [short, long, nextLook, wait] = [0, 0, 0, 1];
  for (let age = 1; age <= patience && !plane.isFull && plane.visits < MOST_TILE_VISITS; age++) {
    plane.step();
    const { population, isQuiet } = plane;
    populations.push(population);
    if (age % COPY_EVERY === 0) copies.push({ rule, shapes: plane.shapes() });
    if (population === 0) return death(generation + BigInt(age));
    if (age <= LONGEST_PERIOD && population === populations[0] && isBack(seed)) {
      const orbit = periodicOrbit(cellsIn(seed), rule, age);
      return orbit && periodicFromShapes(orbit, classifier);
    }
    short = age >= SHORT.lag && population === populations[age - SHORT.lag] ? short + 1 : 0;
    long = age >= LONG.lag && population === populations[age - LONG.lag] ? long + 1 : 0;
    if (short < SHORT.streak && long < LONG.streak) wait = 1;
    if (!isQuiet && ((short < SHORT.streak && long < LONG.streak) || age < nextLook)) continue;

    const orbits = settle(cellsIn({ shapes: plane.shapes() }), classifier, LONGEST_PERIOD, LARGEST_OBJECT);
    if (orbits?.every(({ isPeriodic }) => isPeriodic)) {
      const first = isQuiet ? age - 2 : firstHolding(copies, orbits, populations);
      // What keeps together from the start is periodic as a whole.
      if (first === 0 && keepTogether(orbits)) break;
      const census = censusOf(apgcodesOf(orbits, classifier));
      return settlement(generation + BigInt(first), BigInt(populations[first]), census, rule);
    }
    if (isQuiet) break;
    nextLook = age + wait;
    wait = 2 * wait + 1;
  }
  return undefined;
}
