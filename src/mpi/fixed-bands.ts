// A finite grid in even bands of rows, for engines that hold every cell.
import { bitCount } from '../base/bits.js';
import { LifeError } from '../base/errors.js';
import { planesFor } from '../base/planes.js';
import { remedies } from '../base/remedies.js';
import { ownWindow, rowsOfRank } from '../checkpoint/team.js';
import { gridLeaves } from '../engines/auto/sizing.js';
import { rangeStepper } from '../engines/bytes/range/stepper.js';
import { tableStepper } from '../engines/bytes/table/stepper.js';
import { type Job, runsFamily } from '../engines/engine.js';
import type { EngineName } from '../engines/settings.js';
import type { Cells } from '../pattern/cells.js';
import { withEmptyPlanesTo } from '../pattern/states.js';
import { emptyCells } from '../pattern/tree-cells.js';
import { boxOf } from '../quadtree/quadtree.js';
import type { RangeRule } from '../rule/range/rule.js';
import type { TableRule } from '../rule/table/rule.js';
import { type Grid, gridBox, isFiniteGrid } from '../topology/grid.js';
import { bytePart } from './byte-part.js';
import { densePart } from './dense-part.js';
import { HaloExchange, neighboursOf } from './exchange.js';
import { gpuPart } from './gpu-part.js';
import type { Part, PartKind } from './part.js';
import type { Ranks } from './ranks.js';
import { type Division, type Review, SharedEngine } from './shared-engine.js';

const PART_KINDS: readonly PartKind[] = [
  densePart,
  gpuPart,
  bytePart<RangeRule>('range', rangeStepper),
  bytePart<TableRule>('table', tableStepper),
];

/** What runs each rank's rows. It says why if the engine cannot. */
export function partKindFor(engine: 'dense' | 'gpu', { rule, grid }: Pick<Job, 'rule' | 'grid'>): PartKind {
  const refuse = (message: string): LifeError => new LifeError('unsupported', message);
  if (!isFiniteGrid(grid))
    throw refuse(`the ${engine} engine needs a finite grid: ${remedies().boundGrid()}, or use tiles`);
  const kinds = PART_KINDS.filter((kind) => kind.name === engine && runsFamily(kind, rule));
  const kind = kinds.find((each) => each.refusal?.(rule) === undefined);
  if (kind) return kind;
  throw refuse(
    `on MPI ranks, ${kinds[0]?.refusal?.(rule) ?? `the ${engine} engine does not run ${rule.family} rules`}`,
  );
}

/** Only the first `sharers` ranks get rows. */
export function evenDivision(grid: Grid, size: number, sharers: number = size): Division {
  const regions = Array.from({ length: size }, (_, rank) => {
    const window = ownWindow(grid, { rank, size: sharers });
    return window.height > 0 ? boxOf(window) : null;
  });
  return { origin: gridBox(grid), regions };
}

export class FixedBands extends SharedEngine {
  readonly name: EngineName;
  readonly planes: number;
  readonly depth: number;
  readonly stride = 1;
  readonly own: Cells;
  readonly division: Division;
  private reviews = 0;
  private leaves = 0;
  private readonly part: Part | undefined;
  private readonly exchange: HaloExchange | undefined;

  constructor(
    ranks: Ranks,
    kind: PartKind,
    private readonly job: Job,
    cells: Cells,
    public generation: bigint,
    /** How many ranks, from the first, hold rows. The rest only go to the meetings. */
    sharers: number = ranks.size,
  ) {
    super(ranks);
    const { top, rows } = rowsOfRank(job.grid.height, ranks.rank, sharers);
    this.name = kind.name;
    this.planes = cells.planes;
    this.division = evenDivision(job.grid, ranks.size, sharers);
    this.depth = -ranks.max([rows > 0 ? -Math.min(kind.depthFor(job, rows), rows) : -Infinity])[0];
    if (rows > 0) {
      const neighbours = neighboursOf(job.grid, ranks.rank, sharers);
      this.part = kind.load(
        job,
        { top, rows, depth: this.depth, sides: [...neighbours.keys()] },
        withEmptyPlanesTo(cells, planesFor(job.rule.states)),
      );
      this.exchange = new HaloExchange(ranks, this.part, neighbours, this.depth);
    }
    this.own = this.part ? withEmptyPlanesTo(this.part, this.planes) : emptyCells(this.planes);
    ranks.meet();
  }

  override get adapter(): string | undefined {
    return this.part?.adapter;
  }

  advance(generations: bigint): void {
    for (const end = this.generation + generations; this.generation < end; ) {
      const count = Math.min(Number(end - this.generation), this.depth);
      this.exchange?.pass(count, this.generation);
      this.generation += BigInt(count);
    }
  }

  review(busyMs: number): Review {
    // Counting costs as much as a generation, so it gets rarer.
    if (bitCount(++this.reviews) === 1) this.leaves = Math.min(gridLeaves(this.job.grid), Number(this.population()));
    return { aloneMs: this.ranks.sum([busyMs])[0], leaves: this.leaves };
  }

  dispose(): void {
    this.part?.dispose();
  }
}
