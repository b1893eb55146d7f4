import { offsetsOf, TABLE_NEIGHBOURHOODS } from './neighbourhoods.js';
import { type TableRule, tableRule } from './rule.js';
import { treeOf } from './tree.js';

const [EMPTY, HEAD, WIRE] = [0, 1, 3];

function next(cells: Uint8Array): number {
  if (cells[0] !== WIRE) return cells[0] === EMPTY ? EMPTY : cells[0] + 1;
  let heads = 0;
  for (let index = 1; index < cells.length; index++) if (cells[index] === HEAD) heads++;
  return heads === 1 || heads === 2 ? HEAD : WIRE;
}

/**
 * Brian Silverman's rule: a head becomes a tail, a tail wire, and wire a head beside one or two heads. The cells are in
 * a table's order, so that a table of this rule has the same digest.
 */
export function wireWorld(): TableRule {
  const offsets = offsetsOf(TABLE_NEIGHBOURHOODS.Moore.points);
  const tree = treeOf(4, offsets, next, (state, _, own) => Number(own === WIRE && state === HEAD));
  return {
    ...tableRule('WireWorld', tree, true),
    colours: [undefined, [70, 150, 255], [240, 70, 50], [230, 170, 40]],
    stateNames: ['empty', 'electron head', 'electron tail', 'wire'],
  };
}
