// A workgroup advances a tile, and each of its invocations keeps a block of it in registers.
//
//     ┌─┬───────────────┬─┐  as many rows as the pass has generations
//     ├─┼───────────────┼─┤
//     │ │     kept      │ │  The rim goes wrong by one cell a generation, from the outside in, and is thrown away.
//     ├─┼───────────────┼─┤
//     └─┴───────────────┴─┘
//      one word          one word

export interface TileShape {
  /** A block's size, in words and rows. It has at most 32 rows. */
  readonly columns: number;
  readonly rows: number;
  /** The blocks of a tile. Their product is a power of two. */
  readonly across: number;
  readonly down: number;
}

/** The rim is one word wide. */
export const DEEPEST_PASS = 32;

export const keptWords = ({ columns, across }: TileShape): number => columns * across - 2;

export const keptRows = ({ rows, down }: TileShape, generations: number): number => rows * down - 2 * generations;
