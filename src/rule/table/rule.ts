import type { RuleTraits, StateAt } from '../family.js';
import { type DecisionTree, keepingEmptiness } from './tree.js';

/** A rule of a `.rule` file, or a built-in one of that kind. Any state of a neighbour may matter. */
export interface TableRule extends RuleTraits, DecisionTree {
  readonly family: 'table';
  /** The text of the `.rule` file, for saved patterns to carry. A built-in rule has none. */
  readonly source?: string;
}

/** What a `@TABLE` or a `@TREE` says. */
export interface TableDefinition {
  readonly tree: DecisionTree;
  readonly isotropic: boolean;
}

export type Look = Pick<RuleTraits, 'colours' | 'stateNames'>;

/** 32 hexadecimal digits. They tell trees apart, and are no defence against a forger. */
function digestOf({ states, offsets, nodes }: DecisionTree): string {
  let [a, b, c, d] = [states, nodes.length, 0x243f6a88, 0x13198a2e];
  for (const words of [Int32Array.from(offsets.flat()), nodes, new Int32Array(8)]) {
    for (let index = 0; index < words.length; index++) {
      const mixed = Math.imul(a ^ words[index], 0x9e3779b1);
      a = (b + (mixed ^ (mixed >>> 15))) | 0;
      b = Math.imul(c ^ (c >>> 13), 0x85ebca6b) ^ mixed;
      c = (d + ((a << 11) | (a >>> 21))) | 0;
      d = mixed;
    }
  }
  return [a, b, c, d].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

export function tableRule(name: string, given: DecisionTree, isotropic: boolean): TableRule {
  const tree = keepingEmptiness(given);
  const { offsets, nodes, root } = tree;
  return {
    ...tree,
    family: 'table',
    name,
    digest: `${name}#${digestOf(tree)}`,
    reach: 1,
    phaseCount: 1,
    isotropic,
    next(stateAt: StateAt): number {
      let node = root;
      for (const [dx, dy] of offsets) node = nodes[node + stateAt(dx, dy)];
      return node;
    },
  };
}
