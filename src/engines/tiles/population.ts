import type { Backend, KernelFunction } from '../../kernels/runtime/backend.js';
import { countKernel, MOST_TILES_COUNTED } from './code/scans.js';
import { rowsOf } from './layout.js';
import type { TileStore } from './store.js';
import type { WorkList } from './work-list.js';

/** Totals are kept up to date for this many steps after one was asked for. */
const PATIENCE = 4;

/** Counts the cells of a buffer. Asked after every few steps, it counts only the tiles that were visited. */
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

  total(buffer: number): number {
    const { recordWords, end } = this.store;
    this.patience = PATIENCE;
    this.totals[buffer] ??= this.count(recordWords, end, recordWords, buffer);
    return this.totals[buffer];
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

  /** The listed tiles, no two the same, are about to have this buffer written. */
  beforeStep({ list, count }: WorkList, buffer: number): void {
    if (this.patience === 0) return;
    if (--this.patience === 0) this.forget();
    this.first = list;
    this.end = list + count;
    this.addListed(buffer, -1);
  }

  afterStep(buffer: number): void {
    if (this.patience > 0) this.addListed(buffer, 1);
  }

  /** Call this after an edit. */
  add(buffer: number, births: number): void {
    const total = this.totals[buffer];
    if (total !== undefined) this.totals[buffer] = total + births;
  }

  private addListed(buffer: number, sign: number): void {
    const total = this.totals[buffer];
    if (total !== undefined) this.totals[buffer] = total + sign * this.count(this.first, this.end, 1, buffer);
  }

  private count(first: number, end: number, distance: number, buffer: number): number {
    const { arena, shape } = this.store;
    this.kernel ??= countKernel(this.backend, shape.planes).bind(arena);
    const share = distance * MOST_TILES_COUNTED;
    let sum = 0;
    for (let at = first; at < end; at += share)
      sum += this.kernel(at << 2, Math.min(at + share, end) << 2, distance << 2, 4 * rowsOf(buffer, shape.planes), 0);
    return sum;
  }
}
