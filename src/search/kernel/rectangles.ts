// Kernel code for rectangles of the plane's cells. A copy of the plane goes by its byte address.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { COLUMNS, PLANE_STRIDE, STEP, STRIP_WORDS } from './layout.js';
import type { Edges } from './record.js';

/** Exact for any x below 2^16. */
export const stripAt = ({ int }: KernelBuilder, x: Scalar): Scalar =>
  int.shr(int.mul(x, Math.ceil(2 ** 20 / COLUMNS)), 20);

export const wordAt = ({ int }: KernelBuilder, copy: Scalar, strip: Scalar, y: Scalar): Scalar =>
  int.add(copy, int.shl(int.add(int.mul(strip, STRIP_WORDS), y), 2));

export const grown = ({ int }: KernelBuilder, edges: Edges, margin: number): Edges =>
  edges.map((place, edge) => int.add(place, edge < 2 ? -margin : margin));

export const hullOf = ({ int }: KernelBuilder, a: Edges, b: Edges): Edges =>
  a.map((place, edge) => (edge < 2 ? int.min : int.max)(place, b[edge]));

/** Negative if two rectangles are more than `apart` from each other. */
export const nearness = ({ int }: KernelBuilder, a: Edges, b: Edges, apart: Int): Scalar =>
  [0, 1]
    .flatMap((axis) => [int.sub(a[axis + 2], b[axis]), int.sub(b[axis + 2], a[axis])])
    .map((overlap) => int.add(overlap, apart))
    .reduce(int.or);

/** A bit for each of `count` places from `start` on, which is set where a rectangle covers it. */
function covered({ int }: KernelBuilder, edges: Edges, axis: number, start: Scalar, count: number): Scalar {
  const from = (place: Scalar): Scalar => int.shl(-1, int.min(int.max(int.sub(place, start), 0), count));
  return int.and(from(edges[axis]), int.xor(from(int.add(edges[axis + 2], 1)), -1));
}

function forStrips(
  k: KernelBuilder,
  edges: Edges,
  visit: (strip: Scalar, columnsOf: (edges: Edges) => Scalar) => void,
): void {
  const { int } = k;
  k.range(stripAt(k, edges[0]), int.add(stripAt(k, edges[2]), 1), 1, (strip) =>
    visit(strip, (each) => int.shl(covered(k, each, 0, int.mul(strip, COLUMNS), COLUMNS), STEP)),
  );
}

/** 0 if a rectangle has no cells, but for those in `hole`. */
export function anyCells(k: KernelBuilder, planes: number, copy: Scalar, edges: Edges, hole?: Edges): Scalar {
  const { int, vec } = k;
  const found = k.variable(0);
  forStrips(k, edges, (strip, columnsOf) => {
    const columns = columnsOf(edges);
    const besideHole = hole && int.and(columns, int.xor(columnsOf(hole), -1));
    k.range(edges[1], int.add(edges[3], 1), vec.lanes, (y) => {
      const at = wordAt(k, copy, strip, y);
      const cells = Array.from({ length: planes }, (_, plane) => vec.load(at, 4 * plane * PLANE_STRIDE)).reduce(vec.or);
      const rowsWith = (mask: Scalar): Scalar => vec.nonZeroLanes(vec.and(cells, vec.splat(mask)));
      const rows = besideHole
        ? int.or(rowsWith(besideHole), int.and(rowsWith(columns), int.xor(covered(k, hole, 1, y, vec.lanes), -1)))
        : rowsWith(columns);
      const inside = int.sub(int.shl(2, int.min(int.sub(edges[3], y), vec.lanes)), 1);
      k.assign(found, int.or(found, int.and(rows, inside)));
    });
  });
  return found;
}

export function erase(k: KernelBuilder, planes: number, copies: readonly Scalar[], edges: Edges): void {
  const { int } = k;
  forStrips(k, edges, (strip, columnsOf) => {
    const kept = int.xor(columnsOf(edges), -1);
    k.range(edges[1], int.add(edges[3], 1), 1, (y) => {
      for (const at of copies.map((copy) => wordAt(k, copy, strip, y)))
        for (let offset = 0; offset < 4 * planes * PLANE_STRIDE; offset += 4 * PLANE_STRIDE)
          int.store(at, offset, int.and(int.load(at, offset), kept));
    });
  });
}

export const oneIf = ({ int }: KernelBuilder, ...comparison: Parameters<typeof is>): Scalar =>
  int.select(is(...comparison), 1, 0);
