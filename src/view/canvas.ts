import type { Box } from '../base/box.js';
import { LifeError } from '../base/errors.js';
import { checkOptionsObject, type Region, toBox } from '../pattern/arguments.js';
import { dataOf, type PatternSource } from '../pattern/source.js';
import { drawCells } from './draw.js';
import { extentOf, type Point, ROW_HEIGHTS, tilingOf } from './lattice.js';
import type { Colours } from './palette.js';
import type { Bitmap } from './pictures/bitmap.js';
import { cellBitmap, coloursFor } from './pictures/cell-picture.js';
import { latticeBitmap } from './pictures/lattice-picture.js';
import { SMALLEST_GRID_SCALE, USUAL_GRID_SCALE } from './pictures/layout.js';
import { wholeGrid } from './scene.js';
import { fitViewport } from './viewport.js';

interface Pixels {
  readonly data: Uint8ClampedArray;
}

/** Spelt out, so that programs without the DOM's types compile. */
interface Canvas {
  readonly width: number;
  readonly height: number;
  getContext(kind: '2d'): {
    createImageData(width: number, height: number): Pixels;
    putImageData(pixels: Pixels, x: number, y: number): void;
  } | null;
}

export interface CanvasOptions extends Colours {
  /** The cells to fit in. The default is all of them, or the whole of a small finite grid. */
  readonly region?: Region;
  /** Whether to draw lines between cells, where they have room. Unless given, they appear from a cell size of 6. */
  readonly grid?: boolean;
}

const hasLines = (scale: number, { grid }: CanvasOptions): boolean =>
  grid !== false && scale >= (grid ? SMALLEST_GRID_SCALE : USUAL_GRID_SCALE);

/** At least as large as the canvas, with the box in its middle. */
function onSquares(source: PatternSource, box: Box | null, { width, height }: Canvas, options: CanvasOptions): Bitmap {
  const room = (pixels: number, cells = 0n): number => Math.floor(pixels / (Number(cells) || pixels));
  const scale = Math.max(1, Math.min(room(width, box?.width), room(height, box?.height)));
  // A ring of samples more than fit, so that the middle can be met to the pixel.
  const samples = (pixels: number, cells = 0n): number =>
    scale === 1 ? pixels : Number(cells) + 2 * Math.ceil((pixels / scale - Number(cells)) / 2);
  const viewport = fitViewport(box, samples(width, box?.width), samples(height, box?.height));
  const raster = drawCells(source, viewport);
  const grid = hasLines(scale, options);
  return cellBitmap(raster, { viewport, scale, grid }, coloursFor(raster, source.data.space.rule, options));
}

function onLattice(source: PatternSource, box: Box | null, { width, height }: Canvas, options: CanvasOptions): Bitmap {
  const { rule, grid } = source.data.space;
  const { lattice = 'square' } = rule;
  const { x, y, width: right, height: bottom } = box ?? { x: 0n, y: 0n, width: 1n, height: 1n };
  const { zoom } = fitViewport(box, width, height);
  const [columns, rows] = [right, bottom].map((cells) => Number((cells - 1n) >> BigInt(zoom)) + 1);
  const { size, origin } = extentOf(lattice, false, columns, rows);
  const across = Math.min(width / size[0], height / size[1] / ROW_HEIGHTS[lattice]);
  const down = across * ROW_HEIGHTS[lattice];
  const first: Point = [width / 2 + (origin[0] - size[0] / 2) * across, height / 2 + (origin[1] - size[1] / 2) * down];
  const viewport = { x, y, width: columns, height: rows, zoom };
  const raster = drawCells(source, viewport);
  const tiling = tilingOf(lattice, grid, viewport, { across, origin: first });
  const margin = options.region === undefined && !wholeGrid(source);
  return latticeBitmap(
    raster,
    { tiling, width, height, margin },
    zoom === 0 && hasLines(across, options),
    coloursFor(raster, rule, options),
  );
}

/** Paints over a whole `<canvas>` or `OffscreenCanvas`, with the cells in its middle, magnified or shrunk to fit. */
export function drawOnCanvas(canvas: Canvas, source: PatternSource, options: CanvasOptions = {}): void {
  const { rule } = dataOf(source).space;
  checkOptionsObject(options);
  const context = canvas?.getContext?.('2d');
  if (!context) throw new LifeError('argument', 'this needs a canvas that can give a 2d context');
  const { width, height } = canvas;
  if (width * height === 0) return;
  const box = options.region === undefined ? (wholeGrid(source) ?? source.bounds) : toBox(options.region);
  const draw = (rule.lattice ?? 'square') === 'square' ? onSquares : onLattice;
  const bitmap = draw(source, box, canvas, options);

  const colours = new Uint32Array(Uint8Array.from(bitmap.colours.flatMap((colour) => [...colour, 255])).buffer);
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer, image.data.byteOffset, width * height);
  const corner = ((bitmap.height - height) >> 1) * bitmap.width + ((bitmap.width - width) >> 1);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) pixels[y * width + x] = colours[bitmap.pixels[corner + y * bitmap.width + x]];
  context.putImageData(image, 0, 0);
}
