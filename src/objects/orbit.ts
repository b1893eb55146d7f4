import { lcm } from '../base/arithmetic.js';
import { areaOf, boxAround, type Cell, cellsOf, type Shape, sameForm, shapeOf } from '../pattern/shape.js';
import type { Rule } from '../rule/rule.js';
import { stepShape } from './step.js';
import { type Motion, movedTrack, type Track, trackOf } from './track.js';

/** The longest period of a single object that is looked for. */
export const LONGEST_OBJECT_PERIOD = 4096;
/** The most cells that the boxes of one orbit may add up to. */
export const MOST_ORBIT_AREA = 2 ** 24;
/** A rule that sees further than one cell may read so many for each, and tracing cannot be interrupted. */
const MOST_READS = 2 ** 26;

/** Steps a shape until it has a form that it had before. Where a rule has several phases, both belong to the first. */
export class ShapeRun {
  age = 0;
  latest: Shape;
  /** Set once it has recurred. What dies recurs as the empty shape. */
  motion: Motion | undefined;
  /** Besides the first shape, the one at the latest power of two is watched: that finds cycles with a lead-in. */
  private watched: Shape;
  private watchedAge = 0;

  constructor(
    readonly first: Shape,
    private readonly rule: Rule,
  ) {
    this.latest = this.watched = first;
  }

  step(): Shape {
    const shape = stepShape(this.latest, this.rule, this.age++);
    this.latest = shape;
    if (this.age % this.rule.phaseCount !== 0) return shape;
    const isBack = sameForm(shape, this.first);
    if (isBack || sameForm(shape, this.watched)) {
      const { x, y } = isBack ? this.first : this.watched;
      this.motion = { period: this.age - (isBack ? 0 : this.watchedAge), dx: shape.x - x, dy: shape.y - y };
    } else if (this.age >= 2 * this.watchedAge) [this.watched, this.watchedAge] = [shape, this.age];
    return shape;
  }
}

/** What a shape does for ever when it runs alone, where it lies. */
export class Orbit {
  /** `shapes` has one a generation, from the first, and is yet to be moved by x, y. The last `period` of them repeat. */
  constructor(
    readonly shapes: readonly Shape[],
    readonly motion: Motion,
    readonly track: Track = trackOf(shapes, motion),
    readonly x = 0,
    readonly y = 0,
  ) {}

  /** Whether it comes back as it is, with no lead-in. */
  get isPeriodic(): boolean {
    return this.shapes.length === this.motion.period;
  }

  get dies(): boolean {
    return this.shapes[this.shapes.length - 1].width === 0;
  }

  movedBy(dx: number, dy: number): Orbit {
    return new Orbit(this.shapes, this.motion, movedTrack(this.track, dx, dy), this.x + dx, this.y + dy);
  }

  /** The cells of its final cycle, continued forward or backward to any generation. */
  cellsAt(generation: number): Cell[] {
    const { period, dx, dy } = this.motion;
    const laps = Math.floor((generation - this.shapes.length) / period) + 1;
    // One -0 would make V8 keep the x and y of every cell as doubles, which costs a search a tenth of its speed.
    return cellsOf(this.shapes[generation - laps * period], this.x + (laps * dx || 0), this.y + (laps * dy || 0));
  }

  /** The cells of each of its shapes. */
  phases(): Cell[][] {
    return this.shapes.map((shape) => cellsOf(shape, this.x, this.y));
  }
}

/** When all are in the same phases again, or `limit` if that is sooner. */
export const commonPeriod = (orbits: readonly Orbit[], limit = Number.MAX_SAFE_INTEGER): number =>
  orbits.reduce((period, { motion }) => Math.min(limit, lcm(period, motion.period)), 1);

export const keepTogether = (orbits: readonly Orbit[]): boolean =>
  orbits.every(({ track }) => track.vx === orbits[0].track.vx && track.vy === orbits[0].track.vy);

const readsFor = ({ width, height }: Shape, { reach }: Rule): number =>
  reach > 1 ? (width + 2 * reach) * (height + 2 * reach) * (2 * reach + 1) ** 2 : 0;

/** A shape's orbit, if it recurs within `generations` and boxes that add up to `mostArea`. Else its shapes so far. */
export function traceOrbit(first: Shape, rule: Rule, generations: number, mostArea = MOST_ORBIT_AREA): Orbit | Shape[] {
  const shapes = [first];
  const run = new ShapeRun(first, rule);
  // Shapes do not know which way their triangles point.
  for (let area = 0, reads = 0; run.age < generations && area < mostArea && rule.lattice !== 'triangular'; ) {
    reads += readsFor(run.latest, rule);
    if (reads > MOST_READS) break;
    area += areaOf(run.step());
    if (run.motion) return new Orbit(shapes, run.motion);
    shapes.push(run.latest);
  }
  return shapes;
}

/** The orbit of cells that come back as they are, within `generations`. */
export function periodicOrbit(cells: readonly Cell[], rule: Rule, generations: number): Orbit | undefined {
  const traced = areaOf(boxAround(cells)) <= MOST_ORBIT_AREA && traceOrbit(shapeOf(cells), rule, generations);
  return traced instanceof Orbit && traced.isPeriodic ? traced : undefined;
}
