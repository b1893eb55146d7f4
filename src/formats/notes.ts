import type { PatternData } from '../pattern/pattern.js';
import { printable } from './stream/bytes.js';

type Notes = Pick<PatternData, 'name' | 'author' | 'comments'>;

/** Golly takes what lies past 10,000 bytes of a line for a new line, and so for cells. */
const PIECE = /.{1,2000}/gsu;

/** Text as lines that each stay one comment in any reader. */
function linesOf(text: string): string[] {
  return text.split(/\r\n|[\n\r\u0085\u2028\u2029]/).flatMap((line) => printable(line).match(PIECE) ?? ['']);
}

/** Each line with its kind. The lines of a name or an author after the first become comments. */
function noteLines({ name, author, comments }: Notes): [kind: 'Name' | 'Author' | '', text: string][] {
  const [names, authors] = [name, author].map((text) => (text ? linesOf(text) : []));
  return [
    ...names.slice(0, 1).map((text): ['Name', string] => ['Name', text]),
    ...authors.slice(0, 1).map((text): ['Author', string] => ['Author', text]),
    ...[...names.slice(1), ...authors.slice(1), ...comments.flatMap(linesOf)].map((text): ['', string] => ['', text]),
  ];
}

/** The `#N`, `#O` and `#C` lines of RLE and macrocell files. */
export function hashNotes(notes: Notes): string {
  const tags = { Name: '#N', Author: '#O', '': '#C' };
  return noteLines(notes)
    .map(([kind, text]) => `${tags[kind]}${text && ' '}${text}\n`)
    .join('');
}

/** `Name: …`, `Author: …` and the comments. A comment that would pass for one of those, or for `reserved`, is indented. */
export function labelledNotes(notes: Notes, reserved?: RegExp): string[] {
  return noteLines(notes).map(([kind, text]) => {
    if (kind) return `${kind}: ${text}`;
    return /^(?: |name:|author:)/i.test(text) || reserved?.test(text) ? ` ${text}` : text;
  });
}
