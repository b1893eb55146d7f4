import { isDark } from '../view/colour.js';
import { chooseColours, type Looks } from '../view/palette.js';
import { type Scheme, schemeOf } from '../view/themes.js';
import type { PictureOptions } from './options.js';

/** The theme's colours, under those that are given. A rule with colours of its own takes no theme. */
export function schemeAskedFor(options: PictureOptions, looks?: Looks): Scheme {
  const { theme = 'plain', background, foreground } = options;
  const scheme = looks?.colours ? {} : schemeOf(theme, isDark(chooseColours(options).background));
  return { ...scheme, background: background ?? scheme.background, foreground: foreground ?? scheme.foreground };
}
