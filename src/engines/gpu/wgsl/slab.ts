// How rows of a grid lie in a buffer. Each plane of a row is a line: packed words, bit 0 leftmost, between two ghosts.
//
//     word     -1      0 … span-1     span
//     row -halo      ┐
//          …         ├ copies of the rows above
//     row 0        ghost │ cells … spare bits │ ghost
//          …
//     row rows       ┐
//          …         ├ copies of the rows below
//
// Ghosts, spare bits and halos hold anything at all, except on a torus just before a pass.

/** The uniform that every shader gets, in this order. The walls are the grid's first row and the one past its last. */
export const SLAB_FIELDS = ['width', 'span', 'rows', 'halo', 'topWall', 'bottomWall', 'generations', 'phase'] as const;

export type SlabUniform = Record<(typeof SLAB_FIELDS)[number], number>;

export const lineWordsFor = (span: number): number => span + 2;

export const slabPrelude = (planes: number): string => `
struct Slab { ${SLAB_FIELDS.map((field) => `${field}: i32`).join(', ')} }
@group(0) @binding(0) var<uniform> slab: Slab;

// Where word 0 of a line is.
fn lineAt(row: i32, plane: i32) -> i32 {
  return ((row + slab.halo) * ${planes} + plane) * (slab.span + 2) + 1;
}

// The bits of a word that are cells.
fn cellsIn(word: i32) -> u32 {
  return 0xffffffffu >> u32(max(0, 32 * (word + 1) - slab.width));
}
`;
