import type { Box } from '../base/box.js';

export type GridKind = 'infinite' | 'zero' | 'torus' | 'reflect' | 'klein' | 'cross' | 'sphere';

/** The surface that cells live on. x runs from -floor(width / 2), and y likewise. */
export interface Grid {
  readonly kind: GridKind;
  /** 0 is unbounded: both sides for `infinite`, at most one for `zero` and `torus`. */
  readonly width: number;
  readonly height: number;
  /** The shift across the top and bottom edges (`Tw+s,h`, `Kw*+1,h`), in 0..width-1. */
  readonly shiftX: number;
  /** The shift across the left and right edges (`Tw,h+s`, `Kw,h*+1`), in 0..height-1. */
  readonly shiftY: number;
  /** Set when a torus's shift was written as a negative number. It changes only the spelling. */
  readonly negativeShift?: true;
  /** The side that a Klein bottle's asterisk follows. */
  readonly twist: 'width' | 'height' | 'none';
}

export const MAX_GRID_SIDE = 2_000_000_000;

export function plainGrid(kind: GridKind, width: number, height: number): Grid {
  return { kind, width, height, shiftX: 0, shiftY: 0, twist: 'none' };
}

export const INFINITE_GRID: Grid = plainGrid('infinite', 0, 0);

export const isFiniteGrid = (grid: Grid): boolean => grid.width > 0 && grid.height > 0;

/** Whether its edges are shifted, twisted or joined at a corner. Only rules of reach 1 run on such a grid. */
export const isTwisted = ({ kind, shiftX, shiftY }: Grid): boolean =>
  kind === 'klein' || kind === 'cross' || kind === 'sphere' || shiftX !== 0 || shiftY !== 0;

/** Whether the grid is finite with `zero`, `reflect` or unshifted `periodic` edges. */
export const hasPlainEdges = (grid: Grid): boolean => isFiniteGrid(grid) && !isTwisted(grid);

/** The cells of a finite grid. */
export function gridBox({ width, height }: Grid): Box {
  return {
    x: -BigInt(Math.floor(width / 2)),
    y: -BigInt(Math.floor(height / 2)),
    width: BigInt(width),
    height: BigInt(height),
  };
}
