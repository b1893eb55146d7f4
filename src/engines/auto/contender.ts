import type { Cells } from '../../pattern/cells.js';
import type { Engine, EngineKind, Job } from '../engine.js';

const SLOWDOWN = 2;

/** One engine in a race, with what has been measured of it. Times are in milliseconds. */
export class Contender {
  engine: Engine | undefined;
  /** The memory that `engine` was given. */
  memory = 0;
  /** The most memory that has proved too little. */
  failedWith = 0;
  /** Recent generations a millisecond, once it has been measured. */
  rate: number | undefined;
  /** How long the last load and first turn took, or a guess at the next. */
  loadTime = 0;
  /** Time spent advancing since the last load. */
  runTime = 0;
  turnsSinceLoad = 0;
  /** The generations of those turns, but for the first. */
  gainSinceLoad = 0;
  /** All the time that it has been given while another engine led. */
  trialTime = 0;
  /** When it last lost the lead or a trial, on the race's clock. */
  lostAt = 0;
  /** When it may next be tried, after the cells were too near an edge for it. */
  barredUntil = 0;
  /** How many trials it has lost in a row. */
  losses = 0;
  /** Whether its rate has fallen far below its best, and not come back: the pattern grows faster than it learns. */
  hasSlowed = false;
  private bestRate = 0;
  private stepTime = 0;
  private recentGain = 0;
  private recentTime = 0;

  constructor(readonly kind: EngineKind) {}

  /** `cells` may be its own engine. */
  load(job: Job, cells: Cells, generation: bigint): void {
    if (this.engine?.reload && job.memory === this.memory) this.engine.reload(cells, generation);
    else {
      const engine = this.kind.load(job, cells, generation);
      this.unload();
      this.engine = engine;
      this.memory = job.memory;
    }
    this.runTime = 0;
    this.turnsSinceLoad = 0;
    this.gainSinceLoad = 0;
  }

  unload(): void {
    this.engine?.dispose();
    this.engine = undefined;
  }

  recordTurn(gain: number, time: number): void {
    // The first turn compiles kernels and touches fresh memory, so it is part of the cost of loading.
    if (this.turnsSinceLoad++ === 0) {
      this.loadTime += time;
      return;
    }
    // HashLife gains its generations in lumps, so earlier turns still count for something. A steady engine gets the
    // better of its last two, as one may have been held up by the compiler or the garbage collector.
    const [lastRate, kept] = [this.recentGain / this.recentTime, this.kind.learns ? 0.5 : 0];
    this.recentGain = Math.min(this.recentGain * kept + gain, Number.MAX_VALUE);
    this.recentTime = this.recentTime * kept + time;
    this.rate = this.recentGain / this.recentTime;
    if (!this.kind.learns && this.turnsSinceLoad > 2) this.rate = Math.max(this.rate, lastRate);
    this.runTime += time;
    this.gainSinceLoad += gain;
    // HashLife's turns without a gain are part of a long step, which is judged as a whole.
    this.stepTime += time;
    if (gain === 0) return;
    const stepRate = gain / this.stepTime;
    this.bestRate = Math.max(this.bestRate, stepRate);
    this.hasSlowed = this.kind.learns && stepRate * SLOWDOWN < this.bestRate;
    this.stepTime = 0;
  }
}
