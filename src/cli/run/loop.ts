import { minBig } from '../../base/box.js';
import { shortCount } from '../../base/counts.js';
import { isAbort, LifeError } from '../../base/errors.js';
import type { RunProgress, Stability } from '../../universe/simulation.js';
import { interruptibly, markInterrupted, wasInterrupted } from '../interrupt.js';
import { clearStatus, printToStderr } from '../output/print.js';
import { ProgressBar } from '../output/progress.js';
import type { Destination } from '../saving/paths.js';
import type { Run } from './host.js';
import type { Report } from './report.js';

/** What to do with one pattern. */
export interface RunPlan {
  readonly file: string;
  /** The generation at which the job began. A resumed run is further on. */
  readonly first: bigint;
  /** The generation at which this process took the job up. */
  readonly loaded: bigint;
  /** The cells of the grid; 0 if it is not finite. */
  readonly area: number;
  readonly generations: bigint;
  readonly every?: bigint;
  readonly untilStable?: boolean;
  readonly print?: boolean;
  /** Whether reports count each state, which takes a pass over the cells. */
  readonly byState?: boolean;
  readonly destination?: Destination;
  readonly checkpoint?: string;
  /** When the work began, on `performance.now()`'s clock. Each save moves it on by the time that it took. */
  startedAt: number;
  report(report: Report): void;
}

function report({ host, universe }: Run, plan: RunPlan, ending: Pick<Report, 'stable' | 'interrupted'> = {}): void {
  const seconds = (performance.now() - plan.startedAt) / 1000;
  const { rule, generation, population, bounds, engine, adapter, backend, threads } = universe;
  const status = { rule, generation, population, bounds, engine, adapter, backend, threads, ranks: host.ranks };
  const statePopulations = plan.byState ? universe.statePopulations : undefined;
  const cellsPerSecond = plan.area ? Math.round((plan.area * Number(generation - plan.loaded)) / seconds) : undefined;
  plan.report({ file: plan.file, ...status, statePopulations, seconds, cellsPerSecond, ...ending });
  if (plan.print && !ending.interrupted) host.print(universe);
}

/** Saving comes first, so that a report means that the file is there, and a closed pipe cannot cost it. */
async function save({ host, universe }: Run, plan: RunPlan): Promise<void> {
  const savingFrom = performance.now();
  await plan.destination?.save(universe.generation, (path) => host.save(universe, path));
  plan.startedAt += performance.now() - savingFrom;
}

/** Advances to the end, with every report but the last. */
async function advance(
  active: Run,
  plan: RunPlan,
  signal: AbortSignal,
  listen: () => void,
): Promise<Stability | undefined> {
  const { universe, runner } = active;
  const start = universe.generation;
  const last = plan.first + plan.generations;
  const every = plan.every ?? plan.generations;
  universe.aimAt?.(last);
  const bar = new ProgressBar(last - start, 'generations');
  const onProgress = ({ generation }: RunProgress): void => {
    // Loading a huge grid takes seconds. Until that is over there is nothing to report, and Ctrl-C just ends the process.
    listen();
    bar.update(generation - start);
  };
  try {
    // A checkpoint comes before its generation's report, which a resumed run may therefore owe.
    let stride = start > plan.first ? (every - ((start - plan.first) % every)) % every : every;
    for (; ; stride = every) {
      const count = minBig(last - universe.generation, stride);
      const { stable } = await runner.run(count, { signal, onProgress, untilStable: plan.untilStable });
      if (stable || universe.generation === last) return stable;
      if (plan.destination?.byGeneration) await save(active, plan);
      report(active, plan);
    }
  } catch (error) {
    if (isAbort(error, signal)) {
      markInterrupted();
      return undefined;
    }
    if (!(error instanceof LifeError) || universe.generation === start || /\bgeneration \d/.test(error.message))
      throw error;
    throw new LifeError(
      error.code,
      `stopped at generation ${universe.generation < 10n ** 40n ? universe.generation : shortCount(universe.generation)}: ${error.message}`,
      {
        cause: error,
      },
    );
  } finally {
    clearStatus();
  }
}

/** Advances, reports and saves. An interrupted run reports where it got to, and leaves the output file as it was. */
export async function runToEnd(active: Run, plan: RunPlan): Promise<void> {
  const { host, universe } = active;
  const { checkpoint, destination } = plan;
  const manner = { deferred: true, terminable: checkpoint !== undefined };
  const stable =
    plan.generations > 0n
      ? await interruptibly((signal, listen) => advance(active, plan, signal, listen), manner)
      : undefined;
  if (host.anyRank(wasInterrupted())) {
    markInterrupted();
    report(active, plan, { interrupted: true });
    const unsaved = destination
      ? `; ${destination.byGeneration && plan.every ? 'that generation was not' : 'nothing was'} saved`
      : '';
    const outlook = checkpoint === undefined ? unsaved : `; the same command resumes from ${checkpoint}`;
    printToStderr(`life: interrupted at generation ${universe.generation}${outlook}`);
    return;
  }
  await save(active, plan);
  report(active, plan, plan.untilStable ? { stable: stable ?? null } : {});
}
