import { LifeError } from '../base/errors.js';
import { quote } from '../base/quote.js';
import type { BackendName } from '../engines/settings.js';
import { baseRule } from '../pattern/marks.js';
import { parseSpace, type RuleInfo } from '../pattern/space.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import type { RuleOptions } from '../rule/find.js';
import { formatGrid } from '../topology/parse.js';

/** All that a thread needs to search, as plain data. */
export interface SearchJob {
  readonly seed: string;
  /** The canonical spelling of a rule that `searchableRule` accepts. */
  readonly rule: string;
  readonly backend: BackendName;
}

/** The soups from `first` up to, but without, `end`. */
export interface Batch {
  readonly first: number;
  readonly end: number;
}

export function searchableRule(text: string | RuleInfo, options?: RuleOptions): CircuitRule {
  const { rule: given, grid } = parseSpace(text, options);
  const rule = baseRule(given);
  const refuse = (fault: string): never => {
    throw new LifeError('unsupported', `cannot search ${quote(typeof text === 'string' ? text : text.name)}: ${fault}`);
  };
  if (formatGrid(grid) !== '') refuse('soups run on the infinite plane, so leave out the grid');
  if (rule.family !== 'circuit') return refuse('a search needs a 3×3 rule');
  if (rule.states > 2) refuse(`it has ${rule.states} states, and a search needs a two-state rule`);
  if (!rule.isotropic) refuse('a search needs a rule that is isotropic on the square grid');
  return rule;
}
