import { warnOfUnknownOptions } from '../../pattern/option-names.js';
import { Pattern } from '../../pattern/pattern.js';
import { type SoupOptions, soupsFrom, wholeNumber } from '../search.js';
import { cellsOfRows } from './row-cache.js';
import { SOUP_SIDE, Soups } from './soups.js';

/** The soup that a search with the same seed gives this number. */
export function soupPattern(soup: number | bigint, options: SoupOptions = {}): Pattern {
  warnOfUnknownOptions(options);
  const { seed, rule } = soupsFrom(options);
  const number = wholeNumber("a soup's number", soup);
  const cells = cellsOfRows(new Soups(seed).rowsOf(number), SOUP_SIDE);
  return Pattern.fromCells(cells, { rule }).with({ name: `Soup ${number} of seed ${JSON.stringify(seed)}` });
}
