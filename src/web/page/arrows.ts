import { type CellPosition, middleCell, panned, pointOf, scaleOf } from '../camera.js';
import { ARROW_KEYS } from '../keys.js';
import type { Drag } from '../stage/pointer.js';
import type { Stage } from '../stage/stage.js';
import type { Client } from './client.js';
import { toastFailure } from './panels/toast.js';
import type { Tools } from './panels/tools.js';

const PAN_PIXELS = 64;
/** A zoomed-out cursor moves at least this many pixels. */
const SMALLEST_STEP = 4;

/** Does with the arrow keys, Enter and Shift whatever a pointer does on the canvas. */
export class Arrows {
  private drag: Drag | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly tools: Tools,
    private readonly client: Client,
  ) {
    addEventListener('keyup', (event) => {
      if (event.key === 'Shift') this.release();
      if (event.key === 'Tab' && event.target === stage.canvas) stage.canvas.classList.add('keyed');
    });
    addEventListener('blur', () => this.release());
    addEventListener('pointerdown', () => this.release(), { capture: true });
  }

  /** Returns whether the key was one of these. */
  press({ key, shiftKey, repeat, target }: KeyboardEvent): boolean {
    if (key === 'Enter' && target === this.stage.canvas) {
      this.tools.begin(this.cursor())?.end();
      this.tools.hover(this.cursor(), this.tools.current !== 'pan');
      return true;
    }
    if (!(key in ARROW_KEYS)) return false;
    this.stage.canvas.focus();
    const [dx, dy] = ARROW_KEYS[key];
    const { level, size } = scaleOf(this.stage.view);
    const step = BigInt(Math.ceil(SMALLEST_STEP / size)) << BigInt(level);
    const [across, down] = [BigInt(dx) * step, BigInt(dy) * step];
    // Triangles have to keep pointing the same way.
    const stride = this.stage.view.lattice === 'triangular' && step % 2n === 1n ? 2n : 1n;
    const carries = this.tools.current === 'select' && this.stage.selection && !shiftKey;
    if (this.tools.current === 'pan') this.stage.moveTo(panned(this.stage.view, dx * PAN_PIXELS, dy * PAN_PIXELS));
    else if (carries) toastFailure(this.client.call('nudgeSelection', across * stride, down * stride, repeat));
    else this.moveCursor(across, down, shiftKey);
    return true;
  }

  private moveCursor(dx: bigint, dy: bigint, dragging: boolean): void {
    const from = this.cursor();
    const to = { x: from.x + dx, y: from.y + dy };
    if (dragging) this.drag ??= this.tools.current === 'select' ? this.tools.outline(from) : this.tools.begin(from);
    this.drag?.moveTo(to);
    if (!this.inView(to)) {
      const { view } = this.stage;
      const [before, after] = [pointOf(view, from), pointOf(view, to)];
      this.stage.moveTo(panned(view, after.x - before.x, after.y - before.y));
    }
    this.tools.hover(to, true);
  }

  private cursor(): CellPosition {
    const cell = this.stage.cursor?.cell;
    return cell && this.inView(cell, 0) ? cell : middleCell(this.stage.view);
  }

  private inView(cell: CellPosition, margin: number = PAN_PIXELS): boolean {
    const { view } = this.stage;
    const { x, y } = pointOf(view, cell);
    return x >= margin && y >= margin && x < view.width - margin && y < view.height - margin;
  }

  private release(): void {
    this.drag?.end();
    this.drag = undefined;
  }
}
