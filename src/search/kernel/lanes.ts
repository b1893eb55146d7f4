import type { KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../kernels/ir/program.js';
import { AT, COLUMNS, INNER_COLUMNS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';

/**
 * Kernel code for one vector of tiles, a tile in each lane. A vector holds the same row of all of them, so the rows
 * above and below are just other vectors. Rows are numbered from the tiles' top; the margin has negative ones.
 */
export class TileLanes {
  /**
   * `entry` is the byte address of the first lane's place in the queue. `first` is 0 or `spareRows`: generation 0 has two
   * places, so that the next vector can be read while this one runs.
   */
  constructor(
    private readonly k: KernelBuilder,
    private readonly entry: Scalar,
    private readonly first: Int,
  ) {}

  /** A row of one of the step's generations, 0 to `STEP`. */
  load(generation: number, row: number, plane = 0): Vector {
    return this.k.vec.load(generation === 0 ? this.first : 0, this.place(generation, row, plane));
  }

  keep(generation: number, row: number, cells: Vector, plane: number): void {
    this.k.vec.store(generation === 0 ? this.first : 0, this.place(generation, row, plane), cells);
  }

  /** The pieces of code that read the tiles, with their margins, from one copy into generation 0. */
  gathering(copy: Scalar, plane: number): (() => void)[] {
    const { vec } = this.k;
    const height = ROWS + 2 * STEP;
    const tasks = [(): void => this.locate(copy, AT.sources)];
    // Vectors start with the tiles of the strips on either side, so that only a third of the loads span two cache lines.
    for (let top = vec.lanes === ROWS ? STEP - ROWS / 2 : 0; top < height; top += vec.lanes) {
      // Whole vectors of one tile's rows take a third of the loads that blocks of four rows would.
      const quads: (readonly Vector[])[] = [];
      for (let lane = 0; lane < 4; lane++) {
        const tiles: Vector[] = [];
        for (const block of this.blocks)
          tasks.push(() => {
            const tile = this.k.int.load(0, 4 * (AT.sources + 4 * block + lane));
            const strip = (index: number): Vector =>
              vec.load(tile, 4 * (plane * PLANE_STRIDE + index * STRIP_WORDS + top - STEP));
            tiles.push(vec.orOfThree(vec.shr(strip(-1), COLUMNS), strip(0), vec.shl(strip(1), COLUMNS)));
          });
        tasks.push(() => quads.push(vec.transposeBlocks(tiles)));
      }
      for (const quad of this.blocks.filter((each) => top + 4 * each >= 0 && top + 4 * each < height))
        tasks.push(() => {
          for (const [index, cells] of vec.transpose(quads.map((each) => each[quad])).entries())
            this.keep(0, top + 4 * quad - STEP + index, cells, plane);
        });
    }
    return tasks;
  }

  /** Lists the tiles' byte addresses in one copy. */
  locate(copy: Scalar, list: number): void {
    const { vec } = this.k;
    vec.store(0, 4 * list, vec.add(vec.shl(vec.load(this.entry), Math.log2(4 * ROWS)), vec.splat(copy)));
  }

  /** Writes the tiles to the addresses at `AT.targets`. */
  scatter(plane: number, rowAt: (row: number) => Vector): void {
    const { vec } = this.k;
    for (let top = 0; top < ROWS; top += vec.lanes) {
      const quads = this.blocks.map((quad) =>
        vec.transpose([0, 1, 2, 3].map((index) => rowAt(top + 4 * quad + index))),
      );
      for (let lane = 0; lane < 4; lane++)
        for (const [block, rows] of vec.transposeBlocks(quads.map((each) => each[lane])).entries())
          vec.store(
            this.k.int.load(0, 4 * (AT.targets + 4 * block + lane)),
            4 * (plane * PLANE_STRIDE + top),
            vec.and(rows, vec.constant(INNER_COLUMNS)),
          );
    }
  }

  private get blocks(): number[] {
    return [...new Array(this.k.vec.blocks).keys()];
  }

  private place(generation: number, row: number, plane: number): number {
    return 4 * AT.rows + (32 * (plane * (STEP + 2) + generation) + row + STEP) * this.k.target.vectorBytes;
  }
}

/** In bytes, from generation 0's first place to its second. */
export const spareRows = ({ target }: KernelBuilder): number => 32 * (STEP + 1) * target.vectorBytes;
