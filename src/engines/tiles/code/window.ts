// Each 128-bit block of a vector works on a window of its own, so the code is the same at every width.
// A window is eight "bands" a plane. Lane l of band b is row 8l + b, so the rows above and below a band are other
// bands, and only the first and the last band need their lanes turned.
import type { Circuit, Logic, Side } from '../../../circuit/circuit.js';
import type { Vector } from '../../../kernels/ir/program.js';
import type { VectorOps } from '../../../kernels/ir/vector-ops.js';

const BANDS = 8;
export const BAND_PAIRS = BANDS / 2;

export type Bands = readonly Vector[];

/** The window's rows that a band has in the lanes of a block. */
export const rowsOfBand = (band: number): number[] => [0, 1, 2, 3].map((lane) => BANDS * lane + band);

/** Lane l becomes lane l + turn, within each block. */
function turned(vec: VectorOps, vector: Vector, turn: number): Vector {
  if (turn === 0) return vector;
  const lanes = Array.from({ length: vec.lanes }, (_, lane) => (lane & ~3) | ((lane + turn) & 3));
  return vec.permute(vector, lanes);
}

/** Lane `lane` of each of four vectors. Calls with the same vectors share their work. */
function lanesOf(vec: VectorOps, [a, b, c, d]: readonly Vector[], lane: number): Vector {
  const half = lane < 2 ? 'low' : 'high';
  return vec.zip(lane & 1 ? 'high' : 'low', 64, vec.zip(half, 32, a, b), vec.zip(half, 32, c, d));
}

/** Each of the eight vectors has four of the window's rows. */
export function bandsFromRows(vec: VectorOps, groups: readonly Vector[]): Bands {
  return [0, 1].flatMap((first) => {
    const rows = [0, 1, 2, 3].map((lane) => groups[first + 2 * lane]);
    return [0, 1, 2, 3].map((band) => lanesOf(vec, rows, band));
  });
}

/** The window's four rows from `row` on. */
export function rowsFromBands(vec: VectorOps, bands: Bands, row: number): Vector {
  const four = [0, 1, 2, 3].map((index) => (row % BANDS) + index);
  const vectors = four.map((band) => turned(vec, bands[band % BANDS], Math.floor(band / BANDS)));
  return lanesOf(vec, vectors, Math.floor(row / BANDS));
}

/** A vector whose lanes are still to be turned. */
interface Turning {
  readonly vector: Vector;
  readonly turn: number;
  /** A band's west cells remember the band. */
  readonly westOf?: Vector;
}

/** Moves cells one bit up. More units can add than can shift. */
const movedUp = (vec: VectorOps, vector: Vector): Vector => vec.add(vector, vector);

/** Gates that put off turning for as long as they can, so that a turned band shares the row sums of the band itself. */
function turningLogic(vec: VectorOps): Logic<Turning> {
  const gate = (inputs: readonly Turning[], apply: (...vectors: Vector[]) => Vector): Turning => {
    const turn = inputs.every((input) => input.turn === inputs[0].turn) ? inputs[0].turn : 0;
    return { vector: apply(...inputs.map((input) => turned(vec, input.vector, input.turn - turn))), turn };
  };
  // Adders take both west ^ centre and centre ^ east. The first is the second moved up, and then west is never needed.
  const westXorCentre = ({ westOf, turn }: Turning, other: Turning): Turning | undefined =>
    westOf && other.turn === turn && other.vector === movedUp(vec, westOf)
      ? { vector: movedUp(vec, vec.xor(other.vector, westOf)), turn }
      : undefined;
  return {
    zero: (): Turning => ({ vector: vec.zero(), turn: 0 }),
    not: (a: Turning): Turning => gate([a], vec.not),
    and: (a: Turning, b: Turning): Turning => gate([a, b], vec.and),
    or: (a: Turning, b: Turning): Turning => gate([a, b], vec.or),
    xor: (a: Turning, b: Turning): Turning => westXorCentre(a, b) ?? westXorCentre(b, a) ?? gate([a, b], vec.xor),
    andNot: (a: Turning, b: Turning): Turning => gate([a, b], vec.andNot),
    lookup: (a: Turning, b: Turning, c: Turning, table: number): Turning =>
      gate([a, b, c], (x, y, z) => vec.lookup(x, y, z, table)),
  };
}

/**
 * One generation. The cells move one bit up, and one more ring of the window becomes meaningless.
 * `onBands` gets each pair of new bands as soon as it is made.
 */
export function advanceWindow(
  vec: VectorOps,
  circuit: Circuit,
  planes: readonly Bands[],
  onBands: (vectors: Vector[]) => void,
): Bands[] {
  const [alive, ...ages] = planes;
  const next = planes.map((): Vector[] => []);
  const move = ({ vector, turn }: Turning, side: Side): Turning =>
    side === 0
      ? { vector: vec.shl(vector, 2), turn, westOf: vector }
      : { vector: side === 1 ? movedUp(vec, vector) : vector, turn };
  circuit.advance(turningLogic(vec), {
    height: BANDS,
    read(row: number): [Turning, Turning, Turning] {
      const cells = { vector: alive[(row + BANDS) % BANDS], turn: Math.floor(row / BANDS) };
      return [move(cells, 0), move(cells, 1), move(cells, 2)];
    },
    readAge: (row: number): Turning[] => ages.map((age) => ({ vector: movedUp(vec, age[row]), turn: 0 })),
    readPlane: (row: number, plane: number): Turning => ({
      vector: planes[plane][(row + BANDS) % BANDS],
      turn: Math.floor(row / BANDS),
    }),
    move,
    write(row: number, results: readonly Turning[]): void {
      for (const [plane, { vector, turn }] of results.entries()) next[plane][row] = turned(vec, vector, turn);
      if (row & 1) onBands(next.flatMap((bands) => bands.slice(row - 1)));
    },
  });
  return next;
}
