// David Bell's dblife: plaintext in which a number repeats the sign after it.
import { quote } from '../../base/quote.js';
import { type Body, treeBody } from '../cells/placement.js';
import type { Reading } from '../reading.js';
import { RunDecoder } from '../rle/runs.js';
import { encodeText } from '../stream/bytes.js';
import { Input } from '../stream/input.js';

/** The editor's commands that lead to the corner, as in `1k3h@!`. As in Golly, they do not place the pattern. */
const MOVES = /^(?:\d*[hjkl]){0,4}@!$/;
const HEADING = /^! ".*" \(cells \d+ /;

const isRow = (text: string): boolean => !/[^\d.O]|\d$|(?<!\d)0/.test(text);

export const isDblife = (lines: readonly string[]): boolean =>
  lines.some((text) => MOVES.test(text) || HEADING.test(text));

/** Whether plaintext makes sense only if its digits are counts. */
export function hasCounts(lines: readonly string[]): boolean {
  const rows = lines.filter((text) => !text.startsWith('!'));
  return rows.every(isRow) && rows.some((text) => text.includes('O')) && rows.some((text) => /\d/.test(text));
}

export function readDblife(input: Input, reading: Reading): Body {
  // The rows as RLE, each on its own line number.
  const data: string[] = [];
  let hasRows = false;
  while (input.ensure(1)) {
    input.takeLine((line) => {
      const text = line.trim();
      const isData = !text.startsWith('!') && !MOVES.test(text);
      if (text.startsWith('!')) reading.addLabelledNote(text.slice(1));
      if (isData && !isRow(text)) throw input.error(`${quote(text)} is not a row of ".", "O" and counts`);
      hasRows ||= isData && text !== '';
      data.push(isData && hasRows ? `${text.replaceAll('O', 'o')}$\n` : '\n');
    });
  }
  if (!hasRows) reading.warn('no rows follow the comments; the file may be cut off');
  const decoder = new RunDecoder(new Input(data.map(encodeText), input), reading.planes, {
    mcell: false,
    hasTwoStates: true,
    stateFor: (state) => state,
  });
  decoder.decode();
  return treeBody(decoder.finish(), { size: decoder.extent, extent: decoder.extent });
}
