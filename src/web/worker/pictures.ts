import {
  builtInPatterns,
  type Colours,
  drawCells,
  fitViewport,
  Pattern,
  type PatternSource,
  palette,
  readPattern,
  type Viewport,
  writePattern,
} from '../../index.js';

export interface GalleryEntry {
  readonly id: string;
  readonly name: string;
  readonly image: ImageBitmap;
}

const THUMBNAIL = { width: 112, height: 72 };

let scratch: { context: OffscreenCanvasRenderingContext2D; pixels: ImageData } | undefined;

/** One pixel for each sample. */
export function pictureOf(source: PatternSource, states: number, viewport: Viewport, colours: Colours): ImageBitmap {
  const { width, height, zoom, values } = drawCells(source, viewport);
  if (scratch?.pixels.width !== width || scratch.pixels.height !== height) {
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
    scratch = { context, pixels: new ImageData(width, height) };
  }
  const inks = new Int32Array(palette({ ...colours, states, source, zoom }).buffer);
  const pixels = new Int32Array(scratch.pixels.data.buffer);
  for (let index = 0; index < values.length; index++) pixels[index] = inks[values[index]];
  scratch.context.putImageData(scratch.pixels, 0, 0);
  return scratch.context.canvas.transferToImageBitmap();
}

/** One pixel for each cell. */
function wholePictureOf(pattern: Pattern, colours: Colours): ImageBitmap {
  const { x = 0n, y = 0n, width = 1n, height = 1n } = pattern.bounds ?? {};
  return pictureOf(pattern, pattern.states, { x, y, width: Number(width), height: Number(height), zoom: 0 }, colours);
}

export function gallery(colours: Colours): GalleryEntry[] {
  return builtInPatterns.map((id) => {
    const pattern = readPattern(id);
    return { id, name: pattern.name ?? id, image: wholePictureOf(pattern, colours) };
  });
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
