// A circuit's base case takes a square of 32×32 cells through up to 8 generations, and keeps its middle 16×16.
// Each lane has a square of its own and each vector one row of them all, so no cell ever moves between lanes.
import { planesFor } from '../../../base/planes.js';
import type { Circuit, Side } from '../../../circuit/circuit.js';
import { compileRule, type GateRule } from '../../../circuit/compile.js';
import type { Triple } from '../../../circuit/features.js';
import { is } from '../../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../../kernels/ir/program.js';
import { wordRows } from '../../../kernels/ir/word-rows.js';
import { BitLeaves } from '../bit-leaves.js';
import { RECORD, WIDEST_VECTOR } from '../layout.js';
import { type HeapCode, type Place, sequence } from './heap-code.js';
import type { BaseCase } from './kernels.js';
import { padKeys } from './keys.js';

const SIDE = 32;
const MARGIN = 8;

export const rowAt = (w: HeapCode, plane: number, row: number): number =>
  w.layout.baseCase + (plane * SIDE + row) * w.k.vec.lanes;

/** Spreads the four leaves of each key over the rows. */
export function loadRows(w: HeapCode, first: Scalar): void {
  const { int, vec } = w.k;
  const { keys, column } = w.layout;
  const { planes } = w.layout.format;
  w.each(2, (south) => {
    const key = int.add(first, int.mul(south, 2 * column));
    const top = int.mul(south, (SIDE / 2) * vec.lanes);
    for (let plane = 0; plane < planes; plane++) {
      for (const row of [0, 8]) {
        const rowsOf =
          (east: number) =>
          (lane: number): Place => [w.load(key, keys + east * column + lane), plane * RECORD + row / 2];
        const pairs = sequence(4, (lane) => [w.loadBlocks(lane, rowsOf(0)), w.loadBlocks(lane, rowsOf(1))]);
        for (const [index, half] of (['low', 'high'] as const).entries()) {
          const rows = vec.transpose(pairs.map(([west, east]) => vec.zip(half, 16, west, east)));
          for (const [below, cells] of rows.entries())
            w.storeVector(top, rowAt(w, plane, row + 4 * index + below), cells);
        }
      }
    }
  });
}

/** One generation, in place. The first and last rows go stale, so the others move up by one, and `height` are kept. */
export function advanceRows(w: HeapCode, circuit: Circuit, height: Scalar): void {
  const { k } = w;
  const logic = wordRows(k.vec);
  k.loop(() => {
    circuit.advance(logic, {
      height: SIDE - 2,
      read: (row: number): Triple<Vector> => logic.sidesOf(w.loadVector(rowAt(w, 0, row + 1))),
      readAge: (row: number): Vector[] =>
        sequence(circuit.planes - 1, (age) => w.loadVector(rowAt(w, age + 1, row + 1))),
      readPlane: (row: number, plane: number): Vector => w.loadVector(rowAt(w, plane, row + 1)),
      move: (cells: Vector, side: Side): Vector => logic.sidesOf(cells)[side],
      write(row: number, planes: readonly Vector[]): void {
        for (const [plane, cells] of planes.entries()) w.storeVector(rowAt(w, plane, row), 0, cells);
        if (row % 2 === 1 && row + 1 >= SIDE - 2 * MARGIN) k.exitIf(is(height, 'le', row + 1));
      },
    });
  });
}

/** Packs the middles, whose top row is `top`, into the list of leaves. */
function storeMiddles(w: HeapCode, first: Scalar, top: Scalar): void {
  const { int, vec } = w.k;
  const { leaves, column, leafWords } = w.layout;
  const from = int.mul(top, vec.lanes);
  for (let word = 0; word < leafWords; word++) {
    const [plane, row] = [Math.floor(word / RECORD), 2 * (word % RECORD)];
    const [even, odd] = [row, row + 1].map((each) => w.loadVector(from, rowAt(w, plane, each)));
    w.storeVector(
      first,
      leaves + word * column,
      vec.blend(vec.constant(0xffff), vec.shr(even, MARGIN), vec.shl(odd, MARGIN)),
    );
  }
}

function advanceSquares(w: HeapCode, circuits: readonly Circuit[], count: Int, stamp: Scalar): void {
  const { k } = w;
  const { int } = k;
  padKeys(w, count);
  w.eachVector(count, (first) => {
    loadRows(w, first);
    const generations = int.shr(stamp, 1);
    k.range(0, generations, 1, (done) => {
      const height = int.sub(SIDE - 2, int.shl(done, 1));
      const [even, odd] = circuits.map((circuit) => (): void => advanceRows(w, circuit, height));
      if (odd) k.if(is(int.and(int.add(stamp, done), 1), 'eq', 0), even, odd);
      else even();
    });
    storeMiddles(w, first, int.sub(MARGIN, generations));
  });
}

export function circuitBaseCase(rule: GateRule): BaseCase {
  const planes = planesFor(rule.states);
  return {
    name: rule.digest,
    format: new BitLeaves(planes),
    words: SIDE * planes * WIDEST_VECTOR,
    advance: (w: HeapCode, count: Scalar, stamp: Scalar): void =>
      advanceSquares(w, compileRule(rule, w.k.target.basis), count, stamp),
  };
}
