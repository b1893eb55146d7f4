// The steps that have an infinite grid. Their speed depends on the pattern, so each runs the same job from its start.
import { minBig } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import { canRun, type Engine, type Job } from '../engines/engine.js';
import { startEngine } from '../engines/select.js';
import { settingsFrom } from '../engines/settings.js';
import { tilesEngine } from '../engines/tiles/index.js';
import { Pattern } from '../pattern/pattern.js';
import { copyTree, TreeCells } from '../pattern/tree-cells.js';
import { AwakeTiles } from './awake-tiles.js';
import { CheckedModule } from './checked-module.js';
import { CHECKED_GENERATIONS, checksumOf, requireChecksum } from './measure.js';
import { type StepFile, stepPath } from './module-process.js';
import { measureOwnSteps, type OwnSteps } from './own-steps.js';

export interface PlaneRow {
  readonly name: string;
  /** How far the median trial got. It is short of the job where time ran out. */
  readonly generations: bigint;
  readonly seconds: number;
  readonly generationsPerSecond: number;
  /** Over the first row. */
  readonly speedUp: number;
  readonly spread: number;
  /** Of the cells after 16 generations, or at the end of a shorter job. */
  readonly checksum: string;
  readonly ranks: number;
}

export interface PlaneJob {
  readonly pattern: Pattern;
  readonly generations: bigint;
  readonly signal?: AbortSignal | undefined;
}

export interface Trial {
  readonly generations: bigint;
  readonly seconds: number;
  /** Valid until the next trial. */
  cells(): Promise<Pattern> | Pattern;
}

export interface PlaneStep {
  readonly name: string;
  readonly ranks?: number;
  /** Loads the pattern, and runs it for so many generations, or until about so many seconds have passed. */
  trial(generations: bigint, seconds: number): Promise<Trial>;
  dispose(): void;
}

/** A trial is stopped after this many seconds. Five count, after some to warm up, or as many as fit in this many. */
const [LONGEST_TRIAL, ALL_TRIALS, WARMING_UP, TRIALS] = [4, 2.5, 0.3, 5];
/** A module gets the pattern's box as bytes, and a JavaScript set holds 2^24 neighbours. */
const [MOST_MODULE_AREA, MOST_SET_CELLS] = [2n ** 28n, 2n ** 20n];
/** The set's cells are exact within twice this of its corner. */
const WIDEST_SET = 2n ** 24n;
const SLICE_MS = 100;

export function checkPlaneJob({ pattern }: PlaneJob, own?: OwnSteps): void {
  if (pattern.data.space.grid.kind !== 'infinite')
    throw new LifeError(
      'unsupported',
      `these steps have an infinite grid, and ${pattern.rule} has edges; for a finite grid, name no pattern`,
    );
  const refusal = moduleRefusal(pattern);
  if (own?.paths.length && refusal) throw new LifeError('unsupported', `--with ${refusal}`);
}

function moduleRefusal({ rule, bounds }: Pattern): string | undefined {
  if (rule !== 'B3/S23') return `takes Conway's Life, not ${rule}`;
  return bounds && bounds.width * bounds.height > MOST_MODULE_AREA
    ? 'takes a pattern whose box has at most 2^28 cells'
    : undefined;
}

function setRefusal({ population, bounds }: Pattern): string | undefined {
  const fits =
    population <= MOST_SET_CELLS && (bounds?.width ?? 0n) <= WIDEST_SET && (bounds?.height ?? 0n) <= WIDEST_SET;
  return fits ? undefined : 'takes at most 2^20 cells, within 2^24 of each other';
}

function engineStep(name: string, { pattern, signal }: PlaneJob, load: () => Engine): PlaneStep {
  let engine: Engine | undefined;
  return {
    name,
    async trial(generations: bigint, seconds: number): Promise<Trial> {
      engine?.dispose();
      const start = performance.now();
      const running = load();
      engine = running;
      const [target, deadline] = [pattern.generation + generations, start + 1000 * seconds];
      do {
        running.advance(target - running.generation, performance.now() + SLICE_MS);
        if (running.generation < target) await nextTask();
        signal?.throwIfAborted();
      } while (
        running.generation < target &&
        (performance.now() < deadline || running.generation === pattern.generation)
      );
      return {
        generations: running.generation - pattern.generation,
        seconds: (performance.now() - start) / 1000,
        cells: (): Pattern => new Pattern({ ...pattern.data, cells: new TreeCells(copyTree(running.tree())) }),
      };
    },
    dispose: (): void => engine?.dispose(),
  };
}

function engineSteps(planeJob: PlaneJob): PlaneStep[] {
  const { space, cells, generation } = planeJob.pattern.data;
  const job: Job = { ...space, ...settingsFrom({ threads: 1 }) };
  const named = (engine: string) => (): Engine => startEngine(engine, job, cells, generation);
  const leaps = space.rule.family !== 'range';
  return [
    ...(canRun(tilesEngine, job) ? [engineStep('tiles', planeJob, () => new AwakeTiles(job, cells, generation))] : []),
    engineStep('tiles that sleep', planeJob, named('tiles')),
    ...(leaps ? [engineStep('HashLife', planeJob, named('hashlife'))] : []),
  ];
}

/** Calls double in length while they are short, so that one that is too slow can be stopped between two. */
function moduleStep(name: string, module: CheckedModule): PlaneStep {
  return {
    name,
    async trial(generations: bigint, limit: number): Promise<Trial> {
      let seconds = await module.restart();
      const target = Number(minBig(generations, BigInt(Number.MAX_SAFE_INTEGER)));
      for (let count = 1; module.generation < target && (seconds < limit || module.generation === 0); ) {
        const taken = await module.step(Math.min(count, target - module.generation));
        seconds += taken;
        if (taken < SLICE_MS / 1000) count *= 2;
      }
      return { generations: BigInt(module.generation), seconds, cells: () => module.verified() };
    },
    dispose: (): void => module.dispose(),
  };
}

/** Compares each step with the earlier ones: after 16 generations, and at the end if both got there. */
export class PlaneTable {
  private first: PlaneRow | undefined;
  private finish: { readonly name: string; readonly hash: string } | undefined;

  constructor(private readonly job: PlaneJob) {}

  async measure(step: PlaneStep): Promise<PlaneRow> {
    const { name, ranks = 1 } = step;
    const rateOf = (trial: Trial): number => Number(trial.generations) / trial.seconds;
    try {
      const checked = await step.trial(minBig(this.job.generations, BigInt(CHECKED_GENERATIONS)), Infinity);
      const checksum = checksumOf(await checked.cells());
      requireChecksum(name, checksum, this.first?.checksum);
      const trials = await this.trialsOf(step);
      await this.compareEnd(name, trials[trials.length - 1]);
      trials.sort((a, b) => rateOf(a) - rateOf(b));
      const median = trials[trials.length >> 1];
      const [{ generations, seconds }, generationsPerSecond] = [median, rateOf(median)];
      const speedUp = generationsPerSecond / (this.first?.generationsPerSecond ?? generationsPerSecond);
      const spread = (rateOf(trials[trials.length - 1]) - rateOf(trials[0])) / generationsPerSecond;
      const row = { name, generations, seconds, generationsPerSecond, speedUp, spread, checksum, ranks };
      this.first ??= row;
      return row;
    } finally {
      step.dispose();
    }
  }

  /** The steps that one process takes. `onOmitted` hears of those that cannot run the job. */
  async *climb(own: OwnSteps | undefined, onOmitted: (name: string, reason: string) => void): AsyncGenerator<PlaneRow> {
    const { pattern, signal } = this.job;
    const refusal = moduleRefusal(pattern) ?? setRefusal(pattern);
    if (refusal) onOmitted('set of live cells', `it ${refusal}`);
    else yield await this.measureModule({ path: stepPath('live-set'), signal }, String);
    yield* measureOwnSteps(own, LONGEST_TRIAL / 4, signal, (file, nameFor) => this.measureModule(file, nameFor));
    for (const step of engineSteps(this.job)) {
      try {
        yield await this.measure(step);
      } catch (error) {
        if (!(error instanceof LifeError) || (error.code !== 'memory' && error.code !== 'limit')) throw error;
        onOmitted(step.name, error.message);
      }
    }
  }

  private async trialsOf(step: PlaneStep): Promise<Trial[]> {
    const trials: Trial[] = [];
    for (const start = performance.now(); trials.length < TRIALS; ) {
      const trial = await step.trial(this.job.generations, LONGEST_TRIAL);
      const spent = (performance.now() - start) / 1000;
      if (spent > WARMING_UP) trials.push(trial);
      if (spent > ALL_TRIALS) break;
    }
    return trials;
  }

  private async measureModule(file: StepFile, nameFor: (name: string) => string): Promise<PlaneRow> {
    const module = new CheckedModule(file, this.job.pattern);
    try {
      return await this.measure(moduleStep(nameFor(await module.load()), module));
    } finally {
      module.dispose();
    }
  }

  private async compareEnd(name: string, trial: Trial): Promise<void> {
    const cells = await trial.cells();
    if (trial.generations < this.job.generations) return;
    const hash = `${cells.hash()} ${cells.bounds?.x} ${cells.bounds?.y}`;
    this.finish ??= { name, hash };
    if (hash !== this.finish.hash)
      throw new LifeError('unsupported', `${name} ends with other cells than ${this.finish.name}`);
  }
}
