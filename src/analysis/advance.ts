import { startEngine } from '../engines/select.js';
import { settingsFrom } from '../engines/settings.js';
import { toCount } from '../pattern/arguments.js';
import { cellsFromList } from '../pattern/cell-list.js';
import type { Cells } from '../pattern/cells.js';
import { checkPattern, Pattern } from '../pattern/pattern.js';
import type { Space } from '../pattern/space.js';
import { copyTree, TreeCells } from '../pattern/tree-cells.js';
import { WordCells } from '../pattern/word-cells.js';
import { phaseAt } from '../rule/family.js';
import { cellsFrom, cellsOf, shapeOf, stepShape } from './objects/shape.js';
import { board } from './small/board.js';
import { seedOf } from './small/seed.js';

/** After about this much work without an engine, starting one would have been as quick. */
const MOST_TILE_VISITS = 2 ** 13;
const MOST_CELL_READS = 2 ** 19;

/** The cells after `done` generations, which may be fewer than were asked for. */
interface Progress {
  readonly cells: Cells;
  readonly done: bigint;
}

function onBoard(space: Space, cells: Cells, phase: number, count: bigint): Progress | undefined {
  const seed = seedOf(space, cells);
  if (!seed) return undefined;
  board.load(seed, phase, false);
  const target = Number(count);
  while (board.age < target && !board.isQuiet && !board.isFull && board.visits < MOST_TILE_VISITS) board.step();
  const { isQuiet } = board;
  if (isQuiet && Number(count & 1n) !== (board.age & 1)) board.step();
  return { cells: new WordCells(board.words()), done: isQuiet ? count : BigInt(board.age) };
}

/** For the rules that the board does not run. */
function cellByCell({ rule, grid }: Space, cells: Cells, phase: number, count: bigint): Progress | undefined {
  const margin = 2 * rule.reach;
  const costOf = (width: number, height: number): number => (width + margin) * (height + margin) * (margin + 1) ** 2;
  // Shapes do not know which way their triangles point.
  const box = grid.kind === 'infinite' && rule.lattice !== 'triangular' ? cells.bounds() : null;
  if (!box || costOf(Number(box.width), Number(box.height)) * Number(count) > MOST_CELL_READS) return undefined;
  let shape = shapeOf(cellsFrom(cells, box));
  let done = 0;
  for (let cost = 0; done < count && cost < MOST_CELL_READS; cost += costOf(shape.width, shape.height))
    shape = stepShape(shape, rule, phase + done++);
  const list = cellsOf(shape).map(({ x, y, state }) => ({ x: box.x + BigInt(x), y: box.y + BigInt(y), state }));
  return { cells: cellsFromList(list, rule), done: BigInt(done) };
}

function onEngine(space: Space, cells: Cells, from: bigint, to: bigint): Cells {
  const { engine: name, ...resources } = settingsFrom({});
  const engine = startEngine(name, { ...space, ...resources }, cells, from, to - from);
  try {
    while (engine.generation < to) engine.advance(to - engine.generation, Number.POSITIVE_INFINITY);
    return new TreeCells(copyTree(engine.tree()));
  } finally {
    engine.dispose();
  }
}

/** The pattern so many generations later. A tiny one needs no engine, and there is never anything to dispose of. */
export function advance(pattern: Pattern, generations: number | bigint): Pattern {
  const { space, cells, generation, name, author, comments } = checkPattern(pattern).data;
  const count = toCount(generations, 'the number of generations');
  if (count === 0n) return pattern;
  const phase = space.rule.phaseCount > 1 ? phaseAt(space.rule, generation) : 0;
  const quick = onBoard(space, cells, phase, count) ?? cellByCell(space, cells, phase, count) ?? { cells, done: 0n };
  const target = generation + count;
  const later = quick.done === count ? quick.cells : onEngine(space, quick.cells, generation + quick.done, target);
  return new Pattern({ space, cells: later, generation: target, name, author, comments });
}
