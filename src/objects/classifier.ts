import { areaOf, boxAround, type Cell, formKey, type Shape, shapeOf } from '../pattern/shape.js';
import type { Rule } from '../rule/rule.js';
import { canonicalApgcode } from './apgcode.js';
import { splitIslands } from './islands.js';
import { Orbit, traceOrbit } from './orbit.js';
import { groupsWithin } from './proximity.js';
import type { Motion } from './track.js';

/** A still life, oscillator or spaceship. */
export interface AshObject extends Motion {
  readonly apgcode: string;
}

/** One that a classifier has found. */
export interface KnownObject extends AshObject {
  /** Differs from those of the objects that were found before it, so that it can serve as a hash. */
  readonly serial: number;
}

/** What is remembered starts afresh at about this many words. */
const REMEMBERED_WORDS = 2 ** 19;
const WORDS_A_SHAPE = 32;
/** Of the objects that are picked out of what may be chaos. */
const LONGEST_COMMON_PERIOD = 32;
const LARGEST_COMMON_AREA = 64 * 64;

/** Tells what shapes do in one rule, and which objects they are. It remembers the answers. */
export class Classifier {
  /** By form: its orbit if it is periodic, or for how many generations it is known not to be. */
  private readonly orbits = new Map<string, Orbit | number>();
  private readonly objects = new WeakMap<readonly Shape[], readonly KnownObject[]>();
  private words = 0;
  private serial = 0;

  constructor(readonly rule: Rule) {}

  /** As `traceOrbit`. */
  trace(shape: Shape, generations: number, mostArea?: number): Orbit | Shape[] {
    const key = formKey(shape);
    const known = this.orbits.get(key);
    if (known instanceof Orbit && known.motion.period <= generations)
      return known.movedBy(shape.x - known.shapes[0].x, shape.y - known.shapes[0].y);
    const traced = traceOrbit(shape, this.rule, generations, mostArea);
    if (traced instanceof Orbit && traced.isPeriodic) this.remember(key, traced, traced.shapes);
    return traced;
  }

  /** Takes cells apart into small things that repeat, and the active rest. */
  pickPeriodic(cells: readonly Cell[]): { orbits: Orbit[]; active: readonly Cell[] } {
    const orbits: Orbit[] = [];
    let active = cells;
    // Some oscillators fall apart in some phases, so what is left gets a second chance.
    for (const gap of [2, 8])
      active = groupsWithin(active, gap * this.rule.reach).flatMap((group) => {
        const orbit = this.commonOrbit(group);
        if (orbit) orbits.push(orbit);
        return orbit ? [] : group;
      });
    return { orbits, active };
  }

  /** The objects that an orbit ends with. */
  objectsOf(orbit: Orbit): readonly KnownObject[] {
    const objects = this.objects.get(orbit.shapes) ?? this.classify(orbit);
    this.objects.set(orbit.shapes, objects);
    return objects;
  }

  /** `shape` is in the rule's first phase, and comes back as it is within `longest` generations. */
  objectsIn(shape: Shape, longest: number): readonly KnownObject[] {
    const orbit = this.trace(shape, longest, Infinity);
    if (orbit instanceof Orbit) return this.objectsOf(orbit);
    throw new Error('the shape does not recur');
  }

  private classify({ shapes, motion, dies, isPeriodic }: Orbit): readonly KnownObject[] {
    if (dies) return [];
    if (!isPeriodic) return this.objectsIn(shapes[shapes.length - motion.period], motion.period);
    const groups = splitIslands(shapes, motion, this.rule);
    if (groups.length > 1) return groups.flatMap((cells) => this.objectsIn(shapeOf(cells), motion.period));
    return [{ apgcode: canonicalApgcode(shapes, motion, this.rule), serial: this.serial++ & 0xffffff, ...motion }];
  }

  private commonOrbit(cells: readonly Cell[]): Orbit | undefined {
    if (areaOf(boxAround(cells)) > LARGEST_COMMON_AREA * this.rule.reach ** 2) return undefined;
    const shape = shapeOf(cells);
    if (this.orbits.get(formKey(shape)) === LONGEST_COMMON_PERIOD) return undefined;
    const traced = this.trace(shape, LONGEST_COMMON_PERIOD);
    if (traced instanceof Orbit && traced.isPeriodic) return traced;
    this.remember(formKey(shape), LONGEST_COMMON_PERIOD, [shape]);
    return undefined;
  }

  private remember(key: string, fact: Orbit | number, shapes: readonly Shape[]): void {
    if (this.words > REMEMBERED_WORDS) {
      this.orbits.clear();
      this.words = 0;
    }
    for (const { words } of shapes) this.words += WORDS_A_SHAPE + words.length;
    this.orbits.set(key, fact);
  }
}

const classifiers = /* @__PURE__ */ new WeakMap<Rule, Classifier>();

/** The one that lasts as long as the rule, so that pattern after pattern shares what it has learnt. */
export function classifierOf(rule: Rule): Classifier {
  const classifier = classifiers.get(rule) ?? new Classifier(rule);
  classifiers.set(rule, classifier);
  return classifier;
}
