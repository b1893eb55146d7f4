// LifeViewer's script commands stand between `[[` and `]]` in a pattern's comments:
// https://golly.sourceforge.io/Help/lifeviewer.html

/** A quoted text is one word, with its quotes. */
export function wordsIn(comments: readonly string[]): string[] {
  const words: string[] = [];
  const text = comments.join('\n');
  const [plain, quoting] = [/\S+/g, /"(?:\\.|[^"\\])*"|\S+/g];
  for (let [at, inside] = [0, false]; ; ) {
    const reader: RegExp = inside ? quoting : plain;
    reader.lastIndex = at;
    const word = reader.exec(text)?.[0];
    if (!word) return words;
    at = reader.lastIndex;
    if (word === '[[' || word === ']]') inside = word === '[[';
    else if (inside) words.push(word);
  }
}

/** A decimal or a fraction, or else NaN. */
export function numberIn(word: string = ''): number {
  const [, above, below = 1] = /^([-+]?[\d.]+)(?:\/([\d.]+))?$/.exec(word) ?? [];
  return Number(above) / Number(below);
}

export const isColourCommand = (word: string = ''): boolean => /^COLOU?R$/.test(word);

/** The first command that adds or removes cells. `COLOR PASTE` is none. */
export const cellCommandIn = (words: readonly string[]): string | undefined =>
  words.find((word, at) => /^(?:PASTE|RANDOMIZE2?|KILLGLIDERS)$/.test(word) && !isColourCommand(words[at - 1]));
