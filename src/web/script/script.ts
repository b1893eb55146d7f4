import type { ThemeName } from '../../view/themes.js';
import { colourIn, themeNamed } from './colours.js';
import { isColourCommand, numberIn } from './words.js';

export interface Label {
  readonly text: string;
  /** The cell at its middle, and the cells that it moves in a generation. */
  readonly x: number;
  readonly y: number;
  readonly speed: readonly number[];
  /** Otherwise it also moves with a tracking camera. */
  readonly isFixed: boolean;
  /** It has `size` pixels at this zoom, or at any if its size is fixed. */
  readonly zoom: number;
  readonly size: number;
  readonly isSizeFixed: boolean;
  /** The first and the last generation that shows it. */
  readonly times: readonly number[];
  /** Without one, it is made to show on the ground. */
  readonly colour: string;
}

export interface Script {
  autostart?: boolean;
  autofit?: boolean;
  grid?: boolean;
  gridMajor?: number;
  /** Pixels to a cell. */
  zoom?: number;
  /** The middle of the view, in cells from that of the pattern, and the cells that it moves in a generation. */
  x?: number;
  y?: number;
  track?: readonly number[];
  /** LifeViewer moves the pattern by this much, but not its labels or what is pasted. */
  xOffset?: number;
  yOffset?: number;
  /** Steps a second, and generations a step. */
  gps?: number;
  step?: number;
  /** Generations from the start. */
  stop?: number;
  loop?: number;
  /** CSS pixels. */
  width?: number;
  height?: number;
  theme?: ThemeName;
  isDark?: boolean;
  /** By the word after `COLOR`. */
  colours?: Map<string, string>;
  labels?: Label[];
}

type Numeric = { [Field in keyof Script]-?: number extends Script[Field] ? Field : never }[keyof Script];

const ANY = Number.MAX_SAFE_INTEGER;
/** A value out of range is passed over. The ranges hold LifeViewer's. */
const NUMERIC = new Map<string, [field: Numeric, least: number, most: number]>([
  ['ZOOM', ['zoom', 1 / ANY, 64]],
  ['Z', ['zoom', 1 / ANY, 64]],
  ['X', ['x', -ANY, ANY]],
  ['Y', ['y', -ANY, ANY]],
  ['XOFFSET', ['xOffset', -ANY, ANY]],
  ['YOFFSET', ['yOffset', -ANY, ANY]],
  ['GPS', ['gps', 1, ANY]],
  ['STEP', ['step', 1, ANY]],
  ['STOP', ['stop', 1, ANY]],
  ['LOOP', ['loop', 1, ANY]],
  ['TRACKLOOP', ['loop', 1, ANY]],
  ['WIDTH', ['width', 64, 4096]],
  ['HEIGHT', ['height', 64, 4096]],
  ['GRIDMAJOR', ['gridMajor', 0, 4096]],
]);
const FRACTIONAL: readonly Numeric[] = ['zoom', 'x', 'y'];
/** These belong to the waypoint before them, and those to a point of interest too. */
const OF_A_WAYPOINT = /^(?:ZOOM|Z|X|Y|GPS|STEP|THEME|AUTOFIT)$/;
const OF_A_POINT = /^(?:GRID|STOP|LOOP)$/;
/** The word after one of these is its argument, though it may look like a command, as in `LINEAR X`. */
const TAKES_A_WORD = /^(?:LINEAR|BEZIER|PASTEMODE|RLE|PASTE)$/;
/** The page paints this many labels, of this length, in a few milliseconds. */
const MOST_LABELS = 300;
const LONGEST_LABEL = 500;

/** ZOOM -4 is ZOOM 1/4. */
const zoomOf = (value: number): number => (value <= -1 ? -1 / value : value);

const unquoted = (word: string): string =>
  word
    .slice(1, -1)
    .replace(/\n/g, ' ')
    .replace(/\\(.)/g, (_, sign: string) => (sign === 'n' ? '\n' : sign));

/** Reads one script after another into one set of settings. Of an animation, only the opening scene is read. */
export class ScriptReader {
  readonly script: Script = {};
  /** What the labels that follow will have. */
  private style = { size: 18, isSizeFixed: false, speed: [0, 0], times: [0, Infinity], colour: '' };

  read(words: readonly string[]): this {
    let scene: 'opening' | 'waypoint' | 'point of interest' = 'opening';
    for (let at = 0; at < words.length; at++) {
      const [word, ...after] = words.slice(at, at + 6);
      if (TAKES_A_WORD.test(word)) at++;
      else if (isColourCommand(word)) at += this.readColour(after);
      else if (word === 'POI') scene = 'point of interest';
      else if ((word === 'T' || word === 'PAUSE') && numberIn(after[0]) > 0) scene = 'waypoint';
      else if (word.startsWith('LABEL')) this.readLabel(word, after);
      else if (scene === 'opening' || !(OF_A_WAYPOINT.test(word) || (scene !== 'waypoint' && OF_A_POINT.test(word))))
        this.readSetting(word, after);
    }
    return this;
  }

  private readSetting(word: string, after: string[]): void {
    const { script } = this;
    const numbers = after.map(numberIn);
    const [first, second, third, fourth] = numbers;
    const isOn = after[0] !== 'OFF';
    const track = (...speed: number[]): void => {
      if (speed.every((cells) => Math.abs(cells) <= ANY)) script.track = speed;
    };
    if (word === 'AUTOSTART') script.autostart = isOn;
    else if (word === 'AUTOFIT') script.autofit = isOn;
    else if (word === 'GRID') script.grid = isOn;
    else if (word === 'THEME') Object.assign(script, themeNamed(after[0]));
    else if (word === 'TRACK') track(first, second);
    else if (word === 'TRACKLOOP') track(second, third);
    // Its sides go east, south, west and north. The camera keeps to the middle.
    else if (word === 'TRACKBOX') track((first + third) / 2, (second + fourth) / 2);

    const [field, least = 0, most = 0] = NUMERIC.get(word) ?? [];
    if (!field) return;
    if (!isOn) delete script[field];
    const value = field === 'zoom' ? zoomOf(first) : first;
    if (value >= least && value <= most) script[field] = FRACTIONAL.includes(field) ? value : Math.floor(value);
  }

  /** Returns how many words it has taken. */
  private readColour([what, ...after]: string[]): number {
    const [colour, length] = colourIn(after.slice(0, 3));
    if (colour && what === 'LABEL') this.style.colour = colour;
    else if (colour) this.script.colours = (this.script.colours ?? new Map()).set(what, colour);
    return 1 + length;
  }

  private readLabel(word: string, after: string[]): void {
    const { script, style } = this;
    const [first, second, third] = after.map(numberIn);
    const isPair = Math.abs(first) + Math.abs(second) <= ANY;
    if (word === 'LABELSIZE' && first > 0) Object.assign(style, { size: first, isSizeFixed: after[1] === 'FIXED' });
    if (word === 'LABELT') style.times = isPair ? [first, second] : [0, Infinity];
    if (word === 'LABELTRACK') style.speed = isPair ? [first, second] : [0, 0];
    const isFixed = after[3] === 'FIXED';
    const quoted = after[isFixed ? 4 : 3];
    if (word !== 'LABEL' || !isPair || !(zoomOf(third) > 0) || !quoted?.startsWith('"')) return;
    const text = unquoted(quoted).slice(0, LONGEST_LABEL);
    script.labels ??= [];
    if (script.labels.length < MOST_LABELS)
      script.labels.push({ ...style, text, x: first, y: second, zoom: zoomOf(third), isFixed });
  }
}
