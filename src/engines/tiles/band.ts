// A copy of some rows is a list of the tiles that have cells there, in words:
//
//   x  y  26 rows of plane 0  26 rows of plane 1 ...
//
// Strides are odd, so engines that have come equally far agree on where tiles lie.
import type { Span } from '../../base/spans.js';
import type { Cells } from '../../pattern/cells.js';
import { LEAF_SIDE } from '../../quadtree/quadtree.js';
import { grown } from '../../quadtree/resizing.js';
import { type BandEngine, type Load, sampleOf } from '../band.js';
import type { CircuitJob } from '../engine.js';
import type { Origin } from './cells.js';
import { columnsInside } from './grid-edges.js';
import { TilesEngine } from './index.js';
import { edgesOf } from './joined-edges.js';
import { AT_EDGE, DEPTH, FLAGS, IN_USE, PLANE_WORDS, rowsOf, SIDE, startOf, TILE_X, TILE_Y, tileAt } from './layout.js';

const PLACE_WORDS = 2;

export class TileBand extends TilesEngine implements BandEngine {
  readonly stride = DEPTH;
  /** The first and last column of tiles at some generation, or since. */
  private columns = { first: 0, last: 0, generation: -Infinity };
  private age = 0;
  /** By record: the last `replaceRows` that had a copy for it. */
  private replacedIn: Int32Array = new Int32Array(0);
  private replacements = 0;
  private scratch: Int32Array = new Int32Array(1024);
  private readonly nothing: Int32Array;

  constructor(job: CircuitJob, cells: Cells, generation: bigint, origin: Origin) {
    super(job, edgesOf(job), cells, generation, origin);
    this.nothing = new Int32Array(this.planes * SIDE);
  }

  pass(generations: number, beyond: number): void {
    this.beyond = beyond;
    this.age += generations;
    this.advance(BigInt(generations), Infinity);
  }

  copyRows(rows: Span): Uint8Array {
    const { planes, field } = this;
    const { words } = field.store;
    const length = PLACE_WORDS + planes * SIDE;
    const offset = rowsOf(field.buffer, planes);
    let end = 0;
    this.forEachTileIn(rows, (tile) => {
      if (end + length > this.scratch.length) this.scratch = grown(this.scratch, 2 * (end + length));
      const { scratch } = this;
      let any = 0;
      for (let plane = 0, to = end + PLACE_WORDS; plane < planes; plane++) {
        for (let from = tile + offset + plane * PLANE_WORDS, last = from + SIDE; from < last; from++, to++)
          any |= scratch[to] = words[from];
      }
      scratch[end] = words[tile + TILE_X];
      scratch[end + 1] = words[tile + TILE_Y];
      if (any !== 0) end += length;
    });
    return new Uint8Array(this.scratch.slice(0, end).buffer);
  }

  replaceRows(rows: Span, copy: Uint8Array): void {
    try {
      this.write(rows, new Int32Array(copy.buffer, copy.byteOffset, copy.length / 4));
    } catch (error) {
      this.shortenRingOrThrow(error);
      this.replaceRows(rows, copy);
    }
  }

  load(): Load {
    const { store, workList, buffer } = this.field;
    const { words, recordWords } = store;
    const rowOf = (tile: number): number => startOf(words[tile + TILE_Y], buffer & 1) + SIDE / 2;
    const records = sampleOf(store.end / recordWords - 1).map((index) => (index + 1) * recordWords);
    return {
      working: sampleOf(workList.count).map((index) => rowOf(words[workList.list + index] >>> 2)),
      holding: records.filter((tile) => words[tile + FLAGS] & IN_USE).map(rowOf),
      leaves: store.count * (SIDE / LEAF_SIDE) ** 2,
      fullness: store.count / store.mostTiles,
    };
  }

  private write(rows: Span, copy: Int32Array): void {
    const { field } = this;
    const { store } = field;
    const changed: number[] = [];
    const mark = ++this.replacements;
    for (let at = 0; at < copy.length; at += PLACE_WORDS + this.planes * SIDE) {
      const tile = store.obtain(copy[at], copy[at + 1]);
      const record = (tile / store.recordWords) | 0;
      if (record >= this.replacedIn.length) this.replacedIn = grown(this.replacedIn, store.capacity + 1);
      this.replacedIn[record] = mark;
      this.columns.first = Math.min(this.columns.first, copy[at]);
      this.columns.last = Math.max(this.columns.last, copy[at]);
      if (this.writeTile(tile, rows, copy, at + PLACE_WORDS)) changed.push(tile);
    }
    this.forEachTileIn(rows, (tile) => {
      const record = (tile / store.recordWords) | 0;
      if (record < this.replacedIn.length && this.replacedIn[record] === mark) return;
      if (this.writeTile(tile, rows, this.nothing, 0)) changed.push(tile);
    });
    field.wakeEdited(changed);
  }

  /** Tells whether anything changed. Ghosts stay as they are. */
  private writeTile(tile: number, rows: Span, source: Int32Array, at: number): boolean {
    const { planes, field } = this;
    const { store, buffer, counter } = field;
    const { words } = store;
    const top = startOf(words[tile + TILE_Y], buffer & 1);
    const first = Math.max(rows[0] - top, 0) | 0;
    const end = Math.min(rows[1] - top, SIDE) | 0;
    const columns =
      words[tile + FLAGS] & AT_EDGE ? columnsInside(field.job.grid, words[tile + TILE_X], buffer & 1) : -1;
    let changes = 0;
    counter.addTile(tile, buffer, -1);
    for (let plane = 0, to = tile + rowsOf(buffer, planes); plane < planes; plane++, to += PLANE_WORDS, at += SIDE) {
      for (let row = first; row < end; row++) {
        const change = (words[to + row] ^ source[at + row]) & columns;
        words[to + row] ^= change;
        changes |= change;
      }
    }
    counter.addTile(tile, buffer, 1);
    return changes !== 0;
  }

  private forEachTileIn([top, bottom]: Span, visit: (tile: number) => void): void {
    const { store, buffer } = this.field;
    const [firstY, lastY] = [tileAt(top, buffer & 1), tileAt(bottom - 1, buffer & 1)];
    const [firstX, lastX] = this.reachedColumns();
    if ((lastX - firstX + 1) * (lastY - firstY + 1) > store.count) {
      store.forEachTile((tile) => {
        const y = store.words[tile + TILE_Y];
        if (y >= firstY && y <= lastY) visit(tile);
      });
      return;
    }
    for (let y = firstY | 0; y <= lastY; y++) {
      for (let x = firstX | 0; x <= lastX; x++) {
        const tile = store.find(x, y);
        if (tile !== 0) visit(tile);
      }
    }
  }

  /** The first and last column of tiles that cells may have reached. They are sought again once that is much too wide. */
  private reachedColumns(): [first: number, last: number] {
    const { store, job } = this.field;
    if (job.grid.width > 0) return [-1, tileAt(job.grid.width, 0)];
    if (4 * (this.age - this.columns.generation) > SIDE * (this.columns.last - this.columns.first + 16)) {
      let [first, last] = [Infinity, -Infinity];
      store.forEachTile((tile) => {
        first = Math.min(first, store.words[tile + TILE_X]);
        last = Math.max(last, store.words[tile + TILE_X]);
      });
      this.columns = first > last ? { first: 0, last: 0, generation: this.age } : { first, last, generation: this.age };
    }
    const growth = Math.ceil((this.age - this.columns.generation) / SIDE) + 1;
    return [this.columns.first - growth, this.columns.last + growth];
  }
}
