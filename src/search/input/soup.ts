import { highestBit, lowestBit } from '../../base/bits.js';
import type { Cell } from '../../pattern/shape.js';
import { type Area, include } from '../kernel/area.js';

export const SPAN_CELLS = 16;
export const SPAN_WORDS = 4;
/** How far a soup's core reaches from the origin. */
export const CORE_RADIUS = 16;

/** A soup's cells, in a core and in spans of up to 16 in a row. One object serves for soup after soup. */
export class Soup {
  /** The 32×32 cells around the origin, a word a row, which are quicker to draw than spans. */
  readonly core = new Int32Array(2 * CORE_RADIUS);
  /** For each span x, y, its cells with bit 0 at x, and their state. Only the first `length` are in use. */
  readonly spans: number[] = [];
  length = 0;
  /** Holds its cells and the origin. */
  readonly area: Area = { left: 0, top: 0, right: 0, bottom: 0 };

  clear(): this {
    const { area } = this;
    for (let row = 0; row < 2 * CORE_RADIUS; row++) this.core[row] = 0;
    this.length = area.left = area.top = area.right = area.bottom = 0;
    return this;
  }

  add(x: number, y: number, cells: number, state = 1): void {
    if (cells === 0) return;
    include(this.area, x + lowestBit(cells), y, x + highestBit(cells), y);
    const { spans } = this;
    spans[this.length++] = x;
    spans[this.length++] = y;
    spans[this.length++] = cells;
    spans[this.length++] = state;
  }

  /** Where spans overlap, a cell comes more than once. */
  cells(): Cell[] {
    const cells: Cell[] = [];
    const addRow = ([x, y, row, state]: number[]): void => {
      for (let bits = row; bits; bits &= bits - 1) cells.push({ x: x + lowestBit(bits), y, state });
    };
    for (const [y, row] of this.core.entries()) addRow([-CORE_RADIUS, y - CORE_RADIUS, row, 1]);
    for (let at = 0; at < this.length; at += SPAN_WORDS) addRow(this.spans.slice(at, at + SPAN_WORDS));
    return cells;
  }
}

/** Soups by their numbers. */
export interface SoupSource {
  /** It is overwritten by the next call. */
  soupAt(number: number): Soup;
}
