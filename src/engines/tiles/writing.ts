import { wordsFor } from '../../base/bits.js';
import type { Box } from '../../base/box.js';
import { codeOfState } from '../../base/planes.js';
import type { Cells } from '../../pattern/cells.js';
import { isSparse } from '../../pattern/states.js';
import { nearTree } from '../../pattern/tree-cells.js';
import { LEAF_SIDE, type Quadtree } from '../../quadtree/quadtree.js';
import { countLeaves, forEachLeaf } from '../../quadtree/walk.js';
import { type Grid, gridBox } from '../../topology/grid.js';
import type { Origin } from './cells.js';
import { BLOCK, BLOCK_ROOM } from './code/paste.js';
import type { TileField } from './field.js';
import { HEADER_WORDS, PLANE_WORDS, rowsOf, SIDE, startOf, tileAt } from './layout.js';
import { type TileStore, tooWide } from './store.js';
import { FARTHEST_TILE } from './store-header.js';

/** How far from the origin cells may be put. It leaves them as far again to grow. */
const FARTHEST_CELL = BigInt((FARTHEST_TILE * SIDE) / 2);

/** About how many tiles a leaf brings, with those that read it. */
const TILES_PER_LEAF = 4;
/** Room for a busy box to spread, in tiles. */
const MARGIN = 16;
/** A box this small is read sooner than its cells are counted. */
const FEW_TILES = 2 ** 15;
const CELLS_OF_BUSY_TILE = 8;
/** With this many busy tiles, the first steps are long enough for threads. */
const TILES_FOR_THREADS = 2 ** 16;

/** A bounded side counts from the grid's edge, and an unbounded one from the middle of the cells. */
export function originFor(grid: Grid, cells: Pick<Cells, 'bounds'>): Origin {
  const corner = gridBox(grid);
  const box = grid.width > 0 && grid.height > 0 ? corner : (cells.bounds() ?? corner);
  if (box.width > 2n * FARTHEST_CELL || box.height > 2n * FARTHEST_CELL) throw tooWide();
  return {
    x: grid.width > 0 ? corner.x : box.x + box.width / 2n,
    y: grid.height > 0 ? corner.y : box.y + box.height / 2n,
  };
}

/** Copies cells into a new field. */
export function fillField(field: TileField, origin: Origin, cells: Cells): void {
  const box = isSparse(cells) ? null : cells.bounds();
  const boxTiles = box ? (Number(box.width) / SIDE + 1) * (Number(box.height) / SIDE + 1) : Infinity;
  // Soups, pictures and dense grids have rows at hand, and would have to build a tree.
  if (box && (boxTiles < FEW_TILES || isBusy(field.store, cells, boxTiles))) fillFromRows(field, origin, cells, box);
  else fillFromTree(field, origin, cells.tree());
}

/** Also throws at once if the cells cannot fit. */
function isBusy(store: TileStore, cells: Cells, boxTiles: number): boolean {
  const population = cells.expectedPopulation ?? Number(cells.population());
  store.reserve(Math.ceil(population / SIDE ** 2));
  return population > boxTiles * CELLS_OF_BUSY_TILE;
}

function fillFromRows(field: TileField, origin: Origin, cells: Cells, box: Box): void {
  const { store, planes } = field;
  const [left, top] = [Number(box.x - origin.x), Number(box.y - origin.y)];
  const [firstX, firstY] = [tileAt(left, 0), tileAt(top, 0)];
  const [endX, endY] = [tileAt(left + Number(box.width) - 1, 0) + 1, tileAt(top + Number(box.height) - 1, 0) + 1];
  store.reserve(Math.min((endX - firstX + MARGIN) * (endY - firstY + MARGIN), store.mostTiles));
  const tilesARead = Math.floor((32 * Math.floor(BLOCK_ROOM / (SIDE * planes))) / SIDE);
  const block = new Int32Array(BLOCK_ROOM);
  for (let y = firstY; y < endY; y++) {
    for (let x = firstX; x < endX; x += tilesARead) {
      const width = SIDE * Math.min(endX - x, tilesARead);
      const span = wordsFor(width);
      const rows = block.subarray(0, SIDE * planes * span);
      const corner = { x: origin.x + BigInt(startOf(x, 0)), y: origin.y + BigInt(startOf(y, 0)) };
      cells.readRows({ ...corner, width, height: SIDE }, rows);
      paste(
        store,
        startOf(x, 0),
        startOf(y, 0),
        { width, height: SIDE, rowWords: planes * span, planeWords: span },
        rows,
      );
    }
    if (y === firstY && store.count * (endY - firstY) > TILES_FOR_THREADS) field.startThreads();
  }
}

/** The size of a block of rows, and the distances in it from one row, and one plane, to the next. */
interface BlockShape {
  readonly width: number;
  readonly height: number;
  readonly rowWords: number;
  readonly planeWords: number;
}

const LEAF_SHAPE: BlockShape = { width: LEAF_SIDE, height: LEAF_SIDE, rowWords: 1, planeWords: LEAF_SIDE };

/** Adds a block's cells to buffer 0. */
function paste(store: TileStore, left: number, top: number, shape: BlockShape, rows: Int32Array): void {
  const x = tileAt(left, 0);
  const y = tileAt(top, 0);
  for (let plane = 0; plane < store.shape.planes; ) {
    const { words, tail } = store;
    words[tail + BLOCK.x] = x;
    words[tail + BLOCK.y] = y;
    words[tail + BLOCK.column] = left - startOf(x, 0);
    words[tail + BLOCK.row] = top - startOf(y, 0);
    words[tail + BLOCK.width] = shape.width;
    words[tail + BLOCK.height] = shape.height;
    words[tail + BLOCK.rowBytes] = 4 * shape.rowWords;
    words.set(rows, tail + BLOCK.words);
    const source = tail + BLOCK.words + plane * shape.planeWords;
    if (store.run('paste', tail << 2, source << 2, 4 * (HEADER_WORDS + plane * PLANE_WORDS))) plane++;
    else store.makeRoom();
  }
}

function fillFromTree({ store }: TileField, origin: Origin, wholeTree: Quadtree): void {
  const tree = nearTree(wholeTree);
  const leaves = countLeaves(tree);
  store.reserve(leaves);
  store.reserve(Math.min(TILES_PER_LEAF * leaves, store.mostTiles));
  const [left, top] = [Number(tree.x - origin.x), Number(tree.y - origin.y)];
  forEachLeaf(tree, null, (leafX, leafY, leaf) =>
    paste(store, left + leafX * LEAF_SIDE, top + leafY * LEAF_SIDE, LEAF_SHAPE, leaf),
  );
}

/** Sets the cell at an offset from the origin, unless that is too far. */
export function writeCell(field: TileField, offsetX: bigint, offsetY: bigint, state: number): boolean {
  if ([offsetX, offsetY].some((offset) => offset > FARTHEST_CELL || offset < -FARTHEST_CELL)) return false;
  const { store, planes, buffer } = field;
  const parity = buffer & 1;
  const [u, v] = [Number(offsetX), Number(offsetY)];
  const [x, y] = [tileAt(u, parity), tileAt(v, parity)];
  const tile = state === 0 ? store.find(x, y) : store.obtain(x, y);
  if (tile === 0) return true;
  const bit = 1 << (u - startOf(x, parity));
  const row = tile + rowsOf(buffer, planes) + v - startOf(y, parity);
  for (let plane = 0; plane < planes; plane++) {
    if ((codeOfState(state) >> plane) & 1) store.words[row + plane * PLANE_WORDS] |= bit;
    else store.words[row + plane * PLANE_WORDS] &= ~bit;
  }
  field.forgetHistory();
  return true;
}
