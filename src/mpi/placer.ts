import { type Box, uniteBoxes } from '../base/box.js';
import { attempt, LifeError } from '../base/errors.js';
import { isBusyGrid } from '../engines/auto/sizing.js';
import { canRun, type Job } from '../engines/engine.js';
import { ruleReachedFrom } from '../engines/fewer-states.js';
import type { Settings } from '../engines/settings.js';
import { tilesEngine } from '../engines/tiles/index.js';
import { originFor } from '../engines/tiles/writing.js';
import { MAX_ARENA_BYTES } from '../kernels/runtime/arena-size.js';
import type { Cells } from '../pattern/cells.js';
import { highestState } from '../pattern/state-populations.js';
import { nearTree, TreeCells } from '../pattern/tree-cells.js';
import { cellsWithin } from '../pattern/within.js';
import { LEAF_SIDE } from '../quadtree/quadtree.js';
import { forEachLeaf } from '../quadtree/walk.js';
import { gridBox, isFiniteGrid } from '../topology/grid.js';
import { bordersAmong } from './balance.js';
import { Bands } from './bands.js';
import { evenDivision, FixedBands, partKindFor } from './fixed-bands.js';
import { MovingBands } from './moving-bands.js';
import type { Details, Placement } from './placement.js';
import { isTree, leavesOf, type SharingPolicy } from './policy.js';
import type { Ranks } from './ranks.js';
import { onFirstRank, redistribute } from './redistribute.js';
import { Shared } from './shared.js';
import type { Division } from './shared-engine.js';
import { Solo } from './solo.js';

/** How rank 0 would share some cells. Without `bands`, they are even and fixed. */
interface Plan {
  readonly leaves: number;
  readonly bands?: { readonly origin: Division['origin']; readonly borders: readonly number[] };
}

/** Puts a cluster's cells on rank 0 or on all ranks, and moves them from one to the other. Every rank makes each call. */
export class Placer {
  private readonly job: Job;
  private readonly fixedEngine: 'dense' | 'gpu';

  /** `shared` are each rank's settings, and `solo` those of rank 0 when the others wait. */
  constructor(
    private readonly ranks: Ranks,
    private readonly details: Details,
    private readonly shared: Settings,
    private readonly solo: Settings,
    private readonly policy: SharingPolicy,
  ) {
    const { engine: _, ...resources } = shared;
    this.job = { ...details.space, ...resources };
    this.fixedEngine = shared.engine === 'gpu' ? 'gpu' : 'dense';
    // One that cannot do the job says so first.
    if (policy.isFixed) partKindFor(this.fixedEngine, this.job);
  }

  /** From cells that every rank can read. */
  open(cells: Cells, generation: bigint): Placement {
    const { ranks, policy } = this;
    const plan = ranks.share(ranks.rank === 0 && policy.opensShared(cells) && this.planFor(cells));
    const limited = cells.limitedTo?.(this.job.memory) ?? cells;
    return plan ? this.share(plan, this.divisionOf(plan), limited, generation) : this.alone(cells, generation);
  }

  /** The same cells in the other placement. This one is disposed of. */
  moved(from: Placement): Placement {
    const start = performance.now();
    const next = from instanceof Shared ? this.gather(from) : this.scatter(from);
    this.policy.noteMove(performance.now() - start);
    return next;
  }

  private gather(from: Shared): Placement {
    const { division } = from.cells;
    const regions = onFirstRank(this.ranks, division.regions.reduce(uniteBoxes));
    let fits = true;
    const next = this.carry(from, from.own, division, regions, (cells) => {
      const started = attempt(() => this.ranks.together(() => this.alone(cells, from.generation)));
      if (!(started instanceof LifeError)) return started;
      // A named engine starts at once, and found no room. `auto` only keeps the cells, until they are shared again.
      fits = false;
      return this.alone(cells, from.generation, { ...this.solo, engine: 'auto' });
    });
    this.policy.needsAllMemory = !fits;
    return fits ? next : this.scatter(next);
  }

  private scatter(from: Placement): Placement {
    const { ranks } = this;
    const own = new TreeCells(nearTree(from.own.tree()));
    const plan = ranks.share(ranks.rank === 0 ? this.planFor(own) : undefined) as Plan;
    const division = this.divisionOf(plan);
    const whole = { origin: division.origin, regions: onFirstRank(ranks, division.regions.reduce(uniteBoxes)) };
    return this.carry(from, own, whole, division.regions, (cells) =>
      this.share(plan, division, cells, from.generation),
    );
  }

  /** What `untilStable` has seen goes along, so that where it stops does not depend on where it ran. */
  private carry(
    from: Placement,
    own: Cells,
    division: Division,
    regions: Division['regions'],
    start: (cells: Cells) => Placement,
  ): Placement {
    const { ranks } = this;
    const memory = from.cycleMemory;
    const known = ranks.share(
      memory && { facts: memory.facts, generations: memory.landmarks.map((each) => each.generation) },
    );
    const landmarks = known?.generations.map((generation, index) => ({
      generation,
      cells: redistribute(ranks, memory?.landmarks[index]?.cells ?? own, division, regions),
    }));
    const cells = redistribute(ranks, own, division, regions);
    from.dispose();
    const next = start(cells);
    next.cycleMemory = known && landmarks && { facts: known.facts, landmarks };
    return next;
  }

  private alone(cells: Cells, generation: bigint, settings: Settings = this.solo): Placement {
    return new Solo(this.ranks, { ...this.details, cells, generation }, settings, this.policy);
  }

  private share({ leaves }: Plan, division: Division, cells: Cells, generation: bigint): Placement {
    const { ranks, policy } = this;
    const job = this.onFewerStates(cells, division);
    const engine =
      division instanceof Bands
        ? new MovingBands(ranks, job, division, cells, generation, policy.exchangeMs)
        : new FixedBands(ranks, partKindFor(this.fixedEngine, job), job, cells, generation);
    return new Shared(ranks, engine, this.details, this.job, policy, leaves);
  }

  private onFewerStates(cells: Cells, { regions }: Division): Job {
    const { ranks, job } = this;
    if (job.rule.family !== 'marked') return job;
    const [highest] = ranks.max([highestState(job, cellsWithin(cells, regions[ranks.rank]))]);
    return { ...job, rule: ruleReachedFrom(job.rule, highest) };
  }

  private divisionOf({ bands }: Plan): Division {
    const { grid } = this.job;
    return bands ? new Bands(grid, bands.origin, bands.borders) : evenDivision(grid, this.ranks.size);
  }

  private planFor(cells: Cells): Plan {
    const { grid } = this.job;
    const leaves = leavesOf(cells);
    if (this.policy.isFixed || this.suitsEvenRows(leaves)) return { leaves };
    const box = cells.enclosure ?? cells.bounds() ?? gridBox(grid);
    const origin = originFor(grid, { bounds: (): Box => box });
    const { size } = this.ranks;
    const rows: number[] = [];
    if (isTree(cells)) {
      const tree = nearTree(cells.tree());
      const top = Number(tree.y - origin.y);
      forEachLeaf(tree, null, (_, row) => rows.push(top + row * LEAF_SIDE));
    } else
      for (let rank = 0; rank < size; rank++) rows.push(Number(box.y - origin.y) + (rank * Number(box.height)) / size);
    return { leaves, bands: { origin, borders: bordersAmong(rows, size) } };
  }

  private suitsEvenRows(leaves: number): boolean {
    const { job } = this;
    const { grid, rule } = job;
    if (!isFiniteGrid(grid)) return false;
    // A moving band on the byte grid has room for all of a finite grid, twice.
    const isTooLarge =
      !canRun(tilesEngine, job) && 3 * grid.width * grid.height > Math.min(job.memory, MAX_ARENA_BYTES);
    const isBusy =
      this.shared.engine === 'auto' && isBusyGrid(grid, leaves) && grid.height >= this.ranks.size * rule.reach;
    return rule.birthsFromEmpty || isTooLarge || isBusy;
  }
}
