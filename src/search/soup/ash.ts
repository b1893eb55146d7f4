import { objectsOf } from '../../analysis/objects/census.js';
import type { AshObject, Classifier } from '../../analysis/objects/classifier.js';
import { moves, traceOrbit } from '../../analysis/objects/orbit.js';
import { cellsOf, shapeOf } from '../../analysis/objects/shape.js';
import { REACH } from '../../analysis/objects/track.js';
import { highestBit, lowestBit } from '../../base/bits.js';
import { AT, COLUMNS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from '../plane/layout.js';
import { clearInRow, type Plane, readRow } from '../plane/plane.js';
import { cellsOfRows, RowCache } from './row-cache.js';

/** A piece of ash is looked for in a window around its first cell. */
const WINDOW_ROWS = 48;
const MIDDLE_ROW = WINDOW_ROWS / 2;
const MIDDLE_COLUMN = 11;
/** The columns of the window that have all their reach inside it. */
const SAFE_COLUMNS = (1 << (COLUMNS - REACH)) - (1 << REACH);

type Objects = readonly AshObject[] | undefined;

const widened = (cells: number): number => cells | (cells << 1) | (cells >> 1);

/** All ones if any bit is set, else 0. `cells` is not negative. */
const ifAny = (cells: number): number => -cells >> 31;

const bytesOf = (word: number): Int32Array => Int32Array.of(0, 8, 16, 24).map((shift) => (word >> shift) & 0xff);

/**
 * The quick census, for ash that repeats every step. It takes the envelope apart into pieces that do not touch. Such a
 * piece runs alone as it does in the ash, unless that leads to a birth outside its envelope.
 */
export class AshReader {
  /** The key is the envelope's rows, then the cells' in each plane. */
  private readonly clusters = new RowCache((key, length) => {
    const height = length / (1 + this.plane.planes);
    return this.classify(key, key.subarray(height), height);
  });
  /** The key is the envelope, then the cells, each with a byte for a row. */
  private readonly smallPieces = new RowCache((key) => this.classify(bytesOf(key[0]), bytesOf(key[1]), 4));
  private readonly key: Int32Array;
  /** By window row. All zeros between clusters. */
  private readonly cluster = new Int32Array(WINDOW_ROWS);

  constructor(
    private readonly plane: Plane,
    private readonly classifier: Classifier,
  ) {
    this.key = new Int32Array((1 + plane.planes) * WINDOW_ROWS);
  }

  /** The objects in the listed tiles, or undefined if the slow census is needed. It uses up their traced envelope. */
  read(): AshObject[] | undefined {
    const { words, before, planes, ashTiles } = this.plane;
    const found: AshObject[] = [];
    for (let index = 0; index < ashTiles; index++) {
      const start = before + words[AT.ash + index] * ROWS;
      for (let rows = words[AT.surveyedRows + index]; rows !== 0; rows &= rows - 1) {
        for (const at = start + lowestBit(rows); words[at] !== 0; ) {
          const column = lowestBit(words[at]) - STEP - MIDDLE_COLUMN;
          const window = at - (STRIP_WORDS & (column >> 31));
          const skip = column + (COLUMNS & (column >> 31));
          const objects =
            (planes === 1 ? this.takeSmallPiece(window, skip) : undefined) ??
            this.takeCluster(window - MIDDLE_ROW, skip, false) ??
            this.takeCluster(window - MIDDLE_ROW, skip, true);
          if (!objects) return undefined;
          for (let object = 0; object < objects.length; object++) found.push(objects[object]);
        }
      }
    }
    return found;
  }

  /** Without a branch, finds the box of up to 8×4 cells from row `at` down that has nothing around it. */
  private takeSmallPiece(at: number, skip: number): Objects {
    const { words, now, before } = this.plane;
    let a = readRow(words, at, skip);
    let b = readRow(words, at + 1, skip);
    let c = readRow(words, at + 2, skip);
    let d = readRow(words, at + 3, skip);
    const gaps = ~(a | b | c | d);
    const left = highestBit(gaps & ((1 << MIDDLE_COLUMN) - 1)) + 1;
    const right = MIDDLE_COLUMN + lowestBit((gaps >> MIDDLE_COLUMN) | (1 << 9));
    const columns = (1 << right) - (1 << left);
    a &= columns;
    b &= columns;
    c &= columns & ifAny(b);
    d &= columns & ifAny(c);
    const around = readRow(words, at - 1, skip) | (readRow(words, at + 4, skip) & ifAny(d));
    if (right - left > 8 || (around & widened(columns)) !== 0) return undefined;

    const shift = lowestBit(a | b | c | d);
    const cells = at - before + now;
    this.key[0] = (a >> shift) | ((b >> shift) << 8) | ((c >> shift) << 16) | ((d >> shift) << 24);
    this.key[1] =
      ((readRow(words, cells, skip) & a) >> shift) |
      (((readRow(words, cells + 1, skip) & b) >> shift) << 8) |
      (((readRow(words, cells + 2, skip) & c) >> shift) << 16) |
      (((readRow(words, cells + 3, skip) & d) >> shift) << 24);
    const objects = this.smallPieces.get(this.key, 2);
    if (!objects) return undefined;
    clearInRow(words, at, skip, a);
    clearInRow(words, at + 1, skip, b);
    clearInRow(words, at + 2, skip, c);
    clearInRow(words, at + 3, skip, d);
    return objects;
  }

  /** Finds the island of the window's middle cell, or with `wide` all that is linked to it by steps within reach. */
  private takeCluster(window: number, skip: number, wide: boolean): Objects {
    const { cluster, key } = this;
    const { words, now, before, planes } = this.plane;
    cluster[MIDDLE_ROW] = 1 << MIDDLE_COLUMN;
    let top = MIDDLE_ROW;
    let bottom = MIDDLE_ROW;
    let columns = 0;
    for (let added = 1; added !== 0; ) {
      added = 0;
      for (let row = top - REACH; row <= bottom + REACH; row++) {
        if (row < REACH || row >= WINDOW_ROWS - REACH || columns & ~SAFE_COLUMNS) {
          cluster.fill(0);
          return undefined;
        }
        const touching = widened(cluster[row - 1] | cluster[row] | cluster[row + 1]);
        const near = wide ? widened(touching | widened(cluster[row - 2] | cluster[row + 2])) : touching;
        const cells = readRow(words, window + row, skip) & near;
        if (cells === 0) continue;
        added |= cells ^ cluster[row];
        columns |= cells;
        cluster[row] = cells;
        if (row < top) top = row;
        if (row > bottom) bottom = row;
      }
    }

    const shift = lowestBit(columns);
    const height = bottom - top + 1;
    for (let row = top; row <= bottom; row++) {
      key[row - top] = cluster[row] >> shift;
      for (let plane = 0, at = window + row - before + now; plane < planes; plane++, at += PLANE_STRIDE)
        key[(plane + 1) * height + row - top] = (readRow(words, at, skip) & cluster[row]) >> shift;
    }
    const objects = this.clusters.get(key, (1 + planes) * height);
    for (let row = top; row <= bottom; row++) {
      if (objects) clearInRow(words, window + row, skip, cluster[row]);
      cluster[row] = 0;
    }
    return objects;
  }

  private classify(envelope: Int32Array, cells: Int32Array, height: number): Objects {
    const orbit = traceOrbit(shapeOf(cellsOfRows(cells, height, this.plane.planes)), this.classifier.rule, STEP);
    const inside = orbit.shapes.every((shape) =>
      cellsOf(shape).every(({ x, y }) => x >= 0 && y >= 0 && y < height && (envelope[y] >> x) & 1),
    );
    const recurs = orbit.motion?.period === orbit.shapes.length && !moves(orbit.motion);
    return inside && recurs ? objectsOf(orbit, this.classifier) : undefined;
  }
}
