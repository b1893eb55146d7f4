import { LifeError } from '../base/errors.js';
import { nextTask } from '../base/next-task.js';
import { Band } from '../engines/dense/band.js';
import { DenseEngine } from '../engines/dense/index.js';
import { planFor } from '../engines/dense/plan.js';
import { slabHeights } from '../engines/dense/slabs.js';
import type { CircuitJob } from '../engines/engine.js';
import type { GpuJob } from '../engines/gpu/platform.js';
import { type EngineOptions, settingsFrom } from '../engines/settings.js';
import { randomPattern } from '../formats/random.js';
import { backendNamed } from '../kernels/backends.js';
import { Pattern } from '../pattern/pattern.js';
import { WaitingEngine } from '../platform/node/gpu/engine.js';
import { Universe } from '../universe/universe.js';
import { type Implementation, secondsFor, type Variant } from './variant.js';

function engineVariant(name: string, options: EngineOptions): Variant {
  return {
    name,
    bitsPerCell: 2,
    start(soup: Pattern): Implementation {
      const life = Universe.from(soup, options);
      return {
        async time(generations: number): Promise<number> {
          const start = performance.now();
          await life.run(generations);
          return (performance.now() - start) / 1000;
        },
        result: (): Pattern => life.snapshot(),
        dispose: (): void => life.dispose(),
      };
    },
  };
}

export function runsHere(backend: 'wasm' | 'avx2' | 'avx512'): boolean {
  try {
    return backendNamed(backend).name === backend;
  } catch {
    return false;
  }
}

const denseJob = ({ data }: Pattern, options: EngineOptions): CircuitJob =>
  ({ ...data.space, ...settingsFrom(options) }) as CircuitJob;

/** The dense engine without its wavefront: each generation goes through the whole grid. */
function shallowVariant(backend: Variant['backend']): Variant {
  return {
    name: `${backend} vectors`,
    bitsPerCell: 2,
    backend,
    start(soup: Pattern): Implementation {
      const job = denseJob(soup, { backend, threads: 1 });
      const { height } = job.grid;
      const plan = { ...planFor(job, height), depth: 1 };
      const engine = new DenseEngine(new Band(job, plan, 0, slabHeights(plan, height, job)), soup.data.cells, 0n);
      return {
        time: (generations: number): number => secondsFor(() => engine.advance(BigInt(generations), Infinity)),
        result: (): Pattern => new Pattern({ ...soup.data, cells: engine }),
        dispose: (): void => engine.dispose(),
      };
    },
  };
}

/** Vectors on each back end that runs here. Then, on the widest, the whole dense engine, with each number of threads. */
export function vectorVariants(soup: Pattern, threadCounts: readonly number[]): Variant[] {
  const backends = (['wasm', 'avx2', 'avx512'] as const).filter(runsHere);
  const backend = backends.at(-1);
  const whole = (threads: number): Variant => {
    const options = { engine: 'dense', backend, threads } as const;
    const job = denseJob(soup, options);
    const name = `${backend}, ${threads > 1 ? `${threads} threads` : 'in cache'}`;
    return { ...engineVariant(name, options), backend, threads, depth: planFor(job, job.grid.height).depth };
  };
  return [...backends.map(shallowVariant), ...[...new Set([1, ...threadCounts])].map(whole)];
}

function onHardware({ data }: Pattern): WaitingEngine {
  return new WaitingEngine({ ...data.space, ...settingsFrom({}) } as GpuJob, data.cells, 0n, true);
}

/** Gets the trial of tile shapes over with, so that its compiling is not timed. */
async function tune(soup: Pattern): Promise<void> {
  const engine = onHardware(soup);
  try {
    while (!engine.isTuned) {
      engine.advance(2n ** 32n, performance.now() + 50);
      await nextTask();
    }
  } finally {
    engine.dispose();
  }
}

/** The GPU engine, where there is a real GPU and the means to reach it. */
export function gpuVariants(): Variant[] {
  let probe: WaitingEngine;
  try {
    probe = onHardware(randomPattern({ width: 1, height: 1, boundary: 'zero' }));
  } catch (error) {
    if (error instanceof LifeError) return [];
    throw error;
  }
  probe.dispose();
  const variant = engineVariant(`gpu on ${probe.adapter}`, { engine: 'gpu' });
  return [{ ...variant, depth: null, start: (soup: Pattern) => tune(soup).then(() => variant.start(soup)) }];
}
