import type { Pattern, RunOptions } from '../../../index.js';
import type { Simulation } from '../../../universe/simulation.js';
import type { Workspace } from '../document/workspace.js';

/** A snapshot is kept this far short of the goal, so that the next steps back are quick. */
const RESERVE = 64n;

/** Runs the past again, under the rules that it had. It runs beside the workspace, so commands meet what is on show. */
export class Replay {
  readonly universe: Simulation;
  private readonly revision: number;

  constructor(
    private readonly workspace: Workspace,
    from: Pattern,
  ) {
    this.universe = workspace.universeOfPast(from);
    this.revision = workspace.revision;
  }

  get isOvertaken(): boolean {
    return this.workspace.revision !== this.revision;
  }

  /** Whether it is a way to the generation, and none is shorter. */
  leadsTo(generation: bigint): boolean {
    const at = this.universe.generation;
    return this.workspace.timeline.latest(generation).generation <= at && at <= generation;
  }

  async reach(generation: bigint, options: RunOptions): Promise<Pattern> {
    const { workspace, universe } = this;
    if (generation - universe.generation > 2n * RESERVE) {
      await universe.run(generation - universe.generation - RESERVE, options);
      workspace.timeline = workspace.timeline.withShortcut(universe.snapshot());
    }
    await universe.run(generation - universe.generation, options);
    return universe.snapshot();
  }
}
