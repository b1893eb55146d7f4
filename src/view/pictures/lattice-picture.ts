// Pictures of cells on hexagons or triangles.
import { formatColour, type Rgb } from '../colour.js';
import type { Raster } from '../draw.js';
import { centreOf, outlineOf, type Point, type Tiling } from '../lattice.js';
import { paintLattice } from '../paint-lattice.js';
import { gridColour } from '../palette.js';
import type { Bitmap } from './bitmap.js';
import type { LatticeLayout } from './layout.js';
import { type Caption, listPoints, svgDocument } from './svg.js';

export function latticeBitmap(raster: Raster, layout: LatticeLayout, grid: boolean, colours: Rgb[]): Bitmap {
  const { tiling, width, height, margin } = layout;
  // With 256 states no colour is left for the lines, and they are gaps.
  const value = colours.length & 255;
  const pixels = paintLattice(raster, tiling, width, height, grid ? { value, everywhere: margin } : undefined);
  return { width, height, pixels, colours: grid && value !== 0 ? [...colours, gridColour(colours)] : colours };
}

const polygon = (points: readonly Point[]): string => `M${listPoints(points)}z`;

/** Path data that covers a raster: its border's samples, and what lies between the centres of its corners. */
function wholeRaster({ width, height }: Raster, tiling: Tiling): string {
  const [right, bottom] = [width - 1, height - 1];
  const corners = [
    centreOf(tiling, 0, 0),
    centreOf(tiling, right, 0),
    centreOf(tiling, right, bottom),
    centreOf(tiling, 0, bottom),
  ];
  let path = polygon(corners);
  for (let row = 0; row < height; row++) {
    const step = row === 0 || row === bottom ? 1 : right || 1;
    for (let column = 0; column < width; column += step) path += polygon(outlineOf(tiling, column, row));
  }
  return path;
}

/** Both lattices repeat after two columns and two rows. */
function gridLines(raster: Raster, { tiling, width, height, margin }: LatticeLayout, colours: Rgb[]): string[] {
  const { lattice, across, down, origin, parity } = tiling;
  const id = `${lattice}-${across}-${parity}`;
  const around = [-1, 0, 1, 2, 3];
  const local: Tiling = { ...tiling, origin: [0, 0] };
  const outlines = around.flatMap((row) => around.map((column) => polygon(outlineOf(local, column, row))));
  return [
    `<pattern id="${id}" x="${origin[0]}" y="${origin[1]}" width="${2 * across}" height="${2 * down}" patternUnits="userSpaceOnUse">`,
    `<path fill="none" stroke="${formatColour(gridColour(colours))}" d="${outlines.join('')}"/>`,
    '</pattern>',
    `<path fill="url(#${id})" d="${margin ? `M0 0H${width}V${height}H0z` : wholeRaster(raster, tiling)}"/>`,
  ];
}

export function latticeSvg(
  raster: Raster,
  layout: LatticeLayout,
  grid: boolean,
  colours: Rgb[],
  caption: Caption,
): string {
  const { tiling } = layout;
  const { width, height, values } = raster;
  const paths: string[] = [];
  for (let row = 0; row < height; row++) {
    // A row is joined at once to keep few strings alive.
    const shapes: string[][] = [];
    for (let column = 0; column < width; column++) {
      const value = values[row * width + column];
      if (value === 0) continue;
      const outline = outlineOf(tiling, column, row);
      while (tiling.plain && column + 1 < width && values[row * width + column + 1] === value) column++;
      if (tiling.plain) outline.splice(1, 2, ...outlineOf(tiling, column, row).slice(1, 3));
      shapes[value] ??= [];
      shapes[value].push(polygon(outline));
    }
    shapes.forEach((texts, value) => {
      paths[value] = (paths[value] ?? '') + texts.join('');
    });
  }
  const cells = paths.flatMap((path, value) => `<path fill="${formatColour(colours[value])}" d="${path}"/>`);
  const lines = grid ? gridLines(raster, layout, colours) : [];
  return svgDocument(layout.width, layout.height, colours[0], caption, [...cells, ...lines]);
}
