import { wordsFor } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import type { Engine } from '../engines/engine.js';
import type { EngineName } from '../engines/settings.js';
import type { Origin } from '../engines/tiles/cells.js';
import type { Cells } from '../pattern/cells.js';
import { boxOf, type Quadtree, type Window } from '../quadtree/quadtree.js';
import type { Ranks } from './ranks.js';

/** Where each rank's cells lie. No cell is more than 2^50 from the origin. */
export interface Division {
  readonly origin: Origin;
  readonly regions: readonly (Box | null)[];
}

/** What all ranks together did since the last review. */
export interface Review {
  /** About how long one rank would have taken, in milliseconds. */
  readonly aloneMs: number;
  readonly leaves: number;
}

/** One pattern on all ranks. Every rank has to make each call but `tree` and `dispose`, and gets the same answer. */
export abstract class SharedEngine implements Engine {
  abstract readonly name: EngineName;
  /** Those of the cells that it was given. Its rule may need fewer. */
  abstract readonly planes: number;
  abstract readonly generation: bigint;
  /** The most generations between two exchanges. */
  abstract readonly depth: number;
  /** It is quickest in multiples of so many generations, of which `depth` is one. */
  abstract readonly stride: number;
  /** This rank's cells. */
  abstract readonly own: Cells;
  /** Another object whenever it changes. */
  abstract readonly division: Division;
  /** The generation that the caller has set out for. */
  goal = 0n;

  constructor(protected readonly ranks: Ranks) {}

  /** There is no deadline: each rank's clock would stop it at another generation. */
  abstract advance(generations: bigint): void;
  /** Takes how long this rank has worked on so many generations, and may divide the cells anew. */
  abstract review(busyMs: number, generations: number): Review;
  abstract dispose(): void;

  get adapter(): string | undefined {
    return undefined;
  }

  get ownRegion(): Box | null {
    return this.division.regions[this.ranks.rank];
  }

  population(): bigint {
    return BigInt(this.ranks.sum([Number(this.own.population())])[0]);
  }

  bounds(): Box | null {
    const { x, y } = this.division.origin;
    const box = this.own.bounds();
    const edges = box && [x - box.x, y - box.y, box.x + box.width - x, box.y + box.height - y].map(Number);
    const reach = this.ranks.max(edges ?? Array(4).fill(-Infinity));
    if (reach[0] === -Infinity) return null;
    const [west, north, east, south] = reach.map(BigInt);
    return { x: x - west, y: y - north, width: east + west, height: south + north };
  }

  readRows(window: Window, into: Int32Array): void {
    const { ranks } = this;
    const pitch = this.planes * wordsFor(window.width);
    this.own.readRows(window, into);
    ranks.meet();
    for (const [rank, region] of this.division.regions.entries()) {
      const part = intersectBoxes(region, boxOf(window));
      if (!part) continue;
      const first = Number(part.y - window.y);
      ranks.wait([ranks.mpi.broadcast(into.subarray(first * pitch, (first + Number(part.height)) * pitch), rank)]);
    }
  }

  /** Of this rank's cells alone. */
  tree(region?: Box): Quadtree {
    return this.own.tree(region);
  }
}
