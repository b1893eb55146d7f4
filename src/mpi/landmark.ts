import type { Engine } from '../engines/engine.js';
import { type Earlier, Landmark, type Moment, type Repeat } from '../engines/landmark.js';
import type { Cells } from '../pattern/cells.js';
import { emptyCells } from '../pattern/tree-cells.js';
import { cropTree } from '../quadtree/crop.js';
import type { Quadtree } from '../quadtree/quadtree.js';
import type { Ranks } from './ranks.js';
import { redistribute } from './redistribute.js';
import type { Division, SharedEngine } from './shared-engine.js';

/** A landmark of which each rank keeps its own rows. */
export class SharedLandmark implements Earlier {
  readonly generation: bigint;
  private readonly population: bigint;
  private own: Landmark;
  private division: Division;

  constructor(
    private readonly ranks: Ranks,
    private readonly engine: SharedEngine,
    moment: Moment,
  ) {
    const region = engine.ownRegion;
    const tree = (): Quadtree => (region ? cropTree(moment.tree(region), region) : emptyCells(engine.planes).tree());
    this.generation = moment.generation;
    this.division = engine.division;
    this.own = new Landmark({ generation: moment.generation, tree });
    this.population = BigInt(ranks.sum([Number(this.cells.population())])[0]);
  }

  get cells(): Cells {
    return this.own.cells;
  }

  /** Trades rows with the others, if the engine's borders have moved. */
  followBorders(): void {
    const { division } = this.engine;
    if (division === this.division) return;
    const cells = redistribute(this.ranks, this.cells, this.division, division.regions);
    this.own = new Landmark({ generation: this.generation, tree: (): Quadtree => cells.tree() });
    this.division = division;
  }

  /** Only in place. */
  repeatIn(later: Engine, population: bigint): Repeat | undefined {
    if (population !== this.population) return undefined;
    this.followBorders();
    const { own } = this.engine;
    const isSame = own.population() === this.cells.population() && this.own.liesIn(own, 0n, 0n);
    return this.ranks.any(!isSame) ? undefined : { lag: later.generation - this.generation, dx: 0n, dy: 0n };
  }
}
