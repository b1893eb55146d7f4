// The `x = 3, y = 3, rule = B3/S23` of an RLE. People reorder its fields, and mail wraps it at any blank.
import { quote } from '../../base/quote.js';
import type { Size } from '../options.js';
import { isKnownRule, type Reading } from '../reading.js';
import { byteString, decodeText } from '../stream/bytes.js';
import type { Input } from '../stream/input.js';

/** A header, with perhaps the start of the data on the same line, is looked for in this many bytes. */
const HEADER_BYTES = 2048;
/** Words after it make it part of a sentence. A forum's "Select all" may be stuck to its front. */
const SIZE = /x\s*=\s*[-+]?\d+\s*(?:[,;]\s*)?y\s*=\s*[-+]?\d+(?!\d|,? (?!rule)[a-z]+ [a-z]+\b)/i;
const FIRST_FIELD = /^x\s*=|\b(?:y|rule)\s*=/i;
const FIELD = /^\s*(?:[,;]\s*)?([a-z]+)\s*[=:][ \t]*/i;

/** Whether a line holds the `x = 3, y = 3` of a header. */
export const hasRleSize = (line: string): boolean => SIZE.test(line.slice(0, HEADER_BYTES));

/** Whether a line could be nothing but RLE data. */
export const isRleData = (line: string): boolean => /^[\s\d$.boA-Xp-z]*(?:!|$)/.test(line);

const firstLine = (text: string): string => text.split('\n', 1)[0];

const bare = (rule: string): string =>
  rule
    .trim()
    .replace(/[,;]$/, '')
    .replace(/^(["'])(.*)\1$/, '$2');

/** A rule may hold blanks (`Day & Night`), and data or a remark may follow it: the longest that makes sense wins. */
function ruleAtStart(line: string): string {
  const field = line.slice(0, line.search(/[,;]\s*[a-z]+\s*=|\s[#(]|$/i));
  const wordEnds = [...field.matchAll(/\S+/g)].slice(0, 12).map((word) => word.index + word[0].length);
  const candidates = wordEnds.map((end) => field.slice(0, end)).reverse();
  const known = candidates.find((candidate) => isKnownRule(bare(candidate)));
  const chosen = known ?? candidates.at(-1) ?? '';
  return isRleData(field.slice(chosen.length)) ? chosen : field;
}

/** The value at the start of `text`, which may have slipped onto the next line. */
function valueAt(field: string, text: string): string {
  if (field === 'x' || field === 'y') return /^\s*[-+]?\d+/.exec(text)?.[0] ?? '';
  if (field !== 'rule') return text.split(/[\s,;]/, 1)[0];
  const below = text.startsWith('\n') ? firstLine(text.slice(1)) : '';
  return isRleData(below) || /^\s*#/.test(below) ? ruleAtStart(firstLine(text)) : `\n${ruleAtStart(below)}`;
}

export class RleHeader {
  isPresent = false;
  rule: { text: string; line: number } | undefined;
  private readonly sides: { x?: number; y?: number } = {};

  constructor(
    private readonly input: Input,
    private readonly reading: Reading,
  ) {}

  /** Writers that do not know the size give 0. */
  get size(): Size | undefined {
    const { x: width = 0, y: height = 0 } = this.sides;
    return width > 0 && height > 0 ? { width, height } : undefined;
  }

  /** Takes the fields at the input's position, and gives whether there were any. */
  read(): boolean {
    const { input, sides } = this;
    const bytes = input.peek(HEADER_BYTES);
    const text = byteString(bytes);
    const line = firstLine(text);
    if (!(this.isPresent ? FIELD.test(text) : line.includes('='))) return false;
    const starts = [line.search(SIZE), line.search(FIRST_FIELD)].filter((index) => index >= 0);
    const start = this.isPresent ? 0 : Math.min(...starts, line.length);
    const end = this.readFields(bytes, text, start);
    const [passed] = /^(?:[ \t]*[,;])?(?:[ \t]*\([^\n)]*\))?/.exec(text.slice(end)) as string[];
    const rest = firstLine(text.slice(end + passed.length));
    if (end === start || 'x' in sides !== 'y' in sides || !(isRleData(rest) || /^\s+#/.test(rest))) {
      throw input.error(`the header ${quote(line)} should be like "x = 3, y = 3, rule = B3/S23"`);
    }
    this.isPresent = true;
    input.line += text.slice(0, end).split('\n').length - 1;
    input.at += end + passed.length;
    return true;
  }

  /** Gives the index after the last field. */
  private readFields(bytes: Uint8Array, text: string, start: number): number {
    const { input, sides } = this;
    let at = start;
    for (let field = FIELD.exec(text.slice(at)); field; field = FIELD.exec(text.slice(at))) {
      const name = field[1].toLowerCase().replace(/^rules$/, 'rule');
      const from = at + field[0].length;
      const value = valueAt(name, text.slice(from));
      if (name === 'x' || name === 'y') {
        if (name in sides) throw input.error('a second header follows the first');
        if (!value) break;
        sides[name] = Number(value);
      } else if (name !== 'rule') {
        this.reading.warn(`ignored the header's field ${quote(field[1])}`);
      } else if (value) {
        const line = input.line + text.slice(0, from + value.length).split('\n').length - 1;
        this.rule = { text: bare(decodeText(bytes.subarray(from, from + value.length))), line };
      }
      at = from + value.length;
    }
    return at;
  }
}
