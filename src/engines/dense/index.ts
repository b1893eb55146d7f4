import { remedies } from '../../base/remedies.js';
import { circuitRefusal, GATE_FAMILIES, type GateRule } from '../../circuit/compile.js';
import type { KernelFunction } from '../../kernels/runtime/backend.js';
import type { Cells } from '../../pattern/cells.js';
import { isFiniteGrid } from '../../topology/grid.js';
import type { CircuitJob, Engine, EngineKind } from '../engine.js';
import { thresholdsOf } from '../thresholds.js';
import { Band } from './band.js';
import { BandCells } from './band-cells.js';
import { fillBorders } from './borders.js';
import { planFor } from './plan.js';
import { writeSeams } from './seam-tables.js';
import { seamKernel } from './seams.js';
import { slabHeights } from './slabs.js';
import { wholeGridKernel } from './wavefront.js';

/** A pass cannot stop halfway, so on a very large grid it takes fewer generations. */
const LONGEST_PASS_MS = 400;
/** A low guess, until the first pass has been timed. */
const FIRST_CELLS_PER_MS = 5e6;
/** The work in one call of the kernel that takes a whole grid through any number of generations. */
const WHOLE_PASS_WORDS = 2 ** 20;

/** Every cell of a finite grid, in every generation. */
export class DenseEngine extends BandCells implements Engine {
  generation: bigint;
  private readonly cellCount: number;
  private readonly longestPass: number;
  /** Of a grid with seams: the kernel that takes it through a pass, or else the one that fills its halos. */
  private readonly seams: Partial<Record<'advance' | 'fill', KernelFunction>> = {};
  private generationsDone = 0;
  private msPerGeneration: number;

  constructor(band: Band, cells: Cells, generation: bigint) {
    super(band);
    this.fill(cells);
    this.generation = generation;
    this.cellCount = band.job.grid.width * band.rows;
    this.msPerGeneration = this.cellCount / FIRST_CELLS_PER_MS;
    const { job, plan, slabGroups, slabs } = band;
    const [{ arena, seamSpace }] = slabGroups;
    this.longestPass = plan.seamWords > 0 && seamSpace === 0 ? 1 : plan.depth;
    if (seamSpace === 0) return;
    writeSeams(band);
    if (slabs.length === 1 && plan.depth === 1) {
      this.seams.advance = wholeGridKernel(job, plan).bind(arena);
      this.longestPass = Math.ceil(WHOLE_PASS_WORDS / (band.rows * plan.layout.rowStride));
    } else {
      this.seams.fill = seamKernel(job.backend, plan).bind(arena);
      // The halo beyond one edge comes from the slab at the other.
      this.longestPass = Math.min(plan.depth, slabs[0].rows, slabs[slabs.length - 1].rows);
    }
  }

  advance(generations: bigint, deadline: number): void {
    const { band } = this;
    const end = this.generation + generations;
    const gates = (this.generationsDone + Number(generations)) * this.cellCount * band.plan.gates;
    const threads = gates >= thresholdsOf(band.job).denseThreads ? band.job.threads : 1;
    for (let now = performance.now(); this.generation < end; ) {
      const affordable = Math.max(1, Math.floor(LONGEST_PASS_MS / this.msPerGeneration));
      const count = Math.min(Number(end - this.generation), this.longestPass, affordable);
      this.pass(count, threads);
      this.generationsDone += count;
      const start = now;
      now = performance.now();
      this.msPerGeneration = (now - start) / count;
      if (now >= deadline) return;
    }
  }

  stepOnce(): void {
    this.pass(1, 1);
  }

  dispose(): void {
    this.band.dispose();
  }

  private pass(generations: number, threads: number): void {
    const { band, seams } = this;
    const tables = 4 * band.slabGroups[0].seamSpace;
    if (seams.advance) seams.advance(tables, generations, band.buffer, Number(this.generation & 1n), 0);
    else {
      if (seams.fill) seams.fill(tables, band.buffer, generations, 0, 0);
      else if (band.plan.seamWords > 0) fillBorders(band);
      band.shareHalos(generations);
      band.sweep(0, band.slabs.length, generations, this.generation, threads);
    }
    band.endPass(generations);
    this.generation += BigInt(generations);
    this.changed();
  }
}

export const denseEngine: EngineKind<GateRule> = {
  name: 'dense',
  families: GATE_FAMILIES,
  holds: 'grid',
  learns: false,
  refusal: ({ rule, grid }: CircuitJob): string | undefined =>
    isFiniteGrid(grid)
      ? circuitRefusal('dense', rule)
      : `the dense engine needs a finite grid: ${remedies().boundGrid()}, or use tiles or hashlife`,
  load(job: CircuitJob, cells: Cells, generation: bigint): Engine {
    const plan = planFor(job, job.grid.height);
    return new DenseEngine(new Band(job, plan, 0, slabHeights(plan, job.grid.height, job)), cells, generation);
  },
};
