// A pass takes a slab through many generations in one sweep from top to bottom. Each generation trails the one
// before by a row, so the rows in work stay in cache, and two buffers suffice:
//
//     generation 1   . . . . . . [chunk]
//     generation 2   . . . . . [chunk]
//     generation 3   . . . . [chunk]            rows →
//
// Each generation is right in one halo row fewer than the last, and the final one in the slab's own rows.
import { compileRule } from '../../circuit/compile.js';
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Program, Scalar } from '../../kernels/ir/program.js';
import { cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { CircuitJob } from '../engine.js';
import { hasWalls, type Plan } from './plan.js';
import { fillSeams, seamTable } from './seams.js';
import { advanceStrip, fillWallRow, sealStrip } from './strip.js';

/** The words that describe a slab. Slab n's are at word `n * SLAB_WORDS` of its arena. Rows count from its first. */
export const SLAB = {
  /** The addresses of its first row in the two buffers. */
  buffers: 0,
  rows: 2,
  /** The grid's first row, and the row after its last; out of reach where there is no wall. */
  topWall: 3,
  bottomWall: 4,
} as const;
export const SLAB_WORDS = 8;

export const defineWavefront = (job: CircuitJob, plan: Plan): Program =>
  defineKernel(job.backend, (k, parameters) => sweep(k, job, plan, parameters));

/** The kernel (slab, generations, buffer that holds the cells, the rule's phase). */
export function wavefrontKernel(job: CircuitJob, plan: Plan): Kernel {
  return cachedKernel(
    job.backend,
    keyFor(plan.edges === 'zero' && !hasWalls(plan) ? 'seamed' : 'dense', job, plan),
    () => defineWavefront(job, plan),
  );
}

/** For a grid with seams that is one slab: the kernel (the seams' address, any number of generations, buffer, phase). */
export function wholeGridKernel(job: CircuitJob, plan: Plan): Kernel {
  const rowBytes = 4 * plan.layout.rowStride;
  const write = (k: KernelBuilder, [seams, generations, buffer, phase]: readonly Scalar[]): void => {
    const { int } = k;
    k.range(0, generations, 1, (age) => {
      const current = int.and(int.add(buffer, age), 1);
      fillSeams(k, plan, seamTable(k, seams, current));
      const [from, to] = [current, int.xor(current, 1)].map((index) => int.load(int.shl(index, 2), 4 * SLAB.buffers));
      k.range(0, int.load(0, 4 * SLAB.rows), plan.stripRows, (row) => {
        const offset = int.mul(row, rowBytes);
        stepStrip(k, job, plan, int.add(from, offset), int.add(to, offset), phase, age);
      });
    });
  };
  return cachedKernel(job.backend, keyFor('whole', job, plan), () => defineKernel(job.backend, write));
}

const keyFor = (name: string, { rule }: CircuitJob, plan: Plan): string =>
  [name, rule.digest, plan.edges, plan.layout.width, plan.stripRows, plan.chunkRows].join();

function stepStrip(
  k: KernelBuilder,
  job: CircuitJob,
  plan: Plan,
  source: Scalar,
  target: Scalar,
  phase: Scalar,
  age: Scalar,
): void {
  const circuits = compileRule(job.rule, job.backend.basis);
  const advance = (index: number) => (): void => advanceStrip(k, plan, circuits[index], source, target);
  if (circuits.length === 1) advance(0)();
  else k.if(is(k.int.and(k.int.add(phase, age), 1), 'eq', 0), advance(0), advance(1));
  sealStrip(k, plan, target);
}

function sweep(
  k: KernelBuilder,
  job: CircuitJob,
  plan: Plan,
  [slab, generations, buffer, phase]: readonly Scalar[],
): void {
  const { int } = k;
  const { stripRows, chunkRows } = plan;
  const rowBytes = 4 * plan.layout.rowStride;
  const { min, max } = int;

  const description = int.mul(slab, 4 * SLAB_WORDS);
  const [rows, topWall, bottomWall] = [SLAB.rows, SLAB.topWall, SLAB.bottomWall].map((word) =>
    int.load(description, 4 * word),
  );
  const bufferAt = (age: Scalar): Scalar =>
    int.load(int.add(description, int.shl(int.and(int.add(buffer, age), 1), 2)));
  const halo = int.sub(generations, 1);

  k.range(int.sub(0, halo), int.add(rows, halo), chunkRows, (front) => {
    k.range(0, generations, 1, (age) => {
      const [from, to] = [bufferAt(age), bufferAt(int.add(age, 1))];
      const rowAt = (start: Scalar, row: Scalar): Scalar => int.add(start, int.mul(row, rowBytes));
      const reach = int.sub(halo, age);
      const firstNeeded = max(int.sub(0, reach), topWall);
      const top = int.sub(front, age);
      const bottom = min(int.add(top, chunkRows), min(int.add(rows, reach), bottomWall));

      if (hasWalls(plan)) {
        const ifInChunk = (inside: Scalar, outward: number): void =>
          k.if(is(int.sub(inside, top), 'below', chunkRows), () => {
            fillWallRow(k, plan, rowAt(from, int.add(inside, outward)), rowAt(from, inside));
          });
        ifInChunk(topWall, -1);
        ifInChunk(int.sub(bottomWall, 1), 1);
      }

      k.range(top, bottom, stripRows, (row) => {
        k.if(is(int.add(row, stripRows), 'gt', firstNeeded), () => {
          stepStrip(k, job, plan, rowAt(from, row), rowAt(to, row), phase, age);
        });
      });
    });
  });
}
