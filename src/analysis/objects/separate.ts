// Sorts any cells into parts that are periodic by themselves, and the rest. Unlike a census it proves nothing about
// the future: ships that are bound to collide are still ships.
//
// Clusters run side by side, each alone. One that comes within reach of a cell that another has ever held joins it, and
// the two start again. So the pieces of an oscillator find each other before they can run wild.
import type { Rule } from '../../rule/rule.js';
import { MAX_ORBIT_BYTES, type Motion, traceOrbit } from './orbit.js';
import { groupBy, Partition } from './partition.js';
import { groupsWithin } from './proximity.js';
import { boxAround, type Cell, cellsOf, type Shape, sameForm, shapeOf, stepShape } from './shape.js';

const LONGEST_PERIOD = 4096;
/** For a cluster that has been drawn into something that is not periodic. */
const LONGEST_PERIOD_ALONE = 64;
/** The boxes of all generations, in cells. It bounds the time that chaos can take. */
const MOST_AREA = 2 ** 27;

/** A box that has doubled, and grown by this much more, is taken to be losing ships. */
const MOST_GROWTH = 128;

const sizeOf = ({ width, height }: Shape): number => width + height;

/** Cells that come back as they are, or, without a motion, do not. */
export interface Part {
  readonly cells: readonly Cell[];
  readonly motion: Motion | undefined;
}

/** Clusters that are run together. */
interface Group {
  readonly members: readonly number[];
  /** Undefined until it is first stepped. */
  first?: Shape;
  latest?: Shape;
  /** The shape at the latest power of two, which shows a cycle that the first is not part of. */
  watched?: Shape;
  age: number;
  area: number;
  isDone: boolean;
}

function fits(cells: readonly Cell[]): boolean {
  const { width, height } = boxAround(cells);
  return width * height <= MAX_ORBIT_BYTES;
}

class Separation {
  /** For each cluster, the latest periodic part that it was found in. */
  readonly parts: (Part | undefined)[];
  readonly partition: Partition;
  /** The groups still running, and the members of the others, by the cluster that is their root. */
  private readonly groups = new Map<number, Group>();
  private readonly retired = new Map<number, readonly number[]>();
  /** The cluster that first held a cell, by y and x. */
  private readonly holders = new Map<number, Map<number, number>>();
  private area = 0;

  constructor(
    private readonly clusters: readonly Cell[][],
    private readonly rule: Rule,
  ) {
    this.parts = clusters.map(() => undefined);
    this.partition = new Partition(clusters.length);
    clusters.forEach((cells, member) => {
      this.groups.set(member, { members: [member], age: 0, area: 0, isDone: false });
      for (const cell of cells) this.hold(cell, member);
    });
    for (let age = 1; age <= LONGEST_PERIOD && this.groups.size > 0; age++) this.catchUp(age);
  }

  private hold({ x, y }: Cell, member: number): void {
    const row = this.holders.get(y) ?? new Map<number, number>();
    this.holders.set(y, row.set(x, member));
  }

  private catchUp(age: number): void {
    // A group that is formed meanwhile goes to the end of the map, and so is reached too.
    for (const [root, group] of this.groups) {
      while (!group.isDone && group.age < age) this.step(root, group);
      if (group.isDone && this.groups.get(root) === group) this.retire(root, group);
    }
  }

  private retire(root: number, group: Group): void {
    group.isDone = true;
    this.groups.delete(root);
    this.retired.set(root, group.members);
  }

  private cellsOf({ members }: Group): Cell[] {
    return members.flatMap((member) => this.clusters[member]);
  }

  private step(root: number, group: Group): void {
    if (!group.first) {
      const cells = this.cellsOf(group);
      this.area += cells.length;
      if (fits(cells)) group.first = group.watched = shapeOf(cells);
    }
    const { first, latest = first } = group;
    if (!first || !latest || group.area > 4 * MAX_ORBIT_BYTES || this.area > MOST_AREA) {
      group.isDone = true;
      return;
    }
    const shape = stepShape(latest, this.rule, group.age++);
    group.latest = shape;
    group.area += shape.states.length;
    this.area += shape.states.length;
    if (group.age % this.rule.phaseCount === 0) {
      const isBack = sameForm(shape, first);
      group.isDone =
        isBack || sameForm(shape, group.watched as Shape) || sizeOf(shape) > 2 * sizeOf(first) + MOST_GROWTH;
      if ((group.age & (group.age - 1)) === 0) group.watched = shape;
      if (isBack) {
        const motion = { period: group.age, dx: shape.x - first.x, dy: shape.y - first.y };
        const part = { cells: this.cellsOf(group), motion };
        for (const member of group.members) this.parts[member] = part;
        return;
      }
    }
    const met = this.spread(root, shape);
    if (met.size > 0) this.join([root, ...met]);
  }

  /** Takes the cells that nothing has held yet, and gives the other groups within reach of them. */
  private spread(root: number, shape: Shape): Set<number> {
    const reach = 2 * this.rule.reach;
    const met = new Set<number>();
    for (const cell of cellsOf(shape)) {
      const { x, y } = cell;
      const holder = this.holders.get(y)?.get(x);
      if (holder !== undefined && this.partition.root(holder) === root) continue;
      for (let v = y - reach; v <= y + reach; v++) {
        const row = this.holders.get(v);
        for (let u = x - reach; row && u <= x + reach; u++) met.add(this.partition.root(row.get(u) ?? root));
      }
      this.hold(cell, root);
    }
    met.delete(root);
    return met;
  }

  private join(roots: readonly number[]): void {
    const members = roots.flatMap((root) => {
      const group = this.groups.get(root);
      if (group) this.retire(root, group);
      const own = this.retired.get(root) as readonly number[];
      this.retired.delete(root);
      this.partition.join(roots[0], root);
      return own;
    });
    this.groups.set(this.partition.root(roots[0]), { members, age: 0, area: 0, isDone: false });
  }
}

function periodicAlone(cells: readonly Cell[], rule: Rule): Part | undefined {
  if (cells.length > LONGEST_PERIOD_ALONE ** 2 || !fits(cells)) return undefined;
  const { shapes, motion } = traceOrbit(shapeOf(cells), rule, LONGEST_PERIOD_ALONE);
  return motion?.period === shapes.length ? { cells, motion } : undefined;
}

/** The cells are in the rule's first phase. Each is in one part. */
export function separate(cells: readonly Cell[], rule: Rule): Part[] {
  const clusters = groupsWithin(cells, 2 * rule.reach);
  const { parts, partition } = new Separation(clusters, rule);
  const found = new Set<Part>();
  const rest: number[] = [];
  clusters.forEach((cluster, member) => {
    const whole = parts[member] ?? periodicAlone(cluster, rule);
    // Ships that are just about to collide do not touch yet.
    const islands = whole ? [] : groupsWithin(cluster, rule.reach);
    const pieces =
      islands.length > 1 && islands.length <= 4 ? islands.map((island) => periodicAlone(island, rule)) : [whole];
    if (pieces.every((piece) => piece !== undefined)) for (const piece of pieces) found.add(piece);
    else rest.push(member);
  });
  const unknown = groupBy(rest, (index) => partition.root(rest[index]));
  return [
    ...found,
    ...unknown.map((members) => ({ cells: members.flatMap((member) => clusters[member]), motion: undefined })),
  ];
}
