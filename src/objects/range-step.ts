// Steps a shape in a range rule. Each live cell marks where its weight changes along the rows that see it, and a running
// sum of those marks gives the counts. So a cell costs the outline of the neighbourhood, and not its area.
import { type Cell, cellsOf, type Shape, shapeOf } from '../pattern/shape.js';
import type { RangeRule } from '../rule/range/rule.js';

/** From the corner of the cells that see a cell: the count there is `change` more than that to its left. */
interface WeightChange {
  readonly column: number;
  readonly row: number;
  readonly change: number;
}

const knownOutlines = /* @__PURE__ */ new WeakMap<RangeRule, { changes: WeightChange[]; allWeights: number }>();

function outlineOf(rule: RangeRule): { changes: WeightChange[]; allWeights: number } {
  const known = knownOutlines.get(rule);
  if (known) return known;
  const side = 2 * rule.reach + 1;
  const weights = rule.neighbourhood.weights.toReversed();
  const outline = { changes: [] as WeightChange[], allWeights: weights.reduce((sum, weight) => sum + weight, 0) };
  for (let row = 0; row < side; row++)
    for (let column = 0, at = row * side; column <= side; column++, at++) {
      const change = (column < side ? weights[at] : 0) - (column > 0 ? weights[at - 1] : 0);
      if (change !== 0) outline.changes.push({ column, row, change });
    }
  knownOutlines.set(rule, outline);
  return outline;
}

/** The rule's cells are no triangles, whose neighbourhoods point two ways. */
export function stepByCounts(shape: Shape, rule: RangeRule, phase: number): Shape {
  const { reach } = rule;
  const { stateWeights = [0, 1] } = rule.neighbourhood;
  const { changes, allWeights } = outlineOf(rule);
  const [pitch, rows] = [shape.width + 2 * reach + 1, shape.height + 2 * reach];
  const [marks, states] = [new Int32Array(pitch * rows), new Uint8Array(pitch * rows)];
  for (const { x, y, state } of cellsOf(shape)) {
    const corner = (y - shape.y) * pitch + x - shape.x;
    const worth = (stateWeights[state] ?? 0) - stateWeights[0];
    states[corner + reach * pitch + reach] = state;
    for (const { column, row, change } of changes) marks[corner + row * pitch + column] += worth * change;
  }
  const cells: Cell[] = [];
  const empty = allWeights * stateWeights[0];
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0, count = empty; column < pitch; column++, at++) {
      count += marks[at];
      const state = count === empty && states[at] === 0 ? 0 : rule.after(states[at], count, phase);
      if (state) cells.push({ x: shape.x + column - reach, y: shape.y + row - reach, state });
    }
  return shapeOf(cells);
}
