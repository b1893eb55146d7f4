import { compileRule } from '../../circuit/compile.js';
import type { Device } from './device.js';
import type { GpuStore } from './store.js';
import { DEPTHS, SHAPES, type ShaderPlan, Tuner } from './tuning.js';
import type { Wall } from './wgsl/generation.js';
import { HOUSEKEEPING_LANES, sealShader } from './wgsl/housekeeping.js';
import { stepShader } from './wgsl/step.js';
import { keptRows, keptWords } from './wgsl/tile.js';

/** Passes are submitted in batches of about this many milliseconds, to spread the cost of waiting for them. */
const BATCH_TIME = 20;
const MOST_PASSES = 256;
/** Windows resets a GPU that spends two seconds on one piece of work. */
const LONGEST_DISPATCH = 100;
/** A low guess, until the first batch has been timed. */
const FIRST_CELLS_PER_MS = 1e6;

/** What trials have found, for the next grid of the same kind. */
const tuners = new WeakMap<Device, Map<string, Tuner>>();

function tunerFor({ device, assignment, layout }: GpuStore): Tuner {
  const { rule, grid, rows, sharedDepth } = assignment;
  const depths = sharedDepth ? [sharedDepth] : [...new Set(DEPTHS.map((depth) => Math.min(depth, layout.halo)))];
  const known = tuners.get(device) ?? new Map<string, Tuner>();
  const key = `${rule.digest} ${grid.kind} ${grid.width} ${rows} ${depths}`;
  const tuner = known.get(key) ?? new Tuner(rule, device.adapter, depths);
  tuners.set(device, known.set(key, tuner));
  return tuner;
}

export function dispatch(
  pass: GPUComputePassEncoder,
  pipeline: GPUComputePipeline,
  buffers: GPUBindGroup,
  x: number,
  y = 1,
): void {
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, buffers);
  pass.dispatchWorkgroups(x, y);
}

/** Passes that the device has been given. Times are in milliseconds. */
interface Batch {
  readonly plan: ShaderPlan;
  readonly generations: number;
  readonly compiling: number;
  readonly start: number;
  readonly end: Promise<number>;
}

/** Advances the cells of a store. */
export class GpuStepper {
  readonly tuner: Tuner;
  private msPerGeneration: number;
  /** When the last batch that was timed ended, or 0. */
  private lastEnd = 0;

  constructor(private readonly store: GpuStore) {
    this.tuner = tunerFor(store);
    this.msPerGeneration = (store.assignment.grid.width * store.assignment.rows) / FIRST_CELLS_PER_MS;
  }

  /**
   * Advances by at least one of the `wanted` generations, until about the deadline, and tells by how many. A share of a
   * grid runs them all. Each batch is recorded while the one before runs, so the device does not wait.
   */
  async advance(wanted: number, phase: number, deadline: number): Promise<number> {
    let running = await this.startBatch(wanted, phase);
    let done = running.generations;
    while (done < wanted && performance.now() < deadline) {
      // Compiling for another plan would spoil the time of this batch, and the first one tells how long the next may be.
      const overlaps = running.plan === this.tuner.plan && this.lastEnd > 0;
      if (!overlaps) await this.time(running);
      const next = await this.startBatch(wanted - done, (phase + done) % 2);
      if (overlaps) await this.time(running);
      running = next;
      done += next.generations;
    }
    await this.time(running);
    // A device that has been lost passes for one that is done, but cannot be read.
    await this.store.fetch(this.store.slabs[0].buffers[this.store.side], 0, 4, () => {});
    return done;
  }

  /** Submits passes of `depth` generations each. */
  async start(plan: ShaderPlan, passes: number, depth: number, phase: number): Promise<Batch> {
    const called = performance.now();
    const { store } = this;
    const { device, slabs, layout } = store;
    const { rule, grid } = store.assignment;
    const { basis, shape } = plan;
    const wall = grid.kind === 'torus' ? undefined : (grid.kind as Wall);
    const step = await device.pipeline(`step ${rule.digest} ${wall} ${basis} ${SHAPES.indexOf(shape)}`, () =>
      stepShader(compileRule(rule, basis), shape, wall),
    );
    const seal = wall ? undefined : await device.pipeline(`seal ${layout.planes}`, () => sealShader(layout.planes));

    const start = performance.now();
    await device.checked(() => {
      store.describe(depth, phase);
      const sweeps = slabs.map(({ rows, uniform, buffers }) =>
        [0, 1].map((side) => {
          const sealed = seal && device.bind(seal, [uniform, buffers[side]]);
          const stepped = device.bind(step, [uniform, buffers[side], buffers[1 - side]]);
          const tiles = [layout.span / keptWords(shape), rows / keptRows(shape, depth)].map(Math.ceil);
          return (encoder: GPUCommandEncoder): void => {
            const pass = encoder.beginComputePass();
            if (seal && sealed) dispatch(pass, seal, sealed, Math.ceil((rows + 2 * layout.halo) / HOUSEKEEPING_LANES));
            dispatch(pass, step, stepped, tiles[0], tiles[1]);
            pass.end();
          };
        }),
      );
      this.submit(sweeps, passes, depth);
    });
    return { plan, generations: passes * depth, start, compiling: start - called, end: device.whenDone() };
  }

  private startBatch(wanted: number, phase: number): Promise<Batch> {
    const { store } = this;
    const { plan } = this.tuner;
    const affordable = Math.max(1, Math.floor((LONGEST_DISPATCH * store.slabs.length) / this.msPerGeneration));
    const depth = store.assignment.sharedDepth ? wanted : Math.min(wanted, plan.depth, affordable);
    // The passes of a batch share one uniform, so they all have to start in the same phase.
    const most = depth % store.assignment.rule.phaseCount === 0 ? Math.min(wanted / depth, MOST_PASSES) : 1;
    const passes = Math.max(1, Math.floor(Math.min(most, BATCH_TIME / (depth * this.msPerGeneration))));
    return this.start(plan, passes, depth, phase);
  }

  /** Waits for a batch, and learns from the time that it had the device. */
  private async time({ plan, generations, start, compiling, end }: Batch): Promise<void> {
    const begun = Math.max(start, this.lastEnd);
    this.lastEnd = await end;
    const running = Math.max(this.lastEnd - begun, 1e-3);
    this.msPerGeneration = running / generations;
    this.tuner.record(plan, generations, { running, compiling });
  }

  /** `sweeps` record the dispatches of each slab, from either of its buffers. */
  private submit(sweeps: ((encoder: GPUCommandEncoder) => void)[][], passes: number, depth: number): void {
    const { store } = this;
    if (passes === 1 && depth * this.msPerGeneration > BATCH_TIME) {
      // A watchdog times each submission, so a long pass goes slab by slab.
      store.device.submit((encoder) => store.shareHalos(encoder, depth));
      for (const sweep of sweeps) store.device.submit(sweep[store.side]);
      store.side ^= 1;
      return;
    }
    store.device.submit((encoder) => {
      for (let pass = 0; pass < passes; pass++, store.side ^= 1) {
        store.shareHalos(encoder, depth);
        for (const sweep of sweeps) sweep[store.side](encoder);
      }
    });
  }
}
