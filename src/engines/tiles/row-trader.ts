// Between steps, a work list's tasks, frontier and spare list are free. The kernels of code/rows.ts work in those.
import type { Span } from '../../base/spans.js';
import type { KernelFunction } from '../../kernels/runtime/backend.js';
import { grown } from '../../quadtree/resizing.js';
import { pieceWords, ROWS, type RowsRoutine, rowsKernel } from './code/rows.js';
import type { TileField } from './field.js';
import { rowsOf, SIDE, startOf, tileAt } from './layout.js';
import { FARTHEST_TILE } from './store-header.js';

/** A store of this capacity has room in a list for a piece of any rule, and a vector more. */
const LEAST_CAPACITY = 256;
/** A look at a place costs about as much as at so many records. */
const RECORDS_PER_PLACE = 2;
const ALL_ROWS: Span = [-Infinity, Infinity];

/** Copies rows out of a field, and into it. */
export class RowTrader {
  private readonly routines: Partial<Record<RowsRoutine, KernelFunction>> = {};
  /** The first and last column of tiles, as of some generations ago. */
  private firstX = 0;
  private lastX = 0;
  private age = Infinity;

  constructor(readonly field: TileField) {
    field.store.reserve(LEAST_CAPACITY);
  }

  /** Cells spread by a column in each generation. */
  noteGenerations(generations: number): void {
    this.age += generations;
  }

  copy(rows: Span): Uint8Array {
    const { store, workList, planes } = this.field;
    const { frontierList, otherList } = workList;
    const end = this.list(rows, frontierList);
    const batch = Math.floor(store.capacity / pieceWords(planes));
    const copy = grown(new Int32Array(0), (end - frontierList) * pieceWords(planes));
    let length = 0;
    for (let next = frontierList; next < end; next += batch) {
      this.run('copy', rows, next, Math.min(next + batch, end), otherList);
      copy.set(store.words.subarray(otherList, this.out), length);
      length += this.out - otherList;
    }
    return new Uint8Array(copy.buffer, 0, 4 * length);
  }

  replace(rows: Span, bytes: Uint8Array): void {
    const { field } = this;
    const { store, workList } = field;
    const copy = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const length = pieceWords(field.planes);
    let births = 0;
    const write = (routine: RowsRoutine, end: number): boolean => {
      const isDone = this.run(routine, rows, workList.otherList, end, workList.frontierList + workList.frontierCount);
      workList.frontierCount = this.out - workList.frontierList;
      births += this.word(ROWS.births);
      return isDone;
    };
    workList.frontierCount = 0;
    for (let done = 0; done < copy.length; ) {
      const batch = copy.subarray(done, done + length * Math.floor(store.capacity / length));
      store.words.set(batch, workList.otherList);
      const isDone = write('paste', workList.otherList + batch.length);
      done += (this.word(ROWS.next) >>> 2) - workList.otherList;
      if (!isDone) store.makeRoom();
    }
    write('clear', this.list(rows, workList.otherList));
    field.wakeEdited(births);
  }

  /** Lists the tiles of some rows, and returns the list's end. */
  private list(rows: Span, at: number): number {
    // The last look is forgotten once the cells may have spread by a quarter.
    if (4 * this.age > SIDE * (this.lastX - this.firstX + 16)) {
      [this.firstX, this.lastX, this.age] = [FARTHEST_TILE, -FARTHEST_TILE, 0];
      this.run('scan', ALL_ROWS, 0, 0, at);
      if (this.firstX > this.lastX) this.firstX = this.lastX = 0;
    }
    const { store, job } = this.field;
    const spread = Math.ceil(this.age / SIDE) + 1;
    // Beyond a bounded side, cells may come in at the other end.
    const [firstX, lastX] =
      job.grid.width > 0 ? [-1, tileAt(job.grid.width, 0)] : [this.firstX - spread, this.lastX + spread];
    const places = (lastX - firstX + 1) * ((rows[1] - rows[0]) / SIDE + 1);
    if (RECORDS_PER_PLACE * places > store.count) this.run('scan', rows, 0, 0, at);
    else this.run('find', rows, 0, 0, at, [firstX, lastX]);
    return this.out;
  }

  private get out(): number {
    return this.word(ROWS.out) >>> 2;
  }

  private word(index: number): number {
    return this.field.store.words[this.field.workList.tasks + index];
  }

  private run(
    routine: RowsRoutine,
    rows: Span,
    next: number,
    end: number,
    out: number,
    sought?: readonly number[],
  ): boolean {
    const { store, workList, buffer, planes, job } = this.field;
    const { words } = store;
    const { tasks } = workList;
    const parity = buffer & 1;
    const [top, bottom] = rows.map((row) => Math.max(-SIDE * FARTHEST_TILE, Math.min(row, SIDE * FARTHEST_TILE)));
    const [firstY, lastY] = [tileAt(top, parity), tileAt(bottom - 1, parity)];
    words[tasks + ROWS.firstY] = firstY;
    words[tasks + ROWS.lastY] = lastY;
    words[tasks + ROWS.firstRow] = top - startOf(firstY, parity);
    words[tasks + ROWS.endRow] = bottom - startOf(lastY, parity);
    words[tasks + ROWS.buffer] = 4 * rowsOf(buffer, planes);
    words[tasks + ROWS.inset] = startOf(0, parity);
    words[tasks + ROWS.next] = next << 2;
    words[tasks + ROWS.end] = end << 2;
    words[tasks + ROWS.out] = out << 2;
    words.set(sought ?? [this.firstX, this.lastX], tasks + ROWS.firstX);
    words[tasks + ROWS.births] = 0;
    this.routines[routine] ??= rowsKernel(job.backend, planes, routine).bind(store.arena);
    const isDone = this.routines[routine](store.header << 2, tasks << 2, 0, 0, 0) !== 0;
    if (routine === 'paste' || rows === ALL_ROWS)
      [this.firstX, this.lastX] = [this.word(ROWS.firstX), this.word(ROWS.lastX)];
    return isDone;
  }
}
