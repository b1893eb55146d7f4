// Random rule tables, as decision trees of any size.
import fc from 'fast-check';
import { tableRule } from '../../src/rule/table/rule.js';
import { NodeSet } from '../../src/rule/table/tree.js';

/** Places in a 3×3 square, in reading order. */
const NEIGHBOURHOODS = { line: '354', vonNeumann: '17534', hexagonal: '4158730', moore: '026813574' };

/** A name that `randomTable` reads. */
export const tableName = (states, neighbourhood, width, seed) => `Random-${states}-${neighbourhood}-${width}-${seed}`;

export const tableNames = (states, widths) =>
  fc
    .tuple(
      fc.constantFrom(...states),
      fc.constantFrom(...Object.keys(NEIGHBOURHOODS)),
      fc.constantFrom(...widths),
      fc.nat(),
    )
    .map((parts) => tableName(...parts));

/** Each level has up to `width` nodes. The first one leads on to the next first one in state 0, so emptiness stays empty. */
export function randomTable(name) {
  const [, states, neighbourhood, width, seed] = name.split('-');
  let state = Number(seed);
  const oneOf = (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return choices[Math.floor(((state >>> 0) / 2 ** 32) * choices.length)];
  };
  const offsets = [...NEIGHBOURHOODS[neighbourhood]].map((place) => [(place % 3) - 1, Math.floor(place / 3) - 1]);
  const nodes = new NodeSet(Number(states), offsets);
  let below = Array.from({ length: states }, (_, each) => each);
  for (let depth = offsets.length - 1; depth >= 0; depth--) {
    const entries = (node) =>
      Int32Array.from({ length: states }, (_, at) => (node + at === 0 ? below[0] : oneOf(below)));
    below = Array.from({ length: depth === 0 ? 1 : width }, (_, node) => nodes.add(depth, entries(node)));
  }
  return tableRule(name, nodes.finish(below[0]), false);
}
