import { isDark, parseColour } from '../../view/colour.js';
import { themeNamed } from '../script/colours.js';
import type { Script } from '../script/script.js';
import type { Appearance } from '../stage/appearance.js';

/** What `COLOR` calls the states of a History rule. */
const STATE_NAMES = ['OFF', 'ON', 'HISTORY', 'MARK1', 'MARKOFF', 'MARK2', 'KILL'];

const defined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** Scripts use the colour names of CSS, which a canvas knows. */
function hexOf(colour: string | undefined, canvas: CanvasRenderingContext2D): string | undefined {
  if (!colour) return undefined;
  canvas.fillStyle = '#0000';
  canvas.fillStyle = colour;
  return canvas.fillStyle.startsWith('#') ? canvas.fillStyle : undefined;
}

/** The `theme` attribute, under the script's `THEME`, under its colours. */
export function appearanceOf(script: Script, attribute: string, systemIsDark: boolean): Appearance {
  const { colours, grid = false, gridMajor } = script;
  const chosen = script.theme ? script : themeNamed(attribute);
  const base = { theme: chosen?.theme ?? 'plain', isDark: chosen?.isDark ?? systemIsDark, grid, gridMajor };
  if (!colours) return base;
  const canvas = new OffscreenCanvas(1, 1).getContext('2d') as unknown as CanvasRenderingContext2D;
  const colour = (...names: string[]): string | undefined =>
    hexOf(names.map((name) => colours.get(name)).find(Boolean), canvas);
  const background = colour('BACKGROUND', '0');
  const states = Array.from({ length: 256 }, (_, state) => colour(String(state), STATE_NAMES[state]));
  states[0] ??= background;
  states[1] ??= colour('ALIVE');
  return {
    ...base,
    // A script's colours were chosen for LifeViewer's ground, which is dark unless it says.
    isDark: background ? isDark(parseColour(background)) : (chosen?.isDark ?? true),
    scheme: defined({
      background,
      foreground: colour('ALIVE', '1'),
      aged: colour('ALIVERAMP', 'ALIVE', '1'),
      trail: colour('DEAD'),
      faded: colour('DEADRAMP', 'DEAD'),
      states,
    }),
    inks: defined({ gridLine: colour('GRID'), majorLine: colour('GRIDMAJOR') }),
  };
}
