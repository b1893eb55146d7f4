import type { Grid } from './grid.js';

const isOutside = (position: number, side: number): boolean => side > 0 && (position < 0 || position >= side);
/** A position on a side that is joined end to end. A side of 0 is unbounded. */
export const wrap = (position: number, side: number): number =>
  side > 0 ? ((position % side) + side) % side : position;
const clamp = (position: number, side: number): number => Math.max(0, Math.min(side - 1, position));
const mirror = (position: number, side: number): number =>
  Math.min(wrap(position, 2 * side), 2 * side - 1 - wrap(position, 2 * side));

/**
 * The cell of the grid that shows at a position, or `null` where nothing does. Twisted edges show one step at most.
 * u and v count from the top-left cell. A position inside, or along an unbounded side, stays as it is.
 */
export function cellSeenAt(grid: Grid, u: number, v: number): [u: number, v: number] | null {
  const { width, height, shiftX, shiftY } = grid;
  const beside = isOutside(u, width);
  const aboveOrBelow = isOutside(v, height);
  if (!beside && !aboveOrBelow) return [u, v];
  const nearest: [number, number] = [clamp(u, width), clamp(v, height)];
  switch (grid.kind) {
    case 'infinite':
    case 'zero':
      return null;
    case 'reflect':
      return [mirror(u, width), mirror(v, height)];
    case 'torus':
      return [
        wrap(aboveOrBelow ? u + (v < 0 ? -shiftX : shiftX) : u, width),
        wrap(beside ? v + (u < 0 ? -shiftY : shiftY) : v, height),
      ];
    case 'klein':
      return [
        wrap(aboveOrBelow && grid.twist === 'width' ? width - 1 - shiftX - u : u, width),
        wrap(beside && grid.twist === 'height' ? height - 1 - shiftY - v : v, height),
      ];
    case 'cross':
      if (beside && aboveOrBelow) return nearest;
      return beside ? [wrap(u, width), height - 1 - v] : [width - 1 - u, wrap(v, height)];
    case 'sphere':
      return beside && aboveOrBelow ? nearest : [nearest[1], nearest[0]];
  }
}
