import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import { rowsOf } from './layout.js';
import { countKernel, MOST_TILES_COUNTED } from './scans.js';
import type { TileStore } from './store.js';
import type { WorkList } from './work-list.js';

/** Totals are kept up to date for this many steps after one was asked for. */
const PATIENCE = 4;

/** Counts the cells of a layer. Asked after every few steps, it counts only the tiles that were visited. */
export class PopulationCounter {
  private readonly totals: (number | undefined)[] = [];
  private kernel: KernelFunction | undefined;
  private patience = 0;
  /** The list of the step that is under way. */
  private first = 0;
  private end = 0;

  constructor(
    private readonly backend: Backend,
    private readonly store: TileStore,
  ) {}

  total(layer: number): number {
    const { recordWords, end } = this.store;
    this.patience = PATIENCE;
    this.totals[layer] ??= this.count(recordWords, end, recordWords, layer);
    return this.totals[layer];
  }

  /** Whether it wants to see every step. */
  get isFollowing(): boolean {
    return this.patience > 0;
  }

  /** Call this after a change that `beforeStep` and `afterStep` have not seen. */
  forget(): void {
    this.patience = 0;
    this.totals.length = 0;
  }

  /** The listed tiles, no two the same, are about to have this layer written. */
  beforeStep({ list, count }: WorkList, layer: number): void {
    if (this.patience === 0) return;
    if (--this.patience === 0) this.forget();
    this.first = list;
    this.end = list + count;
    this.addListed(layer, -1);
  }

  afterStep(layer: number): void {
    if (this.patience > 0) this.addListed(layer, 1);
  }

  private addListed(layer: number, sign: number): void {
    const total = this.totals[layer];
    if (total !== undefined) this.totals[layer] = total + sign * this.count(this.first, this.end, 1, layer);
  }

  private count(first: number, end: number, distance: number, layer: number): number {
    const { arena, shape } = this.store;
    this.kernel ??= countKernel(this.backend, shape.planes).bind(arena);
    const share = distance * MOST_TILES_COUNTED;
    let sum = 0;
    for (let at = first; at < end; at += share)
      sum += this.kernel(at << 2, Math.min(at + share, end) << 2, distance << 2, 4 * rowsOf(layer, shape.planes), 0);
    return sum;
  }
}
