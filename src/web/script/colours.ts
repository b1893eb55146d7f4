import { formatColour } from '../../view/colour.js';
import { THEME_NAMES, type ThemeName } from '../../view/themes.js';

/** LifeViewer's themes in the order of their numbers, each with the nearest of ours. A star marks a light one. */
const THEIR_THEMES = `mono:plain blues:ocean fire:ember poison:moss yellow:dusk gray:slate inverse:plain* day:ocean*
  occupied:slate red:ember lifehistory:moss generations:ember golly:plain mcell:plain catagolue:moss* caterer:plain
  life32:plain* margolus:ocean pca:slate book:ocean*`
  .split(/\s+/)
  .map((entry) => entry.split(/\b/));

/** One of our own names leaves light or dark to the reader. */
export function themeNamed(word: string = ''): { theme: ThemeName; isDark?: boolean } | undefined {
  const name = word.toLowerCase();
  const own = THEME_NAMES.find((theme) => theme === name);
  if (own) return { theme: own, isDark: undefined };
  const theirs = THEIR_THEMES.find(([their], number) => their === name || String(number) === name);
  return theirs && { theme: theirs[2] as ThemeName, isDark: !theirs[3] };
}

/** From `R G B`, `#rrggbb` or a name, which the page looks up; and how many words that takes. */
export function colourIn(words: readonly string[]): [colour: string | undefined, length: number] {
  const channels = words.map((word) => (/^\d+$/.test(word) ? Number(word) : 256));
  if (channels.length === 3 && channels.every((channel) => channel < 256))
    return [formatColour([channels[0], channels[1], channels[2]]), 3];
  return /^(?:#[\da-f]{6}|[a-z]+)$/i.test(words[0] ?? '') ? [words[0], 1] : [undefined, 0];
}
