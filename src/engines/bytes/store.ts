import { roundUp, wordsFor } from '../../base/bits.js';
import { type Box, intersectBoxes } from '../../base/box.js';
import { planesFor } from '../../base/planes.js';
import type { Arena } from '../../kernels/runtime/arena.js';
import type { Cells } from '../../pattern/cells.js';
import { putRows } from '../../pattern/tree-cells.js';
import { LEAF_SIDE, type Quadtree, type Window } from '../../quadtree/quadtree.js';
import { TreeBuilder } from '../../quadtree/tree-builder.js';
import { gridBox } from '../../topology/grid.js';
import type { Job } from '../engine.js';
import type { Stretch } from './axis.js';
import { DuePatches } from './due-patches.js';
import { edgeOf } from './edges.js';
import type { StoredExtent } from './extents.js';
import { type ByteLayout, HEADER } from './layout.js';
import { packRow, unpackRow } from './packing.js';
import type { Stepper } from './stepper.js';
import { counterFor, Survey } from './survey.js';

const ROWS_READ_AT_ONCE = 32;

/** Two generations of a rectangle of cells, and which of them are due. As `Cells`, it leaves out its halo. */
export class ByteStore implements Cells {
  readonly planes: number;
  readonly bytes: Uint8Array;
  readonly work: DuePatches;
  /** Which buffer holds the cells. */
  buffer = 0;
  /** Whether some cells do not follow from those in the other buffer. They stay due for two generations. */
  isEdited = false;
  private readonly view: DataView;
  readonly surveys: readonly Survey[];
  private readonly rows: { readonly top: number; readonly bottom: number };

  /** The arena is large enough, and empty from the layout's records on. */
  constructor(
    private readonly job: Job,
    { tile }: Stepper,
    private readonly arena: Arena,
    readonly layout: ByteLayout,
    readonly extent: StoredExtent,
  ) {
    const { grid, rule } = job;
    const { width, height } = layout;
    const { columns, rows, halo } = extent;
    this.planes = planesFor(rule.states);
    const { buffer, byteOffset } = arena.words;
    this.bytes = new Uint8Array(buffer, byteOffset, layout.bytes).fill(255, layout.mask, layout.mask + width);
    this.view = new DataView(buffer, byteOffset);
    this.rows = { top: halo?.top ?? 0, bottom: height - (halo?.bottom ?? 0) };
    const counter = counterFor(job.backend, arena);
    this.surveys = layout.buffers.map((cells) => new Survey(counter, layout, tile, cells, this.rows));
    this.work = new DuePatches(layout, tile, {
      across: edgeOf(grid, 'width') === 'wrap',
      down: edgeOf(grid, 'height') === 'wrap' && !halo,
    });
    const corner = gridBox(grid);
    const header = {
      ...layout,
      parity: Number((columns.positionOf(0) - corner.x + rows.positionOf(0) - corner.y) & 1n),
    };
    for (const name of Object.keys(HEADER) as (keyof typeof HEADER)[]) arena.words[HEADER[name] / 4] = header[name];
  }

  get survey(): Survey {
    return this.surveys[this.buffer];
  }

  placeOf(column: number, row: number): number {
    return this.layout.buffers[this.buffer] + row * this.layout.pitch + column;
  }

  /** Notes that cells in a rectangle of the current buffer have changed. */
  changed(left: number, top: number, right: number, bottom: number): void {
    const { reach } = this.job.rule;
    this.survey.touch(left, top, right, bottom);
    this.work.add(left - reach, top - reach, right + reach, bottom + reach);
    const { columns, rows } = this.extent;
    if (columns.hasGapIn(left - reach, right + reach) || rows.hasGapIn(top - reach, bottom + reach))
      this.work.overflows.across = true;
  }

  /** As `changed`, where it was not the rule that changed them. */
  edited(left: number, top: number, right: number, bottom: number): void {
    this.changed(left, top, right, bottom);
    this.isEdited = true;
  }

  /** Copies other cells into the empty store. It reads only those in `region`. */
  fill(cells: Cells, region: Box | null): void {
    if (!region) return;
    for (const columns of this.extent.columns.partsOf(region.x, Number(region.width)))
      for (const rows of this.ownRowsOf(region.y, Number(region.height))) this.fillPart(cells, columns, rows);
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    const [[column], [row]] = [this.extent.columns.partsOf(x, 1), this.ownRowsOf(y, 1)];
    if (!column || !row) return false;
    this.paste({ x, y, width: 1, height: 1 }, Uint8Array.of(state));
    return true;
  }

  population(): bigint {
    return BigInt(this.survey.totals().population);
  }

  bounds(): Box | null {
    const { population, left, top, right, bottom } = this.survey.totals();
    if (population === 0) return null;
    const { columns, rows } = this.extent;
    const [x, y] = [columns.positionOf(left), rows.positionOf(top)];
    return { x, y, width: columns.positionOf(right - 1) + 1n - x, height: rows.positionOf(bottom - 1) + 1n - y };
  }

  readRows({ x, y, width, height }: Window, into: Int32Array): void {
    const span = wordsFor(width);
    const pitch = this.planes * span;
    into.fill(0, 0, height * pitch);
    for (const columns of this.extent.columns.partsOf(x, width)) {
      for (const { start, at, length } of this.ownRowsOf(y, height)) {
        const [first, top] = [Number(columns.start - x), Number(start - y)];
        for (let row = 0; row < length; row++)
          packRow(
            this.view,
            this.placeOf(columns.at - first, at + row),
            first,
            first + columns.length,
            into,
            (top + row) * pitch,
            span,
          );
      }
    }
  }

  tree(region?: Box): Quadtree {
    const [x, y] = [this.extent.columns.positionOf(0), this.extent.rows.positionOf(0)];
    const builder = new TreeBuilder(this.planes, x, y);
    for (const window of this.occupied()) {
      const [left, top] = [Number(window.x - x), Number(window.y - y)];
      const [column, row] = [Math.floor(left / LEAF_SIDE), Math.floor(top / LEAF_SIDE)];
      const leaves = {
        x: x + BigInt(column * LEAF_SIDE),
        y: y + BigInt(row * LEAF_SIDE),
        width: BigInt(roundUp((left % LEAF_SIDE) + window.width, LEAF_SIDE)),
        height: BigInt(roundUp((top % LEAF_SIDE) + window.height, LEAF_SIDE)),
      };
      if (!region || intersectBoxes(region, leaves)) putRows(builder, this, leaves, column, row);
    }
    return builder.finish();
  }

  /** A rectangle around each tile's live cells. */
  occupied(): Window[] {
    const { columns, rows } = this.extent;
    return this.survey.boxes().map(({ left, top, right, bottom }) => ({
      x: columns.positionOf(left),
      y: rows.positionOf(top),
      width: right - left,
      height: bottom - top,
    }));
  }

  /** Whether a rectangle is stored whole. */
  holds({ x, y, width, height }: Window): boolean {
    const { columns, rows } = this.extent;
    return columns.partsOf(x, width)[0]?.length === width && rows.partsOf(y, height)[0]?.length === height;
  }

  /** The reverse of `paste`. */
  copy(window: Window, into: Uint8Array): void {
    const { width, height } = window;
    for (let row = 0, at = this.placeOf(...this.cornerOf(window)); row < height; row++, at += this.layout.pitch)
      into.set(this.bytes.subarray(at, at + width), row * width);
  }

  /** Takes a rectangle's states, row after row. */
  paste(window: Window, states: Uint8Array): void {
    const { width, height } = window;
    const [left, top] = this.cornerOf(window);
    for (let row = 0; row < height; row++)
      this.bytes.set(states.subarray(row * width, (row + 1) * width), this.placeOf(left, top + row));
    this.edited(left, top, left + width, top + height);
  }

  /**
   * Leaves the arena, which may have grown, fit for another store: empty but for the states of `windows`, one after
   * another from the address `to`. They pass through the spare buffer, as a copy elsewhere would break the memory cap.
   */
  packAt(to: number, windows: readonly Window[]): void {
    const { records, mask, pitch, buffers } = this.layout;
    const { buffer, byteOffset, byteLength } = this.arena.words;
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    const start = buffers[this.buffer ^ 1];
    let end = start;
    const boxes = this.surveys.map((survey) => survey.boxes());
    this.clear(bytes, this.buffer ^ 1, boxes[this.buffer ^ 1]);
    for (const window of windows) {
      const { width, height } = window;
      for (let row = 0, at = this.placeOf(...this.cornerOf(window)); row < height; row++, at += pitch, end += width)
        bytes.copyWithin(end, at, at + width);
    }
    this.clear(bytes, this.buffer, boxes[this.buffer]);
    bytes.fill(0, records, mask + pitch).copyWithin(to, start, end);
    bytes.fill(0, start, Math.min(end, to)).fill(0, Math.max(start, to + end - start), end);
  }

  private clear(bytes: Uint8Array, buffer: number, live: ReturnType<Survey['boxes']>): void {
    const { mask, pitch, buffers } = this.layout;
    const [first, length] = [mask + pitch, buffers[1] - buffers[0]];
    // The plane has no ghosts, so only its live cells need clearing.
    if (this.job.grid.kind !== 'infinite') bytes.fill(0, first + buffer * length, first + (buffer + 1) * length);
    else
      for (const { left, top, right, bottom } of live)
        for (let row = top, at = buffers[buffer] + top * pitch; row < bottom; row++, at += pitch)
          bytes.fill(0, at + left, at + right);
  }

  private cornerOf({ x, y }: Window): [column: number, row: number] {
    return [this.extent.columns.partsOf(x, 1)[0].at, this.extent.rows.partsOf(y, 1)[0].at];
  }

  private ownRowsOf(y: bigint, count: number): Stretch[] {
    return this.extent.rows.partsOf(y, count).flatMap(({ start, at, length }) => {
      const [first, end] = [Math.max(at, this.rows.top), Math.min(at + length, this.rows.bottom)];
      return first < end ? [{ start: start + BigInt(first - at), at: first, length: end - first }] : [];
    });
  }

  private fillPart(cells: Cells, { start: x, at: left, length: width }: Stretch, part: Stretch): void {
    const { planes } = this;
    const span = wordsFor(width);
    const rows = new Int32Array(ROWS_READ_AT_ONCE * planes * span);
    const columns = new Int32Array(span + 1);
    for (let done = 0; done < part.length; done += ROWS_READ_AT_ONCE) {
      const [top, height] = [part.at + done, Math.min(ROWS_READ_AT_ONCE, part.length - done)];
      cells.readRows({ x, y: part.start + BigInt(done), width, height }, rows);
      columns.fill(0);
      for (let row = 0; row < height; row++)
        unpackRow(rows, row * planes * span, span, planes, this.view, this.placeOf(left, top + row));
      for (let at = 0; at < height * planes * span; at += span)
        for (let word = 0; word < span; word++) columns[word] |= rows[at + word];
      for (let word = 0; word < span; word++) {
        const end = columns.indexOf(0, word);
        if (end > word) this.edited(left + 32 * word, top, left + Math.min(32 * end, width), top + height);
        word = end;
      }
    }
  }
}
