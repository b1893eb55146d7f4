import { type Box, type Pattern, randomPattern } from '../../index.js';
import type { Cell } from '../camera.js';
import type { Board } from './board.js';
import { centredOn, croppedToGrid, ruleOnThePlane } from './grids.js';

/** A piece held above the cells. It is on the infinite plane, so that it may stick out of a finite grid. */
interface Lifted {
  readonly beneath: Pattern;
  readonly piece: Pattern;
  readonly box: Box;
}

export type Turn = 'rotate' | 'x' | 'y';

const LARGEST_FILL = 8192n;

/** Turns a piece about the middle of its box, which may have empty margins. */
function turned({ beneath, piece, box }: Lifted, turn: Turn): Lifted {
  const inner = piece.bounds ?? box;
  const [left, top] = [inner.x - box.x, inner.y - box.y];
  const [right, bottom] = [box.width - left - inner.width, box.height - top - inner.height];
  if (turn === 'x') return { beneath, box, piece: piece.flip('x').translate(right - left, 0) };
  if (turn === 'y') return { beneath, box, piece: piece.flip('y').translate(0, bottom - top) };
  // Rounding towards zero brings the box back after two turns.
  const shift = (box.width - box.height) / 2n;
  return {
    beneath,
    box: { x: box.x + shift, y: box.y - shift, width: box.height, height: box.width },
    piece: piece.rotate(1).translate(shift + bottom - left, left - top - shift),
  };
}

export function randomCellsIn(box: Box): Pattern {
  if (box.width * box.height > LARGEST_FILL ** 2n) {
    throw new Error(`A random fill can cover at most ${LARGEST_FILL} × ${LARGEST_FILL} cells.`);
  }
  const seed = String(Math.random());
  return randomPattern({ width: Number(box.width), height: Number(box.height), seed }).translate(box.x, box.y);
}

/**
 * Edits the selected cells. The board always shows the result, but what lay beneath a piece is remembered until
 * something else changes, so dragging a piece across other cells does them no harm.
 */
export class Selection {
  private last: { lifted: Lifted; result: Pattern } | undefined;

  constructor(private readonly board: Board) {}

  /** The selected cells, or all of them. */
  get cells(): Pattern {
    const { selection } = this.board;
    if (!selection) return this.board.snapshot();
    return this.lift(selection).piece.with({ generation: 0, name: undefined, author: undefined, comments: [] });
  }

  move(box: Box, dx: bigint, dy: bigint): void {
    const { beneath, piece } = this.lift(box);
    this.place({ beneath, piece: piece.translate(dx, dy), box: { ...box, x: box.x + dx, y: box.y + dy } });
  }

  turn(box: Box, turn: Turn): void {
    this.place(turned(this.lift(box), turn));
  }

  fill(box: Box): void {
    this.place({ beneath: this.lift(box).beneath, piece: randomCellsIn(box), box });
  }

  clear(box: Box): void {
    this.board.edit(this.lift(box).beneath, null);
  }

  paste(pattern: Pattern, middle: Cell): void {
    const beneath = this.board.snapshot();
    const piece = centredOn(pattern.with({ rule: ruleOnThePlane(beneath) }), middle.x, middle.y);
    if (!piece.bounds) throw new Error('it has no live cells');
    this.place({ beneath, piece, box: piece.bounds });
  }

  private lift(box: Box): Lifted {
    const pattern = this.board.snapshot();
    if (this.last?.result === pattern && this.last.lifted.box === box) return this.last.lifted;
    const piece = pattern.crop(box).with({ rule: ruleOnThePlane(pattern) });
    return { beneath: pattern.difference(piece), piece, box };
  }

  private place(lifted: Lifted): void {
    const result = lifted.beneath.union(croppedToGrid(lifted.piece, lifted.beneath));
    this.board.edit(result, lifted.box);
    this.last = { lifted, result };
  }
}
