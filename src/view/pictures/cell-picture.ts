import { formatColour, type Rgb } from '../colour.js';
import type { Raster } from '../draw.js';
import { type Colours, gridColour, type Looks, shadeColours, showsStates, stateColours } from '../palette.js';
import type { Bitmap } from './bitmap.js';
import { latticeBitmap, latticeSvg } from './lattice-picture.js';
import type { PictureLayout } from './layout.js';
import { type Caption, svgDocument } from './svg.js';

/** Colours for a raster. Zoomed out, they are spread over the shades that it has, for the most contrast. */
export function coloursFor({ zoom, values }: Raster, looks: Looks, colours: Colours): Rgb[] {
  if (showsStates(looks, zoom)) return stateColours(looks, colours);
  const counts = new Int32Array(256);
  for (let index = 0; index < values.length; index++) counts[values[index]]++;
  const occupied = values.length - counts[0];
  let seen = 0;
  const fullest = counts.findIndex((count: number, value: number): boolean => {
    seen += value === 0 ? 0 : count;
    return seen >= 0.99 * occupied;
  });
  return shadeColours(colours, fullest);
}

export function cellBitmap(raster: Raster, { scale, grid, lattice }: PictureLayout, colours: Rgb[]): Bitmap {
  if (lattice) return latticeBitmap(raster, lattice, grid, colours);
  const { width, height, values } = raster;
  if (scale === 1) return { width, height, pixels: values, colours };
  // With 256 states no colour is left for the lines, and they are gaps.
  const line = colours.length & 255;
  const [stride, solid] = [width * scale, grid ? scale - 1 : scale];
  const pixels = new Uint8Array(stride * height * scale).fill(line);
  const emptyRow = new Uint8Array(stride).map((_: number, x: number): number => (x % scale < solid ? 0 : line));
  for (let row = 0; row < height; row++) {
    const start = row * scale * stride;
    pixels.set(emptyRow, start);
    for (let column = 0; column < width; column++) {
      const value = values[row * width + column];
      if (value === 0) continue;
      for (let at = start + column * scale, end = at + solid; at < end; at++) pixels[at] = value;
    }
    for (let copy = 1; copy < solid; copy++) pixels.copyWithin(start + copy * stride, start, start + stride);
  }
  const withLines = grid && line !== 0 ? [...colours, gridColour(colours)] : colours;
  return { width: stride, height: height * scale, pixels, colours: withLines };
}

/** For each value but 0, path data of its runs, in samples. A row is joined at once to keep few strings alive. */
function runsByValue({ width, height, values }: Raster): Map<number, string[]> {
  const paths = new Map<number, string[]>();
  const add = (lists: Map<number, string[]>, value: number, text: string): void => {
    if (!lists.get(value)?.push(text)) lists.set(value, [text]);
  };
  for (let row = 0; row < height; row++) {
    const runs = new Map<number, string[]>();
    for (let column = 0, length = 1; column < width; column += length) {
      const value = values[row * width + column];
      for (length = 1; column + length < width && values[row * width + column + length] === value; ) length++;
      if (value !== 0) add(runs, value, `M${column} ${row}h${length}v1h-${length}z`);
    }
    for (const [value, texts] of runs) add(paths, value, texts.join(''));
  }
  return paths;
}

export function cellSvg(
  raster: Raster,
  { scale, grid, lattice }: PictureLayout,
  colours: Rgb[],
  caption: Caption,
): string {
  if (lattice) return latticeSvg(raster, lattice, grid, colours, caption);
  const [width, height] = [raster.width * scale, raster.height * scale];
  const paths = Array.from(
    runsByValue(raster),
    ([value, rows]): string => `<path fill="${formatColour(colours[value])}" d="${rows.join('')}"/>`,
  );
  const lines = [
    `<pattern id="grid-${scale}" width="${scale}" height="${scale}" patternUnits="userSpaceOnUse">`,
    `<path fill="${formatColour(gridColour(colours))}" d="M${scale - 1} 0h1v${scale}H0v-1h${scale - 1}z"/>`,
    '</pattern>',
    `<rect width="${width}" height="${height}" fill="url(#grid-${scale})"/>`,
  ];
  const cells = [`<g transform="scale(${scale})" shape-rendering="crispEdges">`, ...paths, '</g>'];
  return svgDocument(width, height, colours[0], caption, grid ? [...cells, ...lines] : cells);
}
