// GIF89a: https://www.w3.org/Graphics/GIF/spec-gif89a.txt
import type { Bitmap } from './bitmap.js';
import { LzwEncoder } from './lzw.js';

/** The disposal method "do not dispose": the next frame is drawn over this one. */
const KEEP_FRAME = 1 << 2;
const TRANSPARENT = 1;
const GLOBAL_COLOURS = 0xf0;
const BLOCK_BYTES = 255;

const word = (value: number): number[] => [value & 255, value >> 8];
const ascii = (text: string): number[] => Array.from(text, (letter) => letter.charCodeAt(0));

function head({ width, height, colours }: Bitmap, depth: number): Uint8Array {
  const palette = Array.from({ length: 2 ** depth }, (_, index) => colours[index] ?? colours[0]).flat();
  const screen = [...word(width), ...word(height), GLOBAL_COLOURS | (depth - 1), 0, 0];
  const loopForEver = [0x21, 0xff, 11, ...ascii('NETSCAPE2.0'), 3, 1, ...word(0), 0];
  return Uint8Array.of(...ascii('GIF89a'), ...screen, ...palette, ...loopForEver);
}

/** `start`, then the data in blocks that each follow their length, and an empty block. */
function withBlocks(start: readonly number[], data: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(start.length + data.length + Math.ceil(data.length / BLOCK_BYTES) + 1);
  bytes.set(start);
  for (let from = 0, to = start.length; from < data.length; from += BLOCK_BYTES, to += BLOCK_BYTES + 1) {
    const block = data.subarray(from, from + BLOCK_BYTES);
    bytes[to] = block.length;
    bytes.set(block, to + 1);
  }
  return bytes;
}

/** A GIF that loops for ever. The frames share one size and one set of colours. */
export async function encodeGif(frames: AsyncIterable<Bitmap> | Bitmap[], fps: number): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  // A delay is in whole hundredths of a second, so each frame makes up for the rounding of those before it.
  const startOf = (frame: number): number => Math.round((100 * frame) / fps);
  let shown = 0;
  let encoder: LzwEncoder | undefined;
  let previous: Uint8Array | undefined;
  let blank: Uint8Array | undefined;
  for await (const frame of frames) {
    const { width, height, pixels, colours } = frame;
    // What has not changed is left transparent, which packs far smaller, if an index is free for that.
    const clear = colours.length & 255;
    const depth = 32 - Math.clz32(Math.min(colours.length, 255));
    if (!encoder) pieces.push(head(frame, depth));
    encoder ??= new LzwEncoder(depth, pixels.length);
    blank ??= new Uint8Array(pixels.length);
    const data = previous ? encoder.encode(pixels, previous, clear) : encoder.encode(pixels, blank, 0);
    const delay = startOf(shown + 1) - startOf(shown++);
    const control = [0x21, 0xf9, 4, KEEP_FRAME | (previous ? TRANSPARENT : 0), ...word(delay), clear, 0];
    pieces.push(
      withBlocks([...control, 0x2c, ...word(0), ...word(0), ...word(width), ...word(height), 0, depth], data),
    );
    if (clear) previous = pixels;
  }
  return new Uint8Array(await new Blob([...pieces, Uint8Array.of(0x3b)] as BlobPart[]).arrayBuffer());
}
