import type { CellPosition } from '../camera.js';
import { type PixelPoint, panned, zoomed } from '../camera.js';
import type { Stage } from './stage.js';

/** One use of a tool, from press to release, by pointer or by keys. */
export interface Drag {
  moveTo(cell: CellPosition): void;
  end(): void;
  /** Takes it back, because a second finger has turned it into a pinch. */
  cancel(): void;
}

export interface PointerTool {
  begin(cell: CellPosition): Drag | undefined;
  hover(cell: CellPosition | undefined, byKeys: boolean): void;
  /** A finger cannot hover, so it taps instead. */
  tap?(cell: CellPosition): void;
}

/** Pixels of scrolling that double the zoom. A touchpad's pinch arrives as a wheel with Ctrl, in smaller steps. */
const WHEEL_PIXELS = 240;
const PINCH_PIXELS = 70;
const LINE_PIXELS = 40;
/** A finger that slips less than this has only tapped. */
const TAP_PIXELS = 10;

/** The middle of the fingers, and how far apart the first two are. */
function gripOf([a, b = a]: PixelPoint[]): PixelPoint & { spread: number } {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** One finger or the main button uses the tool. Two fingers, or another button, move the camera. */
export function listenToPointer(stage: Stage, tools: PointerTool): void {
  const { canvas } = stage;
  const pressed = new Map<number, PixelPoint>();
  let drag: Drag | undefined;
  /** Where a finger landed, until it has moved for real. */
  let tap: PixelPoint | undefined;

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.classList.remove('keyed');
    const point = stage.pointAt(event);
    pressed.set(event.pointerId, point);
    stage.isPressed = true;
    tap = event.pointerType === 'touch' && pressed.size === 1 ? point : undefined;
    drag?.cancel();
    drag = pressed.size === 1 && event.button === 0 ? tools.begin(stage.cellAt(point)) : undefined;
  });

  canvas.addEventListener('pointermove', (event) => {
    const point = stage.pointAt(event);
    if (tap && Math.hypot(point.x - tap.x, point.y - tap.y) < TAP_PIXELS) return;
    tap = undefined;
    if (drag) drag.moveTo(stage.cellAt(point));
    else if (pressed.has(event.pointerId)) {
      const before = gripOf([...pressed.values()]);
      const after = gripOf([...pressed.set(event.pointerId, point).values()]);
      const steps = before.spread > 0 && after.spread > 0 ? Math.log2(after.spread / before.spread) : 0;
      if (stage.follow && pressed.size > 1) stage.zoom(steps);
      else stage.moveTo(zoomed(panned(stage.view, before.x - after.x, before.y - after.y), steps, after));
    }
    if (pressed.has(event.pointerId)) pressed.set(event.pointerId, point);
    tools.hover(event.pointerType === 'touch' ? undefined : stage.cellAt(point), false);
  });

  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => {
      pressed.delete(event.pointerId);
      stage.isPressed = pressed.size > 0;
      drag?.end();
      if (tap && type === 'pointerup') tools.tap?.(stage.cellAt(tap));
      drag = tap = undefined;
    });
  }
  canvas.addEventListener(
    'pointerleave',
    ({ pointerType }) => pointerType === 'touch' || tools.hover(undefined, false),
  );
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    const steps = Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS)));
    stage.zoom(steps, stage.pointAt(event));
  };
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });
}
