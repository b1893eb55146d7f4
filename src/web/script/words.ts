// LifeViewer's script commands stand between `[[` and `]]` in a pattern's comments:
// https://golly.sourceforge.io/Help/lifeviewer.html
import type { Pattern } from '../../index.js';

/** The words of the scripts in a text, and the rest of it. A quoted text is one word, with its quotes. */
export function splitScripts(text: string): { words: string[]; rest: string } {
  const words: string[] = [];
  const [plain, quoting] = [/\S+/g, /"(?:\\.|[^"\\])*"|\S+/g];
  for (let [at, inside, rest] = [0, false, '']; ; ) {
    const reader: RegExp = inside ? quoting : plain;
    reader.lastIndex = at;
    const word = reader.exec(text)?.[0];
    if (!word) return { words, rest };
    if (word === '[[' || word === ']]') inside = word === '[[';
    else if (inside) words.push(word);
    else rest += text.slice(at, reader.lastIndex);
    at = reader.lastIndex;
  }
}

export const wordsOf = ({ name, author, comments }: Pattern): string[] =>
  splitScripts([name, author, ...comments].join('\n')).words;

/** A decimal or a fraction, or else NaN. */
export function numberIn(word: string = ''): number {
  const [, above, below = 1] = /^([-+]?[\d.]+)(?:\/([\d.]+))?$/.exec(word) ?? [];
  return Number(above) / Number(below);
}

export const isColourCommand = (word: string = ''): boolean => /^COLOU?R$/.test(word);

export const RANDOM = "makes cells with LifeViewer's own random numbers";

/** Besides `PASTE`, these add or remove cells. */
export const CELL_COMMANDS = new Map([
  ['RANDOMIZE', RANDOM],
  ['RANDOMIZE2', RANDOM],
  ['KILLGLIDERS', 'removes gliders as they escape'],
]);

/** The first command that changes cells. `COLOR PASTE` is none. */
export const cellCommandIn = (words: readonly string[]): string | undefined =>
  words.find((word, at) => (word === 'PASTE' || CELL_COMMANDS.has(word)) && !isColourCommand(words[at - 1]));
