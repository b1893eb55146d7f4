// From a workspace's patterns to stored files, and back.
import { type Pattern, readPattern } from '../../../index.js';
import { compactText } from '../document/texts.js';
import { thumbnailText } from '../drawing/pictures.js';
import type { Summary, Work } from './store.js';

/** All that a pattern's files are made from. */
export interface Content {
  readonly origins: readonly Pattern[];
  readonly present: Pattern;
}

/** Origins seldom change, so each is written out once. */
const texts = new WeakMap<Pattern, string>();

function textOf(pattern: Pattern): string {
  const text = texts.get(pattern) ?? compactText(pattern);
  texts.set(pattern, text);
  return text;
}

export function workOf({ origins, present }: Content, identity: Omit<Summary, 'time' | 'picture' | 'ran'>): Work {
  const ran = present.generation > (origins.at(-1) as Pattern).generation;
  return {
    summary: { ...identity, time: Date.now(), picture: thumbnailText(present), ran },
    files: [...origins, ...(ran ? [present] : [])].map(textOf),
  };
}

/** Leaves out those that are damaged. */
export function patternsIn(files: readonly string[]): Pattern[] {
  return files.flatMap((text) => {
    try {
      const pattern = readPattern(text);
      texts.set(pattern, text);
      return [pattern];
    } catch {
      return [];
    }
  });
}
