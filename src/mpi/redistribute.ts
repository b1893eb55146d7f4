// Cells travel between ranks as lists of leaves:
//
//   x and y of the top-left cell, from the origin, as doubles  32 words for each plane ...
import { type Box, intersectBoxes, uniteBoxes } from '../base/box.js';
import type { Cells } from '../pattern/cells.js';
import { nearTree, TreeCells } from '../pattern/tree-cells.js';
import { LEAF_SIDE, type Quadtree } from '../quadtree/quadtree.js';
import { grown } from '../quadtree/resizing.js';
import { TreeBuilder } from '../quadtree/tree-builder.js';
import { forEachLeaf } from '../quadtree/walk.js';
import type { Ranks } from './ranks.js';
import type { Division } from './shared-engine.js';

const PLACE_WORDS = 4;

function packed(tree: Quadtree, region: Box, origin: Division['origin']): Uint8Array {
  const [left, top] = [Number(tree.x - origin.x), Number(tree.y - origin.y)];
  const length = PLACE_WORDS + LEAF_SIDE * tree.planes;
  let words = new Int32Array(64 * length);
  let places = new Float64Array(words.buffer);
  let end = 0;
  forEachLeaf(tree, region, (column, row, leaf) => {
    if (end === words.length) {
      words = grown(words);
      places = new Float64Array(words.buffer);
    }
    places[end / 2] = left + column * LEAF_SIDE;
    places[end / 2 + 1] = top + row * LEAF_SIDE;
    words.set(leaf, end + PLACE_WORDS);
    end += length;
  });
  return new Uint8Array(words.buffer, 0, 4 * end);
}

/** Ranks' leaves need not be aligned alike. */
class LeafMerger extends TreeBuilder {
  /** Adds the cells of a leaf whose top-left cell is at any x, y, where there are none yet. */
  add(x: number, y: number, words: Int32Array, at: number): void {
    const [leafX, shift] = [Math.floor(x / LEAF_SIDE), x & 31];
    for (let index = 0; index < LEAF_SIDE * this.planes; index++) {
      const bits = words[at + index];
      const row = y + (index & 31);
      for (let half = 0, part = bits << shift; half < 2; half++, part = (bits >>> 1) >>> (31 - shift)) {
        if (part === 0) continue;
        const word = this.draft(leafX + half, Math.floor(row / LEAF_SIDE)) + (index & ~31) + (row & 31);
        this.drafts[word] |= part;
      }
    }
  }
}

/** A division in which one rank has all of a box. */
export const onFirstRank = ({ size }: Ranks, box: Box | null): (Box | null)[] =>
  Array.from({ length: size }, (_, rank) => (rank === 0 ? box : null));

/** Each rank gives its cells, which are divided as `from` says, and gets those in its region of `to`. Those may overlap. */
export function redistribute(ranks: Ranks, own: Cells, from: Division, to: Division['regions']): Cells {
  const { origin, regions } = from;
  const parts = to.map((region) => intersectBoxes(region, regions[ranks.rank]));
  const given = parts.reduce(uniteBoxes);
  const tree = given && nearTree(own.tree(given));
  const parcels = parts.flatMap((part, rank) => (tree && part ? [[rank, packed(tree, part, origin)] as const] : []));
  ranks.meet();
  const senders = regions.flatMap((region, rank) => (intersectBoxes(region, to[ranks.rank]) ? [rank] : []));
  const builder = new LeafMerger(own.planes, origin.x, origin.y);
  for (const { buffer } of ranks.trade(parcels, senders)) {
    const [words, places] = [new Int32Array(buffer), new Float64Array(buffer)];
    for (let at = 0; at < words.length; at += PLACE_WORDS + LEAF_SIDE * own.planes)
      builder.add(places[at / 2], places[at / 2 + 1], words, at + PLACE_WORDS);
  }
  return new TreeCells(builder.finish());
}
