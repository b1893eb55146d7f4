// Work on objects that cannot be interrupted, and so is done in a worker of its own. Patterns come and go as files.

import { advance, type Box, Pattern, type PatternObject, readPattern, rewind, splitObjects } from '../../../index.js';
import { withoutIdleMarks } from '../../../pattern/marks.js';
import type { CellPosition } from '../../camera.js';
import { compactText } from '../document/texts.js';
import { copiesIn } from './copies.js';

/** The page paints this many boxes in a few milliseconds. */
const MOST_HIGHLIGHTS = 2000;
const LONGEST_APGCODE = 40;

const gap = (at: bigint, from: bigint, length: bigint): bigint =>
  at < from ? from - at : at < from + length ? 0n : at - from - length + 1n;

const distance = ({ x, y }: CellPosition, box: Box): number =>
  Number(gap(x, box.x, box.width) + gap(y, box.y, box.height));

function labelOf({ kind, name, apgcode, period, speed }: PatternObject): string {
  if (kind === 'unknown') return 'not periodic by itself';
  const what = kind === 'still-life' ? 'still life' : `${speed ?? `period ${period}`} ${kind}`;
  const title = name ?? (apgcode.length <= LONGEST_APGCODE ? apgcode : undefined);
  return title ? `${title}: ${what}` : what;
}

/** The object that has the cell, or else the smallest that lies around it or beside it. */
function objectAt(file: string, cell: CellPosition): { label: string; file: string } | undefined {
  const near = splitObjects(readPattern(file))
    .filter(({ pattern }) => distance(cell, pattern.bounds as Box) <= 1)
    .sort((a, b) => Number(a.pattern.population - b.pattern.population));
  const object = near.find(({ pattern }) => pattern.get(cell.x, cell.y)) ?? near[0];
  return object && { label: labelOf(object), file: compactText(object.pattern) };
}

/** How many copies there are, and the boxes of the nearest. */
function copies(file: string, targetFile: string): { count: number; boxes: Box[] } {
  const target = readPattern(targetFile);
  const all = copiesIn(readPattern(file), target);
  const nearest = all.map((box) => ({ box, far: distance(box, target.bounds as Box) })).sort((a, b) => a.far - b.far);
  return { count: all.length, boxes: nearest.slice(0, MOST_HIGHLIGHTS).map(({ box }) => box) };
}

/** Back in time if `generations` is negative. */
function shifted(file: string, generations: number): string {
  const pattern = readPattern(file);
  return compactText(generations < 0 ? rewind(pattern, -generations) : advance(pattern, generations));
}

/** An oscillator's cells that are on in only some phases, and those that are on in all. */
function rotorAndStator(file: string, period: number): Record<'rotor' | 'stator', CellPosition[]> {
  let phase = new Pattern(withoutIdleMarks(readPattern(file).data));
  let [ever, always] = [phase, phase];
  for (let step = 1; step < period; step++) {
    phase = advance(phase, 1);
    [ever, always] = [ever.union(phase), always.intersection(phase)];
  }
  return { rotor: [...ever.difference(always).cells()], stator: [...always.cells()] };
}

export const JOBS = { objectAt, copies, shifted, rotorAndStator };
