import { blend, formatColour, type Rgb } from '../colour.js';
import type { Point } from '../lattice.js';
import { type Colours, chooseColours } from '../palette.js';
import type { Bitmap } from './bitmap.js';
import type { Chart, Label } from './chart.js';
import { LETTER_HEIGHT, letter } from './lettering.js';
import { type Caption, listPoints, svgDocument } from './svg.js';

/** How much of the foreground colour each part has. */
const INK = { rule: 0.15, label: 0.7, curve: 1 };
const CURVE_WIDTH = 2;
const DOT = 2;
const ANCHOR_SHARES = { start: 0, middle: 0.5, end: 1 };

function inkMixer(colours: Colours): (share: number) => Rgb {
  const { background, foreground } = chooseColours(colours);
  return (share: number): Rgb => blend(background, foreground, share);
}

/** The segments between the points; a lone point is one of no length. */
const segmentsOf = (points: readonly Point[]): [Point, Point][] =>
  points.map((point: Point, index: number): [Point, Point] => [points[Math.max(index - 1, 0)], point]);

export function chartBitmap({ width, height, rules, labels, curve }: Chart, colours: Colours): Bitmap {
  const pixels = new Uint8Array(width * height);
  const darken = (x: number, y: number, ink: number): void => {
    pixels[y * width + x] = Math.max(pixels[y * width + x], Math.round(255 * ink));
  };
  /** A pixel is inked by how near it is to the segment, which smooths the edges. */
  const stroke = ([[x0, y0], [x1, y1]]: readonly [Point, Point], thickness: number, ink: number): void => {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const reach = (thickness + 1) / 2;
    for (let y = Math.ceil(Math.min(y0, y1) - reach); y <= Math.max(y0, y1) + reach; y++) {
      for (let x = Math.ceil(Math.min(x0, x1) - reach); x <= Math.max(x0, x1) + reach; x++) {
        const along = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
        darken(x, y, ink * Math.min(reach - Math.hypot(x - x0 - along * dx, y - y0 - along * dy), 1));
      }
    }
  };
  for (const rule of rules) stroke(rule, 1, INK.rule);
  for (const segment of segmentsOf(curve)) stroke(segment, CURVE_WIDTH, INK.curve);
  for (const { text, at, anchor } of labels) {
    const lettering = letter(text);
    const left = Math.round(at[0] - DOT * lettering.width * ANCHOR_SHARES[anchor]);
    const top = at[1] - (DOT * LETTER_HEIGHT) / 2;
    for (const [x, y] of lettering.dots) {
      for (let part = 0; part < DOT * DOT; part++) {
        darken(left + DOT * x + (part % DOT), top + DOT * y + Math.floor(part / DOT), INK.label);
      }
    }
  }
  const mixed = inkMixer(colours);
  return { width, height, pixels, colours: Array.from({ length: 256 }, (_, ink): Rgb => mixed(ink / 255)) };
}

export function chartSvg({ width, height, rules, labels, curve }: Chart, colours: Colours, caption: Caption): string {
  const mixed = inkMixer(colours);
  const paint = (part: keyof typeof INK): string => formatColour(mixed(INK[part]));
  const written = ({ text, at: [x, y], anchor }: Label): string =>
    `<text x="${x}" y="${y}" dy=".35em" text-anchor="${anchor}">${text}</text>`;
  const pen = `stroke="${paint('curve')}" stroke-width="${CURVE_WIDTH}" stroke-linejoin="round"`;
  return svgDocument(width, height, mixed(0), caption, [
    `<path stroke="${paint('rule')}" d="${rules.map((rule): string => `M${listPoints(rule)}`).join('')}"/>`,
    `<polyline fill="none" ${pen} points="${listPoints(curve)}"/>`,
    `<g font-family="sans-serif" font-size="17" fill="${paint('label')}">`,
    ...labels.map(written),
    '</g>',
  ]);
}
