import type { Colours } from '../../index.js';
import { blend, formatColour, isDark, parseColour } from '../../view/colour.js';
import { type Scheme, schemeOf, type ThemeName } from '../../view/themes.js';

export interface Appearance {
  readonly theme: ThemeName;
  readonly isDark: boolean;
  /** Whether there are lines between cells, and how many cells lie between the stronger ones. 0 is none of those. */
  readonly grid: boolean;
  readonly gridMajor?: number;
  /** These replace the theme's. */
  readonly scheme?: Scheme;
  readonly inks?: Partial<Inks>;
}

/** The colours of all that is not a cell. */
export type Inks = Record<'ground' | 'gridLine' | 'majorLine' | 'outside' | 'accent' | 'label', string>;

export const plainColours = (isDark: boolean): Required<Colours> =>
  isDark ? { background: '#0a1014', foreground: '#8af0dc' } : { background: '#fcfcfa', foreground: '#12333a' };

export const schemeIn = ({ theme, isDark, scheme }: Appearance): Scheme => ({
  ...plainColours(isDark),
  ...schemeOf(theme, isDark),
  ...scheme,
});

/** They are made to show on the ground, which a rule may have chosen. */
export function inksIn(appearance: Appearance, ownGround: string | undefined): Inks {
  const { background, states } = schemeIn(appearance);
  const ground = (ownGround ? (states?.[0] ?? ownGround) : background) as string;
  const [label, accent] = isDark(parseColour(ground)) ? ['#ffffff', '#4fd8c2'] : ['#000000', '#0d7d72'];
  const tint = (share: number): string => formatColour(blend(parseColour(ground), parseColour(label), share));
  return {
    ground,
    gridLine: tint(0.05),
    majorLine: tint(0.14),
    outside: tint(0.085),
    accent,
    label,
    ...appearance.inks,
  };
}
