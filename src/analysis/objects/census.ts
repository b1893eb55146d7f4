import type { Rule } from '../../rule/rule.js';
import type { AshObject, Classifier } from './classifier.js';
import { MAX_ORBIT_BYTES, type Motion, moves, type Orbit, traceOrbit } from './orbit.js';
import { Partition } from './partition.js';
import { boxAround, type Cell, cellsOf, shapeOf } from './shape.js';
import { everMeet, trackOf } from './track.js';

/** Cells that are run apart from the rest. */
interface Cluster {
  readonly cells: readonly Cell[];
  orbit: Orbit | undefined;
}

/** Joins the members that have cells within `reach` of each other. */
export function partitionByReach(members: readonly (readonly Cell[])[], reach: number): Partition {
  const partition = new Partition(members.length);
  if (members.length === 1) return partition;
  const rows = new Map<number, Map<number, number>>();
  members.forEach((cells, member) => {
    for (const { x, y } of cells) {
      const own = rows.get(y) ?? new Map<number, number>();
      if (own.get(x) === member) continue;
      for (let v = y - reach; v <= y + reach; v++) {
        const row = rows.get(v);
        for (let u = x - reach; row && u <= x + reach; u++) {
          const other = row.get(u);
          if (other !== undefined) partition.join(member, other);
        }
      }
      rows.set(y, own.set(x, member));
    }
  });
  return partition;
}

/** Joins each ship to whatever it comes near. Fails when that has another velocity, since they might collide. */
function joinShips(orbits: readonly Orbit[], partition: Partition, reach: number): boolean {
  const tracks = orbits.map(({ shapes, motion }) => trackOf(shapes, motion as Motion));
  return tracks.every((ship, index) => {
    if (!moves(orbits[index].motion as Motion)) return true;
    return tracks.every((other, at) => {
      if (at === index || !everMeet(ship, other, 0, reach)) return true;
      partition.join(index, at);
      return ship.vx === other.vx && ship.vy === other.vy;
    });
  });
}

const merged = (set: readonly Cluster[]): Cluster =>
  set.length === 1 ? set[0] : { cells: set.flatMap(({ cells }) => cells), orbit: undefined };

/**
 * The orbits that the cells end up in on the infinite plane, escaping ships included, or undefined if that is not
 * proved. The proof: each cluster, run alone for at most `generations`, dies or recurs, and no two clusters ever come
 * within reach of each other. So settled cells may fail while a ship has yet to pass something, and pass later.
 * Where the rule has several phases, the cells have to be in the first. It gives up on a cluster whose box has more
 * than `mostArea` cells.
 */
export function settledOrbits(
  cells: readonly Cell[],
  rule: Rule,
  generations: number,
  mostArea = MAX_ORBIT_BYTES,
): Orbit[] | undefined {
  // Cells this far apart can share a neighbour.
  const reach = 2 * rule.reach;
  let clusters: Cluster[] = partitionByReach(
    cells.map((cell) => [cell]),
    reach,
  )
    .sets(cells)
    .map((set) => ({ cells: set, orbit: undefined }));
  // Short runs come first, so that the parts of one object are joined before they can run wild.
  for (let window = Math.min(4, generations); ; ) {
    for (const cluster of clusters) {
      if (cluster.orbit?.motion) continue;
      const { width, height } = boxAround(cluster.cells);
      if (width * height > mostArea) return undefined;
      cluster.orbit = traceOrbit(shapeOf(cluster.cells), rule, window);
      if (cluster.orbit.shapes.some(({ states }) => states.length > mostArea)) return undefined;
    }
    const orbits = clusters.map(({ orbit }) => orbit as Orbit);
    const allRecur = orbits.every(({ motion }) => motion);
    const partition = partitionByReach(
      orbits.map(({ shapes }) => shapes.flatMap(cellsOf)),
      reach,
    );
    const apart = (): boolean => clusters.every((_, index) => partition.root(index) === index);
    if (allRecur && apart() && !joinShips(orbits, partition, reach)) return undefined;

    if (!apart()) clusters = partition.sets(clusters).map(merged);
    else if (allRecur) return orbits;
    else if (window >= generations) return undefined;
    else window = Math.min(2 * window, generations);
  }
}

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
