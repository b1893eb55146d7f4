import type { Box } from '../../index.js';
import { type CellPosition, SMALLEST_RULED_CELL, scaleOf, type View } from '../camera.js';
import { pageColour } from '../dom.js';
import type { Status } from '../protocol.js';
import type { Inks } from './appearance.js';
import { cellsInView, traceBox, traceCell } from './outlines.js';
import type { Stage } from './stage.js';

/** Pixels between an object and its outline. */
const MARGIN = 3;

/** Paints an oscillator's rotor and stator, the copies that were found, and the object pointed at. */
function paintFindings(canvas: CanvasRenderingContext2D, view: View, status: Status, inks: Inks): void {
  const { parts, copies, pointed } = status;
  if (!parts && !copies && !pointed) return;
  const seen = cellsInView(view);
  if (parts && scaleOf(view).level === 0) {
    for (const part of ['rotor', 'stator'] as const) {
      const path = new Path2D();
      for (const cell of parts[part]) traceCell(path, view, cell);
      // The cells show through, so that on and off still differ.
      canvas.fillStyle = `${pageColour(part)}${part === 'rotor' ? '80' : 'd0'}`;
      canvas.fill(path);
    }
  }
  const outlines = [
    [copies ?? [], pageColour('rotor'), 2],
    [pointed ? [pointed.box] : [], inks.accent, 1],
  ] as const;
  for (const [boxes, strokeStyle, lineWidth] of outlines) {
    const path = new Path2D();
    for (const box of boxes) traceBox(path, view, box, seen, MARGIN);
    Object.assign(canvas, { strokeStyle, lineWidth });
    canvas.stroke(path);
  }
}

function paintSelection(canvas: CanvasRenderingContext2D, view: View, selection: Box, inks: Inks): void {
  const path = new Path2D();
  traceBox(path, view, selection, cellsInView(view), 0.5);
  canvas.fillStyle = `${inks.accent}22`;
  canvas.fill(path);
  canvas.strokeStyle = inks.accent;
  canvas.lineWidth = 1;
  canvas.setLineDash([5, 3]);
  canvas.stroke(path);
  canvas.setLineDash([]);
}

function paintCursor(canvas: CanvasRenderingContext2D, view: View, cell: CellPosition, inks: Inks): void {
  const path = new Path2D();
  if (scaleOf(view).size >= SMALLEST_RULED_CELL) traceCell(path, view, cell);
  else traceBox(path, view, { ...cell, width: 1n, height: 1n }, cellsInView(view), 3);
  canvas.strokeStyle = inks.accent;
  canvas.lineWidth = 2;
  canvas.stroke(path);
}

/** All that the editor paints over the cells. */
export function paintHighlights(canvas: CanvasRenderingContext2D, view: View, inks: Inks, stage: Stage): void {
  const { status, selection, cursor } = stage;
  if (status) paintFindings(canvas, view, status, inks);
  if (selection) paintSelection(canvas, view, selection, inks);
  if (cursor?.marked) paintCursor(canvas, view, cursor.cell, inks);
}
