import type { Box } from '../../../index.js';
import { type CellPosition, scaleOf } from '../../camera.js';
import { element } from '../../dom.js';
import type { Drag } from '../../stage/pointer.js';
import type { Stage } from '../../stage/stage.js';
import type { Client } from '../client.js';
import { toast, toastFailure } from './toast.js';

export type Tool = 'pan' | 'draw' | 'erase' | 'select';

/** The cells after `from`, up to and including `to`. */
function lineOfCells(from: CellPosition, to: CellPosition): CellPosition[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  const part = (distance: number, index: number): bigint => BigInt(Math.round((distance * (index + 1)) / length));
  return Array.from({ length }, (_, index) => ({ x: from.x + part(dx, index), y: from.y + part(dy, index) }));
}

function boxBetween(a: CellPosition, b: CellPosition): Box {
  const [x, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [y, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x, y, width: right - x + 1n, height: bottom - y + 1n };
}

const sameCell = (a: CellPosition, b: CellPosition): boolean => a.x === b.x && a.y === b.y;

/** What a drag on the canvas does to the cells. */
export class Tools {
  private chosen: Tool = 'pan';

  constructor(
    private readonly stage: Stage,
    private readonly client: Client,
  ) {}

  get current(): Tool {
    return this.chosen;
  }

  choose(tool: Tool): void {
    this.chosen = tool;
    // A following camera would move the cells under the tool.
    if (tool !== 'pan') this.stage.setFollow(false);
    if (tool !== 'select' && this.stage.selection) toastFailure(this.client.call('select', null));
    this.hover(this.stage.cursor?.cell, false);
  }

  hover(cell: CellPosition | undefined, byKeys: boolean): void {
    const paints = this.chosen === 'draw' || this.chosen === 'erase';
    this.stage.cursor = cell && { cell, marked: byKeys || paints };
    const shape = this.chosen === 'pan' ? 'grab' : cell && this.grabsSelection(cell) ? 'move' : 'crosshair';
    this.stage.canvas.style.cursor = shape;
    this.stage.repaint();
  }

  tap(cell: CellPosition): void {
    if (this.chosen !== 'pan' && this.chosen !== 'select') return;
    if (this.stage.status?.activity !== 'paused') toast('Pause, and tap an object to name it.');
    this.stage.cursor = { cell, marked: false, isFinger: true };
    this.stage.repaint();
  }

  /** Undefined when the drag should pan instead. */
  begin(cell: CellPosition): Drag | undefined {
    if (this.chosen === 'pan') return undefined;
    if (this.chosen === 'select') return this.grabsSelection(cell) ? this.carry(cell) : this.outline(cell);
    if (scaleOf(this.stage.view).level === 0) return this.stroke(cell);
    toast('Zoom in to draw: a pixel holds several cells here.');
    return undefined;
  }

  /** Drags out a new selection. A click alone clears it. */
  outline(start: CellPosition): Drag {
    const finish = async (selection: Box | null): Promise<void> => {
      await this.client.call('select', selection);
      if (this.stage.marquee === (selection ?? undefined)) this.stage.marquee = undefined;
    };
    return {
      moveTo: (cell: CellPosition): void => {
        if (this.stage.marquee || !sameCell(cell, start)) this.stage.marquee = boxBetween(start, cell);
      },
      end: (): void => toastFailure(finish(this.stage.marquee ?? null)),
      cancel: (): void => {
        this.stage.marquee = undefined;
      },
    };
  }

  private grabsSelection({ x, y }: CellPosition): boolean {
    const box = this.chosen === 'select' && this.stage.selection;
    return !!box && x >= box.x && y >= box.y && x - box.x < box.width && y - box.y < box.height;
  }

  private stroke(start: CellPosition): Drag {
    const state = this.chosen === 'erase' ? 0 : element<HTMLInputElement>('state').valueAsNumber || 1;
    toastFailure(this.client.call('beginStroke', start, state));
    let last = start;
    return {
      moveTo: (cell: CellPosition): void => {
        // Zooming out in mid-stroke could make the line any length.
        if (sameCell(cell, last) || scaleOf(this.stage.view).level > 0) return;
        toastFailure(this.client.call('continueStroke', lineOfCells(last, cell)));
        last = cell;
      },
      end: (): void => toastFailure(this.client.call('endStroke', true)),
      cancel: (): void => toastFailure(this.client.call('endStroke', false)),
    };
  }

  /** Moves the selection. A large one moves slowly, so the next move waits for the last and makes up the way. */
  private carry(start: CellPosition): Drag {
    let [reached, wanted, moving, moved] = [start, start, false, false];
    const catchUp = async (): Promise<void> => {
      moving = true;
      try {
        while (!sameCell(reached, wanted)) {
          const [dx, dy, continued] = [wanted.x - reached.x, wanted.y - reached.y, moved];
          [reached, moved] = [wanted, true];
          await this.client.call('moveSelection', dx, dy, continued);
        }
      } finally {
        moving = false;
      }
    };
    const moveTo = (cell: CellPosition): void => {
      // Triangles have to keep pointing the same way.
      const isUpset = this.stage.view.lattice === 'triangular' && (cell.x - start.x + cell.y - start.y) % 2n !== 0n;
      wanted = isUpset ? { ...cell, x: cell.x + 1n } : cell;
      if (!moving) toastFailure(catchUp());
    };
    const cancel = (): void => {
      wanted = reached;
      if (moved) toastFailure(this.client.call('cancelMove'));
    };
    return { moveTo, end(): void {}, cancel };
  }
}
