import { LifeError } from '../../base/errors.js';
import { circuitRefusal, GATE_FAMILIES, type GateRule } from '../../circuit/compile.js';
import { type Cells, ForwardingCells } from '../../pattern/cells.js';
import { phaseAt } from '../../rule/family.js';
import type { CircuitJob, Engine, EngineKind } from '../engine.js';
import type { Thresholds } from '../thresholds.js';
import { thresholdsOf } from '../thresholds.js';
import { FieldCells, type Origin } from './cells.js';
import { type TileEdges, WALLS } from './code/ghosts.js';
import { TileField } from './field.js';
import { edgesOf } from './joined-edges.js';
import { DEPTH } from './layout.js';
import { PeriodSampler, ringMemory } from './period-sampler.js';
import { STEP_COST } from './task.js';
import { fillField, originFor, writeCell } from './writing.js';

/** In visits to a tile. */
const BETWEEN_CLOCK_READINGS = 20_000;

/** How many short steps are taken before long ones are considered again. A multiple of `DEPTH`. */
const SHORT_STEPS = 48;

/** Generations are counted as doubles, this many at a time. A multiple of every stride. */
const BATCH = 3n * 2n ** 48n;

export class TilesEngine extends ForwardingCells implements Engine {
  readonly planes: number;
  generation: bigint;
  /** How many generations are known to follow those of this `advance`. */
  protected beyond = 0;
  private readonly memory: number;
  protected field: TileField;
  protected cells: FieldCells;
  private sampler: PeriodSampler | undefined;
  private readonly thresholds: Thresholds;
  private nextSampling: number;

  constructor(
    job: CircuitJob,
    edges: TileEdges,
    cells: Cells,
    generation: bigint,
    private readonly origin: Origin = originFor(job.grid, cells),
  ) {
    super();
    this.planes = cells.planes;
    this.generation = generation;
    this.memory = job.memory;
    this.thresholds = thresholdsOf(job);
    this.nextSampling = this.thresholds.sampling;
    this.field = new TileField(job, edges, 2, phaseAt(job.rule, generation));
    this.cells = new FieldCells(this.field, this.origin);
    try {
      fillField(this.field, this.origin, cells);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  advance(generations: bigint, deadline: number): void {
    const end = this.generation + generations;
    while (this.generation < end) {
      const { isSettled, buffers, stride } = this.field;
      if (isSettled) this.generation = end - ((end - this.generation) % BigInt(buffers * stride));
      const left = end - this.generation;
      try {
        this.takeSteps(Number(left > BATCH ? BATCH + (left % BigInt(DEPTH)) : left));
      } catch (error) {
        this.shortenRingOrThrow(error);
      }
      if (this.generation < end && performance.now() >= deadline) return;
    }
  }

  /** Goes some of the way, and stops when it is time to look at the clock. */
  private takeSteps(generations: number): void {
    const { field } = this;
    const pause = field.work + BETWEEN_CLOCK_READINGS;
    let left = generations;
    try {
      while (left > 0 && field.work < pause) {
        this.setStride(this.strideFor(left));
        this.listTiles();
        if (field.isAtSeam && field.stride > 1) continue;
        const steps = field.stride > 1 ? Math.floor(left / DEPTH) : left % DEPTH || Math.min(left, SHORT_STEPS);
        left -= field.stride * field.step(steps, Math.min(pause, this.nextSampling));
        field.finishStep();
        if (field.work >= this.nextSampling) this.samplePeriods();
        if (field.isSettled || field !== this.field) break;
      }
    } finally {
      this.generation += BigInt(generations - left);
    }
  }

  protected listTiles(): void {
    this.field.prepare();
  }

  private setStride(stride: number): void {
    if (stride === this.field.stride) return;
    this.field.setStride(stride);
    this.sampler = undefined;
  }

  private samplePeriods(): void {
    const { field } = this;
    const buffers = this.sampler?.observe();
    this.sampler ??= new PeriodSampler(field, this.memory);
    if (buffers === undefined) return;
    if (buffers !== field.buffers) this.setBuffers(buffers);
    this.planSampling();
  }

  /** Samplings get rarer as the run goes on, so that they and the changes that they bring cost a small share. */
  private planSampling(): void {
    const { buffers, store, work } = this.field;
    const { sampling, strideChange } = this.thresholds;
    this.sampler = undefined;
    this.nextSampling = work + Math.max(sampling, work / 2, strideChange * buffers * store.count);
  }

  private setBuffers(buffers: number): void {
    const old = this.field;
    this.field = old.copy(buffers, buffers > 2 ? ringMemory(this.memory) : this.memory);
    this.cells = new FieldCells(this.field, this.origin);
    old.dispose();
  }

  /** A long ring is a luxury, and goes when memory runs out. */
  protected shortenRingOrThrow(error: unknown): void {
    if (!(error instanceof LifeError && error.code === 'memory' && this.field.buffers > 2)) throw error;
    this.setBuffers(2);
    this.planSampling();
  }

  /** Long steps cost half as much a generation, but changing the stride costs visits to every tile. */
  private strideFor(left: number): number {
    const { stride, store, buffers, activity, isAtSeam } = this.field;
    if (left < DEPTH || isAtSeam) return 1;
    if (stride === DEPTH) return DEPTH;
    if (left % DEPTH !== 0) return 1;
    const saving = ((left + this.beyond) * (activity + STEP_COST)) / 2;
    const { longStep, strideChange } = this.thresholds;
    const compiling = store.edgeCount > 0 ? 2 * longStep : longStep;
    return saving > strideChange * buffers * store.count && this.field.work + saving > compiling ? DEPTH : 1;
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    this.sampler = undefined;
    try {
      return writeCell(this.field, x - this.origin.x, y - this.origin.y, state);
    } catch (error) {
      this.shortenRingOrThrow(error);
      return this.setCell(x, y, state);
    }
  }

  dispose(): void {
    this.field.dispose();
  }
}

/** Keeps only the tiles that have cells, and visits only those that are changing. */
const tilesWith = (edgesFor: (job: CircuitJob) => TileEdges): EngineKind<GateRule> => ({
  name: 'tiles',
  families: GATE_FAMILIES,
  holds: 'leaves',
  learns: false,
  refusal: ({ rule }: CircuitJob): string | undefined => circuitRefusal('tiles', rule),
  load: (job: CircuitJob, cells: Cells, generation: bigint): Engine =>
    new TilesEngine(job, edgesFor(job), cells, generation),
});

/** It runs on every grid. */
export const tilesEngine = /* @__PURE__ */ tilesWith(edgesOf);
/** For a bundle that has only the plane. */
export const planeTilesEngine = /* @__PURE__ */ tilesWith(() => WALLS);
