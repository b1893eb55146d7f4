import { minBig } from '../base/box.js';
import type { CircuitJob } from '../engines/engine.js';
import { WALLS } from '../engines/tiles/code/ghosts.js';
import { TilesEngine } from '../engines/tiles/index.js';
import { DEPTH } from '../engines/tiles/layout.js';
import type { Cells } from '../pattern/cells.js';

/** The tiles engine on the plane, with one thing held back: no tile sleeps. */
export class AwakeTiles extends TilesEngine {
  constructor(job: CircuitJob, cells: Cells, generation: bigint) {
    super({ ...job, thresholds: { sampling: Infinity } }, WALLS, cells, generation);
  }

  /** A step at a time, since the kernel would go on with only the tiles that it has woken. */
  override advance(generations: bigint, deadline: number): void {
    for (const end = this.generation + generations; this.generation < end && performance.now() < deadline; ) {
      const left = end - this.generation;
      this.beyond = Number(left);
      super.advance(
        this.field.stride === DEPTH || left % BigInt(DEPTH) === 0n ? minBig(left, BigInt(DEPTH)) : 1n,
        deadline,
      );
    }
  }

  protected override listTiles(): void {
    super.listTiles();
    this.field.workList.addAll();
  }
}
