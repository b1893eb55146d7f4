import { JUST_GONE, LONG_GONE, NEWBORN, OLD } from './ages.js';
import { blend, parseColour, type Rgb } from './colour.js';
import { type Colours, chooseColours, type Looks, shadeColours, showsStates, stateColours } from './palette.js';

export const THEME_NAMES = ['plain', 'ocean', 'ember', 'moss', 'dusk', 'slate'] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

/** @internal The foreground is then the colour of newborn cells. */
export interface Scheme extends Colours {
  readonly aged?: string;
  /** Of a cell that has just died, and what that fades to. The default for both is the background. */
  readonly trail?: string;
  readonly faded?: string;
  /** These replace the colours of a rule's states. */
  readonly states?: readonly (string | undefined)[];
}

/** Background, newborn, aged and trail: on a dark ground, and on a light one. */
const THEMES: Record<Exclude<ThemeName, 'plain'>, [dark: string, light: string]> = {
  ocean: ['#071421 #d9fbff #2fb6f0 #1c4f9c', '#f6fbff #0a7fd6 #0b2a5b #9fd2f5'],
  ember: ['#140a08 #fff3b0 #ff8a2a #9c2419', '#fffaf2 #e8520a #5c1408 #ffcf8a'],
  moss: ['#08130c #f0ffb8 #52d070 #1b6340', '#f9fcf3 #3a9419 #12391f #c2e59a'],
  dusk: ['#120b20 #ffe08a #ff6fb1 #5b34a8', '#fdf9ff #dc2a85 #34156e #d9bdf7'],
  slate: ['#101214 #ffffff #a0acb8 #454e58', '#ffffff #0c0e10 #5a6672 #c9cfd6'],
};

/** @internal The plain theme has no colours of its own. */
export function schemeOf(theme: ThemeName, isDark: boolean): Scheme {
  if (theme === 'plain') return {};
  const [background, foreground, aged, trail] = THEMES[theme][isDark ? 0 : 1].split(' ');
  return { background, foreground, aged, trail };
}

/** @internal Other rules need their colours for their states. */
export const showsAges = ({ states, colours }: Looks, { aged, trail }: Scheme): boolean =>
  states === 2 && !colours && !!(aged ?? trail);

/** Most of the change comes early, where the eye looks for it. */
const eased = (value: number, from: number, to: number): number => 1 - ((to - value) / (to - from)) ** 2;

/** @internal A colour for each value of a raster, which has gone through `Ages` if the scheme shows those. */
export function schemeColours(looks: Looks, scheme: Scheme, zoom: number): Rgb[] {
  const { background, foreground } = chooseColours(scheme);
  const [aged = foreground, trail = background, faded = background] = [scheme.aged, scheme.trail, scheme.faded].map(
    (text) => (text ? parseColour(text) : undefined),
  );
  if (showsAges(looks, scheme)) {
    return Array.from({ length: LONG_GONE + 1 }, (_, age): Rgb => {
      if (age > OLD) return blend(trail, faded, eased(age, JUST_GONE, LONG_GONE));
      return age === 0 ? background : blend(foreground, aged, eased(age, NEWBORN, OLD));
    });
  }
  if (!showsStates(looks, zoom)) return shadeColours(scheme);
  const hasDyingTrail = scheme.aged && scheme.trail && !looks.colours;
  return stateColours(looks, scheme).map((colour, state): Rgb => {
    const own = scheme.states?.[state];
    if (own) return parseColour(own);
    return hasDyingTrail && state > 1 ? blend(aged, trail, (state - 1) / (looks.states - 1)) : colour;
  });
}
