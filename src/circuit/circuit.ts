/** The gates that a machine offers: two-input ones, or any function of three inputs. */
export type Basis = 'binary' | 'ternary';

/** Gates on some kind of value: vector registers, shader expressions, plain numbers. Equal calls should share a result. */
export interface Logic<T> {
  zero(): T;
  not(a: T): T;
  and(a: T, b: T): T;
  or(a: T, b: T): T;
  xor(a: T, b: T): T;
  /** a and not b */
  andNot(a: T, b: T): T;
  /** Bit `4a + 2b + c` of `table`. */
  lookup(a: T, b: T, c: T, table: number): T;
}

/** West of some cells, the cells themselves, or east of them. */
export type Side = 0 | 1 | 2;

/** A column of values, one above the other, for a circuit to advance. Rows -1 to `height` are read, each once. */
export interface Column<T> {
  readonly height: number;
  /** The alive plane: what lies west of the row's cells, the cells themselves, and what lies east. */
  read(row: number): readonly [west: T, centre: T, east: T];
  /** The age planes (1 and up) of a row in 0..height-1. Two-state rules never ask. */
  readAge(row: number): readonly T[];
  /** Any plane of any row, in place of the two above, for the circuits of marked rules and tables. */
  readPlane?(row: number, plane: number, side: Side): T;
  /** Where a side is a shift away, and not a load: gives it from the cells themselves, which alone are then read. */
  move?(cells: T, side: Side): T;
  /** Takes every plane of the row's next generation. Called from the top down, as soon as each row is known. */
  write(row: number, planes: readonly T[]): void;
}

/** One phase of a rule, as gates. */
export interface Circuit {
  readonly planes: number;
  /** How many planes, from plane 0, a cell sees of its neighbours. Those need ghosts at a grid's edges. */
  readonly seenPlanes: number;
  /** Gates for each row of a long column, with shared work counted once. */
  readonly gatesPerRow: number;
  /** Lays out the gates for a whole column, so that rows share their sums. Even heights share best. */
  advance<T>(logic: Logic<T>, column: Column<T>): void;
}
