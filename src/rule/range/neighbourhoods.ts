// The neighbourhoods of Larger than Life and HROT: https://golly.sourceforge.io/Help/Algorithms/Larger_than_Life.html
import type { Lattice, Refuse } from '../family.js';

export type Offset = readonly [dx: number, dy: number];

export interface RangeNeighbourhood {
  readonly reach: number;
  /** For the square of side `2 * reach + 1`, in reading order. On triangles it serves the cells where x + y is even. */
  readonly weights: Int16Array;
  /** Whether the rule's counts include the centre's weight. If not, the centre has whatever makes the shape plainest. */
  readonly countsCentre: boolean;
  /** What a neighbour in each state counts for. Without these, state 1 counts for 1 and the others for nothing. */
  readonly stateWeights?: readonly number[] | undefined;
  readonly lattice: Lattice;
  /** Whether every weight is 1. */
  readonly isBox?: boolean;
  /** The directions of its sides and lines. Along each, the weights seldom change. */
  readonly directions: readonly Offset[];
}

interface NeighbourhoodKind {
  weight(dx: number, dy: number, range: number): number | boolean;
  readonly directions: readonly Offset[];
  readonly lattice?: Lattice;
}

const { abs } = Math;
const [EAST, SOUTH, SOUTH_EAST, SOUTH_WEST]: Offset[] = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
];
const AXES = [EAST, SOUTH];
const DIAGONALS = [SOUTH_EAST, SOUTH_WEST];
const HEXAGONAL = [...AXES, SOUTH_EAST];
const ALTERNATE: Offset[] = [
  [2, 0],
  [0, 2],
];

const shape = (
  directions: readonly Offset[],
  weight: NeighbourhoodKind['weight'],
  lattice: Lattice = 'square',
): NeighbourhoodKind => ({
  weight,
  directions,
  lattice,
});

const SHAPES: Readonly<Record<string, NeighbourhoodKind | undefined>> = {
  M: shape(AXES, () => true),
  N: shape(DIAGONALS, (x, y, r) => abs(x) + abs(y) <= r),
  C: shape(AXES, (x, y, r) => x * x + y * y <= r * r + r),
  2: shape(AXES, (x, y, r) => x * x + y * y <= r * r),
  '+': shape(AXES, (x, y) => x === 0 || y === 0),
  X: shape(DIAGONALS, (x, y) => abs(x) === abs(y)),
  '*': shape([...AXES, ...DIAGONALS], (x, y) => x === 0 || y === 0 || abs(x) === abs(y)),
  '#': shape(AXES, (x, y) => abs(x) === 1 || abs(y) === 1),
  B: shape(ALTERNATE, (x, y) => (x + y) & 1),
  D: shape(ALTERNATE, (x, y) => ~(x + y) & 1),
  H: shape(HEXAGONAL, (x, y, r) => abs(x - y) <= r, 'hexagonal'),
  A: shape(HEXAGONAL, (x, y) => x === 0 || y === 0 || x === y, 'hexagonal'),
  3: shape(HEXAGONAL, (x, y) => (x === 0 && y < 0) || (y === 0 && x < 0) || (x === y && x > 0), 'hexagonal'),
  L: shape(
    [EAST, ...DIAGONALS],
    (x, y, r) => abs(y) <= r && abs(x) <= (y < 0 ? 2 * r + 1 + y : 2 * r - y),
    'triangular',
  ),
  G: shape([...AXES, ...AXES], (x, y, r) => (r + 1 - abs(x)) * (r + 1 - abs(y))),
};

const MOST_RANGE = 500;
const MOST_RANGES: Readonly<Record<string, number>> = { L: 250, G: 50 };
const LATTICES: Readonly<Record<string, Lattice>> = { '': 'square', H: 'hexagonal', L: 'triangular' };

/** Reads what follows a rule's N, in upper case. */
export function readNeighbourhood(text: string, range: number, states: number, refuse: Refuse): RangeNeighbourhood {
  const most = MOST_RANGES[text] ?? MOST_RANGE;
  if (range < 1 || range > most) refuse(`the range has to be from 1 to ${most}`);
  if (/^[@W]/.test(text)) return readListed(text, range, states, refuse);
  const {
    weight,
    directions,
    lattice = 'square',
  } = SHAPES[text] ?? refuse(`the neighbourhood after N has to be one of ${Object.keys(SHAPES).join(' ')} @ W`);
  const reach = text === 'L' ? 2 * range : range;
  const isBox = text === 'M';
  const weights = new Int16Array((2 * reach + 1) ** 2).fill(1);
  for (let dy = -reach, at = 0; dy <= reach && !isBox; dy++)
    for (let dx = -reach; dx <= reach; dx++) weights[at++] = Number(weight(dx, dy, range));
  return { reach, weights, countsCentre: text === 'G', lattice, isBox, directions };
}

/** What follows N for these weights, in reading order. Nothing if one is too large. */
export function weightedShape(weights: readonly number[]): string | undefined {
  if (weights.some((weight) => abs(weight) > 127)) return undefined;
  const [size, sign] = weights.some((weight) => abs(weight) > 7) ? [2, 128] : [1, 8];
  const digits = weights.map((weight) => (weight < 0 ? sign - weight : weight).toString(16).padStart(size, '0'));
  return `W${digits.join('').toUpperCase()}`;
}

const hexadecimal = (digits: string): number => Number.parseInt(digits, 16);

/** A custom or weighted neighbourhood. */
function readListed(text: string, reach: number, states: number, refuse: Refuse): RangeNeighbourhood {
  const [, kind, digits, perState, grid] =
    /^(.)([\dA-F]*)(?:,([\dA-F]+))?([HL]?)$/.exec(text) ?? refuse(`N${text[0]} takes hexadecimal digits`);
  const cells = (2 * reach + 1) ** 2;
  const common = { reach, lattice: LATTICES[grid], directions: AXES };
  if (kind === '@') {
    if (perState) refuse('only a weighted neighbourhood (NW) has state weights');
    if (4 * digits.length !== cells - 1)
      refuse(`N@ needs ${(cells - 1) / 4} digits at this range, not ${digits.length}`);
    const bits = [...digits].flatMap((digit) => [3, 2, 1, 0].map((bit) => (hexadecimal(digit) >> bit) & 1));
    return { ...common, weights: Int16Array.from(bits.toSpliced(cells >> 1, 0, 0)), countsCentre: false };
  }
  const size = digits.length / cells;
  if (size !== 1 && size !== 2) refuse(`NW needs ${cells} or ${2 * cells} digits at this range, not ${digits.length}`);
  if (perState && perState.length !== states) refuse(`it needs ${states} state weights, not ${perState.length}`);
  const sign = 16 ** size / 2;
  const weights = Int16Array.from({ length: cells }, (_, index) => {
    const value = hexadecimal(digits.slice(size * index, size * (index + 1)));
    return value < sign ? value : sign - value;
  });
  return {
    ...common,
    weights,
    countsCentre: true,
    stateWeights: perState ? Array.from(perState, hexadecimal) : undefined,
  };
}
