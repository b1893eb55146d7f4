import { maxBig } from '../../base/box.js';
import { LifeError } from '../../base/errors.js';
import { stateOfCode } from '../../base/planes.js';
import type { PatternData } from '../../pattern/pattern.js';
import { formatSpace } from '../../pattern/space.js';
import { realign } from '../../pattern/transform.js';
import { reduceTree } from '../../quadtree/build-node.js';
import { KeyTable } from '../../quadtree/key-table.js';
import { BITMAP_LEVEL } from '../../quadtree/numbered.js';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree } from '../../quadtree/quadtree.js';
import { asTableComments, tableToCarry } from '../carried-rule.js';
import { LIMITS } from '../limits.js';
import { hashNotes } from '../notes.js';
import { DOLLAR, DOT, LINE_FEED, SPACE, STAR } from '../stream/bytes.js';
import type { Output } from '../stream/output.js';
import type { WriteJob } from '../write-job.js';

/** Writes each distinct node once, children first. Every method gives its node's number in the file. */
class TreeWriter {
  private readonly numbers = new KeyTable();
  private readonly words: Int32Array;

  constructor(
    private readonly tree: Quadtree,
    private readonly output: Output,
    private readonly hasBitmaps: boolean,
  ) {
    this.words = new Int32Array(tree.planes * LEAF_SIDE);
  }

  write(): number {
    return reduceTree(this.tree, {
      branch: (nw, ne, sw, se, level) => this.writeInner(level, nw, ne, sw, se),
      leaf: (node) => {
        this.tree.readLeaf(node, this.words);
        return this.writeSquare(LEAF_LEVEL, 0, 0);
      },
    });
  }

  /** A square of the current leaf. At level 0 it is one cell, whose number is its state. */
  private writeSquare(level: number, x: number, y: number): number {
    const { planes } = this.tree;
    if (level === BITMAP_LEVEL && this.hasBitmaps) return this.writeBitmap(x, y);
    if (level === 0) {
      let code = 0;
      for (let plane = 0; plane < planes; plane++) code |= ((this.words[plane * LEAF_SIDE + y] >>> x) & 1) << plane;
      return stateOfCode(code);
    }
    const half = 1 << (level - 1);
    const nw = this.writeSquare(level - 1, x, y);
    const ne = this.writeSquare(level - 1, x + half, y);
    const sw = this.writeSquare(level - 1, x, y + half);
    return this.writeInner(level, nw, ne, sw, this.writeSquare(level - 1, x + half, y + half));
  }

  private writeBitmap(x: number, y: number): number {
    const { words, numbers, output } = this;
    let upper = 0;
    let lower = 0;
    let rows = 0;
    for (let row = 0; row < 8; row++) {
      const cells = (words[y + row] >>> x) & 255;
      if (row < 4) upper |= cells << (row * 8);
      else lower |= cells << (row * 8);
      if (cells) rows = row + 1;
    }
    if (rows === 0) return 0;
    const known = numbers.size;
    const number = numbers.entry(BITMAP_LEVEL, upper, lower);
    if (number <= known) return number;
    for (let row = 0; row < rows; row++) {
      for (let cells = (words[y + row] >>> x) & 255; cells; cells >>= 1) output.byte(cells & 1 ? STAR : DOT);
      output.byte(DOLLAR);
    }
    output.byte(LINE_FEED);
    return number;
  }

  private writeInner(level: number, nw: number, ne: number, sw: number, se: number): number {
    const { numbers, output } = this;
    if ((nw | ne | sw | se) === 0) return 0;
    const known = numbers.size;
    const number = numbers.entry(level, nw, ne, sw, se);
    if (number <= known) return number;
    output.number(level);
    for (const part of [nw, ne, sw, se]) {
      output.byte(SPACE);
      output.number(part);
    }
    output.byte(LINE_FEED);
    return number;
  }
}

/** The cells in the smallest root that holds them. The format fixes where a root of each size lies. */
function centredTree({ cells }: PatternData): Quadtree | null {
  const box = cells.bounds();
  if (!box) return null;
  const reach = [-box.x, box.x + box.width, 1n - box.y, box.y + box.height - 1n].reduce(maxBig);
  const level = Math.max(LEAF_LEVEL, (reach - 1n).toString(2).length + 1);
  if (level > LIMITS.treeDepth) {
    throw new LifeError(
      'limit',
      `the pattern needs a tree of ${level} levels, and the limit for macrocell is ${LIMITS.treeDepth}; if it is small, save it as RLE (.rle)`,
    );
  }
  const half = 1n << BigInt(level - 1);
  return realign(cells.tree(), -half, 1n - half, level);
}

export function writeMacrocell(data: PatternData, { output }: WriteJob): void {
  const tree = centredTree(data);
  const generation = data.generation ? `#G ${data.generation}\n` : '';
  output.text(`[M2] (lifekit)\n#R ${formatSpace(data.space)}\n${generation}${hashNotes(data)}`);
  output.text(asTableComments(tableToCarry(data.space)));
  // Golly reads pictures of 8×8 cells in no table's file, even with two states.
  const hasBitmaps = data.space.rule.family !== 'table' && tree?.planes === 1;
  if (tree) new TreeWriter(tree, output, hasBitmaps).write();
}
