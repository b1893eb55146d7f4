import { type Adapter, type Device, USAGE } from './device.js';
import type { Assignment } from './layout.js';
import { dispatch, GpuStepper } from './stepper.js';
import { GpuStore } from './store.js';
import { surveyShader, TOTALS } from './wgsl/housekeeping.js';

/** Enough to fill any GPU, and few enough that their atomic updates cost nothing. */
const SURVEY_WORKGROUPS = 2048;

/** The box is half-open, and counts from the grid's top-left cell. It means nothing when there are no cells. */
export interface GpuSurvey {
  readonly population: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** Whether the cells differ from the copy that was asked about. */
  readonly differs: boolean;
}

/** The count and phase for `advance`, which takes numbers. */
export const toRun = (generations: bigint, from: bigint): [generations: number, phase: number] => [
  Math.min(Number(generations), Number.MAX_SAFE_INTEGER),
  Number(from & 1n),
];

/** Rows of a grid that live on a device. Arguments and results are plain data. Make one call at a time. */
export class ResidentGrid {
  private readonly stepper: GpuStepper;
  private readonly copies: GPUBuffer[][] = [];
  /** What left the cells half changed. */
  private failure: unknown;

  private constructor(
    private readonly store: GpuStore,
    private readonly totals: GPUBuffer,
  ) {
    this.stepper = new GpuStepper(store);
  }

  /** The cells start empty. */
  static async create(device: Device, assignment: Assignment): Promise<ResidentGrid> {
    const store = await GpuStore.create(device, assignment);
    try {
      const [totals] = await store.allocate([4 * TOTALS.length], USAGE.storage | USAGE.copyFrom | USAGE.copyTo);
      return new ResidentGrid(store, totals);
    } catch (error) {
      store.destroy();
      throw error;
    }
  }

  adapter(): Adapter {
    return this.store.device.adapter;
  }

  /** Whether the trial of tile shapes and depths is over. */
  isTuned(): boolean {
    return this.stepper.tuner.isSettled;
  }

  /** Takes packed rows. For a share of a grid, these may be the rows just beyond it. */
  write(top: number, packed: Int32Array): Promise<void> {
    return this.change(() => this.store.write(top, packed));
  }

  /** Packed rows of the cells, or of a slot's copy. */
  read(top: number, rows: number, slot?: number): Promise<Int32Array> {
    return this.intact.read(top, rows, slot === undefined ? undefined : this.copies[slot]);
  }

  /** Advances by at least one of the generations, for about `milliseconds` at most, and tells by how many. */
  advance(generations: number, phase: number, milliseconds: number): Promise<number> {
    const deadline = performance.now() + milliseconds;
    return this.change(() => this.stepper.advance(generations, phase, deadline));
  }

  /** Keeps a copy of the cells on the device, in place of the slot's last. */
  async remember(slot: number): Promise<void> {
    const { device, slabs, side } = this.intact;
    this.copies[slot] ??= await this.store.allocateCells(1);
    await device.checked(() =>
      device.submit((encoder) => {
        for (const [index, copy] of this.copies[slot].entries())
          encoder.copyBufferToBuffer(slabs[index].buffers[side], 0, copy, 0, copy.size);
      }),
    );
  }

  /** Reduces the cells on the device, and compares them with a slot's copy if one is named. */
  async survey(slot?: number): Promise<GpuSurvey> {
    const { device, slabs, side, layout, assignment } = this.intact;
    const copy = slot === undefined ? undefined : this.copies[slot];
    const pipeline = await device.pipeline(`survey ${layout.planes} ${!!copy}`, () =>
      surveyShader(layout.planes, !!copy),
    );
    const all = { population: 0, left: Infinity, top: Infinity, right: 0, bottom: 0, differs: false };
    for (const [index, { top, rows, uniform, buffers }] of slabs.entries()) {
      await device.checked(() =>
        device.submit((encoder) => {
          const bound = device.bind(pipeline, [uniform, buffers[side], this.totals, ...(copy ? [copy[index]] : [])]);
          encoder.clearBuffer(this.totals);
          const pass = encoder.beginComputePass();
          dispatch(pass, pipeline, bound, Math.min(Math.ceil(rows / 8), SURVEY_WORKGROUPS));
          pass.end();
        }),
      );
      const words = await this.store.fetch(this.totals, 0, this.totals.size, (totals) => [...totals]);
      const [population, fromRight, right, fromBottom, bottom, differs] = words;
      all.differs ||= differs !== 0;
      if (population === 0) continue;
      all.population += population;
      all.left = Math.min(all.left, assignment.grid.width - fromRight);
      all.right = Math.max(all.right, right);
      all.top = Math.min(all.top, top + rows - fromBottom);
      all.bottom = top + bottom;
    }
    return all;
  }

  destroy(): void {
    this.store.destroy();
  }

  private get intact(): GpuStore {
    if (this.failure) throw this.failure;
    return this.store;
  }

  private async change<T>(work: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    try {
      return await work();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
