import { cellAt, middleCell, pointOf, SMALLEST_RULED_CELL, scaleOf, type View } from '../camera.js';
import { gridBoxOf } from '../grid-box.js';
import { isSquare, rowsOf } from '../lattice-view.js';
import type { Frame, Status } from '../protocol.js';
import type { Appearance, Inks } from './appearance.js';
import { cellsInView, traceBox } from './outlines.js';

type Context2d = CanvasRenderingContext2D;

const USUAL_MAJOR = 10;
/** Major lines are drawn if they are this many pixels apart. */
const CLOSEST_MAJOR = 30;

/** The frame may be for an earlier camera: it is put where it belongs now, so that moving never waits for the worker. */
function paintImage(canvas: Context2d, view: View, { image, viewport, shaped }: Frame): void {
  const { level, size } = scaleOf(view);
  if (Math.abs(viewport.zoom - level) > 8) return;
  const sample = size * 2 ** (viewport.zoom - level);
  canvas.save();
  if (shaped) {
    const anchor = middleCell(shaped);
    const [then, now, ratio] = [pointOf(shaped, anchor), pointOf(view, anchor), sample / scaleOf(shaped).size];
    canvas.transform(ratio, 0, 0, ratio, now.x - then.x * ratio, now.y - then.y * ratio);
    canvas.imageSmoothingEnabled = true;
    canvas.drawImage(image, 0, 0, shaped.width, shaped.height);
  } else {
    const [{ x, y }, { shear, height }] = [pointOf(view, viewport), rowsOf(view)];
    canvas.transform(sample, 0, -shear * sample, height * sample, x, y);
    // Rows that are thinner than a pixel would otherwise be skipped.
    canvas.imageSmoothingEnabled = Math.min(1, height) * sample < 1;
    canvas.drawImage(image, 0, 0);
  }
  canvas.restore();
}

/** Lines before the cells whose places are multiples of `every`. */
function paintLines(canvas: Context2d, view: View, every: number, colour: string): void {
  const { x: left, y: top } = cellAt(view, { x: 0, y: 0 });
  const multiple = (place: bigint): bigint => place - (place % BigInt(every));
  const corner = pointOf(view, { x: multiple(left), y: multiple(top) });
  const step = every * scaleOf(view).size;
  canvas.fillStyle = colour;
  for (let x = corner.x; x < view.width; x += step) canvas.fillRect(Math.round(x), 0, 1, view.height);
  for (let y = corner.y; y < view.height; y += step) canvas.fillRect(0, Math.round(y), view.width, 1);
}

function paintGrid(canvas: Context2d, view: View, inks: Inks, major: number = USUAL_MAJOR): void {
  const { size, level } = scaleOf(view);
  if (level > 0 || !isSquare(view)) return;
  const isRuled = size >= SMALLEST_RULED_CELL;
  if (isRuled) paintLines(canvas, view, 1, inks.gridLine);
  if (major > 0 && (isRuled || (size > 2 && size * major >= CLOSEST_MAJOR)))
    paintLines(canvas, view, major, isRuled ? inks.majorLine : inks.gridLine);
}

function paintOutside(canvas: Context2d, view: View, grid: Status['grid']): void {
  if (grid.width === 0 && grid.height === 0) return;
  const seen = cellsInView(view);
  const path = new Path2D();
  traceBox(path, view, seen, seen);
  traceBox(path, view, gridBoxOf({ grid }, seen), seen);
  canvas.fill(path, 'evenodd');
}

/** Each frame lies over those before it. */
export function paintPattern(canvas: Context2d, view: View, frames: Frame[], inks: Inks, look: Appearance): void {
  canvas.fillStyle = inks.ground;
  canvas.fillRect(0, 0, view.width, view.height);
  const newest = frames.at(-1);
  if (!newest) return;
  for (const frame of frames) paintImage(canvas, view, frame);
  if (look.grid) paintGrid(canvas, view, inks, look.gridMajor);
  canvas.fillStyle = inks.outside;
  paintOutside(canvas, view, newest.status.grid);
}
