import { scaleOf, type View } from '../camera.js';
import { themeColour } from '../dom.js';
import type { Status } from '../protocol.js';
import { cellsInView, traceBox, traceCell } from './outlines.js';
import type { Inks } from './painter.js';

/** Pixels between an object and its outline. */
const MARGIN = 3;

/** Paints an oscillator's rotor and stator, the copies that were found, and the object pointed at. */
export function paintHighlights(canvas: CanvasRenderingContext2D, view: View, status: Status, inks: Inks): void {
  const { parts, copies, pointed } = status;
  if (!parts && !copies && !pointed) return;
  const seen = cellsInView(view);
  if (parts && scaleOf(view).level === 0) {
    for (const part of ['rotor', 'stator'] as const) {
      const path = new Path2D();
      for (const cell of parts[part]) traceCell(path, view, cell);
      // The cells show through, so that on and off still differ.
      canvas.fillStyle = `${themeColour(part)}${part === 'rotor' ? '80' : 'd0'}`;
      canvas.fill(path);
    }
  }
  const outlines = [
    [copies ?? [], themeColour('rotor'), 2],
    [pointed ? [pointed.box] : [], inks.accent, 1],
  ] as const;
  for (const [boxes, strokeStyle, lineWidth] of outlines) {
    const path = new Path2D();
    for (const box of boxes) traceBox(path, view, box, seen, MARGIN);
    Object.assign(canvas, { strokeStyle, lineWidth });
    canvas.stroke(path);
  }
}
