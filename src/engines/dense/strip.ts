// The parts of the dense kernel that work on rows. Addresses are in bytes, and point at word 0 of plane 0.
import type { Circuit, Column, Side } from '../../circuit/circuit.js';
import type { Triple } from '../../circuit/features.js';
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
  // Starts a vector before the row above, so that every offset is positive.
  const corner = int.sub(from, rowBytes + vectorBytes);
  const target = k.variable(to);
  const source = k.variable(corner);
  const end = int.add(to, 4 * layout.words);
  k.loop(() => {
    const load = (row: number, offset: number): Vector => vec.load(source, (row + 1) * rowBytes + vectorBytes + offset);
    const column: Column<Vector> = {
      height: stripRows,
      read(row: number): Triple<Vector> {
        if (k.target.tuning !== 'zen5') return [load(row, -4), load(row, 0), load(row, 4)];
        // Its gates leave room for one slide, which costs less than a load across two lines.
        const centre = load(row, 0);
        return [vec.slide(load(row, -vectorBytes), centre, vec.lanes - 1), centre, load(row, 4)];
      },
      readAge: (row: number) =>
        Array.from({ length: layout.planes - 1 }, (_, age) => load(row, (age + 1) * planeBytes)),
      readPlane: (row: number, plane: number, side: Side) => load(row, plane * planeBytes + 4 * (side - 1)),
      write(row: number, planes: readonly Vector[]): void {
        for (const [plane, cells] of planes.entries()) vec.store(target, row * rowBytes + plane * planeBytes, cells);
      },
    };
    k.inAnyOrder(() => circuit.advance(vec, column));
    k.assign(source, int.add(source, vectorBytes));
    k.assign(target, int.add(target, vectorBytes));
    k.exitIf(is(target, 'notBelow', end));
  });
}

/** `RowLayout.seal` for every row of a strip, in each plane that is seen. */
export function sealStrip({ int }: KernelBuilder, { layout, edges, stripRows, seenPlanes }: Plan, strip: Scalar): void {
  const { words, width } = layout;
  const [last, beyond] = [layout.placeOf(width - 1), layout.placeOf(width)];
  const isFull = beyond.word === words;
  const westGhost = int.sub(strip, 4);

  for (let line = 0; line < stripRows * seenPlanes; line++) {
    const start = Math.floor(line / seenPlanes) * layout.rowStride + (line % seenPlanes) * layout.planeStride;
    const offsetOf = (word: number): number => 4 * (start + word + 1);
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
export function fillWallRow(
  k: KernelBuilder,
  { layout, edges, seenPlanes }: Plan,
  outside: Scalar,
  inside: Scalar,
): void {
  const { int, vec } = k;
  const isMirror = edges === 'reflect';
  const bytes = 4 * (layout.planeStride - layout.lanes);
  for (let plane = 0; plane < seenPlanes; plane++) {
    const start = 4 * plane * layout.planeStride;
    for (const ghost of [start - 4, start + 4 * layout.words])
      int.store(outside, ghost, isMirror ? int.load(inside, ghost) : 0);
    k.range(0, bytes, k.target.vectorBytes, (at) => {
      vec.store(int.add(outside, at), start, isMirror ? vec.load(int.add(inside, at), start) : vec.zero());
    });
  }
}
