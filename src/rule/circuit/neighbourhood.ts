export type Neighbourhood = 'moore' | 'hexagonal' | 'vonNeumann';

/**
 * A transition table has 512 entries of 0 or 1: whether the centre is alive next. Its index is the sum of the
 * weights of the live cells:
 *
 *     256 128  64
 *      32  16   8
 *       4   2   1
 */
export type TransitionTable = Uint8Array;

export const WEIGHTS = { NW: 256, N: 128, NE: 64, W: 32, C: 16, E: 8, SW: 4, S: 2, SE: 1 } as const;
export const TABLE_SIZE = 512;
export const ALL_CELLS = 511;

const { NW, N, NE, W, C, E, SW, S, SE } = WEIGHTS;

/** The cells that a neighbourhood sees, in the order of a MAP string's index, high bit first. */
export const CELLS_OF: Record<Neighbourhood, readonly number[]> = {
  moore: [NW, N, NE, W, C, E, SW, S, SE],
  hexagonal: [S, SE, W, C, E, NW, N],
  vonNeumann: [N, W, C, E, S],
};

export function tabulate(next: (cells: number) => boolean): TransitionTable {
  const table = new Uint8Array(TABLE_SIZE);
  for (let cells = 0; cells < TABLE_SIZE; cells++) table[cells] = next(cells) ? 1 : 0;
  return table;
}

export const flipped = (cells: number): number => (cells >> 6) | (cells & (W | C | E)) | ((cells & 7) << 6);

const transposed = (cells: number): number =>
  (cells & (NW | C | SE)) |
  ((cells & (N | E)) >> 2) |
  ((cells & (W | S)) << 2) |
  ((cells & NE) >> 4) |
  ((cells & SW) << 4);

/** An arrangement in all eight orientations. */
export function orientations(cells: number): number[] {
  const found = [cells];
  for (let step = 0; step < 7; step++) found.push((step % 2 ? flipped : transposed)(found[step]));
  return found;
}

export function isIsotropic(table: TransitionTable): boolean {
  return table.every((next, cells) => next === table[flipped(cells)] && next === table[transposed(cells)]);
}
