import { symmetriesOf } from '../../objects/apgcode.js';
import type { Rule } from '../../rule/rule.js';
import type { SearchJob } from '../job.js';
import { include } from '../kernel/area.js';
import { FORMER, type SquareCopy, type Symmetry, symmetryNamed } from '../symmetry.js';
import { NumberedHash } from './sha256.js';
import { CORE_RADIUS, Soup, type SoupSource, SPAN_CELLS } from './soup.js';

const SIDE = SPAN_CELLS;

/** Mirrors each 16-bit half of a word. */
function mirroredHalves(word: number): number {
  const pairs = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  const nibbles = ((pairs >>> 2) & 0x33333333) | ((pairs & 0x33333333) << 2);
  const bytes = ((nibbles >>> 4) & 0x0f0f0f0f) | ((nibbles & 0x0f0f0f0f) << 4);
  return ((bytes >>> 8) & 0x00ff00ff) | ((bytes & 0x00ff00ff) << 8);
}

/** Mirrors 16 rows in their diagonal, by swapping ever smaller blocks. */
function transpose(rows: Int32Array): void {
  for (let side = SIDE / 2, mask = 0x00ff; side > 0; side >>= 1, mask ^= mask << side)
    for (let row = 0; row < SIDE; row = (row + side + 1) & ~side) {
      const swapped = ((rows[row] >> side) ^ rows[row + side]) & mask;
      rows[row + side] ^= swapped;
      rows[row] ^= swapped << side;
    }
}

interface CopyPlan {
  /** For each row, the cells that come from the square, and not from its mirror image in the diagonal. */
  readonly ownCells: Int32Array;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

const planOf = (copy: SquareCopy, isMirrored: boolean): CopyPlan => ({
  ownCells: Int32Array.from({ length: SIDE }, (_, y) => ({ S: -1, U: -1 << y, L: ~(-1 << y) })[copy[0]] ?? 0),
  flipX: copy.includes('x') !== isMirrored,
  flipY: copy.includes('y'),
});

type SoupKind = Pick<SearchJob, 'seed' | 'symmetry'>;

/**
 * apgsearch runs the left-right mirror image of every soup, which tells on hexagons. It is left out where it would move
 * the axis of `D2_x` to a diagonal that the rule lacks. apgsearch also transposes the square of `C2_2`.
 */
function turnsOf({ seed, symmetry }: SoupKind, rule: Rule): { isMirrored: boolean; isTransposed: boolean } {
  if (symmetry.endsWith(FORMER)) return { isMirrored: false, isTransposed: false };
  const { base } = symmetryNamed(symmetry);
  const keepsAxis =
    base !== 'D2_x' || symmetriesOf(rule).some(({ transpose, flipX, flipY }) => transpose && flipX && flipY);
  return {
    isMirrored: rule.lattice === 'hexagonal' && keepsAxis,
    isTransposed: base === 'C2_2' && !seed.startsWith('l_'),
  };
}

/** The symmetry that gives the soups which earlier releases ran for this one, if they are others. */
export function formerSymmetry(kind: SoupKind, rule: Rule): string | undefined {
  const { isMirrored, isTransposed } = turnsOf(kind, rule);
  return isMirrored || isTransposed ? kind.symmetry + FORMER : undefined;
}

/** apgsearch's soups: the hash of the seed and the soup's number, 16 bits to a row, high bit leftmost. */
export class SeededSoups implements SoupSource {
  private readonly hash: NumberedHash;
  private readonly symmetry: Symmetry;
  private readonly copies: readonly CopyPlan[];
  private readonly isMirrored: boolean;
  private readonly transposes: boolean;
  private readonly soup = new Soup();
  /** One word a row, bit 0 leftmost. */
  private readonly square = new Int32Array(SIDE);
  private readonly transposed = new Int32Array(SIDE);

  constructor(kind: SoupKind, rule: Rule) {
    const { isMirrored, isTransposed } = turnsOf(kind, rule);
    this.hash = new NumberedHash(kind.seed);
    this.symmetry = symmetryNamed(kind.symmetry);
    this.isMirrored = isMirrored;
    this.copies = this.symmetry.copies.map((copy) =>
      planOf(isTransposed ? (copy.replace('S', 'T') as SquareCopy) : copy, isMirrored),
    );
    this.transposes = this.copies.some(({ ownCells }) => ownCells.some((cells) => cells !== -1));
  }

  soupAt(number: number): Soup {
    const { square, symmetry } = this;
    const digest = this.hash.digest(number);
    for (let word = 0; word < digest.length; word++) {
      const two = mirroredHalves(digest[word]);
      square[2 * word] = two >>> 16;
      square[2 * word + 1] = two & 0xffff;
    }
    const soup = this.soup.clear();
    if (symmetry.width === SIDE) this.addCopies();
    else {
      const { width } = symmetry;
      for (let row = 0; row < SIDE; row++) {
        const x = (row * SIDE) % width;
        const y = ((row * SIDE) / width) | 0;
        if (this.isMirrored) soup.add(width - SIDE - x, y, mirroredHalves(square[row]));
        else soup.add(x, y, square[row]);
      }
    }
    if (symmetry.inflations > 0) this.inflate();
    return soup;
  }

  private addCopies(): void {
    const { square, transposed, soup } = this;
    const { axes, generators } = this.symmetry;
    if (this.transposes) {
      for (let y = 0; y < SIDE; y++) transposed[y] = square[y];
      transpose(transposed);
    }
    for (let index = 0; index < this.copies.length; index++) {
      const { ownCells, flipX, flipY } = this.copies[index];
      const left = flipX && generators.length > 0 ? axes.oddX - SIDE : 0;
      const top = flipY ? axes.oddY - SIDE : 0;
      include(soup.area, left, top, left + SIDE - 1, top + SIDE - 1);
      for (let y = 0; y < SIDE; y++) {
        const cells = (square[y] & ownCells[y]) | (transposed[y] & ~ownCells[y]);
        const row = CORE_RADIUS + top + (flipY ? SIDE - 1 - y : y);
        soup.core[row] |= (flipX ? mirroredHalves(cells) : cells) << (CORE_RADIUS + left);
      }
    }
  }

  /** An axis through the middle of cells comes to lie at the origin's corner. */
  private inflate(): void {
    const { axes, inflations } = this.symmetry;
    const side = 1 << inflations;
    const cells = this.soup.cells();
    const soup = this.soup.clear();
    const run = Math.min(side, SPAN_CELLS);
    for (const { x, y } of cells)
      for (let row = 0; row < side; row++)
        for (let column = 0; column < side; column += run)
          soup.add(x * side - (axes.oddX * side) / 2 + column, y * side - (axes.oddY * side) / 2 + row, 2 ** run - 1);
  }
}
