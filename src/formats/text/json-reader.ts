import { countOf } from '../../base/counts.js';
import { LifeError } from '../../base/errors.js';
import { quote } from '../../base/quote.js';
import { type Body, treeBody } from '../cells/placement.js';
import { RowBuffer } from '../cells/row-buffer.js';
import { LIMITS } from '../limits.js';
import { isKnownRule, type Reading } from '../reading.js';
import { decodeText } from '../stream/bytes.js';
import type { Input } from '../stream/input.js';
import { FIRST_OF_SEVERAL, notAState, stateIn, warnIfCoordinates } from './fields.js';

type Rows = readonly (readonly unknown[])[];

const DEEPEST_NESTING = 8;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isRow = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && !value.some(isObject);

/** Each list of rows in a value, with the objects around it, outermost first. */
function* tablesIn(value: unknown, owners: readonly object[] = []): Generator<[Rows, readonly object[]]> {
  if (!isObject(value) || owners.length > DEEPEST_NESTING) return;
  if (Array.isArray(value) && value.length > 0 && value.every(isRow)) yield [value, owners];
  else for (const part of Object.values(value)) if (isObject(part)) yield* tablesIn(part, [...owners, value]);
}

function parsed(input: Input): unknown {
  if (!/^\s*(?:\{|\[\s*[[{])/.test(decodeText(input.peek(256))) || input.ensure(LIMITS.jsonBytes)) return undefined;
  try {
    return JSON.parse(decodeText(input.peek(LIMITS.jsonBytes)));
  } catch {
    // What numpy and Python print begins in the same way.
    return undefined;
  }
}

function readFields(owners: readonly object[], reading: Reading): void {
  for (const [key, value] of owners.flatMap((owner) => (Array.isArray(owner) ? [] : Object.entries(owner)))) {
    if (/^rule(?:s|_?string)?$/i.test(key)) {
      if (typeof value === 'string' && isKnownRule(value)) reading.setRule(value, 1);
      else if (!reading.options.rule) reading.warn(`ignored the field ${quote(key)}, which is no known rule`);
    } else if (typeof value === 'string' && /^(?:name|title|author)$/i.test(key)) {
      reading.addNote(/^author$/i.test(key) ? 'author' : 'name', value);
    }
  }
}

/** Reads a list of rows, bare or within objects and lists. Gives nothing, and reads nothing, if the input is not that. */
export function readJson(input: Input, reading: Reading): Body | undefined {
  const [first, second] = tablesIn(parsed(input));
  if (!first) return undefined;
  const [rows, owners] = first;
  if (second) reading.warn(FIRST_OF_SEVERAL);
  readFields(owners, reading);
  const size = { width: rows[0].length, height: rows.length };
  const band = new RowBuffer(reading.planes, input);
  for (const [y, row] of rows.entries()) {
    const fault = (text: string): LifeError => new LifeError('format', `row ${y + 1}: ${text}`);
    if (row.length !== size.width)
      throw fault(`it has ${countOf(row.length, 'cell')}, and the rows above it have ${size.width}`);
    band.moveTo(y);
    for (let x = 0; x < row.length; x++) {
      const field = String(row[x] ?? '');
      const state = stateIn(field);
      const reason = notAState(state, field, size.width, reading);
      if (reason) throw fault(reason);
      if (state) band.fill(x, 1, state);
    }
  }
  warnIfCoordinates(size, reading);
  return treeBody(band.finish(), { size, extent: size });
}
