import { completed, type Pausable } from '../../base/pausable.js';
import type { Rule } from '../../rule/rule.js';
import type { AshObject, Classifier } from './classifier.js';
import { MAX_ORBIT_BYTES, type Motion, moves, type Orbit, traceOrbit } from './orbit.js';
import type { Partition } from './partition.js';
import { grouping, partitioning } from './proximity.js';
import { boxAround, type Cell, cellsOf, shapeOf } from './shape.js';
import { everMeet, trackOf } from './track.js';

/** Cells that are run apart from the rest. */
interface Cluster {
  readonly cells: readonly Cell[];
  orbit: Orbit | undefined;
}

function* phasesOfOrbit({ shapes }: Orbit): Generator<Cell[]> {
  for (const shape of shapes) yield cellsOf(shape);
}

/** Joins each ship to whatever it comes near. Fails when that has another velocity, since they might collide. */
function* joiningShips(orbits: readonly Orbit[], partition: Partition, reach: number): Pausable<boolean> {
  const tracks = orbits.map(({ shapes, motion }) => trackOf(shapes, motion as Motion));
  for (const [index, ship] of tracks.entries()) {
    if (!moves(orbits[index].motion as Motion)) continue;
    const isSafe = tracks.every((other, at) => {
      if (at === index || !everMeet(ship, other, 0, reach)) return true;
      partition.join(index, at);
      return ship.vx === other.vx && ship.vy === other.vy;
    });
    if (!isSafe) return false;
    yield;
  }
  return true;
}

const merged = (set: readonly Cluster[]): Cluster =>
  set.length === 1 ? set[0] : { cells: set.flatMap(({ cells }) => cells), orbit: undefined };

/**
 * The orbits that the cells end up in on the infinite plane, escaping ships included, or undefined if that is not
 * proved. The proof: each cluster, run alone for at most `generations`, dies or recurs, and no two clusters ever come
 * within reach of each other. So settled cells may fail while a ship has yet to pass something, and pass later.
 * Where the rule has several phases, the cells have to be in the first. It gives up on a cluster whose box has more
 * than `mostArea` cells, or whose boxes add up to `mostBytes`.
 */
export function* settlingOrbits(
  cells: readonly Cell[],
  rule: Rule,
  generations: number,
  mostArea = MAX_ORBIT_BYTES,
  mostBytes = MAX_ORBIT_BYTES,
): Pausable<Orbit[] | undefined> {
  // Cells this far apart can share a neighbour.
  const reach = 2 * rule.reach;
  let clusters: Cluster[] = (yield* grouping(cells, reach)).map((set) => ({ cells: set, orbit: undefined }));
  // Short runs come first, so that the parts of one object are joined before they can run wild.
  for (let window = Math.min(4, generations); ; ) {
    for (const cluster of clusters) {
      if (cluster.orbit?.motion) continue;
      const { width, height } = boxAround(cluster.cells);
      if (width * height > mostArea) return undefined;
      cluster.orbit = traceOrbit(shapeOf(cluster.cells), rule, window, mostBytes);
      if (cluster.orbit.shapes.some(({ states }) => states.length > mostArea)) return undefined;
      yield;
    }
    const orbits = clusters.map(({ orbit }) => orbit as Orbit);
    const allRecur = orbits.every(({ motion }) => motion);
    const partition = yield* partitioning(orbits, phasesOfOrbit, reach);
    const apart = (): boolean => clusters.every((_, index) => partition.root(index) === index);
    if (allRecur && apart() && !(yield* joiningShips(orbits, partition, reach))) return undefined;

    if (!apart()) clusters = partition.sets(clusters).map(merged);
    else if (allRecur) return orbits;
    else if (window >= generations || orbits.some(({ motion, shapes }) => !motion && shapes.length <= window))
      return undefined;
    else window = Math.min(2 * window, generations);
  }
}

/** `settlingOrbits` without a pause. */
export const settledOrbits = (...question: Parameters<typeof settlingOrbits>): Orbit[] | undefined =>
  completed(settlingOrbits(...question));

/** The objects in `settledOrbits`. */
export function settledObjects(
  cells: readonly Cell[],
  classifier: Classifier,
  generations: number,
): AshObject[] | undefined {
  return settledOrbits(cells, classifier.rule, generations)?.flatMap((orbit) => objectsOf(orbit, classifier));
}

/** The objects that a recurring orbit ends with. */
export function objectsOf({ shapes, motion }: Orbit, classifier: Classifier): readonly AshObject[] {
  const { period } = motion as Motion;
  return classifier.objectsIn(shapes[shapes.length - period], period);
}

/** Counts by apgcode: the commonest first, and equally common ones in ASCII order. */
export function sortedCensus(counts: Iterable<readonly [apgcode: string, count: number]>): Record<string, number> {
  const sums = new Map<string, number>();
  for (const [apgcode, count] of counts) sums.set(apgcode, (sums.get(apgcode) ?? 0) + count);
  return Object.fromEntries([...sums].sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1)));
}
