// Strides are odd, so engines that have come equally far agree on where tiles lie, and can trade them as they are.
import type { Span } from '../../base/spans.js';
import type { Cells } from '../../pattern/cells.js';
import { LEAF_SIDE } from '../../quadtree/quadtree.js';
import { type BandEngine, type Load, sampleOf } from '../band.js';
import type { CircuitJob } from '../engine.js';
import type { Origin } from './cells.js';
import { TilesEngine } from './index.js';
import { edgesOf } from './joined-edges.js';
import { DEPTH, FLAGS, IN_USE, SIDE, startOf, TILE_Y } from './layout.js';
import { RowTrader } from './row-trader.js';

export class TileBand extends TilesEngine implements BandEngine {
  readonly stride = DEPTH;
  private lastTrader: RowTrader | undefined;

  constructor(job: CircuitJob, cells: Cells, generation: bigint, origin: Origin) {
    super(job, edgesOf(job), cells, generation, origin);
  }

  pass(generations: number, beyond: number): void {
    this.beyond = beyond;
    this.lastTrader?.noteGenerations(generations);
    this.advance(BigInt(generations), Infinity);
  }

  copyRows(rows: Span): Uint8Array {
    return this.trader.copy(rows);
  }

  replaceRows(rows: Span, copy: Uint8Array): void {
    try {
      this.trader.replace(rows, copy);
    } catch (error) {
      this.shortenRingOrThrow(error);
      this.replaceRows(rows, copy);
    }
  }

  load(): Load {
    const { store, workList, buffer } = this.field;
    const { words, recordWords } = store;
    const rowOf = (tile: number): number => startOf(words[tile + TILE_Y], buffer & 1) + SIDE / 2;
    const records = sampleOf(store.end / recordWords - 1).map((index) => (index + 1) * recordWords);
    return {
      working: sampleOf(workList.count).map((index) => rowOf(words[workList.list + index] >>> 2)),
      holding: records.filter((tile) => words[tile + FLAGS] & IN_USE).map(rowOf),
      work: workList.count,
      leaves: store.count * (SIDE / LEAF_SIDE) ** 2,
      fullness: store.count / store.mostTiles,
    };
  }

  private get trader(): RowTrader {
    if (this.lastTrader?.field !== this.field) this.lastTrader = new RowTrader(this.field);
    return this.lastTrader;
  }
}
