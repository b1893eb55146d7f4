import { wordsFor } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import type { Cells } from '../pattern/cells.js';
import type { Quadtree, Window } from '../quadtree/quadtree.js';
import type { Ranks } from './ranks.js';
import { onFirstRank, redistribute } from './redistribute.js';
import type { SharedEngine } from './shared-engine.js';

type Wish = { readonly rows: Window } | { readonly tree: Box | null } | undefined;

/** Calls `read` on rank 0, with cells that are fetched as it asks for them. The other ranks serve it meanwhile. */
export function readOnFirstRank(ranks: Ranks, engine: SharedEngine, read: (cells: Cells) => void): void {
  const [population, bounds] = [engine.population(), engine.bounds()];
  const fetch = (box: Box | null): Cells => redistribute(ranks, engine.own, engine.division, onFirstRank(ranks, box));
  if (ranks.rank > 0) {
    let rows = new Int32Array(0);
    for (let wish = ranks.share<Wish>(undefined); wish; wish = ranks.share<Wish>(undefined)) {
      if ('tree' in wish) {
        fetch(wish.tree);
        continue;
      }
      const words = wish.rows.height * engine.planes * wordsFor(wish.rows.width);
      if (rows.length < words) rows = new Int32Array(words);
      engine.readRows(wish.rows, rows);
    }
    return;
  }
  read({
    planes: engine.planes,
    population: (): bigint => population,
    bounds: (): Box | null => bounds,
    readRows: (rows: Window, into: Int32Array): void => engine.readRows(ranks.share({ rows }).rows, into),
    tree: (region?: Box): Quadtree =>
      fetch(ranks.share({ tree: intersectBoxes(bounds, region ?? bounds) }).tree).tree(),
  });
  ranks.share(undefined);
}
