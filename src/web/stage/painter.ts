import type { Box } from '../../index.js';
import { type Cell, cellAt, pointOf, scaleOf, type View } from '../camera.js';
import { themeColour } from '../dom.js';
import type { Frame, Status } from '../protocol.js';

type Canvas = CanvasRenderingContext2D;
type Rectangle = [x: number, y: number, width: number, height: number];

export type Inks = Record<'ground' | 'cell' | 'gridLine' | 'outside' | 'accent', string>;

export const themeInks = (canvas: Element): Inks => ({
  ground: themeColour('ground', canvas),
  cell: themeColour('cell', canvas),
  gridLine: themeColour('grid-line', canvas),
  outside: themeColour('outside', canvas),
  accent: themeColour('accent', canvas),
});

const SMALLEST_RULED_CELL = 6;

/** Cut off just outside the view. */
function rectangleOf(view: View, box: Box): Rectangle {
  const from = pointOf(view, box);
  const to = pointOf(view, { x: box.x + box.width, y: box.y + box.height });
  const clamp = (value: number, side: number): number => Math.max(-8, Math.min(side + 8, value));
  const [x, y] = [clamp(from.x, view.width), clamp(from.y, view.height)];
  return [x, y, Math.max(1, clamp(to.x, view.width) - x), Math.max(1, clamp(to.y, view.height) - y)];
}

/** The frame may be for an earlier camera: it is put where it belongs now, so that moving never waits for the worker. */
function paintImage(canvas: Canvas, view: View, { image, viewport }: Frame): void {
  const { level, size } = scaleOf(view);
  if (Math.abs(viewport.zoom - level) > 8) return;
  const sample = size * 2 ** (viewport.zoom - level);
  const { x, y } = pointOf(view, viewport);
  canvas.imageSmoothingEnabled = sample < 1;
  canvas.drawImage(image, x, y, image.width * sample, image.height * sample);
}

function paintGridLines(canvas: Canvas, view: View): void {
  const { size } = scaleOf(view);
  if (size < SMALLEST_RULED_CELL) return;
  const corner = pointOf(view, cellAt(view, { x: 0, y: 0 }));
  for (let x = corner.x; x < view.width; x += size) canvas.fillRect(x, 0, 1, view.height);
  for (let y = corner.y; y < view.height; y += size) canvas.fillRect(0, y, view.width, 1);
}

function paintOutside(canvas: Canvas, view: View, grid: Status['grid']): void {
  const [width, height] = [BigInt(grid.width), BigInt(grid.height)];
  const [x, y, across, down] = rectangleOf(view, { x: -(width / 2n), y: -(height / 2n), width, height });
  if (width > 0n) {
    canvas.fillRect(0, 0, x, view.height);
    canvas.fillRect(x + across, 0, view.width + 8, view.height);
  }
  if (height > 0n) {
    canvas.fillRect(0, 0, view.width, y);
    canvas.fillRect(0, y + down, view.width, view.height + 8);
  }
}

export function paintPattern(canvas: Canvas, view: View, frame: Frame | undefined, inks: Inks): void {
  canvas.fillStyle = inks.ground;
  canvas.fillRect(0, 0, view.width, view.height);
  if (!frame) return;
  paintImage(canvas, view, frame);
  canvas.fillStyle = inks.gridLine;
  paintGridLines(canvas, view);
  canvas.fillStyle = inks.outside;
  paintOutside(canvas, view, frame.status.grid);
}

export function paintSelection(canvas: Canvas, view: View, selection: Box, inks: Inks): void {
  const [x, y, width, height] = rectangleOf(view, selection);
  canvas.fillStyle = `${inks.accent}22`;
  canvas.fillRect(x, y, width, height);
  canvas.strokeStyle = inks.accent;
  canvas.lineWidth = 1;
  canvas.setLineDash([5, 3]);
  canvas.strokeRect(x + 0.5, y + 0.5, width, height);
  canvas.setLineDash([]);
}

export function paintCursor(canvas: Canvas, view: View, cell: Cell, inks: Inks): void {
  const { x, y } = pointOf(view, cell);
  const { size } = scaleOf(view);
  const gap = size < SMALLEST_RULED_CELL ? 3 : 0;
  canvas.strokeStyle = inks.accent;
  canvas.lineWidth = 2;
  canvas.strokeRect(x - gap, y - gap, size + 1 + 2 * gap, size + 1 + 2 * gap);
}
