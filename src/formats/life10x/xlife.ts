// Xlife's files, from which Life 1.05 and 1.06 descend. They have no first line to know them by.
import type { Reading } from '../reading.js';

/** `#I name x y rotation flip delay` loads another pattern. */
export const INCLUDE = /^#I\s+\S+(?:\s+[-+]?\d+){0,5}$/;
/** What stands between `#B name` and `#E` is there to be included, and is not itself loaded. */
export const BLOCK_START = /^#B\s+\S+$/;

const COORDINATES = /^#(?:A|R(?:\s+[-+]?\d+\s+[-+]?\d+)?)$/;
const PICTURE = /^#P(?:\s*[-+]?\d+\s+[-+]?\d+)?$/i;
const ROW = /^[ .Oo*]*[.Oo*]$/;

/** Whether the first cells are coordinates or rows under the line that announces such, or there are only inclusions. */
export function isXlife(lines: readonly string[]): boolean {
  const start = lines.findIndex((text) => text.startsWith('#'));
  const first = lines.findIndex((text, index) => index > start && text !== '' && !text.startsWith('#'));
  if (start < 0 || lines.slice(0, start).some((text) => text.startsWith('!') || ROW.test(text))) return false;
  if (first < 0) return lines.some((text) => INCLUDE.test(text));
  const section = /^[-+]?\d+\s+[-+]?\d+$/.test(lines[first]) ? COORDINATES : ROW.test(lines[first]) && PICTURE;
  return section && lines.slice(start, first).some((text) => section.test(text));
}

const indentOf = (line: string): number => line.length - line.trimStart().length;

/**
 * If the rows have blanks for dead cells: the column at which they start, which is that of their `#P`.
 * Where there are dots, blanks are only indentation.
 */
export function marginOfBlankRows(sample: readonly string[], reading: Reading): number | undefined {
  const heading = sample.find((line) => PICTURE.test(line.trim()));
  const rows = sample.map((line) => line.trimEnd()).filter((line) => ROW.test(line));
  if (heading === undefined) return undefined;
  if (rows.some((row) => row.includes('.'))) {
    if (new Set(rows.map(indentOf)).size > 1)
      reading.warn('ignored the uneven blanks before the rows; if they are dead cells, write "." for them');
    return undefined;
  }
  const margin = Math.min(indentOf(heading), ...rows.map(indentOf));
  return rows.some((row) => row.includes(' ', margin)) ? margin : undefined;
}
