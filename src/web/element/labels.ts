import { pointOf, shownZoom, type View } from '../camera.js';
import { rowsOf } from '../lattice-view.js';
import { formatCount } from '../numbers.js';
import type { Status } from '../protocol.js';
import type { Script } from '../script/script.js';
import type { Inks } from '../stage/appearance.js';

/** A label shows within this many doublings of its own zoom. */
const ZOOM_REACH = 2;
const LINE_HEIGHT = 1.2;
/** Letters of more pixels than this are slow to paint, and do not fit. */
const LARGEST_SIZE = 96;

/** Paints a script's labels. */
export function paintLabels(
  canvas: CanvasRenderingContext2D,
  view: View,
  inks: Inks,
  script: Script,
  status: Status,
): void {
  const { labels = [], track = [0, 0], xOffset = 0, yOffset = 0 } = script;
  const { generation, start, population, name = '', rule } = status;
  const time = Number(generation - start);
  const cell = 2 ** shownZoom(view);
  const variables: Record<string, string> = {
    G: formatCount(generation),
    P: formatCount(population),
    N: name,
    R: rule,
  };
  Object.assign(canvas, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', strokeStyle: inks.ground });
  for (const { text, x, y, speed, isFixed, zoom, size, isSizeFixed, times, colour } of labels) {
    if (Math.abs(Math.log2(cell / zoom)) > ZOOM_REACH || time < times[0] || time > times[1]) continue;
    const [across, down] = [x - xOffset, y - yOffset].map(
      (place, axis) => place + 0.5 + speed[axis] * (time - times[0]) + (isFixed ? 0 : track[axis] * time),
    );
    if (!Number.isFinite(across + down)) continue;
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const corner = pointOf(view, { x: BigInt(column), y: BigInt(row) });
    const { shear, height } = rowsOf(view);
    const pixels = Math.min(LARGEST_SIZE, isSizeFixed ? size : (size * cell) / zoom);
    const lines = text.replace(/#([GPNR#])/g, (_, letter: string) => variables[letter] ?? letter).split('\n');
    Object.assign(canvas, { font: `${pixels}px system-ui, sans-serif`, lineWidth: pixels / 4, fillStyle: inks.label });
    // A canvas passes over what is no colour.
    canvas.fillStyle = colour;
    for (const [index, line] of lines.entries()) {
      const left = corner.x + (across - column - shear * (down - row)) * cell;
      const top = corner.y + (down - row) * cell * height + (index - (lines.length - 1) / 2) * pixels * LINE_HEIGHT;
      if (top < -pixels || top > view.height + pixels) continue;
      canvas.strokeText(line, left, top);
      canvas.fillText(line, left, top);
    }
  }
}
