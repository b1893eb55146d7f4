import type { Rule } from '../../rule/rule.js';
import { type Motion, type Orbit, traceOrbit } from '../objects/orbit.js';
import { groupsWithin } from '../objects/proximity.js';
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
