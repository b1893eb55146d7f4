import { lowestBit } from '../../base/bits.js';
import type { Classifier, KnownObject } from '../../objects/classifier.js';
import { moves, REACH } from '../../objects/track.js';
import type { Cell } from '../../pattern/shape.js';
import { columnAt, shapeOfWords } from '../../pattern/shape.js';
import { AT, COLUMNS, PIECE_SLOT_BITS, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from '../kernel/layout.js';
import { enterPiece, MIDDLE_COLUMN, SMALL_HEIGHT, SMALL_WIDTH, takesWholeClusters } from '../kernel/small-pieces.js';
import { clearInRow, readRow, type SoupGrid } from '../kernel/soup-grid.js';
import type { ObjectList } from './object-list.js';
import { ShapeCache } from './shape-cache.js';

/** A piece of ash is looked for in a window around its first cell. */
const WINDOW_ROWS = 48;
const MIDDLE_ROW = WINDOW_ROWS / 2;
/** The columns of the window that have all their reach inside it. */
const SAFE_COLUMNS = (1 << (COLUMNS - REACH)) - (1 << REACH);

type KnownObjects = readonly KnownObject[] | undefined;

const widened = (cells: number): number => cells | (cells << 1) | (cells >> 1);

/** A word with a byte for each of some rows. */
function asBytes(rows: Int32Array, first: number, count: number): number {
  let word = 0;
  for (let row = 0; row < count; row++) word |= rows[first + row] << (8 * row);
  return word;
}

/**
 * The quick census, for ash that repeats every step. It takes the envelope apart into pieces that do not touch. Such a
 * piece runs alone as it does in the ash, unless that leads to a birth outside its envelope.
 */
export class AshReader {
  /** The key is the envelope's rows, then the cells' in each plane. */
  private readonly clusters = new ShapeCache((key, length) => {
    const height = length / (1 + this.plane.planes);
    return this.classify(key, key.subarray(height), height);
  });
  /** By their slots in the kernel's table. */
  private readonly smallPieces = new Array<readonly KnownObject[]>(1 << PIECE_SLOT_BITS).fill([]);
  private readonly key: Int32Array;
  /** By window row. All zeros between clusters. */
  private readonly cluster = new Int32Array(WINDOW_ROWS);

  constructor(
    private readonly plane: SoupGrid,
    private readonly classifier: Classifier,
  ) {
    this.key = new Int32Array((1 + plane.planes) * WINDOW_ROWS);
  }

  /** Adds the objects in the listed tiles. False if the slow census is needed. It uses up their traced envelope. */
  read(found: ObjectList): boolean {
    const { plane, smallPieces } = this;
    const { words } = plane;
    for (let index = 0; ; ) {
      index = plane.takeSmallPieces(index);
      for (let piece = words[AT.found]; piece > 0; piece--) found.add(smallPieces[words[AT.found + piece]]);
      if (index === plane.ashTiles) return true;
      const objects = this.takeFirstPiece(words[AT.ash + index]);
      if (!objects) return false;
      found.add(objects);
    }
  }

  private takeFirstPiece(tile: number): KnownObjects {
    const { words, before } = this.plane;
    let at = before + tile * ROWS;
    while (words[at] === 0) at++;
    const column = lowestBit(words[at]) - STEP - MIDDLE_COLUMN;
    const window = at - (STRIP_WORDS & (column >> 31)) - MIDDLE_ROW;
    const skip = column + (COLUMNS & (column >> 31));
    const piece = takesWholeClusters(this.classifier.rule) ? undefined : this.takeCluster(window, skip, false);
    return piece ?? this.takeCluster(window, skip, true);
  }

  /** Finds the island of the window's middle cell, or with `wide` all that is linked to it by steps within reach. */
  private takeCluster(window: number, skip: number, wide: boolean): KnownObjects {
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
    if (objects && planes === 1 && height <= SMALL_HEIGHT && columns >> shift < 1 << SMALL_WIDTH)
      this.smallPieces[enterPiece(words, asBytes(key, 0, height), asBytes(key, height, height))] = objects;
    return objects;
  }

  private classify(envelope: Int32Array, cells: Int32Array, height: number): KnownObjects {
    const shape = shapeOfWords(cells, columnAt(0, 0, 0, height, this.plane.planes));
    const orbit = this.classifier.trace(shape, STEP);
    if (Array.isArray(orbit) || !orbit.isPeriodic || moves(orbit.motion)) return undefined;
    const isInside = ({ x, y }: Cell): boolean => x >= 0 && y >= 0 && y < height && ((envelope[y] >> x) & 1) === 1;
    return orbit.phases().every((phase) => phase.every(isInside)) ? this.classifier.objectsOf(orbit) : undefined;
  }
}
