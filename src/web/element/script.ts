// LifeViewer's script commands, which stand between `[[` and `]]` in a pattern's comments:
// https://golly.sourceforge.io/Help/lifeviewer.html

export interface Script {
  autostart?: boolean;
  grid?: boolean;
  /** Pixels to a cell. */
  zoom?: number;
  /** The middle of the view, in cells from that of the pattern. */
  x?: number;
  y?: number;
  /** Steps a second, and generations a step. */
  gps?: number;
  step?: number;
  /** Generations. */
  stop?: number;
  loop?: number;
  /** CSS pixels. */
  width?: number;
  height?: number;
}

type Numeric = Exclude<keyof Script, 'autostart' | 'grid'>;

const ANY = Number.MAX_SAFE_INTEGER;
/** A value out of range is passed over. The ranges hold LifeViewer's. */
const NUMERIC = new Map<string, [field: Numeric, least: number, most: number]>([
  ['ZOOM', ['zoom', 1 / ANY, 64]],
  ['Z', ['zoom', 1 / ANY, 64]],
  ['X', ['x', -ANY, ANY]],
  ['Y', ['y', -ANY, ANY]],
  ['GPS', ['gps', 1, ANY]],
  ['STEP', ['step', 1, ANY]],
  ['STOP', ['stop', 1, ANY]],
  ['LOOP', ['loop', 1, ANY]],
  ['WIDTH', ['width', 64, 4096]],
  ['HEIGHT', ['height', 64, 4096]],
]);
const FRACTIONAL: readonly Numeric[] = ['zoom', 'x', 'y'];
/** These belong to the waypoint before them. */
const OF_A_WAYPOINT: readonly Numeric[] = [...FRACTIONAL, 'gps', 'step'];
/** The word after one of these is its argument, though it may look like a command, as in `COLOR GRID 0 0 0`. */
const TAKES_A_WORD = /^(?:COLOU?R|LINEAR|BEZIER|PASTEMODE)$/;

/** A quoted text is one word. */
function* wordsIn(comments: readonly string[]): Generator<string> {
  let inside = false;
  const text = comments.join('\n');
  const [plain, quoting] = [/\S+/g, /"(?:\\.|[^"\\])*"|\S+/g];
  for (let at = 0; ; ) {
    const reader: RegExp = inside ? quoting : plain;
    reader.lastIndex = at;
    const word = reader.exec(text)?.[0];
    if (!word) return;
    at = reader.lastIndex;
    if (word === '[[' || word === ']]') inside = word === '[[';
    else if (inside) yield word;
  }
}

/** A decimal or a fraction, or else NaN. */
function numberIn(word: string = ''): number {
  const [, above, below = 1] = /^([-+]?[\d.]+)(?:\/([\d.]+))?$/.exec(word) ?? [];
  return Number(above) / Number(below);
}

/** Of an animation, only the opening scene is read. */
export function readScript(comments: readonly string[]): Script {
  const script: Script = {};
  const words = [...wordsIn(comments)];
  let scene: 'opening' | 'waypoint' | 'point of interest' = 'opening';
  for (let at = 0; at < words.length; at++) {
    const [word, next] = [words[at], words[at + 1]];
    const value = numberIn(next);
    if (TAKES_A_WORD.test(word)) at++;
    else if (word === 'AUTOSTART') script.autostart = next !== 'OFF';
    else if (word === 'POI') scene = 'point of interest';
    else if ((word === 'T' || word === 'PAUSE') && value > 0) scene = 'waypoint';
    else if (word === 'GRID' && scene !== 'point of interest') script.grid = next !== 'OFF';

    const [field, least = 0, most = 0] = NUMERIC.get(word) ?? [];
    if (!field || (scene !== 'opening' && OF_A_WAYPOINT.includes(field))) continue;
    if (field === 'stop' || field === 'loop') {
      if (scene === 'point of interest') continue;
      if (next === 'OFF') delete script[field];
    }
    // ZOOM -4 is ZOOM 1/4.
    const meant = field === 'zoom' && value <= -1 ? -1 / value : value;
    if (meant >= least && meant <= most) script[field] = FRACTIONAL.includes(field) ? meant : Math.floor(meant);
  }
  return script;
}
