// A tile is 26×26 cells: one word a row, bit 0 leftmost. It keeps a ring of "buffers", one for each of the last few steps.
// Odd buffers lie half a tile right of and below even ones, so a tile's next buffer is centred where four tiles meet:
//
//   +--------+--------+
//   |   +----+----+   |     The window is 32×32: a 16×16 corner of each of the four, its "parts" 0 1
//   |   |  0 | 1  |   |                                                                         2 3
//   +---+----+----+---+     Three generations leave its middle 26×26 right, and that is the new buffer.
//   |   |  2 | 3  |   |
//   |   +----+----+   |     The four corners of the new buffer are read by the same four tiles, in the same order.
//   +--------+--------+
//
// A tile whose window is what it was one turn of the ring ago already holds its result, and is skipped.
import { lowBits, roundUp } from '../../base/bits.js';

/** The most generations in one step. */
export const DEPTH = 3;
export const CORNER = 16;
export const SIDE = 2 * (CORNER - DEPTH);
/** The first column of the right corners, and the first row of the lower ones. */
export const FAR_CORNER = SIDE - CORNER;
export const PARTS = 4;

// A tile is known by the index of its record's first word. Tile 0 is empty, and stands in for every absent one.
//
//   0   1  2  3     4  5  6   7      8      9  10  11     12...
//   NW  N  W  self  E  S  SE  flags  stamp  x  y   chain  rows: by pair of buffers, then plane, then even and odd
//   '-- odd ---'
//             '--- even --'   The links hold byte addresses. These four are the parts of a step from such a buffer.

export const SELF = 3;
export const LINKS = 7;
/** Bit i is set where link i is absent. */
export const FLAGS = 7;
/** Marks the tile as being on the list of one step. */
export const STAMP = 8;
export const TILE_X = 9;
export const TILE_Y = 10;
/** The byte address of the next tile in a hash bucket, or in the list of free records. */
export const CHAIN = 11;
export const HEADER_WORDS = 12;

export const IN_USE = 1 << 8;
/** The tile's windows touch the border of a bounded grid, or lie beyond it. */
export const AT_EDGE = 1 << 9;
/** Only while rows are being replaced: the copy had a piece for this tile. */
export const REPLACED = 1 << 10;

/** The link to part 0 in a step from a buffer of this parity. */
export const firstLink = (parity: number): number => (parity ? 0 : SELF);

// These constants are tables with a hex digit for each link, the last for link 0.
/** One more than how many tiles right of, and below, its owner a link's tile is. */
export const LINK_X = 0x2121010;
export const LINK_Y = 0x2211100;
/** NW, N, E, SE, S, W, and round again. */
export const CLOCKWISE = 0x5263041;

export const opposite = (link: number): number => LINKS - 1 - link;

export const ALL_COLUMNS = lowBits(SIDE);
export const LEFT_COLUMNS = lowBits(CORNER);
export const RIGHT_COLUMNS = LEFT_COLUMNS << FAR_CORNER;

/** The tile that holds a cell's column or row, and the first column or row of a tile. */
export const tileAt = (cell: number, parity: number): number => Math.floor((cell - startOf(0, parity)) / SIDE);
export const startOf = (tile: number, parity: number): number => tile * SIDE + parity * (SIDE >> 1);

/** From a row to the same row of the next plane. */
export const PLANE_WORDS = 2 * SIDE;

/** Where a buffer's first row is in a record. */
export const rowsOf = (buffer: number, planes: number): number =>
  HEADER_WORDS + (buffer >> 1) * planes * PLANE_WORDS + (buffer & 1) * SIDE;

/** Whole cache lines. */
export const recordWordsFor = (buffers: number, planes: number): number => roundUp(rowsOf(buffers, planes), 16);
