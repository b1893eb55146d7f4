import {
  type Box,
  builtInPatterns,
  type Colours,
  drawCells,
  type PatternSource,
  palette,
  readPattern,
  type Viewport,
} from '../../index.js';

export interface GalleryEntry {
  readonly id: string;
  readonly name: string;
  readonly image: ImageBitmap;
}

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

export function gallery(colours: Colours): GalleryEntry[] {
  return builtInPatterns.map((id) => {
    const pattern = readPattern(id);
    const { x, y, width, height } = pattern.bounds as Box;
    const viewport = { x, y, width: Number(width), height: Number(height), zoom: 0 };
    return { id, name: pattern.name ?? id, image: pictureOf(pattern, pattern.states, viewport, colours) };
  });
}
