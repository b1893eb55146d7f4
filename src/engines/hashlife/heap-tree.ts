import type { Quadtree } from '../../quadtree/quadtree.js';
import { HIGHEST_WEIGHED } from './code/weigh.js';
import type { NodeHeap } from './heap.js';
import { Branch } from './layout.js';

const MOST_STORED_WEIGHT = 2 ** 31 - 1;
/** A tree can have more levels than a browser's stack takes calls. */
const DEEPEST_CALLS = 256;

/**
 * A `Quadtree` straight over the heap. Its leaves are the heap's branches of 32×32 cells.
 * Walks keep nodes in signed arrays, so those past 2^31 may come back negative.
 */
export class HeapTree implements Quadtree {
  readonly planes: number;
  /** The weights that do not fit in their branches. */
  private readonly heavy = new Map<number, number>();

  constructor(
    private readonly heap: NodeHeap,
    readonly x: bigint,
    readonly y: bigint,
    readonly level: number,
    readonly root: number,
  ) {
    this.planes = heap.layout.format.planes;
  }

  child(node: number, _level: number, quadrant: number): number {
    return this.heap.child(node >>> 0, quadrant);
  }

  readLeaf(node: number, into: Int32Array): void {
    this.heap.layout.format.join(this.heap, node >>> 0, into);
  }

  weight(node: number, level: number): number {
    node >>>= 0;
    const { words } = this.heap;
    const stored = words[node + Branch.weight];
    if (stored > 0 || node === 0) return stored;
    if (level <= HIGHEST_WEIGHED) return this.heap.weigh(node, level);
    let weight = stored < 0 ? this.heavy.get(node) : undefined;
    if (weight !== undefined) return weight;
    if (level % DEEPEST_CALLS === 0) this.weighBelow(node, level);
    weight = 0;
    for (let quadrant = 0; quadrant < 4; quadrant++) weight += this.weight(this.heap.child(node, quadrant), level - 1);
    if (weight > MOST_STORED_WEIGHT) this.heavy.set(node, weight);
    words[node + Branch.weight] = weight > MOST_STORED_WEIGHT ? -1 : weight;
    return weight;
  }

  /** Weighs what lies `DEEPEST_CALLS` levels below a node, so that the calls between end there. */
  private weighBelow(node: number, level: number): void {
    if (level === DEEPEST_CALLS) return;
    let nodes = new Set([node]);
    for (let depth = 0; depth < DEEPEST_CALLS; depth++) {
      const children = [...nodes].flatMap((parent) => [0, 1, 2, 3].map((part) => this.heap.child(parent, part)));
      nodes = new Set(children.filter((child) => child !== 0 && !this.heavy.has(child)));
    }
    for (const below of nodes) this.weight(below, level - DEEPEST_CALLS);
  }
}
