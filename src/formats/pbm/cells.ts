import { bitCount, highestBit, lowestBit, wordsFor } from '../../base/bits.js';
import { type Box, intersectBoxes } from '../../base/box.js';
import type { Cells } from '../../pattern/cells.js';
import { emptyCells, treeFromRows } from '../../pattern/tree-cells.js';
import { boxOf, type Quadtree, type Window } from '../../quadtree/quadtree.js';
import { rowsOf } from '../cells/runs.js';
import { pbmRowBytes, unpackPbmRow } from './header.js';

/** Fills `into` with the raster's bytes from `offset` on. */
export type ReadRaster = (offset: number, into: Uint8Array) => void;

/** Rows are fetched about this many bytes at a time. */
const FETCH_BYTES = 2 ** 20;
/** Skipping fewer bytes than this between rows costs more than fetching them. */
const SMALL_GAP = 4096;

/** Cells that stay in the raster of a binary PBM, and are fetched when they are asked for. */
export class PbmCells implements Cells {
  private survey: { population: bigint; bounds: Box | null } | undefined;
  private whole: Quadtree | undefined;
  private readonly mostTreeBytes = Infinity;
  readonly enclosure: Box;

  constructor(
    readonly planes: number,
    private readonly area: Window,
    private readonly read: ReadRaster,
  ) {
    this.enclosure = boxOf(area);
  }

  population(): bigint {
    return this.surveyed().population;
  }

  bounds(): Box | null {
    return this.surveyed().bounds;
  }

  limitedTo(bytes: number): Cells {
    return Object.assign(new PbmCells(this.planes, this.area, this.read), this, { mostTreeBytes: bytes });
  }

  tree(region?: Box): Quadtree {
    if (this.whole) return this.whole;
    const part = intersectBoxes(this.enclosure, region ?? this.enclosure);
    const tree = part ? treeFromRows(this, part, this.mostTreeBytes) : emptyCells(this.planes).tree();
    if (!region) this.whole = tree;
    return tree;
  }

  readRows(window: Window, into: Int32Array): void {
    const span = wordsFor(window.width);
    into.fill(0, 0, window.height * this.planes * span);
    const part = intersectBoxes(this.enclosure, boxOf(window));
    if (!part) return;
    const [left, top, height] = [part.x - this.area.x, part.y - this.area.y, part.height].map(Number);
    const [column, firstRow] = [part.x - window.x, part.y - window.y].map(Number);
    // Rows are fetched from a whole byte, so they start with up to seven cells that are not wanted.
    const skipped = left % 8;
    const width = skipped + Number(part.width);
    const [pitch, length] = [pbmRowBytes(this.area.width), pbmRowBytes(width)];
    const together = pitch - length < SMALL_GAP ? Math.min(height, Math.ceil(FETCH_BYTES / pitch)) : 1;
    const bytes = new Uint8Array((together - 1) * pitch + length + 3);
    const row = new Int32Array(wordsFor(width));
    const [firstWord, shift] = [(column - skipped) >> 5, (column - skipped) & 31];

    for (let y = 0; y < height; y++) {
      if (y % together === 0) {
        const rows = Math.min(together, height - y);
        this.read((top + y) * pitch + (left - skipped) / 8, bytes.subarray(0, (rows - 1) * pitch + length));
      }
      unpackPbmRow(bytes, (y % together) * pitch, width, row, 0);
      row[0] &= -1 << skipped;
      const to = (firstRow + y) * this.planes * span + firstWord;
      if (shift === 0) into.set(row, to);
      else placeShifted(row, shift, into, to);
    }
  }

  private surveyed(): { population: bigint; bounds: Box | null } {
    if (this.survey) return this.survey;
    const span = wordsFor(this.area.width);
    const columns = new Int32Array(span);
    let [population, top, bottom] = [0, -1, -1];
    for (const [words, at, y] of rowsOf(this, this.area)) {
      const before = population;
      for (let word = 0; word < span; word++) {
        population += bitCount(words[at + word]);
        columns[word] |= words[at + word];
      }
      if (population > before) [top, bottom] = [top < 0 ? y : top, y];
    }
    const [first, last] = [columns.findIndex(Boolean), columns.findLastIndex(Boolean)];
    const [left, right] = [first * 32 + lowestBit(columns[first]), last * 32 + highestBit(columns[last])];
    const [x, y] = [this.area.x + BigInt(left), this.area.y + BigInt(top)];
    const bounds = population ? boxOf({ x, y, width: right - left + 1, height: bottom - top + 1 }) : null;
    this.survey = { population: BigInt(population), bounds };
    return this.survey;
  }
}

/** Only words that get a cell are touched, so the row may overhang `into` by its empty ends. */
function placeShifted(row: Int32Array, shift: number, into: Int32Array, to: number): void {
  let carry = 0;
  for (let word = 0; word < row.length; word++) {
    const bits = (row[word] << shift) | carry;
    if (bits) into[to + word] = bits;
    carry = row[word] >>> (32 - shift);
  }
  if (carry) into[to + row.length] = carry;
}
