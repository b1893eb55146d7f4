// What `TileStore` and the kernels that make and free tiles share.

/** No tile lies farther from the origin than this. */
export const FARTHEST_TILE = 2 ** 30 - 1;

/** The words of a store's header. Addresses are in bytes. */
export const STORE_HEADER = {
  count: 0,
  capacity: 1,
  edgeCount: 2,
  /** The first free record, or 0. */
  free: 3,
  /** Where the records that have never been used start. */
  end: 4,
  recordBytes: 5,
  buckets: 6,
  hashShift: 7,
  /** Four words: the first and last x, then y, of the tiles that are not at the edge. */
  inner: 8,
  /** The grid's width and height. */
  sides: 12,
  seamCount: 14,
  /** Room for twelve seams, or for the wraps. */
  seams: 16,
  words: 144,
} as const;

/** A seam is a line of cells on the border, and the line of their ghosts. Each of its parts is a column and a row. */
export const SEAM = {
  /** The box of the cells. */
  first: 0,
  end: 2,
  /** The first cell's ghost, and the way to the next one's. */
  ghost: 4,
  step: 6,
  words: 8,
} as const;

/**
 * A wrap is a box of cells on a torus's border, whose ghosts are the same box, moved. Each of its parts is a column and a
 * row, and word j of wrap i is at `j * MOST_WRAPS + i`. One that is not in use has no length.
 */
export const WRAP = {
  first: 0,
  length: 2,
  /** How far the ghosts are: whole tiles, and fewer cells than a tile has. */
  tiles: 4,
  cells: 6,
  words: 8,
} as const;
export const MOST_WRAPS = 16;

/** Each 4×4 square of tiles has its buckets side by side, since neighbours are looked up together. These hash the square. */
export const HASH_X = 0xc13fa9a9 | 0;
export const HASH_Y = 0x91e10da5 | 0;
