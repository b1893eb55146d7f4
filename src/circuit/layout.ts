import { advanceAge } from './ageing.js';
import type { Circuit, Column, Logic } from './circuit.js';
import { type Design, type Gate, gateOf, rowOf, type Wire } from './netlist.js';

/**
 * Gives a wire's value in the neighbourhood whose top row is `top`, counted from the row above a column's first.
 * Each gate is placed, and each cell read, only when something first needs it.
 */
export function gatePlacer<T>(
  gates: readonly Gate[],
  logic: Logic<T>,
  cell: (top: number, detail: number) => T,
): (wire: Wire, top: number) => T {
  const placed: T[][] = gates.map(() => []);
  const place = ({ operation, inputs, detail }: Gate, top: number): T => {
    if (operation === 'cell') return cell(top, detail);
    const [a, b, c] = inputs.map((input) => valueAt(input, top));
    if (operation === 'lookup') return logic.lookup(a, b, c, detail);
    if (operation === 'zero') return logic.zero();
    return operation === 'not' ? logic.not(a) : logic[operation](a, b);
  };
  const valueAt = (wire: Wire, top: number): T => {
    const [gate, row] = [gateOf(wire), top + rowOf(wire)];
    placed[gate][row] ??= place(gates[gate], row);
    return placed[gate][row];
  };
  return valueAt;
}

/** Lays out a design down a column. */
export function layOut<T>({ gates, outputs }: Design, states: number, logic: Logic<T>, column: Column<T>): void {
  const rows: (readonly T[])[] = [];
  const readRow = (top: number): readonly T[] => {
    while (rows.length <= top) rows.push(column.read(rows.length - 1));
    return rows[top];
  };
  const valueAt = gatePlacer(gates, logic, (top, side) => readRow(top)[side]);

  for (let row = 0; row < column.height; row++) {
    const next = valueAt(outputs[row % 2], row);
    // Even a rule that ignores the row below reads it first, so that the caller can write in place.
    readRow(row + 2);
    column.write(row, states > 2 ? advanceAge(logic, states, next, rows[row + 1][1], column.readAge(row)) : [next]);
  }
}

/** The gates that one more row of a long column costs. */
export function gatesPerRowOf(advance: Circuit['advance'], planes: number): number {
  let gates = 0;
  const count = (): number => ++gates;
  const logic = { zero: (): number => 0, not: count, and: count, or: count, xor: count, andNot: count, lookup: count };
  const totals: number[] = [];
  advance(logic, {
    height: 4,
    read: () => [0, 0, 0],
    readAge: () => new Array(planes - 1).fill(0),
    readPlane: () => 0,
    write: () => totals.push(gates),
  });
  return (totals[3] - totals[1]) / 2;
}
