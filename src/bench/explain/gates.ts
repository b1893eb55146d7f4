import type { Circuit, Logic, Side } from '../../circuit/circuit.js';

const PLACES = [
  ['nw', 'n', 'ne'],
  ['w', 'c', 'e'],
  ['sw', 's', 'se'],
];
const NAMED_TABLES: Readonly<Record<number, string>> = { 150: 'odd', 232: 'majority' };

export const hex = (value: number): string => `0x${value.toString(16)}`;

/** The gates for one cell, a line each. A plane beyond the first follows a dot, as in `c.1`. */
export function listGates(circuit: Circuit): string[] {
  const names = new Map<string, string>();
  const gate = (text: string): string => {
    if (!names.has(text)) names.set(text, `g${names.size + 1}`);
    return names.get(text) as string;
  };
  const logic: Logic<string> = {
    zero: () => '0',
    not: (a) => gate(`not ${a}`),
    and: (a, b) => gate(`${a} and ${b}`),
    or: (a, b) => gate(`${a} or ${b}`),
    xor: (a, b) => gate(`${a} xor ${b}`),
    andNot: (a, b) => gate(`${a} and not ${b}`),
    lookup: (a, b, c, table) => gate(`${NAMED_TABLES[table] ?? `table ${hex(table)} `}(${a}, ${b}, ${c})`),
  };
  const inPlane = (name: string, plane: number): string => (plane ? `${name}.${plane}` : name);
  const readPlane = (row: number, plane: number, side: Side): string => inPlane(PLACES[row + 1][side], plane);
  let results: readonly string[] = [];
  circuit.advance(logic, {
    height: 1,
    read: (row) => [readPlane(row, 0, 0), readPlane(row, 0, 1), readPlane(row, 0, 2)],
    readAge: (row) => Array.from({ length: circuit.planes - 1 }, (_, age) => readPlane(row, age + 1, 1)),
    readPlane,
    write(_row, planes): void {
      results = planes;
    },
  });
  return [
    ...Array.from(names, ([text, name]) => `${name} = ${text}`),
    ...results.map((name, plane) => `${inPlane('next', plane)} = ${name}`),
  ];
}
