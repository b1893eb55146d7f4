// A torus looks the same from every cell. Cells that come back moved will therefore go on moving like that for ever.
import type { Cells } from '../../pattern/cells.js';
import type { Space } from '../../pattern/space.js';
import { combineTrees, cropTree, movedTree } from '../../pattern/transform.js';
import { copyTree, TreeCells } from '../../pattern/tree-cells.js';
import { type Grid, gridBox, isTwisted } from '../../topology/grid.js';

/** Not on triangles, where it matters which way a cell points. */
export const allowsDrift = ({ rule, grid }: Space): boolean =>
  grid.kind === 'torus' && !isTwisted(grid) && rule.lattice !== 'triangular';

/** A lasting copy of the cells, moved around a torus or along a tube. */
export function drifted(cells: Cells, grid: Grid, dx: bigint, dy: bigint): Cells {
  const { x, y, width, height } = gridBox(grid);
  const wrap = (shift: bigint, side: bigint): bigint => (side === 0n ? shift : ((shift % side) + side) % side);
  let tree = movedTree(copyTree(cells.tree()), wrap(dx, width), wrap(dy, height));
  for (const across of [true, false]) {
    const box = new TreeCells(tree).bounds();
    if (!box || (across ? width : height) === 0n) continue;
    const beyond = cropTree(tree, across ? { ...box, x: x + width, width } : { ...box, y: y + height, height });
    const broughtBack = across ? movedTree(beyond, -width, 0n) : movedTree(beyond, 0n, -height);
    tree = combineTrees(combineTrees(tree, beyond, 'difference'), broughtBack, 'union');
  }
  return new TreeCells(tree);
}
