import type { Cells } from '../pattern/cells.js';
import { liveCells, stateAt } from '../pattern/cells.js';
import { boundsShift, NO_SHIFT, type Shift, sameShape } from '../pattern/compare.js';
import type { Space } from '../pattern/space.js';
import { combineTrees, movedTree } from '../pattern/transform.js';
import { copyTree, TreeCells } from '../pattern/tree-cells.js';
import type { LiveCell } from '../quadtree/walk.js';
import { keepsLattice } from '../rule/family.js';
import type { Engine } from './engine.js';

const MOST_WITNESSES = 8;

/** Cells that are back after `lag` generations, moved by `dx` and `dy`. */
export interface Repeat extends Shift {
  readonly lag: bigint;
}

/** Cells at one generation. */
export type Snapshot = Pick<Landmark, 'cells' | 'generation'>;
export type Moment = Pick<Engine, 'generation' | 'tree'>;

export type Earlier = Pick<Landmark, 'generation' | 'cells' | 'repeatIn'>;

/** An engine whose cells are costly to fetch, so that it keeps and compares landmarks itself. */
export interface LandmarkKeeper {
  /** It sees only repeats in place. Of the earlier ones, only `kept` stays valid. */
  landmark(kept: Earlier | undefined): Earlier;
}

/** Short of a wall or a twist a glider looks like a ship, but it will not stay one. */
function canDrift({ rule, grid }: Space, shift: Shift): boolean {
  const isFree = (distance: bigint, side: number): boolean => distance === 0n || side === 0 || grid.kind === 'torus';
  return isFree(shift.dx, grid.width) && isFree(shift.dy, grid.height) && keepsLattice(rule, shift);
}

/** A copy of an engine's cells at one generation, to compare later generations with. */
export class Landmark {
  readonly generation: bigint;
  readonly cells: Cells;
  /**
   * Cells that were missing when everything was last compared. Where a glider once was stays empty, so one of these
   * nearly always tells two generations apart without a look at the rest.
   */
  private readonly witnesses: LiveCell[] = [];

  constructor(engine: Moment) {
    this.generation = engine.generation;
    this.cells = new TreeCells(copyTree(engine.tree()));
  }

  /** Whether `later`, whose population the caller has counted, has exactly these cells: in place, or adrift in a space. */
  repeatIn(later: Engine, population: bigint, adriftIn?: Space): Repeat | undefined {
    if (population !== this.cells.population()) return undefined;
    const lag = later.generation - this.generation;
    const shift = adriftIn ? boundsShift(this.cells, later) : NO_SHIFT;
    if (!shift || (adriftIn && !canDrift(adriftIn, shift))) return undefined;
    return this.liesIn(later, shift.dx, shift.dy) ? { lag, ...shift } : undefined;
  }

  /** Whether these cells, of which there are as many, are the same when moved back by `dx` and `dy`. */
  liesIn(later: Cells, dx: bigint, dy: bigint): boolean {
    if (this.witnesses.some(({ x, y, state }) => stateAt(later, x + dx, y + dy) !== state)) return false;
    const tree = movedTree(later.tree(), -dx, -dy);
    const [missing] = liveCells(new TreeCells(combineTrees(this.cells.tree(), tree, 'difference')));
    // With none missing, the same places are live; dying cells could still differ in age.
    if (!missing) return later.planes === 1 || sameShape(this.cells, new TreeCells(tree));
    if (this.witnesses.unshift(missing) > MOST_WITNESSES) this.witnesses.pop();
    return false;
  }
}
