import { bitCount, wordsFor } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import { cropTree } from '../quadtree/crop.js';
import { boxOf, type Quadtree, type Window } from '../quadtree/quadtree.js';
import type { Cells } from './cells.js';
import { isSparse } from './states.js';
import { emptyCells, TreeCells } from './tree-cells.js';

/** The cells in some whole rows, which may be the same object. Those that are made on demand stay so, and their bounds may then be too wide. */
export function cellsWithin(cells: Cells, rows: Box | null): Cells {
  const { planes, expectedPopulation } = cells;
  const whole = cells.enclosure ?? cells.bounds();
  const enclosure = intersectBoxes(whole, rows);
  if (!whole || !enclosure) return emptyCells(planes);
  const tree = (): Quadtree => cropTree(cells.tree(enclosure), enclosure);
  if (isSparse(cells) || !cells.enclosure) return enclosure.height === whole.height ? cells : new TreeCells(tree());
  const readRows = (window: Window, into: Int32Array): void => {
    const pitch = planes * wordsFor(window.width);
    const part = intersectBoxes(boxOf(window), enclosure);
    into.fill(0, 0, window.height * pitch);
    if (part)
      cells.readRows(
        { ...window, y: part.y, height: Number(part.height) },
        into.subarray(Number(part.y - window.y) * pitch),
      );
  };
  const population = (): bigint => {
    const width = Number(enclosure.width);
    const span = wordsFor(width);
    const row = new Int32Array(planes * span);
    let count = 0;
    for (let y = enclosure.y; y < enclosure.y + enclosure.height; y++) {
      cells.readRows({ x: enclosure.x, y, width, height: 1 }, row);
      for (let at = span; at < row.length; at++) row[at % span] |= row[at];
      for (let at = 0; at < span; at++) count += bitCount(row[at]);
    }
    return BigInt(count);
  };
  return {
    planes,
    enclosure,
    expectedPopulation: expectedPopulation && (expectedPopulation * Number(enclosure.height)) / Number(whole.height),
    bounds: (): Box => enclosure,
    population,
    readRows,
    tree,
  };
}
