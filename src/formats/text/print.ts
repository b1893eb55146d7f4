import type { PatternData } from '../../pattern/pattern.js';
import { STATE_SIGNS } from '../../pattern/summary.js';
import { LIMITS } from '../limits.js';
import { decodeText } from '../stream/bytes.js';
import { pictureWindow, textRows } from './picture-writers.js';

/**
 * The text of `--print`, a row at a time, each with its line end: all of a finite grid, else the live cells' box.
 * Dead cells are `.`, live ones `O`, and the states from 2 on digits and then small letters.
 */
export function* printCells(data: PatternData): Generator<string> {
  const window = pictureWindow(data, 'printing', LIMITS.printedArea);
  for (const row of textRows(data.cells, window, STATE_SIGNS)) yield decodeText(row);
}
