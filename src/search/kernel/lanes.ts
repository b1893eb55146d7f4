import type { KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../kernels/ir/program.js';
import { AT, COLUMNS, INNER_COLUMNS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';

/**
 * Kernel code for one vector of tiles, a tile in each lane. A vector holds the same row of all of them, so the rows
 * above and below are just other vectors. Rows are numbered from the tiles' top; the margin has negative ones.
 */
export class TileLanes {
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
    for (let done = 0; done < ROWS + 2 * STEP; done += vec.lanes) {
      // The last vector ends with the margin, so that it touches no line that is not needed.
      const top = Math.min(done, ROWS + 2 * STEP - vec.lanes);
      // Whole vectors of one tile's rows take a third of the loads that blocks of four rows would.
      const quads = [0, 1, 2, 3].map((lane) =>
        vec.transposeBlocks(
          this.blocks.map((block) => {
            const strip = (index: number): Vector =>
              vec.load(corners[4 * block + lane], 4 * (plane * PLANE_STRIDE + index * STRIP_WORDS + top));
            return vec.orOfThree(vec.shr(strip(0), COLUMNS), strip(1), vec.shl(strip(2), COLUMNS));
          }),
        ),
      );
      for (const quad of this.blocks.filter((each) => top + 4 * each >= done))
        for (const [index, cells] of vec.transpose(quads.map((each) => each[quad])).entries())
          this.keep(0, top + 4 * quad - STEP + index, cells, plane);
    }
  }

  /** Writes the tiles to one copy. */
  scatter(copy: Scalar, plane: number, rowAt: (row: number) => Vector): void {
    const { vec } = this.k;
    const tiles = this.addresses(copy);
    for (let top = 0; top < ROWS; top += vec.lanes) {
      const quads = this.blocks.map((quad) =>
        vec.transpose([0, 1, 2, 3].map((index) => rowAt(top + 4 * quad + index))),
      );
      for (let lane = 0; lane < 4; lane++)
        for (const [block, rows] of vec.transposeBlocks(quads.map((each) => each[lane])).entries())
          vec.store(
            tiles[4 * block + lane],
            4 * (plane * PLANE_STRIDE + top),
            vec.and(rows, vec.constant(INNER_COLUMNS)),
          );
    }
  }

  private get blocks(): number[] {
    return [...new Array(this.k.vec.blocks).keys()];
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
