import { LifeError } from '../base/errors.js';
import { parseRule } from '../rule/parse.js';
import type { Rule } from '../rule/rule.js';
import { type Grid, isTwisted, plainGrid } from '../topology/grid.js';
import { formatGrid, parseGrid } from '../topology/parse.js';

/** A rule and the grid that it runs on: all that a rule string says. */
export interface Space {
  readonly rule: Rule;
  readonly grid: Grid;
}

/** Reads a rule with an optional grid suffix, such as `B3/S23:T8,8`. */
export function parseSpace(text: string): Space {
  if (typeof text !== 'string') throw new LifeError('argument', 'a rule has to be a string, such as "B3/S23"');
  const [rule, ...suffix] = text.split(':', 3);
  if (text.startsWith(':')) throw new LifeError('rule', 'a grid needs a rule before it, as in B3/S23:T64,64');
  return spaceOf(parseRule(rule), parseGrid(suffix.join(':')));
}

/** A range rule takes only plain edges, and, as in Golly, raises a side to twice its reach. */
export function spaceOf(rule: Rule, grid: Grid): Space {
  if (rule.family !== 'range' || grid.kind === 'infinite') return { rule, grid };
  if (isTwisted(grid)) {
    const choices = 'a plane (P), a reflecting grid (R) or a torus (T) without a shift';
    throw new LifeError('rule', `grid "${formatGrid(grid)}": a Larger than Life rule runs on ${choices}`);
  }
  const [width, height] = [grid.width, grid.height].map((side) => Math.max(side, 2 * rule.reach));
  return { rule, grid: plainGrid(grid.kind, width, height) };
}

export const formatSpace = ({ rule, grid }: Space): string => rule.name + formatGrid(grid);
