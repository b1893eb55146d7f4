import { roundUp, wordsFor } from '../../base/bits.js';
import { type Box, intersectBoxes } from '../../base/box.js';
import { planesFor } from '../../base/planes.js';
import type { Arena } from '../../kernels/runtime/arena.js';
import { type Cells, LEAF_LEVEL, LEAF_SIDE, type Quadtree, type Window } from '../../pattern/cells.js';
import { TreeBuilder } from '../../pattern/tree-builder.js';
import { putRows, treeFromRows } from '../../pattern/tree-cells.js';
import { gridBox } from '../../topology/grid.js';
import type { Job } from '../engine.js';
import { edgeOf } from './edges.js';
import { type ByteLayout, HEADER } from './layout.js';
import { packRow, unpackRow } from './packing.js';
import type { Stepper } from './stepper.js';
import { counterFor, Survey } from './survey.js';
import { WorkList } from './work-list.js';

const ROWS_READ_AT_ONCE = 32;

/** The rectangle that a store holds. So many of its rows at the top and the bottom are copies of another store's. */
export interface Extent extends Window {
  readonly halo?: { readonly top: number; readonly bottom: number };
}

interface Piece extends Window {
  readonly states: Uint8Array;
}

/** Two generations of a rectangle of cells, and which of them are due. As `Cells`, it leaves out its halo. */
export class ByteStore implements Cells {
  readonly planes: number;
  readonly bytes: Uint8Array;
  readonly work: WorkList;
  /** Which buffer holds the cells. */
  buffer = 0;
  /** Whether some cells do not follow from those in the other buffer. They stay due for two generations. */
  isEdited = false;
  private readonly view: DataView;
  private readonly surveys: readonly Survey[];
  private readonly rows: { readonly top: number; readonly bottom: number };

  /** The arena is large enough, and empty from the layout's records on. */
  constructor(
    private readonly job: Job,
    { tile }: Stepper,
    arena: Arena,
    readonly layout: ByteLayout,
    readonly extent: Extent,
  ) {
    const { grid, rule } = job;
    const { width, height, x, y, halo } = extent;
    this.planes = planesFor(rule.states);
    const { buffer, byteOffset } = arena.words;
    this.bytes = new Uint8Array(buffer, byteOffset, layout.bytes).fill(255, layout.mask, layout.mask + width);
    this.view = new DataView(buffer, byteOffset);
    this.rows = { top: halo?.top ?? 0, bottom: height - (halo?.bottom ?? 0) };
    const counter = counterFor(job.backend, arena);
    this.surveys = layout.buffers.map((cells) => new Survey(counter, layout, tile, cells, this.rows));
    this.work = new WorkList(layout, tile, {
      across: edgeOf(grid, 'width') === 'wrap',
      down: edgeOf(grid, 'height') === 'wrap' && !halo,
    });
    const corner = gridBox(grid);
    const header = { ...layout, parity: Number((x - corner.x + y - corner.y) & 1n) };
    for (const name of Object.keys(HEADER) as (keyof typeof HEADER)[]) arena.words[HEADER[name] / 4] = header[name];
  }

  get survey(): Survey {
    return this.surveys[this.buffer];
  }

  /** The cells that it answers for. */
  get box(): Box {
    const { x, y, width } = this.extent;
    const { top, bottom } = this.rows;
    return { x, y: y + BigInt(top), width: BigInt(width), height: BigInt(bottom - top) };
  }

  placeOf(column: number, row: number): number {
    return this.layout.buffers[this.buffer] + row * this.layout.pitch + column;
  }

  /** Notes that cells in a rectangle of the current buffer have changed. */
  changed(left: number, top: number, right: number, bottom: number): void {
    const { reach } = this.job.rule;
    this.survey.touch(left, top, right, bottom);
    this.work.add(left - reach, top - reach, right + reach, bottom + reach);
  }

  /** As `changed`, where it was not the rule that changed them. */
  edited(left: number, top: number, right: number, bottom: number): void {
    this.changed(left, top, right, bottom);
    this.isEdited = true;
  }

  /** Copies other cells into the empty store. It reads only those in `region`. */
  fill(cells: Cells, region: Box | null): void {
    const box = intersectBoxes(region, this.box);
    if (!box) return;
    const { planes } = this;
    const [left, top, width] = [box.x - this.extent.x, box.y - this.extent.y, box.width].map(Number);
    const span = wordsFor(width);
    const rows = new Int32Array(ROWS_READ_AT_ONCE * planes * span);
    const columns = new Int32Array(span + 1);
    for (let done = 0; done < box.height; done += ROWS_READ_AT_ONCE) {
      const height = Math.min(ROWS_READ_AT_ONCE, Number(box.height) - done);
      cells.readRows({ x: box.x, y: box.y + BigInt(done), width, height }, rows);
      columns.fill(0);
      for (let row = 0; row < height; row++)
        unpackRow(rows, row * planes * span, span, planes, this.view, this.placeOf(left, top + done + row));
      for (let at = 0; at < height * planes * span; at += span)
        for (let word = 0; word < span; word++) columns[word] |= rows[at + word];
      for (let word = 0; word < span; word++) {
        const end = columns.indexOf(0, word);
        if (end > word)
          this.edited(left + 32 * word, top + done, left + Math.min(32 * end, width), top + done + height);
        word = end;
      }
    }
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    if (!intersectBoxes(this.box, { x, y, width: 1n, height: 1n })) return false;
    const [column, row] = [Number(x - this.extent.x), Number(y - this.extent.y)];
    this.bytes[this.placeOf(column, row)] = state;
    this.edited(column, row, column + 1, row + 1);
    return true;
  }

  population(): bigint {
    return BigInt(this.survey.totals().population);
  }

  bounds(): Box | null {
    const { population, left, top, right, bottom } = this.survey.totals();
    if (population === 0) return null;
    const { x, y } = this.extent;
    return { x: x + BigInt(left), y: y + BigInt(top), width: BigInt(right - left), height: BigInt(bottom - top) };
  }

  readRows({ x, y, width, height }: Window, into: Int32Array): void {
    const span = wordsFor(width);
    into.fill(0, 0, height * this.planes * span);
    const [left, top] = [Number(x - this.extent.x), Number(y - this.extent.y)];
    const [first, end] = [Math.max(0, -left), Math.min(width, this.extent.width - left)];
    for (let row = Math.max(top, this.rows.top); row < Math.min(top + height, this.rows.bottom); row++)
      packRow(this.view, this.placeOf(left, row), first, end, into, (row - top) * this.planes * span, span);
  }

  tree(region?: Box): Quadtree {
    if (region) return treeFromRows(this, intersectBoxes(region, this.box));
    // Tile by tile, as the box around all cells may be nearly empty.
    const { x, y } = this.extent;
    const builder = new TreeBuilder(this.planes, x, y);
    for (const { left, top, right, bottom } of this.survey.boxes()) {
      const [column, row] = [left >>> LEAF_LEVEL, top >>> LEAF_LEVEL];
      const [width, height] = [
        roundUp(right, LEAF_SIDE) - column * LEAF_SIDE,
        roundUp(bottom, LEAF_SIDE) - row * LEAF_SIDE,
      ];
      putRows(
        builder,
        this,
        {
          x: x + BigInt(column * LEAF_SIDE),
          y: y + BigInt(row * LEAF_SIDE),
          width: BigInt(width),
          height: BigInt(height),
        },
        column,
        row,
      );
    }
    return builder.finish();
  }

  /** Copies out the live cells, a tile's at a time. */
  pieces(): Piece[] {
    return this.survey.boxes().map(({ left, top, right, bottom }) => {
      const [width, height] = [right - left, bottom - top];
      const states = new Uint8Array(width * height);
      for (let row = 0; row < height; row++) {
        const at = this.placeOf(left, top + row);
        states.set(this.bytes.subarray(at, at + width), row * width);
      }
      return { x: this.extent.x + BigInt(left), y: this.extent.y + BigInt(top), width, height, states };
    });
  }

  paste({ x, y, width, height, states }: Piece): void {
    const [left, top] = [Number(x - this.extent.x), Number(y - this.extent.y)];
    for (let row = 0; row < height; row++)
      this.bytes.set(states.subarray(row * width, (row + 1) * width), this.placeOf(left, top + row));
    this.edited(left, top, left + width, top + height);
  }
}
