import { rowsOfRank } from '../checkpoint/team.js';
import type { Grid } from '../topology/grid.js';
import { type Request, TAGS } from './mpi.js';
import type { Border, Halos, Part } from './part.js';
import type { Ranks } from './ranks.js';

const OPPOSITE = { top: 'bottom', bottom: 'top' } as const;

export type Neighbours = ReadonlyMap<Border, number>;

/** The ranks that hold the rows beyond this one's. */
export function neighboursOf(grid: Grid, rank: number, size: number): Neighbours {
  const busy = Math.min(size, grid.height);
  const neighbours = new Map<Border, number>();
  if (busy === 1 || rowsOfRank(grid.height, rank, size).rows === 0) return neighbours;
  if (rank > 0 || grid.kind === 'torus') neighbours.set('top', (rank + busy - 1) % busy);
  if (rank < busy - 1 || grid.kind === 'torus') neighbours.set('bottom', (rank + 1) % busy);
  return neighbours;
}

interface Link {
  readonly rank: number;
  readonly outgoing: Int32Array;
  readonly incoming: Int32Array;
}

/** Runs a part's passes, and trades its edges with its neighbours for each. */
export class HaloExchange {
  private readonly links = new Map<Border, Link>();

  constructor(
    private readonly ranks: Ranks,
    private readonly part: Part,
    neighbours: Neighbours,
    depth: number,
  ) {
    const buffer = (): Int32Array => new Int32Array(depth * part.rowWords);
    for (const [side, rank] of neighbours) this.links.set(side, { rank, outgoing: buffer(), incoming: buffer() });
  }

  pass(generations: number, from: bigint): void {
    const { ranks, part, links } = this;
    const words = generations * part.rowWords;
    const requests: Request[] = [];
    for (const [side, { rank, incoming }] of links)
      requests.push(ranks.mpi.receive(incoming.subarray(0, words), rank, TAGS[OPPOSITE[side]]));
    for (const [side, { rank, outgoing }] of links) {
      part.copyEdge(side, generations, outgoing);
      requests.push(ranks.mpi.send(outgoing.subarray(0, words), rank, TAGS[side]));
    }
    const halos: Halos = {
      hurry(): void {
        for (const request of requests) request.isDone();
      },
      rowsBeyond(side: Border): Int32Array {
        ranks.wait(requests.slice(0, links.size));
        return (links.get(side) as Link).incoming.subarray(0, words);
      },
    };
    part.pass(generations, from, halos);
    ranks.wait(requests);
  }
}
