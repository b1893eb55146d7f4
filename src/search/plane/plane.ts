import type { Cell } from '../../analysis/objects/shape.js';
import { lowestBit } from '../../base/bits.js';
import { Arena } from '../../kernels/runtime/arena.js';
import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import { type Area, greater, grown, lesser } from '../soup/area.js';
import { MODE, soupKernel } from './kernel.js';
import { AT, COLUMNS, INTERVAL, ROWS, STEP, STRIP_WORDS } from './layout.js';
import { writeQueueTables } from './next-queue.js';

export const stripOf = (x: number): number => (x / COLUMNS) | 0;

/** The tile that holds a row of a strip. */
export const tileAt = (strip: number, y: number): number => ((strip * STRIP_WORDS + y) / ROWS) | 0;

/** The bits of a strip's word that lie in an area's columns. */
const columnsIn = ({ left, right }: Area, strip: number): number =>
  (((2 << lesser(right - strip * COLUMNS, COLUMNS - 1)) - 1) & (-1 << greater(left - strip * COLUMNS, 0))) << STEP;

/** The plane that holds the regions (see layout.ts). Its callers keep every live cell away from the regions' edges. */
export class Plane {
  readonly words: Int32Array;
  /** The word addresses of the plane now, and one step ago. */
  now = AT.planeA;
  before = AT.planeB;
  /** The word address of the queue that the last step worked through. */
  surveyed = AT.queueB;
  private queue = AT.queueA;
  private length = 0;
  private readonly arena: Arena;
  private readonly call: KernelFunction;

  constructor(backend: Backend, rule: CircuitRule) {
    this.arena = new Arena(4 * AT.end, { backend });
    this.words = this.arena.words;
    this.call = soupKernel(backend, rule).bind(this.arena);
    writeQueueTables(this.words);
    this.words[AT.stamp] = 1;
  }

  /** Advances every region by an interval, and surveys the last step's changes. */
  advance(): void {
    const { queue, surveyed, now, before } = this;
    this.length = this.call(queue, this.length, surveyed, now, INTERVAL / STEP);
    if ((INTERVAL / STEP) % 2 === 0) return;
    this.queue = surveyed;
    this.surveyed = queue;
    this.now = before;
    this.before = now;
  }

  /** Queues the tiles that an edit of the area may change. */
  wake(area: Area): void {
    const { words } = this;
    for (let strip = stripOf(area.left - STEP); strip <= stripOf(area.right + STEP); strip++)
      for (let tile = tileAt(strip, area.top - STEP); tile <= tileAt(strip, area.bottom + STEP); tile++) {
        if (words[AT.stamps + tile] !== words[AT.stamp]) words[this.queue + this.length++] = tile;
        words[AT.stamps + tile] = words[AT.stamp];
      }
  }

  /** Takes the tiles of the strips from `first` to `last` out of the queue. */
  unqueue(first: number, last: number): void {
    const { words, queue } = this;
    const low = tileAt(first, 0);
    const high = tileAt(last + 1, 0) - 1;
    let end = queue;
    for (let at = queue; at < queue + this.length; at++) {
      const tile = words[at];
      words[end] = tile;
      end += ((tile - low) | (high - tile)) >>> 31;
    }
    this.length = end - queue;
  }

  /** Lists the area's tiles that were ever queued at `AT.ash`, forgets that they were, and returns their number. */
  takeTouchedTiles(area: Area): number {
    const { words } = this;
    let count = 0;
    for (let strip = stripOf(area.left), last = stripOf(area.right); strip <= last; strip++)
      for (let tile = tileAt(strip, area.top), end = tileAt(strip, area.bottom); tile <= end; tile++) {
        words[AT.ash + count] = tile;
        count += -words[AT.stamps + tile] >>> 31;
        words[AT.stamps + tile] = 0;
      }
    return count;
  }

  /** Overwrites `before`, in the tiles at `AT.ash`, with the cells that live at some time in a step, and surveys them. */
  traceEnvelope(tiles: number): void {
    // The stamp has to go on standing for the queue.
    const stamp = this.words[AT.stamp];
    this.call(AT.ash, tiles, this.surveyed, this.now, MODE.envelope);
    this.words[AT.stamp] = stamp;
  }

  /** Empties the tiles at `AT.ash`. */
  clearTiles(tiles: number): void {
    this.call(AT.ash, tiles, this.surveyed, this.now, MODE.clear);
  }

  /** Copies 24 columns, at least, from `left` on, of `height` rows, from one copy of the plane. */
  readRows(copy: number, left: number, top: number, height: number, into: Int32Array): void {
    const strip = stripOf(left);
    const at = copy + strip * STRIP_WORDS + top;
    for (let row = 0; row < height; row++) into[row] = readRow(this.words, at + row, left - strip * COLUMNS);
  }

  isEmpty(area: Area): boolean {
    const { words } = this;
    for (let strip = stripOf(area.left), last = stripOf(area.right); strip <= last; strip++) {
      const start = this.now + strip * STRIP_WORDS;
      let cells = 0;
      for (let at = start + area.top, end = start + area.bottom; at <= end; at++) cells |= words[at];
      if (cells & columnsIn(area, strip)) return false;
    }
    return true;
  }

  cellsIn(area: Area): Cell[] {
    const cells: Cell[] = [];
    for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
      const columns = columnsIn(area, strip);
      for (let y = area.top; y <= area.bottom; y++)
        for (let bits = this.words[this.now + strip * STRIP_WORDS + y] & columns; bits; bits &= bits - 1)
          cells.push({ x: strip * COLUMNS + lowestBit(bits) - STEP, y, state: 1 });
    }
    return cells;
  }

  erase(copy: number, area: Area): void {
    for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
      const kept = ~columnsIn(area, strip);
      for (let y = area.top; y <= area.bottom; y++) this.words[copy + strip * STRIP_WORDS + y] &= kept;
    }
  }

  draw(cells: readonly Cell[]): void {
    for (const { x, y } of cells) {
      const strip = stripOf(x);
      this.words[this.now + strip * STRIP_WORDS + y] |= 1 << (x - strip * COLUMNS + STEP);
    }
  }

  /** Whether the cells in an area and those around it are too far apart to have affected each other in a step. */
  hasMoat(area: Area): boolean {
    const { left, top, right, bottom } = grown(area, 2 * STEP);
    return (
      this.isEmpty({ left, top, right, bottom: area.top - 1 }) &&
      this.isEmpty({ left, top: area.bottom + 1, right, bottom }) &&
      this.isEmpty({ left, top: area.top, right: area.left - 1, bottom: area.bottom }) &&
      this.isEmpty({ left: area.right + 1, top: area.top, right, bottom: area.bottom })
    );
  }

  dispose(): void {
    this.arena.release();
  }
}

/** The cells that start `skip` columns into the strip's word at `at`: 24 of them, and some more. */
export const readRow = (words: Int32Array, at: number, skip: number): number =>
  (words[at] >> (STEP + skip)) | ((words[at + STRIP_WORDS] >> STEP) << (COLUMNS - skip));

/** Clears some of the cells that `readRow` gives. */
export function clearInRow(words: Int32Array, at: number, skip: number, cells: number): void {
  words[at] &= ~(cells << (STEP + skip));
  words[at + STRIP_WORDS] &= ~((cells >> (COLUMNS - skip)) << STEP);
}
