import {
  type Colours,
  drawCells,
  fitViewport,
  Pattern,
  type PatternSource,
  type Raster,
  readPattern,
  type Viewport,
  writePattern,
} from '../../../index.js';
import type { Ages } from '../../../view/ages.js';
import type { Rgb } from '../../../view/colour.js';
import type { Tiling } from '../../../view/lattice.js';
import { paintLattice } from '../../../view/paint-lattice.js';
import { gridColour, paletteOf } from '../../../view/palette.js';
import type { Scheme } from '../../../view/themes.js';
import { SMALLEST_RULED_CELL, tilingAt, type View, viewportOf } from '../../camera.js';
import type { Frame } from '../../protocol.js';
import { coloursOf } from './looks.js';

export interface GalleryEntry {
  readonly id: string;
  readonly name: string;
  readonly image: ImageBitmap;
}

export const THUMBNAIL = { width: 112, height: 72 };
/** Slanted edges are drawn at the screen's own density, up to this. */
const FINEST = 2;
/** The value that stands for a line between cells, where it is no state. */
const LINE = 255;

let scratch: { context: OffscreenCanvasRenderingContext2D; pixels: ImageData } | undefined;

function imageOf(values: Uint8Array, width: number, height: number, colours: Uint8ClampedArray): ImageBitmap {
  if (scratch?.pixels.width !== width || scratch.pixels.height !== height) {
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
    scratch = { context, pixels: new ImageData(width, height) };
  }
  const inks = new Int32Array(colours.buffer);
  const pixels = new Int32Array(scratch.pixels.data.buffer);
  for (let index = 0; index < values.length; index++) pixels[index] = inks[values[index]];
  scratch.context.putImageData(scratch.pixels, 0, 0);
  return scratch.context.canvas.transferToImageBitmap();
}

/** One pixel for each sample. */
const pictureOf = ({ width, height, values }: Raster, colours: Rgb[]): ImageBitmap =>
  imageOf(values, width, height, paletteOf(colours));

/** Hexagons or triangles, with the lines between them. */
function shapedPictureOf(raster: Raster, view: View, viewport: Viewport, colours: Rgb[]): ImageBitmap {
  const { across, down, origin, ...rest } = tilingAt(view, viewport);
  const fine = Math.min(view.density ?? 1, FINEST);
  const tiling: Tiling = {
    ...rest,
    across: across * fine,
    down: down * fine,
    origin: [origin[0] * fine, origin[1] * fine],
  };
  const [width, height] = [view.width * fine, view.height * fine];
  const inks = paletteOf(colours);
  const isRuled = across >= SMALLEST_RULED_CELL && colours.length <= LINE;
  if (isRuled) inks.set(gridColour(colours), 4 * LINE);
  const lines = isRuled ? { value: LINE, everywhere: true } : undefined;
  return imageOf(paintLattice(raster, tiling, width, height, lines), width, height, inks);
}

/** The picture of a view and of `margin` pixels around it. `ages` has seen the pictures before it. */
export function picturedView(
  source: PatternSource,
  view: View,
  margin: number,
  scheme: Scheme,
  ages?: Ages,
): Pick<Frame, 'image' | 'viewport' | 'shaped'> {
  const viewport = viewportOf(view, margin);
  const raster = drawCells(source, viewport);
  ages?.add(raster, viewport, source.data.generation);
  const colours = coloursOf(source, scheme, viewport.zoom);
  if (tilingAt(view, viewport).plain) return { image: pictureOf(raster, colours), viewport };
  const shaped = { ...view, width: view.width + 2 * margin, height: view.height + 2 * margin };
  return { image: shapedPictureOf(raster, shaped, viewport, colours), viewport, shaped };
}

/** One pixel for each cell. */
export function wholePictureOf(pattern: Pattern, colours: Colours): ImageBitmap {
  const { x = 0n, y = 0n, width = 1n, height = 1n } = pattern.bounds ?? {};
  const raster = drawCells(pattern, { x, y, width: Number(width), height: Number(height), zoom: 0 });
  return pictureOf(raster, coloursOf(pattern, colours));
}

/** A small picture as RLE, which is short and belongs to no theme. */
export function thumbnailText(pattern: Pattern): string {
  const { width, values } = drawCells(pattern, fitViewport(pattern.bounds, THUMBNAIL.width, THUMBNAIL.height));
  const cells: [number, number][] = [];
  for (const [index, value] of values.entries()) if (value) cells.push([index % width, Math.floor(index / width)]);
  return writePattern(Pattern.fromCells(cells));
}

/** A damaged picture is left blank. */
export function thumbnailOf(text: string, colours: Colours): ImageBitmap {
  try {
    return wholePictureOf(readPattern(text).crop({ x: 0, y: 0, ...THUMBNAIL }), colours);
  } catch {
    return wholePictureOf(Pattern.fromCells([]), colours);
  }
}
