import { boxContains } from '../../../base/box.js';
import { attempt } from '../../../base/errors.js';
import { advance, type Box, findMatches, LifeError, type Match, Pattern } from '../../../index.js';
import { withoutMarks } from '../../../pattern/marks.js';
import { gridBoxOf } from '../../grid-box.js';

/** A search for the phases of a target that has none is refused. */
const hasPhases = (target: Pattern): boolean =>
  !(attempt(() => findMatches(target, target, { phases: true, orientations: 'same' })) instanceof LifeError);

/** One phase and orientation of the target, and what it is a step later. Boxes are relative to its own. */
interface Form {
  readonly hash: string;
  readonly box: Box;
  readonly later: { readonly hash: string; readonly box: Box };
}

function formOf(target: Pattern, { phase, orientation }: Match, step: number): Form {
  const now = advance(target, phase).orient(orientation);
  const { x, y } = now.bounds as Box;
  const look = (cells: Pattern): Form['later'] => ({
    hash: cells.hash(),
    box: cells.translate(-x, -y).bounds ?? { x: 0n, y: 0n, width: 0n, height: 0n },
  });
  return { ...look(now), later: look(advance(now, step)) };
}

const placed = (box: Box, { x, y }: Match): Box => ({ ...box, x: x + box.x, y: y + box.y });

/**
 * The boxes of the target's copies, in any phase if it has phases. A copy of such a target also has to take its next step
 * as the target does, which a part of something else, such as the bar of a pulsar, does not.
 */
export function copiesIn(pattern: Pattern, given: Pattern): Box[] {
  const target = new Pattern(withoutMarks(given.data));
  const step = target.data.space.rule.phaseCount;
  const phases = hasPhases(target);
  const forms = new Map<string, Form>();
  const formFor = (match: Match): Form => {
    const form = forms.get(match.phase + match.orientation) ?? formOf(target, match, step);
    forms.set(match.phase + match.orientation, form);
    return form;
  };
  const keyOf = (match: Match, { hash, box }: Form['later']): string => `${match.x + box.x} ${match.y + box.y} ${hash}`;
  const next = phases ? findMatches(advance(pattern, step), target, { phases }) : [];
  const lasting = new Set(next.map((match) => keyOf(match, formFor(match))));
  const lasts = (match: Match): boolean => {
    const { later } = formFor(match);
    // Nothing is found across a seam.
    const box = placed(later.box, match);
    const grid = gridBoxOf(pattern, box);
    const isInside =
      boxContains(grid, box.x, box.y) && boxContains(grid, box.x + box.width - 1n, box.y + box.height - 1n);
    return lasting.has(keyOf(match, later)) || !isInside;
  };
  return findMatches(pattern, target, { phases })
    .filter((match) => !phases || lasts(match))
    .map((match) => placed(formFor(match).box, match));
}
