import type { Rule } from '../../rule/rule.js';
import { type Motion, type Orbit, traceOrbit } from '../objects/orbit.js';
import { Partition } from '../objects/partition.js';
import { boxAround, type Cell, cellsOf, formKey, shapeOf } from '../objects/shape.js';

/** Cells that repeat when they are alone. */
export interface Piece {
  readonly cells: readonly Cell[];
  /** Its shapes are those of the first piece of this form, which lay `dx`, `dy` away. */
  readonly orbit: Orbit;
  readonly dx: number;
  readonly dy: number;
}

const LONGEST_PERIOD = 32;
const REMEMBERED_FORMS = 2048;
const LARGEST_PIECE = 64 * 64;

/** Sorts cells into groups that are linked by steps of at most `gap`. */
export function groupsWithin(cells: readonly Cell[], gap: number): Cell[][] {
  const partition = new Partition(cells.length);
  const squares = new Map<number, number[]>();
  const keyOf = (column: number, row: number): number => row * 2 ** 26 + column;
  cells.forEach(({ x, y }, index) => {
    const [column, row] = [Math.floor(x / (gap + 1)), Math.floor(y / (gap + 1))];
    const isNear = (other: number): boolean =>
      Math.abs(cells[other].x - x) <= gap && Math.abs(cells[other].y - y) <= gap;
    for (let v = row - 1; v <= row + 1; v++)
      for (let u = column - 1; u <= column + 1; u++) {
        const square = squares.get(keyOf(u, v));
        // The cells of one square are all in one group.
        if (square && partition.root(square[0]) !== partition.root(index) && square.some(isNear))
          partition.join(square[0], index);
      }
    const own = squares.get(keyOf(column, row));
    if (own) own.push(index);
    else squares.set(keyOf(column, row), [index]);
  });
  return partition.sets(cells);
}

/** Takes cells apart into pieces that repeat, and the active rest. It remembers the forms that it has seen. */
export class PieceFinder {
  /** Null for a form that does not repeat. */
  private readonly orbits = new Map<string, Orbit | null>();

  constructor(private readonly rule: Rule) {}

  split(cells: readonly Cell[]): { pieces: Piece[]; active: Cell[] } {
    const pieces: Piece[] = [];
    let active = [...cells];
    // Some oscillators fall apart in some phases, so what is left gets a second chance.
    for (const gap of [2, 8])
      active = groupsWithin(active, gap * this.rule.reach).flatMap((group) => {
        const piece = this.pieceOf(group);
        if (piece) pieces.push(piece);
        return piece ? [] : group;
      });
    return { pieces, active };
  }

  private pieceOf(cells: readonly Cell[]): Piece | undefined {
    const { rule, orbits } = this;
    const { width, height } = boxAround(cells);
    if (width * height > LARGEST_PIECE * rule.reach ** 2) return undefined;
    const shape = shapeOf(cells);
    const key = formKey(shape);
    if (!orbits.has(key)) {
      if (orbits.size === REMEMBERED_FORMS) orbits.clear();
      const traced = traceOrbit(shape, rule, LONGEST_PERIOD);
      orbits.set(key, traced.motion?.period === traced.shapes.length ? traced : null);
    }
    const orbit = orbits.get(key);
    return orbit ? { cells, orbit, dx: shape.x - orbit.shapes[0].x, dy: shape.y - orbit.shapes[0].y } : undefined;
  }
}

export function pieceAfter({ orbit, dx, dy }: Piece, generations: number): Cell[] {
  const motion = orbit.motion as Motion;
  const laps = Math.floor(generations / motion.period);
  const shape = orbit.shapes[generations % motion.period];
  return cellsOf({ ...shape, x: shape.x + dx + laps * motion.dx, y: shape.y + dy + laps * motion.dy });
}
