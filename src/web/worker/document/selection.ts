import { type Box, type Pattern, randomPattern } from '../../../index.js';
import type { CellPosition } from '../../camera.js';
import { shapeOfCells } from '../drawing/looks.js';
import { centredOn, croppedToGrid, ruleOnThePlane } from './grids.js';
import { type Reorientation, turnedOnLattice } from './turns.js';
import type { Floating, Workspace } from './workspace.js';

const LARGEST_FILL = 8192n;
/** Empty columns between a paste and the one before it. */
const PASTE_GAP = 2n;
const MOST_PASTES_IN_A_ROW = 100;

/** Turns a piece about the middle of its box, which may have empty margins. */
function turned({ beneath, piece, box }: Floating, turn: Reorientation): Floating {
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
 * Edits the selected cells. The workspace always shows the result, but what lay beneath a piece is remembered until
 * something else changes, so dragging a piece across other cells does them no harm.
 */
export class Selection {
  private cleared: Pattern | undefined;

  constructor(private readonly workspace: Workspace) {}

  /** The selected cells, or all of them. */
  get cells(): Pattern {
    const { selection } = this.workspace;
    if (!selection) return this.workspace.named();
    return this.lift(selection).piece.with({ generation: 0, name: undefined, author: undefined, comments: [] });
  }

  /** How many cells of the floating piece lie outside a finite grid. */
  get overhang(): bigint {
    const { floating } = this.workspace;
    return floating ? floating.piece.population - croppedToGrid(floating.piece, floating.beneath).population : 0n;
  }

  wasCut(pattern: Pattern): boolean {
    return this.cleared?.equals(pattern) ?? false;
  }

  move(box: Box, dx: bigint, dy: bigint): void {
    const { beneath, piece } = this.lift(box);
    this.place({ beneath, piece: piece.translate(dx, dy), box: { ...box, x: box.x + dx, y: box.y + dy } });
  }

  turn(box: Box, turn: Reorientation): void {
    const floating = this.lift(box);
    const { lattice, parity } = shapeOfCells(floating.beneath);
    if (lattice === 'square') this.place(turned(floating, turn));
    else this.replace(box, turnedOnLattice(floating.piece, turn, lattice, parity));
  }

  /** Puts other cells in the place of the selected ones, and selects those. */
  replace(box: Box, cells: Pattern): void {
    const { beneath } = this.lift(box);
    this.place({ beneath, piece: cells.with({ rule: ruleOnThePlane(beneath) }), box: cells.bounds ?? box });
  }

  /** Selects just these of the workspace's cells, whatever else lies in their box. */
  pick(cells: Pattern): void {
    const pattern = this.workspace.snapshot();
    const piece = pattern.intersection(cells).with({ rule: ruleOnThePlane(pattern) });
    const box = piece.bounds as Box;
    this.workspace.select(box);
    this.workspace.floating = { beneath: pattern.difference(piece), piece, box };
  }

  fill(box: Box): void {
    const { beneath } = this.lift(box);
    this.place({ beneath, piece: randomCellsIn(box).with({ rule: ruleOnThePlane(beneath) }), box });
  }

  clear(box: Box): void {
    const { beneath, piece } = this.lift(box);
    this.workspace.edit(beneath, null);
    this.cleared = piece;
  }

  /** Around `middle`, but beside cells that would hide it. What was cut to leave an empty grid goes back where it was. */
  paste(pattern: Pattern, middle: CellPosition): void {
    const beneath = this.workspace.snapshot();
    let piece = pattern.with({ rule: ruleOnThePlane(beneath) });
    if (!piece.bounds) throw new Error('it has no live cells');
    const start = piece.bounds;
    const stride = start.width + PASTE_GAP;
    if (beneath.population > 0n || !this.wasCut(pattern)) piece = centredOn(piece, middle.x, middle.y);
    for (let tries = 0; tries < MOST_PASTES_IN_A_ROW && piece.difference(beneath).population === 0n; tries++)
      piece = piece.translate(stride, 0);
    const { x, y } = piece.bounds as Box;
    const { lattice, parity } = shapeOfCells(beneath);
    const flips = x - start.x + y - start.y + BigInt(parity + shapeOfCells(pattern).parity);
    if (lattice === 'triangular' && flips % 2n !== 0n) piece = piece.translate(1, 0);
    if (croppedToGrid(piece, beneath).population === 0n) throw new Error('it would land outside the grid');
    this.place({ beneath, piece, box: piece.bounds as Box });
  }

  private lift(box: Box): Floating {
    const pattern = this.workspace.snapshot();
    if (this.workspace.floating?.box === box) return this.workspace.floating;
    const piece = pattern.crop(box).with({ rule: ruleOnThePlane(pattern) });
    return { beneath: pattern.difference(piece), piece, box };
  }

  private place(floating: Floating): void {
    const { beneath, piece, box } = floating;
    this.workspace.edit(beneath.union(croppedToGrid(piece, beneath)), box, floating);
  }
}
