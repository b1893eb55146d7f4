// Engines that keep a byte a cell, for any family that has a `Stepper`.

import { remedies } from '../../base/remedies.js';
import { MAX_ARENA_BYTES } from '../../kernels/runtime/arena-size.js';
import type { Cells } from '../../pattern/cells.js';
import { isSparse } from '../../pattern/states.js';
import { LEAF_SIDE, type Window } from '../../quadtree/quadtree.js';
import { countLeaves, forEachLeaf } from '../../quadtree/walk.js';
import type { Rule } from '../../rule/rule.js';
import { gridBox, isFiniteGrid } from '../../topology/grid.js';
import type { Engine, EngineKind, Job } from '../engine.js';
import { extentsAround } from './extents.js';
import { ByteGrid } from './grid.js';
import type { Stepper } from './stepper.js';

/** The occupied leaves, unless their cells alone would overfill the memory. */
function leavesOf(cells: Cells, { memory }: Job): Window[] | undefined {
  const tree = cells.tree();
  if (2 * countLeaves(tree) * LEAF_SIDE ** 2 > Math.min(memory, MAX_ARENA_BYTES)) return undefined;
  const leaves: Window[] = [];
  forEachLeaf(tree, null, (column, row) => {
    const [x, y] = [tree.x + BigInt(column) * BigInt(LEAF_SIDE), tree.y + BigInt(row) * BigInt(LEAF_SIDE)];
    leaves.push({ x, y, width: LEAF_SIDE, height: LEAF_SIDE });
  });
  return leaves;
}

export class ByteEngine extends ByteGrid implements Engine {
  constructor(
    job: Job,
    stepper: Stepper,
    cells: Cells,
    public generation: bigint,
    tracks: boolean,
  ) {
    // Other cells would have to be read twice to tell their bounds.
    const live = isFiniteGrid(job.grid) && !isSparse(cells) ? (cells.enclosure ?? gridBox(job.grid)) : cells.bounds();
    super(
      job,
      stepper,
      extentsAround(job, stepper, live, () => leavesOf(cells, job)),
      tracks,
    );
    this.store.fill(cells, live);
  }

  advance(generations: bigint, deadline: number): void {
    const { grid } = this.job;
    const end = this.generation + generations;
    while (this.generation < end) {
      const { across, down } = this.store.work.overflows;
      const live = ((across && grid.width === 0) || (down && grid.height === 0)) && this.bounds();
      if (live) this.moveTo(extentsAround(this.job, this.stepper, live, () => this.store.occupied()));
      if (this.isSettled) {
        this.store.buffer ^= Number((end - this.generation) & 1n);
        this.generation = end;
        return;
      }
      this.generation += BigInt(this.step(this.generation, Number(end - this.generation) - 1));
      if (performance.now() >= deadline) return;
    }
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    return this.store.setCell(x, y, state);
  }
}

/**
 * `dense` computes every cell of a finite grid, and `tiles` only those near a change, on any grid. On a busy grid `tiles`
 * does just what `dense` does, so `auto` needs only that one.
 */
export function byteEngines<R extends Rule>(
  family: R['family'],
  stepperFor: (job: Job<R>) => Stepper,
): Record<'dense' | 'tiles', EngineKind<R>> {
  const kind = (name: 'dense' | 'tiles'): EngineKind<R> => ({
    name,
    families: [family],
    holds: name === 'dense' ? 'grid' : 'leaves',
    learns: false,
    refusal: ({ grid }: Job<R>): string | undefined =>
      name === 'tiles' || isFiniteGrid(grid)
        ? undefined
        : `the dense engine needs a finite grid: ${remedies().boundGrid()}, or use tiles`,
    load: (job: Job<R>, cells: Cells, generation: bigint): Engine =>
      new ByteEngine(job, stepperFor(job), cells, generation, name === 'tiles'),
  });
  return { dense: kind('dense'), tiles: kind('tiles') };
}
