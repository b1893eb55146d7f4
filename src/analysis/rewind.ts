import { type Box, maxBig } from '../base/box.js';
import { countOf } from '../base/counts.js';
import { LifeError } from '../base/errors.js';
import { toCount } from '../pattern/arguments.js';
import { cellsFromList } from '../pattern/cell-list.js';
import { withoutIdleMarks } from '../pattern/marks.js';
import { checkPattern, Pattern } from '../pattern/pattern.js';
import { formatSpace } from '../pattern/space.js';
import type { LiveCell } from '../pattern/walk.js';
import { type Grid, gridBox } from '../topology/grid.js';
import { advance } from './advance.js';
import { commonName } from './objects/names.js';
import { moves } from './objects/orbit.js';
import { boxAround, cellsOf, shapeOf, stepShape } from './objects/shape.js';
import { type PlacedObject, placeObjects } from './split.js';

const modulo = (value: bigint, divisor: bigint): bigint => ((value % divisor) + divisor) % divisor;

function wrapped(cell: LiveCell, grid: Grid): LiveCell {
  if (grid.kind !== 'torus') return cell;
  const { x, y, width, height } = gridBox(grid);
  return {
    ...cell,
    x: width ? x + modulo(cell.x - x, width) : cell.x,
    y: height ? y + modulo(cell.y - y, height) : cell.y,
  };
}

/**
 * The pattern so many generations earlier, if it is made of periodic objects that did not meet in that time. Marks are
 * left out. The count of generations stops at 0, or at 1 where a B0 rule's phase needs that.
 */
export function rewind(pattern: Pattern, generations: number | bigint): Pattern {
  const data = withoutIdleMarks(checkPattern(pattern).data);
  const count = toCount(generations, 'the number of generations');
  if (count === 0n) return pattern;
  const { space } = data;
  const { objects, corner, rule } = placeObjects(data);
  const placeOf = ({ cells }: PlacedObject): Pick<Box, 'x' | 'y'> => {
    const { x, y } = boxAround(cells);
    return wrapped({ x: corner.x + BigInt(x), y: corner.y + BigInt(y), state: 1 }, space.grid);
  };
  const refuse = (part: PlacedObject, reason: string): never => {
    const { apgcode } = part.object ?? {};
    const what = apgcode
      ? (commonName(apgcode, rule) ?? apgcode.slice(0, 40))
      : `part of ${countOf(BigInt(part.cells.length), 'cell')}`;
    const { x, y } = placeOf(part);
    throw new LifeError(
      'argument',
      `cannot go back ${countOf(count, 'generation')}: the ${what} at ${x},${y} ${reason}`,
    );
  };

  const edges = gridBox(space.grid);
  const isOutside = (at: bigint, from: bigint, size: bigint): boolean => size > 0n && (at < from || at >= from + size);
  const cells = objects.flatMap((part) => {
    const { period, dx, dy } = part.object ?? refuse(part, 'is not periodic by itself');
    const ahead = modulo(-count, BigInt(period));
    const laps = (count + ahead) / BigInt(period);
    let shape = shapeOf(part.cells);
    for (let step = 0; step < ahead; step++) shape = stepShape(shape, rule, step);
    const [left, top] = [corner.x - laps * BigInt(dx), corner.y - laps * BigInt(dy)];
    const own = cellsOf(shape).map(({ x, y, state }) =>
      wrapped({ x: left + BigInt(x), y: top + BigInt(y), state }, space.grid),
    );
    if (
      space.grid.kind !== 'infinite' &&
      own.some(({ x, y }) => isOutside(x, edges.x, edges.width) || isOutside(y, edges.y, edges.height))
    )
      refuse(part, 'would have been outside the grid');
    return own;
  });
  const generation = maxBig(data.generation - count, modulo(data.generation - count, BigInt(rule.phaseCount)));
  const earlier = new Pattern({ ...data, generation, cells: cellsFromList(cells, space.rule) });

  const [now, again] = [new Pattern(data), advance(earlier, count)];
  if (again.equals(now))
    return space === pattern.data.space ? earlier : earlier.with({ rule: formatSpace(pattern.data.space) });
  const isMissing = ({ cells }: PlacedObject): boolean =>
    cells.some(({ x, y, state }) => {
      const cell = wrapped({ x: corner.x + BigInt(x), y: corner.y + BigInt(y), state }, space.grid);
      return again.get(cell.x, cell.y) !== state;
    });
  const lost = objects.filter(isMissing);
  const culprit = [...lost, ...objects].find(({ object }) => object && moves(object));
  return refuse(
    (lost.includes(culprit as PlacedObject) ? culprit : (lost[0] ?? culprit)) ?? objects[0],
    'would have met something on the way',
  );
}
