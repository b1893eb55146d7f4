// The ships that StreamLife knows: those that go at c/4 diagonally or c/2 orthogonally.

export const PERIOD = 4;
export const AXES = 4;
/** How far a ship goes in a period. Direction `axis` is forward, and `AXES + axis` is backward. */
export const DX = [2, 1, 0, -1, -2, -1, 0, 1];
export const DY = [0, 1, 2, 1, 0, -1, -2, -1];
export const DIRECTIONS = 2 * AXES;

/** A number that stays the same along an axis is `ACROSS_X * x + ACROSS_Y * y`. */
export const ACROSS_X = [0, 1, 1, 1];
export const ACROSS_Y = [1, -1, 0, 1];
/** A lane is 2^LANE_SHIFT of those numbers. Sets of lanes are words, so lanes that lie 32 apart count as one. */
export const LANE_SHIFT = 3;
