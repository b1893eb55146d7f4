import { shortCount } from '../../base/counts.js';
import { LONGEST_SIDE } from '../viewport.js';
import type { Bitmap } from './bitmap.js';
import { LETTER_HEIGHT, letter } from './lettering.js';

const MARGIN = 3;
const MOST_DIGITS = 40;

const labelOf = (generation: bigint): ReturnType<typeof letter> =>
  letter(`generation ${shortCount(generation, MOST_DIGITS)}`);

/** The picture with its generation in a strip below. All generations up to `last` give the same size. */
export function withCounter(bitmap: Bitmap, ink: number, generation: bigint, last: bigint = generation): Bitmap {
  const needed = labelOf(last).width + 2 * MARGIN;
  const dot = Math.max(1, Math.min(Math.floor(bitmap.width / needed), Math.max(2, bitmap.width >> 9)));
  const width = Math.max(bitmap.width, needed);
  const height = Math.min(bitmap.height + dot * (LETTER_HEIGHT + 2 * MARGIN), LONGEST_SIDE);
  const pixels = new Uint8Array(width * height);
  const left = (width - bitmap.width) >> 1;
  for (let row = 0; row < bitmap.height; row++)
    pixels.set(bitmap.pixels.subarray(row * bitmap.width, (row + 1) * bitmap.width), row * width + left);
  for (const [x, y] of labelOf(generation).dots) {
    const corner = (height + dot * (y - LETTER_HEIGHT - MARGIN)) * width + dot * (MARGIN + x);
    for (let row = 0; row < dot; row++) pixels.fill(ink, corner + row * width, corner + row * width + dot);
  }
  return { ...bitmap, width, height, pixels };
}
