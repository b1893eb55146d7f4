// The parts of the dense kernel that work on rows. Addresses are in bytes, and point at word 0 of plane 0.
import type { Circuit } from '../../circuit/circuit.js';
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar, Vector } from '../../kernels/ir/program.js';
import type { Plan } from './plan.js';

/** Advances the strip at `from` into the one at `to`, one column of vectors after another. */
export function advanceStrip(
  k: KernelBuilder,
  { layout, stripRows }: Plan,
  circuit: Circuit,
  from: Scalar,
  to: Scalar,
): void {
  const { int, vec } = k;
  const { vectorBytes } = k.target;
  const [rowBytes, planeBytes] = [4 * layout.rowStride, 4 * layout.planeStride];
  // Starts at the north-west neighbour, so that every offset is positive.
  const corner = int.sub(from, rowBytes + 4);
  const target = k.variable(to);
  const source = k.variable(corner);
  const end = int.add(to, 4 * layout.words);
  k.loop(() => {
    const load = (row: number, offset: number): Vector => vec.load(source, (row + 1) * rowBytes + 4 + offset);
    circuit.advance(vec, {
      height: stripRows,
      read: (row: number) => [load(row, -4), load(row, 0), load(row, 4)],
      readAge: (row: number) =>
        Array.from({ length: layout.planes - 1 }, (_, age) => load(row, (age + 1) * planeBytes)),
      write(row: number, planes: readonly Vector[]): void {
        for (const [plane, cells] of planes.entries()) vec.store(target, row * rowBytes + plane * planeBytes, cells);
      },
    });
    k.assign(source, int.add(source, vectorBytes));
    k.assign(target, int.add(target, vectorBytes));
    k.exitIf(is(target, 'notBelow', end));
  });
}

/** `RowLayout.seal` for every row of a strip. */
export function sealStrip({ int }: KernelBuilder, { layout, edges, stripRows }: Plan, strip: Scalar): void {
  const { words, width } = layout;
  const [last, beyond] = [layout.placeOf(width - 1), layout.placeOf(width)];
  const isFull = beyond.word === words;
  const westGhost = int.sub(strip, 4);

  for (let row = 0; row < stripRows; row++) {
    const offsetOf = (word: number): number => 4 * (row * layout.rowStride + word + 1);
    const load = (word: number): Scalar => int.load(westGhost, offsetOf(word));
    const store = (word: number, value: Int): void => int.store(westGhost, offsetOf(word), value);
    if (isFull && edges === 'torus') {
      store(-1, int.rotl(load(words - 1), 1));
      store(words, int.rotl(load(0), 31));
      continue;
    }
    const firstCell = (): Scalar => int.and(load(0), 1);
    const lastCell = (): Scalar => int.and(int.shr(load(last.word), last.bit), 1);
    const [west, east] =
      edges === 'zero' ? [] : edges === 'torus' ? [lastCell(), firstCell()] : [firstCell(), lastCell()];
    const withEast = (word: Scalar): Scalar => (east ? int.or(word, int.shl(east, beyond.bit)) : word);

    if (!isFull) store(beyond.word, withEast(int.and(load(beyond.word), ~(1 << beyond.bit))));
    const eastGhost = int.shr(load(0), 1);
    store(words, isFull ? withEast(eastGhost) : eastGhost);
    const shifted = int.shl(load(words - 1), 1);
    store(-1, west ? int.or(shifted, west) : shifted);
  }
}

/** Makes the row beyond a wall what the wall shows: nothing, or the row inside it. */
export function fillWallRow(k: KernelBuilder, { layout, edges }: Plan, outside: Scalar, inside: Scalar): void {
  const { int, vec } = k;
  const isMirror = edges === 'reflect';
  int.store(outside, -4, isMirror ? int.load(inside, -4) : 0);
  int.store(outside, 4 * layout.words, isMirror ? int.load(inside, 4 * layout.words) : 0);
  const bytes = 4 * (layout.planeStride - layout.lanes);
  k.range(0, bytes, k.target.vectorBytes, (at) => {
    vec.store(int.add(outside, at), 0, isMirror ? vec.load(int.add(inside, at)) : vec.zero());
  });
}
