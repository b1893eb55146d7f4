import type { Box } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { oneOf } from '../engines/settings.js';
import { checkOptionsObject, describe, type Region, toBounded, toBox, toCount } from '../pattern/arguments.js';
import { type Colours, chooseColours } from '../view/palette.js';
import { checkCellSize } from '../view/pictures/layout.js';
import { THEME_NAMES, type ThemeName } from '../view/themes.js';
import type { Running } from './timeline.js';

export type PictureFormat = 'png' | 'svg' | 'gif';

/** These mirror the flags of `life render`. */
export interface PictureOptions extends Colours, Running {
  /** A still picture shows the cells this many generations on. A GIF or a plot covers this many. */
  readonly generations?: number | bigint;
  /** Generations to run first, unseen. */
  readonly skip?: number | bigint;
  /** Generations from one frame of a GIF, or one point of a plot, to the next. */
  readonly every?: number | bigint;
  /** A GIF's frames a second, from 1 to 50. */
  readonly fps?: number;
  /** Pixels a cell: a whole number, or 1/2, 1/4, 1/8… to zoom out. */
  readonly cellSize?: number;
  /** The cells to show, instead of all. */
  readonly region?: Region;
  /** Whether to draw lines between cells. Unless given, they appear from a cell size of 6. */
  readonly grid?: boolean;
  /** Colours cells by age, and gives them a fading trail. A light `background` takes the theme's light colours. */
  readonly theme?: ThemeName;
  /** Draws the cells of a hexagonal or triangular rule as squares, as a pattern file lists them. */
  readonly squareCells?: boolean;
  /** Draws population against generation instead of the cells. */
  readonly plot?: boolean;
  /** Writes the generation in a strip below the cells of a GIF or a PNG. */
  readonly showGeneration?: boolean;
}

/** @internal Options that have been checked. */
export interface RenderJob extends PictureOptions {
  readonly generations?: bigint;
  readonly skip: bigint;
  readonly every?: bigint;
  readonly region?: Box;
}

/** @internal Browsers slow a GIF down if its frames are shorter than 20 ms. */
export const FASTEST_GIF = 50;

/** @internal */
export const isPictureFormat = (format: string): format is PictureFormat => ['png', 'svg', 'gif'].includes(format);

const ifGiven = <T, R>(value: T | undefined, check: (value: T) => R): R | undefined =>
  value === undefined ? undefined : check(value);

/** @internal Finds every fault that can be found before any generation is run. */
export function toRequest(format: PictureFormat, options: PictureOptions): RenderJob {
  if (!isPictureFormat(format))
    throw new LifeError('argument', `a picture is png, svg or gif, not ${describe(format)}`);
  checkOptionsObject(options);
  chooseColours(options);
  oneOf('theme', options.theme ?? 'plain', THEME_NAMES);
  const request = {
    ...options,
    generations: ifGiven(options.generations, (count) => toCount(count, 'the number of generations')),
    skip: toCount(options.skip ?? 0, 'skip'),
    every: ifGiven(options.every, (count) => toCount(count, 'every')),
    fps: ifGiven(options.fps, (fps) => toBounded(fps, 'fps', 1, FASTEST_GIF)),
    cellSize: ifGiven(options.cellSize, checkCellSize),
    region: ifGiven(options.region, toBox),
  };
  const { every, region, plot, cellSize, fps } = request;
  const refuse = (message: string): never => {
    throw new LifeError('argument', message);
  };
  if (every === 0n) refuse('every has to be at least 1');
  if (region && region.width * region.height === 0n) refuse('the region has to hold at least one cell');
  if (plot && (region || cellSize)) refuse('a plot has no region or cell size');
  if (fps && (plot || format !== 'gif')) refuse('only an animated GIF has a frame rate');
  if (every && !plot && format !== 'gif') refuse('only a GIF or a plot shows every so many generations');
  if (request.showGeneration && (plot || format === 'svg')) refuse('only a GIF or a PNG of cells shows the generation');
  return request;
}
