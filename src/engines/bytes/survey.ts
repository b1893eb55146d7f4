import { defineKernel } from '../../kernels/ir/builder.js';
import type { Arena } from '../../kernels/runtime/arena.js';
import { type Backend, cachedKernel, type Kernel, type KernelFunction } from '../../kernels/runtime/backend.js';
import { extendRows } from './kernel.js';
import { type ByteLayout, HEADER, LINE } from './layout.js';
import type { Stepper } from './stepper.js';

/** The live cells of some rows: their number, and the columns and rows around them. */
export interface Totals {
  population: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const noCells = (): Totals => ({ population: 0, left: Infinity, top: Infinity, right: 0, bottom: 0 });

export interface CountKernel {
  readonly arena: Arena;
  /**
   * Counts the live cells of a rectangle, from its address, width, height and column mask. At the last address it leaves
   * their first row and the row after their last, and a line later a byte for each column: 1 where it has any.
   */
  readonly call: KernelFunction;
}

export const counterFor = (backend: Backend, arena: Arena): CountKernel => ({
  arena,
  call: surveyKernel(backend).bind(arena),
});

export function surveyKernel(backend: Backend): Kernel {
  const size = backend.vectorBytes;
  return cachedKernel(backend, 'byte survey', () =>
    defineKernel(backend, (k, [cells, width, height, mask, tally]) => {
      const { int, vec } = k;
      const [top, bottom, sums] = [k.variable(height), k.variable(0), k.variable(vec.zero())];
      k.range(0, width, size, (x) => vec.store(int.add(tally, x), LINE, vec.zero()));
      k.range(0, height, 1, (y) => {
        const row = int.add(cells, int.mul(y, int.load(HEADER.pitch)));
        const inRow = k.variable(0);
        k.range(0, width, size, (x) => {
          const ones = vec.constant(0x01010101);
          const live = vec.min(vec.and(vec.load(int.add(row, x)), vec.load(int.add(mask, x))), ones, 8);
          vec.store(int.add(tally, x), LINE, vec.or(vec.load(int.add(tally, x), LINE), live));
          // The product's top byte is the sum of the four.
          k.assign(sums, vec.add(sums, vec.shr(vec.mul(live, ones), 24)));
          k.assign(inRow, int.or(inRow, vec.nonZeroLanes(live)));
        });
        extendRows(k, top, bottom, y, inRow);
      });
      int.store(tally, 0, top);
      int.store(tally, 4, bottom);
      k.return(Array.from({ length: vec.lanes }, (_, lane) => vec.lane(sums, lane)).reduce((a, b) => int.add(a, b)));
    }),
  );
}

/** Counts one buffer's cells in the rows from `top` up to `bottom`, and keeps each tile's count until it changes. */
export class Survey {
  private readonly occupied = new Map<number, Totals>();
  private readonly changed = new Set<number>();
  private allChanged = false;
  private sum: Totals | undefined;

  constructor(
    private readonly counter: CountKernel,
    private readonly layout: ByteLayout,
    private readonly tile: Stepper['tile'],
    private readonly cells: number,
    private readonly rows: { readonly top: number; readonly bottom: number },
  ) {}

  /** Notes a change in a rectangle inside the grid. */
  touch(left: number, top: number, right: number, bottom: number): void {
    this.sum = undefined;
    if (this.allChanged) return;
    const { width, height } = this.tile;
    for (let row = Math.floor(top / height); row * height < bottom; row++)
      for (let column = Math.floor(left / width); column * width < right; column++)
        this.changed.add(row * this.layout.tilesAcross + column);
  }

  touchAll(): void {
    this.sum = undefined;
    this.allChanged = true;
  }

  /** One for each tile that has cells. */
  boxes(): Totals[] {
    for (const tile of this.allChanged ? Array(this.layout.tileCount).keys() : this.changed) {
      const totals = this.count(tile);
      if (totals.population > 0) this.occupied.set(tile, totals);
      else this.occupied.delete(tile);
    }
    this.changed.clear();
    this.allChanged = false;
    return [...this.occupied.values()];
  }

  totals(): Totals {
    if (this.sum) return this.sum;
    const sum = noCells();
    for (const { population, left, top, right, bottom } of this.boxes()) {
      sum.population += population;
      sum.left = Math.min(sum.left, left);
      sum.top = Math.min(sum.top, top);
      sum.right = Math.max(sum.right, right);
      sum.bottom = Math.max(sum.bottom, bottom);
    }
    this.sum = sum;
    return sum;
  }

  private count(tile: number): Totals {
    const { tilesAcross, pitch, mask, tally } = this.layout;
    const left = (tile % tilesAcross) * this.tile.width;
    const start = Math.floor(tile / tilesAcross) * this.tile.height;
    const top = Math.max(start, this.rows.top);
    const width = Math.min(this.tile.width, this.layout.width - left);
    const height = Math.min(start + this.tile.height, this.rows.bottom) - top;
    const population = this.counter.call(this.cells + top * pitch + left, width, height, mask + left, tally);
    if (population === 0) return noCells();
    const { words } = this.counter.arena;
    const columns = new Uint8Array(words.buffer, words.byteOffset + tally + LINE, width);
    return {
      population,
      left: left + columns.indexOf(1),
      top: top + words[tally / 4],
      right: left + columns.lastIndexOf(1) + 1,
      bottom: top + words[tally / 4 + 1],
    };
  }
}
