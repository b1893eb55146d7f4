// A table's base case takes a square of 8×8 cells through up to 2 generations, and keeps its middle 4×4. A table costs
// far more for each cell than a circuit does, and a machine has few distinct squares this small, so most are remembered.
//
// Each lane has a square of its own, and holds four cells of a row. The scratch lists "rows" of three vectors: those
// cells, between the same moved a column either way. The first of two generations needs 6×6 cells, which go in two strips:
//
//   rows 0-7    columns 1-4 of the square's rows 0-7
//   rows 8-12   columns 5-6 of its rows 0-4, beside those of its rows 3-7
import { planesFor } from '../../../base/planes.js';
import { is } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import type { TableRule } from '../../../rule/table/rule.js';
import { type TableStep, tableStep } from '../../bytes/table/step.js';
import type { Job } from '../../engine.js';
import { ByteLeaves } from '../byte-leaves.js';
import { WIDEST_VECTOR } from '../layout.js';
import { type HeapCode, sequence } from './heap-code.js';
import type { BaseCase } from './kernels.js';
import { padKeys } from './keys.js';

const SECOND_STRIP = 8;
/** Three vectors, and one for the row's next generation. */
const ROW_WORDS = 4 * WIDEST_VECTOR;
const NEXT = 3 * WIDEST_VECTOR;
const STRIP_WORDS = 13 * ROW_WORDS;

/** The two halves of a row of the square. */
type Halves = readonly [west: Vector, east: Vector];

class TableCaseCode {
  constructor(
    private readonly w: HeapCode,
    private readonly step: TableStep,
    private readonly first: Scalar,
    /** How many of the lanes have squares. */
    private readonly lanes: Scalar,
  ) {}

  advance(generations: Scalar): void {
    const { w, first } = this;
    const { k } = w;
    const { keys, leaves, column } = w.layout;
    const [nw, ne, sw, se] = sequence(4, (quadrant) => w.wordsAt(first, keys + quadrant * column, 4));
    const square = sequence(8, (y): Halves => (y < 4 ? [nw[y], ne[y]] : [sw[y - 4], se[y - 4]]));
    k.if(
      is(generations, 'eq', 2),
      () => this.firstGeneration(square),
      () => {
        for (let y = 1; y < 7; y++) this.storeRow(y, square[y], 1);
      },
    );
    k.if(is(generations, 'ne', 0), () => this.stepRows(2, 6));
    const kept = k.int.select(is(generations, 'eq', 0), WIDEST_VECTOR, NEXT);
    for (let y = 0; y < 4; y++) w.storeVector(first, leaves + y * column, w.loadVector(kept, this.rowAt(y + 2)));
  }

  /** Leaves columns 2-5 of the outcome in rows 1-6. */
  private firstGeneration(square: readonly Halves[]): void {
    const { w } = this;
    const { vec } = w.k;
    for (const [y, halves] of square.entries()) this.storeRow(y, halves, 0);
    for (let y = 0; y < 5; y++) {
      for (let x = 0; x < 3; x++) {
        const [upper, lower] = [vec.shr(square[y][1], 8 * x), vec.shl(square[y + 3][1], 16 - 8 * x)];
        w.storeVector(this.rowAt(SECOND_STRIP + y), x * WIDEST_VECTOR, vec.blend(vec.constant(0xffff), upper, lower));
      }
    }
    this.stepRows(1, SECOND_STRIP + 4);
    for (let y = 1; y < 7; y++) {
      const east = w.loadVector(this.rowAt(SECOND_STRIP + (y < 4 ? y : y - 3)), NEXT);
      this.storeRow(y, [w.loadVector(this.rowAt(y), NEXT), vec.shr(east, y < 4 ? 0 : 16)], 0);
    }
  }

  private rowAt(row: number): number {
    return this.w.layout.baseCase + row * ROW_WORDS;
  }

  private storeRow(row: number, [west, east]: Halves, left: number): void {
    const { vec } = this.w.k;
    for (let x = 0; x < 3; x++) {
      const bits = 8 * (left + x);
      const cells = bits === 0 ? west : vec.or(vec.shr(west, bits), vec.shl(east, 32 - bits));
      this.w.storeVector(this.rowAt(row), x * WIDEST_VECTOR, cells);
    }
  }

  /** Passes over the two rows where the strips meet. */
  private stepRows(from: number, to: number): void {
    const { w, step } = this;
    const { k } = w;
    const scratch = w.layout.baseCase + STRIP_WORDS;
    // All threads read the tables in the scratch that comes before theirs.
    const places = { scratch: w.inScratch(scratch), tables: 4 * (scratch - w.layout.own) + step.scratchBytes };
    const above = k.variable((from - 1) * ROW_WORDS);
    const cellsAt = (dx: number, dy: number): Vector =>
      w.loadVector(above, this.rowAt(dy + 1) + (dx + 1) * WIDEST_VECTOR);
    k.loop(() => {
      w.storeVector(above, this.rowAt(1) + NEXT, step.next(k, cellsAt, places, this.lanes));
      const meets = is(above, 'eq', (SECOND_STRIP - 3) * ROW_WORDS);
      w.increase(above, k.int.select(meets, 3 * ROW_WORDS, ROW_WORDS));
      k.exitIf(is(above, 'eq', (to - 1) * ROW_WORDS));
    });
  }
}

export function tableBaseCase(job: Job<TableRule>): BaseCase {
  const step = tableStep(job, 4);
  const tables = STRIP_WORDS + step.scratchBytes / 4;
  return {
    name: step.name,
    format: new ByteLeaves(planesFor(job.rule.states)),
    words: tables + step.tables.length,
    prepare: (words: Int32Array, start: number): void => words.set(step.tables, start + tables),
    advance(w: HeapCode, count: Scalar, stamp: Scalar): void {
      const { int, vec } = w.k;
      padKeys(w, count);
      w.eachVector(count, (first) => {
        const left = int.sub(count, first);
        const lanes = int.select(is(left, 'lt', vec.lanes), left, vec.lanes);
        new TableCaseCode(w, step, first, lanes).advance(int.shr(stamp, 1));
      });
    },
  };
}
