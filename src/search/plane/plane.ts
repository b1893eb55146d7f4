import type { Cell } from '../../analysis/objects/shape.js';
import { highestBit, lowestBit } from '../../base/bits.js';
import { codeOfState, planesFor, stateOfCode } from '../../base/planes.js';
import { Arena } from '../../kernels/runtime/arena.js';
import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import { type Area, greater, grown, lesser } from '../soup/area.js';
import { mirroredHalves } from '../soup/soups.js';
import { type Fold, writeSeamTables } from './fold.js';
import { MODE, soupKernel } from './kernel.js';
import { AT, BLOCKED, COLUMNS, INNER_COLUMNS, INTERVAL, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';
import { writeQueueTables } from './next-queue.js';

export const stripOf = (x: number): number => (x / COLUMNS) | 0;

/** The tile that holds a row of a strip. */
export const tileAt = (strip: number, y: number): number => ((strip * STRIP_WORDS + y) / ROWS) | 0;

/** The bits of a strip's word that lie in an area's columns. */
const columnsIn = ({ left, right }: Area, strip: number): number =>
  (((2 << lesser(right - strip * COLUMNS, COLUMNS - 1)) - 1) & (-1 << greater(left - strip * COLUMNS, 0))) << STEP;

/** Its sign bit tells `clearTiles` to block the tile again. */
const BLOCKED_AND_LISTED = -2;

function reversed(word: number): number {
  const halves = mirroredHalves(word);
  return (halves << 16) | (halves >>> 16);
}

/** The plane that holds the regions (see layout.ts). Its callers keep every live cell away from the regions' edges. */
export class Plane {
  readonly words: Int32Array;
  /** The word addresses of the plane now, and one step ago. */
  now = AT.planeA;
  before = AT.planeB;
  /** The word address of the queue that the last step worked through. */
  surveyed = AT.queueB;
  readonly planes: number;
  /** How many tiles are listed at `AT.ash`. */
  ashTiles = 0;
  private queue = AT.queueA;
  private length = 0;
  private readonly arena: Arena;
  private readonly call: KernelFunction;

  constructor(backend: Backend, rule: CircuitRule, fold: Fold) {
    this.planes = planesFor(rule.states);
    this.arena = new Arena(4 * (AT.planeA + this.planes * PLANE_STRIDE), { backend });
    this.words = this.arena.words;
    this.call = soupKernel(backend, rule, fold).bind(this.arena);
    writeQueueTables(this.words);
    writeSeamTables(this.words, fold);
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
        if (words[AT.stamps + tile] === BLOCKED) continue;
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

  /** Lists the area's tiles that were ever queued at `AT.ash`. It holds none that is blocked. */
  listTouchedTiles(area: Area): void {
    const { words } = this;
    let count = 0;
    for (let strip = stripOf(area.left), last = stripOf(area.right); strip <= last; strip++)
      for (let tile = tileAt(strip, area.top), end = tileAt(strip, area.bottom); tile <= end; tile++) {
        words[AT.ash + count] = tile;
        count += -words[AT.stamps + tile] >>> 31;
      }
    this.ashTiles = count;
  }

  /**
   * Draws an image of the listed tiles' cells, from row `top` down, and lists the tiles in which it can do anything.
   * A coordinate and its image add up to `sumX` or `sumY`; with 0, it stays as it is.
   */
  drawImages(sumX: number, sumY: number, top: number): void {
    const { words } = this;
    for (let index = this.ashTiles - 1; index >= 0; index--) {
      const word = words[AT.ash + index] * ROWS;
      const strip = (word / STRIP_WORDS) | 0;
      const first = word - strip * STRIP_WORDS;
      const x = sumX ? sumX - strip * COLUMNS - COLUMNS + 1 : strip * COLUMNS;
      let columns = 0;
      let rows = 0;
      for (let plane = 0; plane < this.planes; plane++)
        for (let row = greater(0, top - first); row < ROWS; row++) {
          const own = words[this.now + plane * PLANE_STRIDE + word + row];
          if (own === 0) continue;
          const cells = (sumX ? reversed(own) : own) >> STEP;
          this.drawRow(x, sumY ? sumY - first - row : first + row, cells, 1 << plane);
          columns |= cells;
          rows |= 1 << row;
        }
      if (rows === 0) continue;
      const [upper, lower] = [first + lowestBit(rows), first + highestBit(rows)];
      const [from, to] = sumY ? [sumY - lower, sumY - upper] : [upper, lower];
      this.listTiles(x + lowestBit(columns) - STEP, from - STEP, x + highestBit(columns) + STEP, to + STEP);
    }
  }

  /**
   * Overwrites `before`, in the listed tiles, with the cells that live at some time in a step, and surveys them.
   * False if the step changes any.
   */
  traceEnvelope(): boolean {
    const { words, surveyed } = this;
    // The stamp has to go on standing for the queue.
    const stamp = words[AT.stamp];
    const woken = this.call(AT.ash, this.ashTiles, surveyed, this.now, MODE.envelope);
    words[AT.stamp] = stamp;
    for (let index = 0; index < woken; index++) words[AT.stamps + words[surveyed + index]] = 0;
    return woken === 0;
  }

  /** Empties the listed tiles, and forgets that they were queued. */
  clearTiles(): void {
    const { words } = this;
    this.call(AT.ash, this.ashTiles, this.surveyed, this.now, MODE.clear);
    for (let index = 0; index < this.ashTiles; index++) {
      const at = AT.stamps + words[AT.ash + index];
      words[at] >>= 31;
    }
  }

  /** Empties, in both copies, the whole words that an area touches. */
  wipe(area: Area): void {
    for (let plane = 0; plane < this.planes; plane++)
      for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
        const start = plane * PLANE_STRIDE + strip * STRIP_WORDS;
        this.words.fill(0, AT.planeA + start + area.top, AT.planeA + start + area.bottom + 1);
        this.words.fill(0, AT.planeB + start + area.top, AT.planeB + start + area.bottom + 1);
      }
  }

  isEmpty(area: Area): boolean {
    const { words } = this;
    for (let strip = stripOf(area.left), last = stripOf(area.right); strip <= last; strip++) {
      let cells = 0;
      for (let plane = 0; plane < this.planes; plane++) {
        const start = this.now + plane * PLANE_STRIDE + strip * STRIP_WORDS;
        for (let at = start + area.top, end = start + area.bottom; at <= end; at++) cells |= words[at];
      }
      if (cells & columnsIn(area, strip)) return false;
    }
    return true;
  }

  cellsIn(area: Area): Cell[] {
    const { words, planes } = this;
    const cells: Cell[] = [];
    for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
      const columns = columnsIn(area, strip);
      for (let y = area.top; y <= area.bottom; y++) {
        const at = this.now + strip * STRIP_WORDS + y;
        let bits = 0;
        for (let plane = 0; plane < planes; plane++) bits |= words[at + plane * PLANE_STRIDE] & columns;
        for (; bits; bits &= bits - 1) {
          const bit = lowestBit(bits);
          let code = 0;
          for (let plane = 0; plane < planes; plane++) code |= ((words[at + plane * PLANE_STRIDE] >> bit) & 1) << plane;
          cells.push({ x: strip * COLUMNS + bit - STEP, y, state: stateOfCode(code) });
        }
      }
    }
    return cells;
  }

  erase(copy: number, area: Area): void {
    for (let plane = 0; plane < this.planes; plane++)
      for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
        const start = copy + plane * PLANE_STRIDE + strip * STRIP_WORDS;
        const kept = ~columnsIn(area, strip);
        for (let y = area.top; y <= area.bottom; y++) this.words[start + y] &= kept;
      }
  }

  draw(cells: readonly Cell[]): void {
    for (const { x, y, state } of cells) this.drawRow(x, y, 1, codeOfState(state));
  }

  /** Draws up to 24 cells, with bit 0 at x, in the planes that are bits of `code`. */
  drawRow(x: number, y: number, cells: number, code: number): void {
    const strip = stripOf(x);
    const skip = x - strip * COLUMNS;
    for (let rest = code, at = this.now + strip * STRIP_WORDS + y; rest !== 0; rest >>= 1, at += PLANE_STRIDE) {
      if (!(rest & 1)) continue;
      this.words[at] |= (cells << (STEP + skip)) & INNER_COLUMNS;
      this.words[at + STRIP_WORDS] |= (cells >> (COLUMNS - skip)) << STEP;
    }
  }

  /** Whether a cell is set in the first plane of one copy. */
  has(copy: number, x: number, y: number): boolean {
    const strip = stripOf(x);
    return ((this.words[copy + strip * STRIP_WORDS + y] >> (STEP + x - strip * COLUMNS)) & 1) === 1;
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

  /** Adds to the list the tiles of a rectangle that are not on it. */
  private listTiles(left: number, top: number, right: number, bottom: number): void {
    const { words } = this;
    for (let strip = stripOf(left); strip <= stripOf(right); strip++)
      for (let tile = tileAt(strip, top); tile <= tileAt(strip, bottom); tile++) {
        const stamp = words[AT.stamps + tile];
        if (stamp !== 0 && stamp !== BLOCKED) continue;
        words[AT.ash + this.ashTiles++] = tile;
        words[AT.stamps + tile] = stamp === BLOCKED ? BLOCKED_AND_LISTED : words[AT.stamp];
      }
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
