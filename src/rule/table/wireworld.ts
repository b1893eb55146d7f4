import { type TableRule, tableRule } from './rule.js';
import { NodeSet, type Offset } from './tree.js';

const [EMPTY, HEAD, TAIL, WIRE] = [0, 1, 2, 3];

const OFFSETS: readonly Offset[] = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [0, 0],
];

/** Brian Silverman's rule: a head becomes a tail, a tail wire, and wire a head beside one or two heads. */
export function wireWorld(): TableRule {
  const nodes = new NodeSet(4, OFFSETS);
  const build = (depth: number, heads: number): number => {
    if (depth === 8)
      return nodes.add(depth, Int32Array.of(EMPTY, TAIL, WIRE, heads === 1 || heads === 2 ? HEAD : WIRE));
    const same = build(depth + 1, heads);
    return nodes.add(depth, Int32Array.of(same, heads > 2 ? same : build(depth + 1, heads + 1), same, same));
  };
  return tableRule('WireWorld', nodes.finish(build(0, 0)), true);
}
