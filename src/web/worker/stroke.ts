import type { Cell } from '../camera.js';
import type { Board } from './board.js';

/** One stroke of drawing or erasing. It is one step for undo, or none if it changes no cell. */
export class Stroke {
  private readonly state: number;

  /** Starting on a cell that already has the state erases, so a click toggles. */
  constructor(
    private readonly board: Board,
    start: Cell,
    state: number,
  ) {
    const ink = Math.max(0, Math.min(Math.floor(state), board.known.states - 1));
    this.state = this.inGrid(start) && board.universe.get(start.x, start.y) === ink ? 0 : ink;
    this.cover([start]);
  }

  cover(cells: readonly Cell[]): void {
    const { board, state } = this;
    for (const cell of cells) {
      if (this.inGrid(cell) && board.universe.get(cell.x, cell.y) !== state)
        board.undoably(() => board.setCell(cell, state), this, true);
    }
  }

  private inGrid({ x, y }: Cell): boolean {
    const within = (position: bigint, side: bigint): boolean =>
      side === 0n || (position >= -(side / 2n) && position < side - side / 2n);
    const { width, height } = this.board.known.grid;
    return within(x, BigInt(width)) && within(y, BigInt(height));
  }
}
