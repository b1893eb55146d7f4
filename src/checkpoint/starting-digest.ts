// How a checkpoint names the cells that its job began with. Checkpoints store these, so the recipes may never change.
import type { Cells } from '../pattern/cells.js';
import { shapeHash } from '../pattern/compare.js';
import type { PatternData } from '../pattern/pattern.js';
import { ShapeCells } from '../pattern/shape-cells.js';
import { TreeCells } from '../pattern/tree-cells.js';
import { gridBox, isFiniteGrid } from '../topology/grid.js';
import { digestOf } from './file.js';
import { CellSum } from './rows.js';
import { rowsOfRank, type Team } from './team.js';

/** Marks a sum of rows on an unbounded grid. */
const SUMMED = 'rows ';

function treeDigest(cells: Cells): string {
  const box = cells.bounds();
  return digestOf(`${shapeHash(cells)} ${box?.x} ${box?.y}`);
}

/** The same for any number of processes, none of which looks at more than its own rows of a picture or a soup. */
export function startingDigest({ space: { grid }, cells }: PatternData, team: Team): string {
  // A list of cells has to get a tree's digest, however it is held.
  if (cells instanceof TreeCells || cells instanceof ShapeCells || !(isFiniteGrid(grid) || cells.enclosure))
    return treeDigest(cells);
  const sum = new CellSum();
  const box = cells.enclosure ?? cells.bounds();
  if (box) {
    // The grid may be far larger than the cells. Words have to begin where they do in whole rows.
    const x = box.x - ((box.x - gridBox(grid).x) & 31n);
    const { top, rows } = rowsOfRank(Number(box.height), team.rank, team.size);
    sum.add(cells, { x, y: box.y + BigInt(top), width: Number(box.x + box.width - x), height: rows });
  }
  return (isFiniteGrid(grid) ? '' : SUMMED) + sum.total(team);
}

/** Whether a stored digest is the one that the first two releases gave a soup or a picture on an unbounded grid. */
export const isFormerDigest = ({ space, cells }: PatternData, stored: string): boolean =>
  !isFiniteGrid(space.grid) && !stored.startsWith(SUMMED) && stored === treeDigest(cells);
