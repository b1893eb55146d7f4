// Several soups run at once, each in a square region of its own. The regions lie side by side in one plane, which is
// stored as strips 24 cells wide, one word a row:
//
//   bit  0..3  4 ........ 27  28..31
//        zero  cells, left    zero      the kernel fills the zeros with the neighbouring strips' cells
//              to right
//
// A tile is 16 words in a row of memory, so tile n starts at word 16n. A strip is a whole number of tiles and a half,
// which lays the tiles like bricks, each with six neighbours at fixed distances (H tiles to a strip):
//
//          | n-1 |
//    n-H-1 |-----| n+H
//    ------|  n  |------
//     n-H  |-----| n+H+1
//          | n+1 |
//
// There are two copies of the plane, one step apart. A tile that is not queued is the same in both. The ages of a
// Generations rule lie in further such pairs, `PLANE_STRIDE` apart.
import { MOST_SMALL_SHIPS, RECORD, SHIP, startsOf } from './record.js';

/** The generations in a step, and so the cells of margin that a tile needs. */
export const STEP = 4;
/** The generations between two looks at a soup. */
export const INTERVAL = 9 * STEP;
/** A tile's size. */
export const COLUMNS = 32 - 2 * STEP;
export const ROWS = 16;
/** The bits of a word that hold cells. */
export const INNER_COLUMNS = ((1 << COLUMNS) - 1) << STEP;
/** It is even, so that every region has the same brickwork. */
export const REGION_STRIPS = 64;
export const REGION_SIDE = REGION_STRIPS * COLUMNS;
export const CENTRE = REGION_SIDE / 2;
const H = REGION_SIDE / ROWS;
export const STRIP_WORDS = REGION_SIDE + ROWS / 2;
export const REGIONS = 20;
/** An odd number of cache lines, so that records fall into different cache sets. */
export const RECORD_WORDS = 16 * (Math.ceil(RECORD.end / 16) | 1);
export const PIECE_SLOT_BITS = 13;

/** Tile numbers to add for: itself, north, south, north-west, south-west, north-east, south-east. */
export const NEIGHBOURS = [0, -1, 1, -H - 1, -H, H, H + 1] as const;

/** An empty tile, which fills spare lanes. It lies in the border that soups never enter. */
export const SPARE_TILE = H + 1;

const TILES = (REGIONS * REGION_STRIPS * STRIP_WORDS) / ROWS;
const MOST_LANES = 16;
const MOST_PLANES = 9;

/** The longest side of an area that the quick test for ships looks at, and a slot of its table: see small-ships.ts. */
export const SMALL_SIDE = 12;
export const SHIP_SLOT_BITS = 9;
export const SHIP_SLOT = startsOf({
  ships: MOST_SMALL_SHIPS * SHIP.end,
  count: 1,
  height: 1,
  /** The area's rows, plane after plane. */
  key: MOST_PLANES * SMALL_SIDE,
  end: 0,
});

/** A tile with a negative stamp is never queued. */
export const BLOCKED = -1;
/** A queue has room for every tile, and for padding. */
const QUEUE_WORDS = TILES + 2 * MOST_LANES;

/** The parts of the arena, and their sizes in words. */
const PARTS = {
  /** The generations of the vector of tiles in hand. */
  rows: MOST_PLANES * (STEP + 2) * 32 * MOST_LANES,
  /** Where those tiles are read and written. */
  sources: MOST_LANES,
  targets: MOST_LANES,
  /** For each set of neighbours, the numbers to add. For each of those tiles, where the set that it wakes lies, and its bytes. */
  spread: 8 << NEIGHBOURS.length,
  reached: MOST_LANES,
  reachedBytes: MOST_LANES,
  /** A run of spare tiles. */
  idle: NEIGHBOURS.length * MOST_LANES,
  /** How the soups are folded: see fold.ts. */
  fold: 4,
  records: REGIONS * RECORD_WORDS,
  smallShips: SHIP_SLOT.end << SHIP_SLOT_BITS,
  /** The table of small-pieces.ts, and the list of those that it has found. */
  pieces: 2 << PIECE_SLOT_BITS,
  found: 1 << PIECE_SLOT_BITS,
  /** The number of the latest step, and for each tile that of the step which last queued it, or 0. */
  stamp: 1,
  stamps: TILES,
  /** For each tile, the seams that it lies on: see fold.ts. */
  seams: TILES,
  /** Those of a queue's tiles that lie on one. */
  onSeam: QUEUE_WORDS,
  woken: NEIGHBOURS.length * TILES + MOST_LANES,
  queueA: QUEUE_WORDS,
  queueB: QUEUE_WORDS,
  /** The tiles of a finished soup. */
  ash: QUEUE_WORDS,
  surveyedLength: 1,
  surveyedColumns: QUEUE_WORDS,
  surveyedRows: QUEUE_WORDS,
  planeA: TILES * ROWS,
  planeB: TILES * ROWS,
  end: 0,
};

/** Where each part starts, in words. A few spare cache lines keep equal parts out of each other's cache sets. */
export const AT = startsOf(PARTS, (words) => 16 * (Math.ceil(words / 16) + 5));
export const PLANE_STRIDE = AT.end - AT.planeA;
