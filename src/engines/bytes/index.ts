// Engines that keep a byte a cell, for any family that has a `Stepper`.
import type { Box } from '../../base/box.js';
import type { Cells } from '../../pattern/cells.js';
import { TreeCells } from '../../pattern/tree-cells.js';
import type { Rule } from '../../rule/rule.js';
import { gridBox, isFiniteGrid } from '../../topology/grid.js';
import type { Engine, EngineKind, Job } from '../engine.js';
import { ByteGrid } from './grid.js';
import type { Stepper } from './stepper.js';
import type { Extent } from './store.js';

/** Along an unbounded side there is room for this share of the pattern at each end, or for less if memory is short. */
const ROOM_SHARES = [1 / 2, 1 / 16];
const LEAST_ROOM = 128;
const LEAST_ROOM_IN_REACHES = 4;

/** Rectangles that hold the live cells and all that they reach, from the roomiest to the tightest. */
function extentsAround({ grid, rule }: Job, live: Box | null): Extent[] {
  const whole = gridBox(grid);
  const box = live ?? whole;
  return ROOM_SHARES.map((share, index) => {
    const least = index === 0 ? Math.max(LEAST_ROOM, LEAST_ROOM_IN_REACHES * rule.reach) : 2 * rule.reach;
    const along = (start: 'x' | 'y', side: 'width' | 'height'): [bigint, number] => {
      if (grid[side] > 0) return [whole[start], grid[side]];
      const length = Math.min(Number(box[side]), Number.MAX_SAFE_INTEGER);
      const room = Math.max(least, Math.ceil(share * length));
      return [box[start] - BigInt(room), length + 2 * room];
    };
    const [[x, width], [y, height]] = [along('x', 'width'), along('y', 'height')];
    return { x, y, width, height };
  });
}

class ByteEngine extends ByteGrid implements Engine {
  constructor(
    job: Job,
    stepper: Stepper,
    cells: Cells,
    public generation: bigint,
    tracks: boolean,
  ) {
    // Other cells would have to be read twice to tell their bounds.
    const live = isFiniteGrid(job.grid) && !(cells instanceof TreeCells) ? gridBox(job.grid) : cells.bounds();
    super(job, stepper, extentsAround(job, live), tracks);
    this.store.fill(cells, live);
  }

  advance(generations: bigint, deadline: number): void {
    const { grid } = this.job;
    const end = this.generation + generations;
    while (this.generation < end) {
      const { across, down } = this.store.work.overflows;
      const live = ((across && grid.width === 0) || (down && grid.height === 0)) && this.bounds();
      if (live) this.moveTo(extentsAround(this.job, live));
      if (this.isSettled) {
        this.store.buffer ^= Number((end - this.generation) & 1n);
        this.generation = end;
        return;
      }
      this.step(this.generation);
      this.generation++;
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
        : 'the dense engine needs a finite grid: give a boundary, or use tiles',
    load: (job: Job<R>, cells: Cells, generation: bigint): Engine =>
      new ByteEngine(job, stepperFor(job), cells, generation, name === 'tiles'),
  });
  return { dense: kind('dense'), tiles: kind('tiles') };
}
