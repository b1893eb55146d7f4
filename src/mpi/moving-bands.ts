// Bands of rows on `tiles`, whose borders follow the work. Each rank runs an ordinary engine on the whole grid, which
// has only its band and its halos. The missing cells beyond spoil `reach` rows of a halo in each generation.
import { roundUp } from '../base/bits.js';
import { maxBig } from '../base/box.js';
import { planesFor } from '../base/planes.js';
import { intersectSpans, type Span, subtractSpans } from '../base/spans.js';
import type { BandEngine } from '../engines/band.js';
import { ByteBand } from '../engines/bytes/band.js';
import { rangeStepper } from '../engines/bytes/range/stepper.js';
import { tableStepper } from '../engines/bytes/table/stepper.js';
import { canRun, type Job } from '../engines/engine.js';
import { TileBand } from '../engines/tiles/band.js';
import type { Origin } from '../engines/tiles/cells.js';
import { tilesEngine } from '../engines/tiles/index.js';
import { SIDE } from '../engines/tiles/layout.js';
import type { Cells } from '../pattern/cells.js';
import { withEmptyPlanesTo } from '../pattern/states.js';
import { cellsWithin } from '../pattern/within.js';
import type { TableRule } from '../rule/table/rule.js';
import { Balancer } from './balance.js';
import { Bands } from './bands.js';
import type { Ranks } from './ranks.js';
import { type Review, SharedEngine } from './shared-engine.js';

/** The rows of a halo: until the work has been seen, and at most. One generation may need more. */
const [FIRST_HALO, DEEPEST_HALO] = [24, 384];
/** Rows travel in whole tiles, which makes a halo about this much deeper. */
const SPARE_ROWS = SIDE;
const NO_ROWS = new Uint8Array(0);

export function loadBand(job: Job, cells: Cells, generation: bigint, origin: Origin): BandEngine {
  const { rule } = job;
  if (canRun(tilesEngine, job)) return new TileBand(job, cells, generation, origin);
  const stepper = rule.family === 'range' ? rangeStepper({ ...job, rule }) : tableStepper(job as Job<TableRule>);
  return new ByteBand(job, stepper, cells, generation, origin);
}

/** The generations of a pass that cost least: an exchange for each pass, and two halos in each generation. */
export function depthFor(exchangeMs: number, rowMs: number, reach: number, stride: number): number {
  const halo = Math.min(Math.sqrt((exchangeMs * reach) / (2 * rowMs)), DEEPEST_HALO);
  return roundUp(Math.max(1, halo / reach), stride);
}

export class MovingBands extends SharedEngine {
  readonly name = 'tiles';
  readonly planes: number;
  readonly stride: number;
  depth: number;
  private readonly band: BandEngine;
  private readonly balancer = new Balancer(this.ranks);
  /** Where the band's engine may have cells. */
  private reached: readonly Span[];
  /** The exchanges since the last review: their time, and their halos' rows with the spare ones. */
  private traded = { ms: 0, rows: 0 };
  /** A rank that has failed goes on trading, with nothing to give, so that all come to the next meeting. */
  private failure: { readonly error: unknown } | undefined;

  constructor(
    ranks: Ranks,
    private readonly job: Job,
    public division: Bands,
    cells: Cells,
    public generation: bigint,
    private readonly exchangeMs: number,
  ) {
    super(ranks);
    this.planes = cells.planes;
    this.band = loadBand(
      job,
      withEmptyPlanesTo(cellsWithin(cells, this.ownRegion), planesFor(job.rule.states)),
      generation,
      division.origin,
    );
    this.stride = this.band.stride;
    this.depth = roundUp(FIRST_HALO / job.rule.reach, this.stride);
    this.reached = division.rowsOf(ranks.rank);
  }

  get own(): Cells {
    this.keepOnly(this.division.rowsOf(this.ranks.rank));
    this.throwFailure();
    return withEmptyPlanesTo(this.band, this.planes);
  }

  advance(generations: bigint): void {
    const end = this.generation + generations;
    const goal = maxBig(this.goal, end);
    while (this.generation < end) {
      const count = Math.min(Number(end - this.generation), this.depth);
      const halo = count * this.job.rule.reach;
      const start = performance.now();
      this.exchange(this.division, halo);
      this.traded.ms += performance.now() - start;
      this.traded.rows += halo + SPARE_ROWS;
      this.generation += BigInt(count);
      this.guarded(() => this.band.pass(count, Number(goal - this.generation)));
      this.reached = this.division.rowsOf(this.ranks.rank, 2 * halo);
    }
    this.throwFailure();
  }

  review(busyMs: number, generations: number): Review {
    const { division, job } = this;
    const { borders, rowMs, ...review } = this.balancer.review(division, this.band.load(), busyMs, generations);
    // The rank that waits least shows what a row's journey costs.
    const tradedRowMs = -this.ranks.max([this.ownRegion ? -this.traded.ms / this.traded.rows : -Infinity])[0];
    this.traded = { ms: 0, rows: 0 };
    this.depth = depthFor(this.exchangeMs + SPARE_ROWS * (tradedRowMs + rowMs), rowMs, job.rule.reach, this.stride);
    if (borders) this.exchange(new Bands(job.grid, division.origin, borders), 0);
    this.throwFailure();
    return review;
  }

  dispose(): void {
    this.band.dispose();
  }

  /** Gets the rows of its next band and halos from their owners, and drops all others. */
  private exchange(next: Bands, halo: number): void {
    const { ranks, division, band } = this;
    const { rank } = ranks;
    const [owned, wanted] = [division.rowsOf(rank), next.rowsOf(rank, halo)];
    const withOthers = (peers: number[], rowsFor: (peer: number) => Span[]): [number, Span][] =>
      peers.flatMap((peer) => (peer === rank ? [] : rowsFor(peer).map((rows): [number, Span] => [peer, rows])));
    const given = withOthers(next.ranksNear(owned, halo), (peer) => intersectSpans(owned, next.rowsOf(peer, halo)));
    const taken = withOthers(division.ranksNear(wanted), (peer) => intersectSpans(division.rowsOf(peer), wanted));
    const copies = ranks.trade(
      given.map(([peer, rows]) => [peer, this.guarded(() => band.copyRows(rows)) ?? NO_ROWS]),
      taken.map(([peer]) => peer),
    );
    this.keepOnly(wanted);
    for (const [index, [, rows]] of taken.entries()) this.guarded(() => band.replaceRows(rows, copies[index]));
    [this.division, this.reached] = [next, wanted];
  }

  private keepOnly(kept: readonly Span[]): void {
    for (const rows of subtractSpans(this.reached, kept)) this.guarded(() => this.band.replaceRows(rows, NO_ROWS));
    this.reached = kept;
  }

  private guarded<T>(work: () => T): T | undefined {
    try {
      return this.failure ? undefined : work();
    } catch (error) {
      this.failure = { error };
      return undefined;
    }
  }

  private throwFailure(): void {
    if (this.failure) throw this.failure.error;
  }
}
