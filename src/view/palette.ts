import { checkOptionsObject, toBounded } from '../pattern/arguments.js';
import { dataOf, type PatternSource } from '../pattern/source.js';
import type { RuleTraits } from '../rule/family.js';
import { blend, formatColour, isDark, parseColour, type Rgb } from './colour.js';

/** Colours are written `#rgb`, `#rrggbb`, or as a basic name such as `white`. */
export interface Colours {
  /** Of empty cells. A dark blue unless given. */
  readonly background?: string;
  /** Of live cells. Unless given, one that stands out from the background. */
  readonly foreground?: string;
}

export interface PaletteOptions extends Colours {
  /** How many states the rule has; 2 unless given. */
  readonly states?: number;
  /** What is drawn. Its rule then gives the states, and their colours if it has its own. */
  readonly source?: PatternSource;
  /** The raster's zoom; 0 unless given. */
  readonly zoom?: number;
}

/** How much of the foreground a sample with a single cell gets: enough to be seen. */
const FAINTEST = 0.35;

/** Dying cells cool from amber through red and violet to blue. */
const EMBERS: readonly Rgb[] = [
  [255, 176, 46],
  [240, 78, 72],
  [160, 64, 190],
  [52, 78, 170],
];

export function chooseColours({ background, foreground }: Colours): { background: Rgb; foreground: Rgb } {
  const ink = foreground === undefined ? undefined : parseColour(foreground);
  const paper = parseColour(background ?? (ink && Math.max(...ink) < 96 ? 'white' : '#0f1522'));
  return { background: paper, foreground: ink ?? parseColour(isDark(paper) ? '#7cf0c8' : '#14213d') };
}

const GRID_STRENGTH = 0.09;

export const gridColour = ([background, foreground]: readonly Rgb[]): Rgb =>
  blend(background, foreground, GRID_STRENGTH);

/** What a rule says of its looks. */
export type Looks = Pick<RuleTraits, 'states' | 'colours'>;

/** Whether a raster's values are states, and not shades. */
export const showsStates = ({ colours }: Looks, zoom: number): boolean => zoom === 0 || colours !== undefined;

/** The value, in a raster, that has the foreground's colour. */
export const liveValue = (looks: Looks, zoom: number): number => (showsStates(looks, zoom) ? 1 : 255);

/** A colour for each state: the caller's for states 0 and 1, else the rule's, else ours, which all differ. */
export function stateColours({ states, colours: own = [] }: Looks, colours: Colours): Rgb[] {
  const given = [colours.background, colours.foreground];
  const paper = colours.background ?? (own[0] && formatColour(own[0]));
  const { background, foreground } = chooseColours({ background: paper, foreground: colours.foreground });
  const dying = Array.from({ length: states - 2 }, (_: unknown, age: number): Rgb => {
    const place = ((age + 1 / 3) / (states - 2)) * (EMBERS.length - 1);
    return blend(EMBERS[Math.floor(place)], EMBERS[Math.floor(place) + 1], place % 1);
  });
  return [background, foreground, ...dying].map((ours, state) => (given[state] ? ours : (own[state] ?? ours)));
}

/** A colour for each value of a zoomed-out raster. Those from `fullest` up are the foreground. */
export function shadeColours(colours: Colours, fullest = 255): Rgb[] {
  const { background, foreground } = chooseColours(colours);
  return Array.from({ length: 256 }, (_: unknown, value: number): Rgb => {
    const share = value >= fullest ? 1 : (value - 1) / (fullest - 1);
    return value === 0 ? background : blend(background, foreground, FAINTEST + (1 - FAINTEST) * share);
  });
}

/** The colours for a raster's values: red, green, blue and alpha of value v at `4 * v`, as in `ImageData`. */
export function palette(options: PaletteOptions = {}): Uint8ClampedArray {
  checkOptionsObject(options);
  const states = toBounded(options.states ?? 2, 'the number of states', 2, 256);
  const looks = options.source === undefined ? { states } : dataOf(options.source).space.rule;
  return paletteOf(showsStates(looks, options.zoom || 0) ? stateColours(looks, options) : shadeColours(options));
}

/** @internal */
export function paletteOf(colours: readonly Rgb[]): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(4 * 256);
  for (let value = 0; value < 256; value++) bytes.set([...(colours[value] ?? colours[1]), 255], 4 * value);
  return bytes;
}
