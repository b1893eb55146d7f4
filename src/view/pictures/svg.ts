import { formatColour, type Rgb } from '../colour.js';
import type { Point } from '../lattice.js';

export interface Caption {
  readonly name?: string | undefined;
  readonly comments: readonly string[];
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Text that stays text, less the characters that XML 1.0 cannot hold. */
export const escapeText = (text: string): string =>
  text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')
    .replace(/[&<>]/g, (sign: string): string => ENTITIES[sign]);

export const listPoints = (points: readonly Point[]): string =>
  points.map(([x, y]: Point): string => `${Number(x.toFixed(2))},${Number(y.toFixed(2))}`).join(' ');

export function svgDocument(width: number, height: number, background: Rgb, caption: Caption, body: string[]): string {
  const size = `width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" role="img">`,
    ...(caption.name ? [`<title>${escapeText(caption.name)}</title>`] : []),
    ...(caption.comments.length > 0 ? [`<desc>${escapeText(caption.comments.join('\n'))}</desc>`] : []),
    `<rect ${size} fill="${formatColour(background)}"/>`,
    ...body,
    '</svg>\n',
  ].join('\n');
}
