import { bitCount, highestBit, lowestBit } from '../base/bits.js';
import type { Box } from '../base/box.js';
import type { Cells, Quadtree, Window } from './cells.js';
import { TreeBuilder } from './tree-builder.js';
import { TreeCells } from './tree-cells.js';

/**
 * Three numbers for each stretch of 32 cells that is not empty: the x and y of its left end, and its cells with bit 0
 * leftmost. Stretches come in any order, and do not overlap.
 */
export type Words = readonly number[];

export function forEachCell(words: Words, visit: (x: number, y: number) => void): void {
  for (let at = 0; at < words.length; at += 3)
    for (let bits = words[at + 2]; bits !== 0; bits &= bits - 1) visit(words[at] + lowestBit(bits), words[at + 1]);
}

/** The inclusive edges of the cells, of which there are some. */
export function edgesOf(words: Words): { left: number; top: number; right: number; bottom: number } {
  let left = words[0] + lowestBit(words[2]);
  let right = left;
  let top = words[1];
  let bottom = top;
  for (let at = 0; at < words.length; at += 3) {
    left = Math.min(left, words[at] + lowestBit(words[at + 2]));
    right = Math.max(right, words[at] + highestBit(words[at + 2]));
    top = Math.min(top, words[at + 1]);
    bottom = Math.max(bottom, words[at + 1]);
  }
  return { left, top, right, bottom };
}

/** A few two-state cells. A tree costs more to make than they do to run, so it is made only when it is asked for. */
export class WordCells implements Cells {
  readonly isSparse = true;
  readonly planes = 1;
  private asTree: TreeCells | undefined;

  /** The words' coordinates are below 2^30 in size. */
  constructor(readonly words: Words) {}

  population(): bigint {
    let count = 0;
    for (let at = 2; at < this.words.length; at += 3) count += bitCount(this.words[at]);
    return BigInt(count);
  }

  bounds(): Box | null {
    if (this.words.length === 0) return null;
    const { left, top, right, bottom } = edgesOf(this.words);
    return { x: BigInt(left), y: BigInt(top), width: BigInt(right - left + 1), height: BigInt(bottom - top + 1) };
  }

  readRows(window: Window, into: Int32Array): void {
    this.treeCells().readRows(window, into);
  }

  tree(): Quadtree {
    return this.treeCells().tree();
  }

  private treeCells(): TreeCells {
    if (!this.asTree) {
      const builder = new TreeBuilder(1);
      forEachCell(this.words, (x, y) => builder.set(x, y, 1));
      this.asTree = new TreeCells(builder.finish());
    }
    return this.asTree;
  }
}
