import type { Box, Pattern } from '../index.js';

/** Along an unbounded side it is as long as `otherwise`. */
export function gridBoxOf({ grid }: Pick<Pattern, 'grid'>, otherwise: Box): Box {
  const [width, height] = [BigInt(grid.width), BigInt(grid.height)];
  const [across, down] = [width > 0n && { x: -(width / 2n), width }, height > 0n && { y: -(height / 2n), height }];
  return { ...otherwise, ...across, ...down };
}
