// Fair samples of a tree's cells, for guesses that must not cost a walk over all of it.
import { LEAF_LEVEL, type Quadtree } from './quadtree.js';

/** Keeps the sum of four weights finite. */
const HEAVIEST = 1e300;
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** The nodes of level `to` that hold `count` evenly spread cells of a node, which is not empty. */
export function sampleNodes(
  tree: Quadtree,
  count: number,
  to = LEAF_LEVEL,
  top = tree.root,
  from = tree.level,
): number[] {
  const weights = new Float64Array(4);
  return Array.from({ length: count }, (_, index) => {
    let [node, share] = [top, ((index + 1) * GOLDEN_SHARE) % 1];
    for (let level = from; level > to; level--) {
      let [sum, last] = [0, 0];
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        const child = tree.child(node, level, quadrant);
        weights[quadrant] = child === 0 ? 0 : Math.min(tree.weight(child, level - 1), HEAVIEST);
        sum += weights[quadrant];
        if (child !== 0) last = quadrant;
      }
      let [quadrant, before] = [0, share * sum];
      while (quadrant < last && before >= weights[quadrant]) before -= weights[quadrant++];
      share = before / weights[quadrant];
      node = tree.child(node, level, quadrant);
    }
    return node;
  });
}
