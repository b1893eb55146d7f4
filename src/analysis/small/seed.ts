import type { Cells } from '../../pattern/cells.js';
import type { Space } from '../../pattern/space.js';
import { forEachLeaf } from '../../pattern/walk.js';
import { edgesOf, WordCells, type Words } from '../../pattern/word-cells.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';

const MOST_CELLS = 1024;
const WIDEST = 1024;
const FARTHEST = 2 ** 29;

/** A pattern that a board can run. */
export interface Seed {
  readonly rule: CircuitRule;
  readonly words: Words;
}

function wordsOf(source: Cells): Words | undefined {
  if (source instanceof WordCells) return source.words;
  const box = source.population() <= MOST_CELLS ? source.bounds() : null;
  if (!box || [box.x, box.y, box.width, box.height].some((value) => value > FARTHEST || value < -FARTHEST)) return;
  const tree = source.tree();
  if (tree.level > 32) return undefined;
  const [x, y] = [Number(tree.x), Number(tree.y)];
  const words: number[] = [];
  forEachLeaf(tree, null, (leafX, leafY, leaf) => {
    for (let row = 0; row < 32; row++) if (leaf[row]) words.push(x + 32 * leafX, y + 32 * leafY + row, leaf[row]);
  });
  return words;
}

/** Undefined unless there are a few cells close together, on the plane, in a two-state 3×3 rule. */
export function seedOf({ rule, grid }: Space, source: Cells): Seed | undefined {
  if (rule.family !== 'circuit' || rule.states !== 2 || grid.kind !== 'infinite') return undefined;
  const words = wordsOf(source);
  if (!words?.length) return undefined;
  const { left, top, right, bottom } = edgesOf(words);
  const fits = right - left < WIDEST && bottom - top < WIDEST && Math.abs(left) < FARTHEST && Math.abs(top) < FARTHEST;
  return fits ? { rule, words } : undefined;
}
