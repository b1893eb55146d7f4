import { highestBit } from '../../base/bits.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree } from '../../pattern/cells.js';
import { grown } from '../../pattern/growth.js';
import { newLeaf } from '../../pattern/leaves.js';
import { NodeStore } from '../../pattern/node-store.js';
import { trimmedTree } from '../../pattern/squares.js';

// A piece is the part of a tile that lies in one leaf.
const LEAF_X = 0;
const LEAF_Y = 1;
const TILE = 2;
const PIECE_WORDS = 3;

/** Adds a tile's cells to the leaf whose top-left cell is x, y. */
export type Painter = (tile: number, x: number, y: number, leaf: Int32Array) => void;

/** Builds a tree from tiles by sorting them into its leaves, which is much quicker than looking each leaf up. */
export class TileTree {
  private pieces = new Int32Array(64 * PIECE_WORDS);
  private end = 0;
  /** The least and greatest of the leaves' coordinates, on either axis. */
  private least = 0;
  private greatest = 0;

  /** Takes a tile whose cells lie from `left`, `top` to `right`, `bottom`, inclusive. */
  add(tile: number, left: number, top: number, right: number, bottom: number): void {
    for (let y = Math.floor(top / LEAF_SIDE); y * LEAF_SIDE <= bottom; y++) {
      for (let x = Math.floor(left / LEAF_SIDE); x * LEAF_SIDE <= right; x++) {
        if (this.end === this.pieces.length) this.pieces = grown(this.pieces);
        this.pieces[this.end + LEAF_X] = x;
        this.pieces[this.end + LEAF_Y] = y;
        this.pieces[this.end + TILE] = tile;
        this.end += PIECE_WORDS;
        this.least = Math.min(this.least, x, y) | 0;
        this.greatest = Math.max(this.greatest, x, y) | 0;
      }
    }
  }

  /** The tiles' position 0, 0 is the cell `originX`, `originY`. */
  finish(planes: number, originX: bigint, originY: bigint, paint: Painter): Quadtree {
    const { pieces } = this;
    const store = new NodeStore(planes);
    const leaf = newLeaf(planes);
    const build = (x: number, y: number, side: number, from: number, to: number): number => {
      if (side === 1) {
        leaf.fill(0);
        for (let piece = from; piece < to; piece += PIECE_WORDS)
          paint(pieces[piece + TILE], x * LEAF_SIDE, y * LEAF_SIDE, leaf);
        return store.leaf(leaf);
      }
      const half = side >>> 1;
      const south = this.partition(from, to, LEAF_Y, y + half);
      const northEast = this.partition(from, south, LEAF_X, x + half);
      const southEast = this.partition(south, to, LEAF_X, x + half);
      return store.branch(
        from < northEast ? build(x, y, half, from, northEast) : 0,
        northEast < south ? build(x + half, y, half, northEast, south) : 0,
        south < southEast ? build(x, y + half, half, south, southEast) : 0,
        southEast < to ? build(x + half, y + half, half, southEast, to) : 0,
      );
    };
    const depth = highestBit(this.greatest | ~Math.min(this.least, -1) | 1) + 1;
    const reach = 1 << depth;
    const root = build(-reach, -reach, 2 * reach, 0, this.end);
    const corner = BigInt(reach * LEAF_SIDE);
    return trimmedTree(store, originX - corner, originY - corner, LEAF_LEVEL + depth + 1, root);
  }

  /** Puts the pieces before `limit` on an axis first, and returns where the others start. */
  private partition(from: number, to: number, axis: number, limit: number): number {
    const { pieces } = this;
    let middle = from;
    for (let piece = from; piece < to; piece += PIECE_WORDS) {
      if (pieces[piece + axis] >= limit) continue;
      for (let word = 0; word < PIECE_WORDS; word++) {
        const moved = pieces[middle + word];
        pieces[middle + word] = pieces[piece + word];
        pieces[piece + word] = moved;
      }
      middle += PIECE_WORDS;
    }
    return middle;
  }
}
