import { type Box, type Pattern, readPattern } from '../../../index.js';
import type { CellPosition } from '../../camera.js';
import { compactText } from '../document/texts.js';
import type { Analyse } from './analyst.js';

/** How far around a cell objects are looked for, in cells and the rule's reaches. The second is for large objects. */
const RADII = [24, 160];
const MARGIN = 4;

/** Where a pointer may miss by more cells than this, it cannot tell one object from the next. */
const MOST_SLACK = 64n;

export interface FoundObject {
  readonly label: string;
  readonly box: Box;
  /** Missing if the view is too far out. */
  readonly cells?: Pattern;
}

const boxAround = ({ x, y }: CellPosition, radius: bigint): Box => ({
  x: x - radius,
  y: y - radius,
  width: 2n * radius + 1n,
  height: 2n * radius + 1n,
});

/** The object at a cell, or else the nearest within `slack` cells. */
export async function findObject(
  pattern: Pattern,
  cell: CellPosition,
  slack: bigint,
  analyse: Analyse,
): Promise<FoundObject | undefined> {
  const near = pattern.crop(boxAround(cell, slack));
  if (slack > MOST_SLACK) return near.bounds ? { label: 'Zoom in to name objects', box: near.bounds } : undefined;
  const distance = ({ x, y }: CellPosition): number => Math.hypot(Number(x - cell.x), Number(y - cell.y));
  const [nearest = cell] = [...near.cells()].sort((a, b) => distance(a) - distance(b));
  return objectAt(pattern, nearest, analyse);
}

/** It is judged from the cells around it, so that the pattern's size plays no part. */
async function objectAt(pattern: Pattern, cell: CellPosition, analyse: Analyse): Promise<FoundObject | undefined> {
  const margin = BigInt(MARGIN * pattern.data.space.rule.reach);
  for (const radius of RADII.map(BigInt)) {
    const near = pattern.crop(boxAround(cell, radius + margin)).with({ comments: [] });
    const object = near.population > 0n ? await analyse('objectAt', compactText(near), cell) : undefined;
    if (!object) return undefined;
    const cells = readPattern(object.file);
    // One that comes near the cut may go on beyond it.
    if (cells.crop(boxAround(cell, radius)).population === cells.population)
      return { label: object.label, box: cells.bounds as Box, cells };
  }
  return undefined;
}
