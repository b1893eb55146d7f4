import { countOf } from '../../base/counts.js';
import { quote } from '../../base/quote.js';
import { type Body, treeBody } from '../cells/placement.js';
import { RowBuffer } from '../cells/row-buffer.js';
import type { Reading } from '../reading.js';
import type { Input } from '../stream/input.js';
import { OuterProse } from './prose.js';

const NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const COORDINATES_HINT = '; a list of coordinates needs "#Life 1.06" as its first line';
/** Nested lists may all be on one line, and so may MATLAB's rows, which end in a semicolon. */
const BETWEEN_ROWS = /(?<=\])\s*,\s*(?=\[)|(?<=\d[ ,] ?\d) ?;(?= ?\d[ ,] ?\d[ ,]|\s*$)/;
/** Opening brackets, and after them nothing but numbers. */
const OPEN_ROW = /^[^[\]]*(\[[[\s]*)(?:[-+\d][-+\d\s.,]*)?$/;

/** The state in a field, or NaN. Spreadsheets leave dead cells empty, and write decimal commas. */
function stateIn(field: string): number {
  if (field === '0' || field === '') return 0;
  if (field === '1') return 1;
  const text = field
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .trim();
  if (text === '' || /^false$/i.test(text)) return 0;
  if (/^true$/i.test(text)) return 1;
  return NUMBER.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

/** Takes off the brackets that numpy, Python and JSON put around a row, and any `glider = np.array(` before them. */
function unbracketed(line: string): string {
  const start = /^\s*(?:\w+ ?= ?)?(?:[\w.]+\()?\[[[\s]*/.exec(line)?.[0].length ?? 0;
  const end = line.indexOf(']');
  return end >= 0 && /^[\],\s);]*(?:dtype=[\w.]+\)\s*)?$/.test(line.slice(end))
    ? line.slice(start, end)
    : line.slice(start);
}

function fieldsOf(line: string): string[] {
  const row = unbracketed(line);
  const separator = [';', '|', ',', '\t'].find((sign) => row.includes(sign));
  return separator ? row.split(separator) : row.trim().split(/ +/);
}

/** Whether a line is two or more numbers with something between them. */
export function isTableRow(line: string): boolean {
  const fields = fieldsOf(line.slice(0, 2000).split(BETWEEN_ROWS, 1)[0]).slice(0, 40);
  return fields.length > 1 && /\d|true|false/i.test(fields.join()) && !fields.map(stateIn).some(Number.isNaN);
}

const isEmpty = (field: string): boolean => field !== '0' && field !== '1' && /^\s*(?:""\s*)?$/.test(field);

/** A title or a heading, as against a row with a slip in it. */
function isText(fields: readonly string[]): boolean {
  const states = fields.map(stateIn);
  const words = states.filter(Number.isNaN).length;
  const cells = states.filter((state) => state === 0 || state === 1).length;
  return words > 0 && (cells === 0 || words > cells);
}

/** A printed data frame: each heading ends above its column, and none stands above the row numbers. */
function isUnderHeadings(row: string, headings: string): boolean {
  const ends = (line: string): number[] => [...line.matchAll(/\S(?!\S)/g)].map((match) => match.index);
  return headings.length === row.length && ends(row).slice(1).join() === ends(headings).join();
}

class TableReader {
  private readonly band: RowBuffer;
  private readonly surroundings: OuterProse;
  private height = 0;
  private width = 0;
  /** The first of the lines without any field that have been passed since the last row, and how many are all commas. */
  private gap: { line: number; rows: number } | undefined;
  private sawGap = false;
  private spellsZeros = false;
  /** pandas and R write an empty corner above a column of row numbers. */
  private hasRowNumbers = false;
  /** The line of text right above the first row. */
  private heading = '';
  /** Whether a bracket has been seen. */
  private isInList = false;

  constructor(
    private readonly input: Input,
    private readonly reading: Reading,
  ) {
    this.band = new RowBuffer(reading.planes, input);
    this.surroundings = new OuterProse(input, reading);
  }

  read(): Body {
    const { input } = this;
    while (input.ensure(1)) {
      const rows = this.joinedLine().split(BETWEEN_ROWS);
      for (const row of rows) if (rows.length === 1 || row.trim()) this.readLine(row);
      input.skipLine();
    }
    this.surroundings.finish();
    if (this.width === 2 && this.height > 1 && this.height <= 4) {
      this.reading.warn(`read a table two cells wide${COORDINATES_HINT}`);
    }
    const size = { width: this.width, height: this.height + (this.spellsZeros ? 0 : (this.gap?.rows ?? 0)) };
    return treeBody(this.band.finish(), this.height ? { size, extent: size } : {});
  }

  /** numpy wraps a long row, and indented JSON has a cell a line. The last line of the row stays unread. */
  private joinedLine(): string {
    const { input } = this;
    const lines = [input.peekLine()];
    if (!lines[0].includes('[') || /^\s*#/.test(lines[0])) return lines[0];
    const brackets = OPEN_ROW.exec(lines[0])?.[1].replace(/\s/g, '').length ?? 0;
    // One pair of brackets around everything is MATLAB's, whose lines are rows.
    const isInList = this.isInList || brackets > 1;
    this.isInList = true;
    while (brackets > 0 && isInList && !lines[lines.length - 1].includes(']')) {
      input.skipLine();
      if (!input.ensure(1)) throw input.error('a "[" is never closed; the file may be cut off');
      lines.push(input.peekLine());
    }
    return lines.join(' ');
  }

  private readLine(line: string): void {
    const { input, reading } = this;
    const fields = fieldsOf(line);
    const filled = fields.filter((field) => !isEmpty(field));
    if (filled.length === 0) {
      reading.countText('');
      this.gap ??= { line: input.line, rows: 0 };
      if (fields.length > 1) this.gap.rows++;
    } else if (/^\s*#\s/.test(line) || (/^\s*#/.test(line) && isText(filled))) {
      reading.addLabelledNote(line.trim().slice(1).trim());
    } else if (isText(filled) || this.isHeadings(filled)) {
      this.surroundings.addText(line);
      if (this.height > 0) return;
      this.hasRowNumbers = fields.length > 2 && isEmpty(fields[0]) && filled.length === fields.length - 1;
      this.gap = undefined;
      this.heading = line;
    } else {
      this.hasRowNumbers ||= this.height === 0 && isUnderHeadings(line, this.heading);
      this.spellsZeros ||= filled.some((field) => stateIn(field) === 0);
      this.readRow(this.cellsIn(fields));
    }
  }

  private isHeadings(fields: readonly string[]): boolean {
    const first = stateIn(fields[0]);
    const passesStates = first + fields.length > Math.max(this.reading.space.rule.states, first + 2);
    const countsUp = first <= 1 && fields.every((field, index) => stateIn(field) === first + index);
    return this.height === 0 && passesStates && countsUp;
  }

  /** In a table that spells its zeros, empty columns around it are no part of it. */
  private cellsIn(fields: readonly string[]): readonly string[] {
    const isFilled = (field: string): boolean => !isEmpty(field);
    if (this.hasRowNumbers && isFilled(fields[0])) return fields.slice(1);
    return this.spellsZeros ? fields.slice(fields.findIndex(isFilled), fields.findLastIndex(isFilled) + 1) : fields;
  }

  private readRow(fields: readonly string[]): void {
    const { input, reading, gap } = this;
    this.surroundings.addRow();
    if (this.width > 0 && fields.length !== this.width) {
      throw input.error(`the row has ${countOf(fields.length, 'cell')}, and the rows above it have ${this.width}`);
    }
    if (gap?.rows && !this.spellsZeros) this.height += gap.rows;
    else if (gap && this.height > 0 && !this.sawGap) {
      this.sawGap = true;
      reading.warn(`skipped empty lines between the rows of the table, from line ${gap.line}`);
    }
    this.gap = undefined;
    this.width = fields.length;
    this.band.moveTo(this.height++);
    const { states } = reading.space.rule;
    for (let x = 0; x < fields.length; x++) {
      const state = stateIn(fields[x]);
      if (!(Number.isInteger(state) && state >= 0 && state < states)) throw this.badField(fields[x]);
      if (state) this.band.fill(x, 1, state);
    }
  }

  private badField(field: string): Error {
    const { name, states } = this.reading.space.rule;
    const hint = this.width === 2 ? COORDINATES_HINT : '';
    return this.input.error(
      `${quote(field)} is not a state of ${name}, 0 ${states > 2 ? 'to' : 'or'} ${states - 1}${hint}`,
    );
  }
}

/** Reads a table with a number for each cell, as spreadsheets, numpy and pandas write them. */
export const readTable = (input: Input, reading: Reading): Body => new TableReader(input, reading).read();
