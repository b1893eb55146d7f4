import { bitCount } from '../../base/bits.js';
import { BITMAP, BITMAP_LEVEL, paint } from '../../quadtree/numbered.js';
import { LEAF_LEVEL, LEAF_SIDE, type NumberedNodes, type Quadtree } from '../../quadtree/quadtree.js';
import { grown } from '../../quadtree/resizing.js';

/** The nodes of a macrocell file, under the file's own numbers, so that loading needs no hashing. */
export class MacrocellNodes implements NumberedNodes {
  /** The number of the last node. */
  last = 0;
  slots: Int32Array;
  levels: Int32Array;
  weights: Float64Array;
  /** 1 for each node that a later one holds. */
  isChild: Int32Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(capacity * 4);
    this.levels = new Int32Array(capacity);
    this.weights = new Float64Array(capacity);
    this.isChild = new Int32Array(capacity);
  }

  addBitmap(upper: number, lower: number): void {
    this.add(BITMAP_LEVEL, bitCount(upper) + bitCount(lower), upper, lower, BITMAP, 0);
  }

  addCells(nw: number, ne: number, sw: number, se: number): void {
    this.add(1, Math.sign(nw) + Math.sign(ne) + Math.sign(sw) + Math.sign(se), nw, ne, sw, se);
  }

  addInner(level: number, nw: number, ne: number, sw: number, se: number): void {
    const { weights, isChild } = this;
    isChild[nw] = isChild[ne] = isChild[sw] = isChild[se] = 1;
    const a = weights[nw];
    const b = weights[ne];
    const c = weights[sw];
    const d = weights[se];
    this.add(level, a + b + c + d, a && nw, b && ne, c && sw, d && se);
  }

  /** The last node as a tree. The top-left cell of its south-east quarter is (0, 1). */
  tree(planes: number): Quadtree {
    const half = this.last ? 1n << BigInt(this.levels[this.last] - 1) : 0n;
    while (this.levels[this.last] < LEAF_LEVEL) this.addInner(this.levels[this.last] + 1, this.last, 0, 0, 0);
    const { slots, weights, last } = this;
    return {
      planes,
      numbered: this,
      x: -half,
      y: 1n - half,
      level: this.levels[last],
      root: weights[last] && last,
      child: (node: number, _level: number, quadrant: number): number => slots[node * 4 + quadrant],
      weight: (node: number): number => weights[node],
      readLeaf: (node: number, into: Int32Array): void =>
        paint(slots, node, LEAF_LEVEL, 0, 0, into.fill(0, 0, planes * LEAF_SIDE)),
    };
  }

  private add(level: number, weight: number, a: number, b: number, c: number, d: number): void {
    const node = ++this.last;
    if (node === this.levels.length) this.grow();
    const { slots } = this;
    this.levels[node] = level;
    this.weights[node] = weight;
    slots[node * 4] = a;
    slots[node * 4 + 1] = b;
    slots[node * 4 + 2] = c;
    slots[node * 4 + 3] = d;
  }

  private grow(): void {
    this.slots = grown(this.slots);
    this.levels = grown(this.levels);
    this.weights = grown(this.weights);
    this.isChild = grown(this.isChild);
  }
}
