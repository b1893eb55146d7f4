import type { Bitmap } from './bitmap.js';

export async function encodePng({ width, height, pixels, colours }: Bitmap): Promise<Uint8Array> {
  const { encode } = await import('fast-png');
  const palette = colours.map((colour) => [...colour]);
  return encode({ width, height, data: pixels, channels: 1, depth: 8, palette }, { zlib: { level: 6 } });
}

/** GIF's disposal method "do not dispose": the next frame is drawn over this one. */
const KEEP_FRAME = 1;

function changedPixels(before: Uint8Array, after: Uint8Array, unchanged: number): Uint8Array {
  const changes = new Uint8Array(after.length);
  for (let index = 0; index < after.length; index++) {
    changes[index] = after[index] === before[index] ? unchanged : after[index];
  }
  return changes;
}

/** A GIF that loops for ever. The frames share one size and one set of colours. */
export async function encodeGif(frames: AsyncIterable<Bitmap> | Bitmap[], fps: number): Promise<Uint8Array> {
  const library = await import('gifenc');
  // Node sees a CommonJS module without named exports, and bundlers an ES module.
  const { GIFEncoder } = 'GIFEncoder' in library ? library : (library as { default: typeof import('gifenc') }).default;
  const gif = GIFEncoder();
  let previous: Uint8Array | undefined;
  // A delay is in whole hundredths of a second, so each frame makes up for the rounding of those before it.
  const startOf = (frame: number): number => 10 * Math.round((100 * frame) / fps);
  let shown = 0;
  for await (const { width, height, pixels, colours } of frames) {
    // What has not changed is left transparent, which packs far smaller, if an index is free for that.
    const clear = colours.length;
    const palette = clear < 256 ? [...colours, colours[0]] : colours;
    const delay = startOf(shown + 1) - startOf(shown++);
    const options = { colorDepth: 32 - Math.clz32(palette.length - 1), delay, dispose: KEEP_FRAME };
    if (!previous) gif.writeFrame(pixels, width, height, { ...options, palette });
    else if (clear === 256) gif.writeFrame(pixels, width, height, options);
    else {
      const overlay = { ...options, transparent: true, transparentIndex: clear };
      gif.writeFrame(changedPixels(previous, pixels, clear), width, height, overlay);
    }
    previous = pixels;
  }
  gif.finish();
  return gif.bytes();
}
