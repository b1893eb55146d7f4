import type { Box } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { oversizedCode } from '../objects/apgcode.js';
import { type AshObject, Classifier } from '../objects/classifier.js';
import { splitIslands } from '../objects/islands.js';
import { commonName } from '../objects/names.js';
import { periodicOrbit } from '../objects/orbit.js';
import { type Piece, separate } from '../objects/separate.js';
import { stepShape } from '../objects/step.js';
import { type Motion, moves } from '../objects/track.js';
import { cornerOf, laidOut, onGrid } from '../objects/unroll.js';
import { type CellEntry, cellsFromList } from '../pattern/cell-list.js';
import { surelyExceeds } from '../pattern/cells.js';
import { withoutIdleMarks } from '../pattern/marks.js';
import { checkPattern, Pattern, type PatternData } from '../pattern/pattern.js';
import type { Cell } from '../pattern/shape.js';
import { boxAround, cellsFrom, shapeOf } from '../pattern/shape.js';
import { phaseAt, requireEmptySpace } from '../rule/family.js';
import type { Rule } from '../rule/rule.js';
import { MOST_ASH_CELLS } from './identify/ash.js';
import { kindOf, speedOf } from './identify/words.js';
import { aloneOnPlane, asObject, clustersOfCycle } from './periodic-parts.js';
import { motionOf } from './recurrence.js';

/** One object of a pattern, or a part that is not periodic by itself. */
export type PatternObject = { readonly pattern: Pattern } & (
  | {
      readonly kind: 'still-life' | 'oscillator' | 'spaceship';
      readonly apgcode: string;
      readonly name?: string;
      readonly period: number;
      readonly dx: number;
      readonly dy: number;
      readonly speed?: string;
    }
  | {
      readonly kind: 'unknown';
      readonly apgcode?: undefined;
      readonly name?: undefined;
      readonly period?: undefined;
      readonly dx?: undefined;
      readonly dy?: undefined;
      readonly speed?: undefined;
    }
);

/** @internal An object's cells, counted from a corner. */
export interface PlacedObject {
  readonly cells: readonly Cell[];
  readonly object?: AshObject;
}

/** The rule as seen from a later phase. */
function fromPhase(rule: Rule, phase: number): Rule {
  if (phase === 0) return rule;
  const next: Rule['next'] = (stateAt, later) => rule.next(stateAt, (later + phase) % rule.phaseCount);
  if (rule.family !== 'circuit') return { ...rule, next };
  return { ...rule, next, phases: [...rule.phases.slice(phase), ...rule.phases.slice(0, phase)] };
}

function objectsIn({ cells, motion }: Piece, classifier: Classifier): PlacedObject[] {
  if (!motion) return [{ cells }];
  const orbit = classifier.trace(shapeOf(cells), motion.period);
  // It is periodic, but too large to hold a period of.
  if (Array.isArray(orbit))
    return [{ cells, object: { apgcode: oversizedCode(motion, BigInt(cells.length)), ...motion } }];
  const objects = classifier.objectsOf(orbit);
  if (objects.length === 1) return [{ cells, object: objects[0] }];
  const place = ({ x, y, state }: Cell): Cell => ({ x: x + orbit.x, y: y + orbit.y, state });
  return splitIslands(orbit.shapes, orbit.motion, classifier.rule).flatMap((group) =>
    objectsIn({ cells: group.map(place), motion: orbit.motion }, classifier),
  );
}

/** Gives a part's objects, for cells that are in some phase of their rule. */
function splitterFor(rule: Rule, phase: number): (part: Piece) => PlacedObject[] {
  const [classifier, speller] = [new Classifier(fromPhase(rule, phase)), new Classifier(rule)];
  // An apgcode spells the rule's first phase.
  const respelt = ({ cells, object }: PlacedObject): PlacedObject => {
    if (!object || phase === 0 || object.apgcode.startsWith('ov_')) return { cells, object };
    const [{ apgcode }] = speller.objectsIn(stepShape(shapeOf(cells), rule, phase), object.period);
    return { cells, object: { ...object, apgcode } };
  };
  return (part) => objectsIn(part, classifier).map(respelt);
}

/** The objects of a pattern that comes back as a whole. One whose clusters need the grid, or each other, is one object. */
function objectsOfCycle(data: PatternData, whole: Motion, corner: Box, rule: Rule): PlacedObject[] {
  const split = splitterFor(data.space.rule, phaseAt(rule, data.generation));
  const objects: PlacedObject[][] = [];
  for (const cells of clustersOfCycle(data, whole, corner)) {
    const orbit = periodicOrbit(cells, rule, whole.period);
    if (orbit) {
      objects.push(split({ cells, motion: orbit.motion }));
      continue;
    }
    const alone = aloneOnPlane(data, cells, corner);
    const motion = motionOf(alone);
    if (!motion) return [{ cells: cellsFrom(data.cells, corner), object: asObject(data, whole) }];
    objects.push([{ cells, object: asObject(alone, motion) }]);
  }
  return objects.flat();
}

/** @internal The pattern's data without idle marks, if it is small enough to take apart. */
export function toSplit(pattern: Pattern): PatternData {
  const { data } = checkPattern(pattern);
  const plain = surelyExceeds(data.cells, MOST_ASH_CELLS) ? undefined : withoutIdleMarks(data);
  if (plain && plain.cells.population() <= MOST_ASH_CELLS) {
    const box = plain.cells.bounds();
    if (!box || box.width + box.height <= 2 ** 52) return plain;
  }
  throw new LifeError(
    'limit',
    'objects are found among at most 2^21 cells, within 2^52 of each other; crop the pattern',
  );
}

/** @internal The objects in reading order, and the rule whose first phase they are in. On a torus no seam cuts one. */
export function placeObjects(data: PatternData): {
  objects: PlacedObject[];
  corner: Pick<Box, 'x' | 'y'>;
  rule: Rule;
} {
  const { space, cells, generation } = data;
  requireEmptySpace(space.rule);
  const phase = phaseAt(space.rule, generation);
  const rule = fromPhase(space.rule, phase);
  const box = cells.bounds();
  if (!box) return { objects: [], corner: { x: 0n, y: 0n }, rule };
  const corner = cornerOf(box, space.grid);
  const parts = separate(laidOut(cells, corner, space.grid), rule);
  const whole = parts.some(({ motion }) => !motion) && motionOf(data);
  const objects = (whole ? objectsOfCycle(data, whole, corner, rule) : parts.flatMap(splitterFor(space.rule, phase)))
    .map((object) => ({ object, ...boxAround(object.cells) }))
    .sort((a, b) => a.y - b.y || a.x - b.x);
  return { objects: objects.map(({ object }) => object), corner, rule };
}

/**
 * A pattern's objects as a census counts them, in reading order, each with its cells in place. Together they are the
 * pattern, less any marks. A part that is not periodic by itself is `unknown`.
 */
export function splitObjects(pattern: Pattern): PatternObject[] {
  const data = toSplit(pattern);
  const { space, generation } = data;
  const { rule, grid } = space;
  const { objects, corner } = placeObjects(data);
  const [left, top] = [corner.x, corner.y].map(Number);
  const isNear = rule.states === 2 && Math.abs(left) + Math.abs(top) < 2 ** 50;
  const entryOf = ({ x, y, state }: Cell): CellEntry =>
    isNear ? [left + x, top + y] : [corner.x + BigInt(x), corner.y + BigInt(y), state];
  return objects.map(({ cells, object }) => {
    const list = cells.map((cell) => entryOf(onGrid(cell, grid)));
    const own = new Pattern({ space, generation, cells: cellsFromList(list, rule), comments: [] });
    if (!object) return { kind: 'unknown', pattern: own };
    const name = commonName(object.apgcode, rule);
    const speed = moves(object) ? speedOf(object) : undefined;
    const { apgcode, period, dx, dy } = object;
    return {
      kind: kindOf(object),
      apgcode,
      period,
      dx,
      dy,
      ...(name && { name }),
      ...(speed && { speed }),
      pattern: own,
    };
  });
}
