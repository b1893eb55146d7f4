// From History, Super and Investigator to the two-state pattern beneath their marks.
import { forEachState } from '../base/planes.js';
import { newLeaf } from '../quadtree/leaves.js';
import { LEAF_SIDE } from '../quadtree/quadtree.js';
import { rebuildTree } from '../quadtree/rebuild.js';
import type { Rule } from '../rule/rule.js';
import type { Cells } from './cells.js';
import type { Space } from './space.js';
import { countStates, highestState } from './state-populations.js';
import { withEmptyPlanesTo, withStates } from './states.js';
import { TreeCells } from './tree-cells.js';

interface CellsInSpace {
  readonly space: Space;
  readonly cells: Cells;
}

/** A marked rule's base. Any other rule is its own. */
export const baseRule = (rule: Rule): Rule => (rule.family === 'marked' ? rule.base : rule);

/** History and Super, whose live states are the odd ones. */
export const hasHistory = (rule: Rule): boolean => rule.family === 'marked' && rule.marking.on.includes(3);

/** Whether cells that go from one rule to another take their marks along. A table gives states its own meanings. */
export function keepsMarks(from: Rule, to: Rule): boolean {
  if (from.family !== 'marked' || to.family === 'table') return true;
  return to.family === 'marked' && hasHistory(from) === hasHistory(to);
}

/** The live cells, marked ones included, under the base rule. A pattern in any other family stays as it is. */
export function withoutMarks<D extends CellsInSpace>(data: D): D {
  const { space, cells } = data;
  const { rule, grid } = space;
  if (rule.family !== 'marked') return data;
  const plain = { ...data, space: { rule: rule.base, grid } };
  // A large grid that is read by rows is not worth a tree.
  if (!(cells instanceof TreeCells) && highestState(space, cells) <= 1)
    return { ...plain, cells: withEmptyPlanesTo(cells, 1) };
  const live = newLeaf(1);
  const keepLive = (words: Int32Array): Int32Array => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      live[row] = 0;
      forEachState(words, row, LEAF_SIDE, cells.planes, (state, some) => {
        if (rule.marking.on.includes(state)) live[row] |= some;
      });
    }
    return live;
  };
  return { ...plain, cells: new TreeCells(rebuildTree(cells.tree(), 1, keepLive)) };
}

/** The pattern as another rule should take it, though that rule may still lack some of its states. */
export const readyFor = <D extends CellsInSpace>(data: D, rule: Rule): D =>
  keepsMarks(data.space.rule, rule) ? data : withoutMarks(data);

/** A pattern's cells in another rule's planes. Those in a state that it lacks are dead. */
export function cellsUnder(data: CellsInSpace, rule: Rule): Cells {
  const { space, cells } = readyFor(data, rule);
  return space.rule.states === rule.states ? cells : withStates(cells, rule.states);
}

/** As `withoutMarks`, unless some state acts on the live cells: so the live cells' future is the same. */
export function withoutIdleMarks<D extends CellsInSpace>(data: D): D {
  const { rule } = data.space;
  if (rule.family !== 'marked') return data;
  const counts = countStates(data.space, data.cells);
  return rule.marking.acting.some((state) => counts[state - 1] > 0n) ? data : withoutMarks(data);
}
