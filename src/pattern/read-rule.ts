import { type RuleOptions, ruleOfFile } from '../rule/find.js';
import { INFINITE_GRID } from '../topology/grid.js';
import { checkOptionsObject } from './arguments.js';
import { parseSpace, type RuleInfo, ruleInfoOf } from './space.js';

/** A rule from its spelling or name, with or without a grid, or from the text of a `.rule` file. */
export function readRule(text: string, options: RuleOptions = {}): RuleInfo {
  checkOptionsObject(options);
  const isFile = typeof text === 'string' && /^[^\S\r\n]*@(?:RULE|TABLE|TREE)\b/im.test(text);
  return ruleInfoOf(
    isFile ? { rule: ruleOfFile({ text }, 'Unnamed', options), grid: INFINITE_GRID } : parseSpace(text, options),
  );
}
