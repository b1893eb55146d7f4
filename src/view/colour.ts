import { LifeError } from '../base/errors.js';
import { describe } from '../pattern/arguments.js';
import type { Rgb } from '../rule/family.js';

export type { Rgb };

/** The basic colour keywords of CSS, and orange. */
const NAMED: Record<string, string> = {
  aqua: '0ff',
  black: '000',
  blue: '00f',
  cyan: '0ff',
  fuchsia: 'f0f',
  gray: '808080',
  green: '008000',
  grey: '808080',
  lime: '0f0',
  magenta: 'f0f',
  maroon: '800000',
  navy: '000080',
  olive: '808000',
  orange: 'ffa500',
  purple: '800080',
  red: 'f00',
  silver: 'c0c0c0',
  teal: '008080',
  white: 'fff',
  yellow: 'ff0',
};

/** Reads `#rgb`, `#rrggbb` or a basic name. The `#` is optional, since it starts a comment in a shell. */
export function parseColour(text: string): Rgb {
  const plain = typeof text === 'string' ? text.trim().toLowerCase() : '';
  const digits = Object.hasOwn(NAMED, plain) ? NAMED[plain] : /^#?([\da-f]{3}|[\da-f]{6})$/.exec(plain)?.[1];
  if (!digits) throw new LifeError('argument', `${describe(text)} is not a colour; write one like #ffcc00 or white`);
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const formatColour = ([red, green, blue]: Rgb): string =>
  `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;

/** `from` at 0, `to` at 1. */
export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: number): number => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

export const isDark = ([red, green, blue]: Rgb): boolean => 0.3 * red + 0.59 * green + 0.11 * blue < 128;
