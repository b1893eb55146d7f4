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
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { CircuitJob } from '../engine.js';
import type { Plan } from './plan.js';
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

/** The kernel (slab, generations, buffer that holds the cells, the rule's phase). */
export function wavefrontKernel(job: CircuitJob, plan: Plan): Kernel {
  const key = ['dense', job.rule.digest, plan.edges, plan.layout.width, plan.stripRows, plan.chunkRows].join();
  return cachedKernel(job.backend, key, () =>
    defineKernel(job.backend, (k, parameters) => sweep(k, job, plan, parameters)),
  );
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
  const circuits = compileRule(job.rule, job.backend.basis);
  const min = (a: Int, b: Int): Scalar => int.select(is(a, 'lt', b), a, b);
  const max = (a: Int, b: Int): Scalar => int.select(is(a, 'gt', b), a, b);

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

      if (plan.edges === 'zero' || plan.edges === 'reflect') {
        const ifInChunk = (inside: Scalar, outward: number): void =>
          k.if(is(int.sub(inside, top), 'below', chunkRows), () => {
            fillWallRow(k, plan, rowAt(from, int.add(inside, outward)), rowAt(from, inside));
          });
        ifInChunk(topWall, -1);
        ifInChunk(int.sub(bottomWall, 1), 1);
      }

      k.range(top, bottom, stripRows, (row) => {
        k.if(is(int.add(row, stripRows), 'gt', firstNeeded), () => {
          const [source, target] = [rowAt(from, row), rowAt(to, row)];
          const advance = (index: number) => (): void => advanceStrip(k, plan, circuits[index], source, target);
          if (circuits.length === 1) advance(0)();
          else k.if(is(int.and(int.add(phase, age), 1), 'eq', 0), advance(0), advance(1));
          if (plan.edges !== 'given') sealStrip(k, plan, target);
        });
      });
    });
  });
}
