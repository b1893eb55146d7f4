import type { Bitmap } from './bitmap.js';

/** Rows of `depth` bits a pixel, the leftmost pixel highest. */
function packed({ width, height, pixels }: Bitmap, depth: number): Uint8Array {
  const perByte = 8 / depth;
  const bytes = new Uint8Array(Math.ceil(width / perByte) * height);
  for (let row = 0, from = 0, to = 0; row < height; row++) {
    for (const end = from + width; from < end; to++) {
      let byte = 0;
      for (let shift = 8 - depth; shift >= 0 && from < end; shift -= depth) byte |= pixels[from++] << shift;
      bytes[to] = byte;
    }
  }
  return bytes;
}

/** Deflating is most of the work, so it gets as few bits a pixel as the colours allow, and a short search for repeats. */
export async function encodePng(bitmap: Bitmap): Promise<Uint8Array> {
  const { encode } = await import('fast-png');
  const { width, height, pixels, colours } = bitmap;
  const depth = ([1, 2, 4] as const).find((bits) => colours.length <= 2 ** bits) ?? 8;
  const data = depth === 8 ? pixels : packed(bitmap, depth);
  const palette = colours.map((colour) => [...colour]);
  return encode({ width, height, data, channels: 1, depth, palette }, { zlib: { level: 2 } });
}
