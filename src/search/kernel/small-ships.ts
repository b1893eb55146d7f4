// The quick test for ships: one whose period divides a step shows in two places in the plane's two copies. A table has
// the ships that such an area holds, with one slot for each key.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar } from '../../kernels/ir/program.js';
import { AT, COLUMNS, PLANE_STRIDE, SHIP_SLOT, SHIP_SLOT_BITS, SMALL_SIDE, STEP, STRIP_WORDS } from './layout.js';
import { absorbed } from './places.js';
import type { Edges } from './record.js';
import { stripAt, wordAt } from './rectangles.js';

/** Kernel code for a small area. */
export class SmallArea {
  private readonly start: Scalar;
  private readonly skip: Scalar;
  private readonly columns: Scalar;
  /** Of its rows, as words. */
  private readonly bytes: Scalar;

  constructor(
    private readonly k: KernelBuilder,
    [left, top, right, bottom]: Edges,
  ) {
    const { int } = k;
    const strip = stripAt(k, left);
    this.start = wordAt(k, int.constant(0), strip, top);
    this.skip = int.sub(left, int.mul(strip, COLUMNS));
    this.columns = int.sub(int.shl(2, int.sub(right, left)), 1);
    this.bytes = int.shl(int.add(int.sub(bottom, top), 1), 2);
  }

  static ifSmall(k: KernelBuilder, edges: Edges, body: (area: SmallArea) => void): void {
    const { int } = k;
    const longer = int.max(int.sub(edges[2], edges[0]), int.sub(edges[3], edges[1]));
    k.if(is(longer, 'lt', SMALL_SIDE), () => body(new SmallArea(k, edges)));
  }

  /** 0 if the copies show one form. Multiplying by the other's first cell moves each to the same columns. */
  difference(now: Scalar, before: Scalar): Scalar {
    const { k } = this;
    const { int } = k;
    const signs = [now, before].map(() => ({ sum: k.variable(0), first: k.variable(0) }));
    k.range(0, this.bytes, 4, (offset) => {
      for (const [index, copy] of [now, before].entries()) {
        const { sum, first } = signs[index];
        const cells = this.row(int.add(copy, offset));
        k.assign(first, int.select(is(first, 'eq', 0), int.and(cells, int.sub(0, cells)), first));
        k.assign(sum, int.select(is(cells, 'eq', 0), sum, int.add(int.mul(sum, 4099), cells)));
      }
    });
    const [a, b] = signs.map(({ sum }, index) => int.mul(sum, signs[1 - index].first));
    return int.select(is(a, 'eq', 0), 1, int.xor(a, b));
  }

  /** Gives the byte address of the area's slot. If that has another key, it writes this one, and does `otherwise`. */
  slot(now: Scalar, planes: number, otherwise: (slot: Scalar) => void): Scalar {
    const { k, bytes } = this;
    const { int } = k;
    const forRows = (visit: (cells: Scalar, offset: Scalar) => void): void =>
      k.range(0, bytes, 4, (offset) => {
        for (let plane = 0; plane < planes; plane++)
          visit(this.row(int.add(now, offset), plane), int.add(offset, int.mul(bytes, plane)));
      });
    const hash = k.variable(bytes);
    forRows((cells) => k.assign(hash, absorbed(k, hash, cells)));
    const slot = int.add(int.mul(int.shr(hash, 32 - SHIP_SLOT_BITS), 4 * SHIP_SLOT.end), 4 * AT.smallShips);
    const height = int.shr(bytes, 2);
    const differences = k.variable(int.xor(int.load(slot, 4 * SHIP_SLOT.height), height));
    int.store(slot, 4 * SHIP_SLOT.height, height);
    forRows((cells, offset) => {
      k.assign(differences, int.or(differences, int.xor(cells, int.load(int.add(slot, offset), 4 * SHIP_SLOT.key))));
      int.store(int.add(slot, offset), 4 * SHIP_SLOT.key, cells);
    });
    k.if(is(differences, 'ne', 0), () => otherwise(slot));
    return slot;
  }

  /** `offset` is a copy's address, plus the row's bytes. */
  private row(offset: Scalar, plane = 0): Scalar {
    const { int } = this.k;
    const [first, second] = [0, STRIP_WORDS].map((strip) =>
      int.shr(int.load(int.add(this.start, offset), 4 * (plane * PLANE_STRIDE + strip)), STEP),
    );
    return int.and(int.or(int.shr(first, this.skip), int.shl(second, int.sub(COLUMNS, this.skip))), this.columns);
  }
}
