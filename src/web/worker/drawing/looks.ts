import type { PatternSource } from '../../../index.js';
import { hasHistory } from '../../../pattern/marks.js';
import { formatColour, type Rgb } from '../../../view/colour.js';
import { stateColours } from '../../../view/palette.js';
import { type Scheme, schemeColours } from '../../../view/themes.js';
import type { CellShape } from '../../lattice-view.js';

export function shapeOfCells({ data: { space } }: PatternSource): Required<CellShape> {
  const { width, height } = space.grid;
  return { lattice: space.rule.lattice ?? 'square', parity: ((width >> 1) + (height >> 1)) & 1 };
}

/** A rule's own colours are made for its own ground, a dark one unless it says, so the theme has no part in them. */
export function ownGroundOf({ data: { space } }: PatternSource): string | undefined {
  return space.rule.colours?.some(Boolean) ? formatColour(stateColours(space.rule, {})[0]) : undefined;
}

/** Its customary navy can hardly be seen on a screen. */
const HISTORY_TRAIL = '#2d4fb3';

/** What a rule takes of a scheme. */
function schemeFor(source: PatternSource, scheme: Scheme): Scheme {
  const { rule } = source.data.space;
  if (!ownGroundOf(source)) return scheme;
  const states = [...(scheme.states ?? [])];
  if (hasHistory(rule)) states[2] ??= HISTORY_TRAIL;
  return { states };
}

export const coloursOf = (source: PatternSource, scheme: Scheme, zoom: number = 0): Rgb[] =>
  schemeColours(source.data.space.rule, schemeFor(source, scheme), zoom);
