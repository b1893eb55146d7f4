import type { KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { AT, COLUMNS, INNER_COLUMNS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';

/**
 * Kernel code for one vector of tiles, a tile in each lane. A vector holds the same row of all of them, so the rows
 * above and below are just other vectors. Rows are numbered from the tiles' top; the margin has negative ones.
 */
export class Lanes {
  /** `entry` is the byte address of the first lane's place in the queue. */
  constructor(
    private readonly k: KernelBuilder,
    private readonly entry: Scalar,
  ) {}

  /** A row of one of the step's generations, 0 to `STEP`. */
  load(generation: number, row: number, plane = 0): Vector {
    return this.k.vec.load(0, this.place(generation, row, plane));
  }

  keep(generation: number, row: number, cells: Vector, plane: number): void {
    this.k.vec.store(0, this.place(generation, row, plane), cells);
  }

  /** Reads the tiles, with their margins, from one copy into generation 0. */
  gather(copy: Scalar, plane: number): void {
    const { int, vec } = this.k;
    const corners = this.addresses(int.sub(copy, 4 * (STRIP_WORDS + STEP)));
    for (let top = 0; top < ROWS + 2 * STEP; top += 4) {
      const quads = [0, 1, 2, 3].map((lane) => {
        const strip = (index: number): Vector =>
          vec.loadBlocks(
            Array.from({ length: vec.blocks }, (_, block) => ({
              base: corners[4 * block + lane],
              offset: 4 * (plane * PLANE_STRIDE + index * STRIP_WORDS + top),
            })),
          );
        return vec.or(vec.or(vec.shr(strip(0), COLUMNS), strip(1)), vec.shl(strip(2), COLUMNS));
      });
      for (const [index, cells] of vec.transpose(quads).entries()) this.keep(0, top - STEP + index, cells, plane);
    }
  }

  /** Writes the tiles to one copy. */
  scatter(copy: Scalar, plane: number, rowAt: (row: number) => Vector): void {
    const { vec } = this.k;
    const tiles = this.addresses(copy);
    for (let top = 0; top < ROWS; top += 4) {
      const rows = [0, 1, 2, 3].map((index) => rowAt(top + index));
      for (const [lane, quad] of vec.transpose(rows).entries()) {
        const inner = vec.and(quad, vec.constant(INNER_COLUMNS));
        for (let block = 0; block < vec.blocks; block++)
          vec.storeBlock(tiles[4 * block + lane], 4 * (plane * PLANE_STRIDE + top), inner, block);
      }
    }
  }

  private place(generation: number, row: number, plane: number): number {
    return 4 * AT.rows + (32 * (plane * (STEP + 1) + generation) + row + STEP) * this.k.target.vectorBytes;
  }

  private addresses(copy: Scalar): Scalar[] {
    const { int, vec } = this.k;
    return Array.from({ length: vec.lanes }, (_, lane) =>
      int.add(int.mul(int.load(this.entry, 4 * lane), 4 * ROWS), copy),
    );
  }
}
