import { wordsFor } from '../base/bits.js';
import type { Box } from '../base/box.js';
import { stateOfCode } from '../base/planes.js';
import type { Quadtree, Window } from '../quadtree/quadtree.js';
import type { LiveCell } from '../quadtree/walk.js';
import { cellsInOrder } from '../quadtree/walk.js';

/**
 * Cells that can be read, wherever they are kept: a tree, a seed, a file or a running engine.
 * A "live" cell is one in any state but 0.
 */
export interface Cells {
  readonly planes: number;
  population(): bigint;
  bounds(): Box | null;
  /** Overwrites the first `height * planes * span` words of `into`. The window may lie anywhere. */
  readRows(window: Window, into: Int32Array): void;
  /** Overwrites `into` with a byte for each cell, if it has a faster way than by `readRows`, and says whether it had. */
  readStates?(window: Window, into: Uint8Array): boolean;
  /**
   * A tree that is right inside `region` (everywhere, without one), and may or may not hold cells beyond it.
   * An engine's tree is valid until the engine next changes.
   */
  tree(region?: Box): Quadtree;
  /** Of cells at rest that are not `TreeCells`: whether `tree` costs only what is stored. If not, they are taken to fill their box. */
  readonly isSparse?: boolean;
  /** Of cells that are made or fetched on demand: a box that holds them, which costs nothing to know. */
  readonly enclosure?: Box | undefined;
  /** Of cells that are made on demand: about how many there are, without counting them. */
  readonly expectedPopulation?: number;
  /** Of cells that are made or fetched on demand: these cells, but they refuse to make a tree of more than this many bytes. */
  limitedTo?(bytes: number): Cells;
}

/** Whether cells that are made on demand are more than a large count. Counting takes long, and a guess is never a hundredth out. */
export const surelyExceeds = ({ expectedPopulation = 0 }: Cells, count: number | bigint): boolean =>
  expectedPopulation > 1.01 * Number(count);

/** Cells that something else holds. */
export abstract class ForwardingCells implements Cells {
  abstract readonly planes: number;
  protected abstract readonly cells: Cells;

  population = (): bigint => this.cells.population();
  bounds = (): Box | null => this.cells.bounds();
  readRows = (window: Window, into: Int32Array): void => this.cells.readRows(window, into);
  readStates = (window: Window, into: Uint8Array): boolean => this.cells.readStates?.(window, into) ?? false;
  tree = (region?: Box): Quadtree => this.cells.tree(region);
}

export function stateAt(cells: Cells, x: bigint, y: bigint): number {
  const bits = new Int32Array(cells.planes);
  cells.readRows({ x, y, width: 1, height: 1 }, bits);
  return stateOfCode(bits.reduce((code, bit, plane) => code | (bit << plane), 0));
}

/** The live cells in reading order. An engine must not change meanwhile. */
export function* liveCells(cells: Cells, region?: Box): Generator<LiveCell> {
  const box = region ?? cells.bounds();
  if (box) yield* cellsInOrder(cells.tree(region), box);
}

/** The packed rows of a box, in a new array. */
export function packedRows(cells: Cells, box: Box): Int32Array {
  const [width, height] = [Number(box.width), Number(box.height)];
  const rows = new Int32Array(height * cells.planes * wordsFor(width));
  cells.readRows({ ...box, width, height }, rows);
  return rows;
}
