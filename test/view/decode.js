// Reads pictures back as { width, height, frames }, each frame an array of 0xRRGGBB.
import { decode } from 'fast-png';

const packColour = ([red, green, blue]) => (red << 16) | (green << 8) | blue;

export function decodePng(bytes) {
  const { width, height, data, palette, depth } = decode(bytes);
  const rowBits = 8 * Math.ceil((width * depth) / 8);
  const indexAt = (pixel) => {
    const bit = Math.floor(pixel / width) * rowBits + (pixel % width) * depth;
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  };
  const colours = palette.map(packColour);
  return {
    width,
    height,
    frames: [Int32Array.from({ length: width * height }, (_, pixel) => colours[indexAt(pixel)])],
  };
}

function unpackLzw(bytes, minimumSize) {
  const clear = 1 << minimumSize;
  const indices = [];
  let [table, size, previous] = [[], minimumSize + 1, undefined];
  for (let bit = 0; ; ) {
    const at = bit >> 3;
    const code = ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (bit & 7)) & ((1 << size) - 1);
    bit += size;
    if (code === clear + 1 || at >= bytes.length) return indices;
    if (code === clear) {
      [table, size, previous] = [Array.from({ length: clear + 2 }, (_, index) => [index]), minimumSize + 1, undefined];
      continue;
    }
    const run = table[code] ?? [...previous, previous[0]];
    if (previous) table.push([...previous, run[0]]);
    if (table.length === 1 << size && size < 12) size++;
    indices.push(...run);
    previous = run;
  }
}

/** Enough of GIF89a for full-size frames with a global colour table. */
export function decodeGif(data) {
  const bytes = Buffer.from(data);
  const gif = { width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8), frames: [], delays: [], loops: false };
  let at = 13 + 3 * (2 << (bytes[10] & 7));
  const readBlocks = () => {
    const blocks = [];
    for (let length = bytes[at++]; length > 0; at += length, length = bytes[at++])
      blocks.push(bytes.subarray(at, at + length));
    return Buffer.concat(blocks);
  };
  let transparent = -1;
  for (let kind = bytes[at++]; kind !== 0x3b; kind = bytes[at++]) {
    if (kind === 0x21) {
      const [label, body] = [bytes[at++], readBlocks()];
      if (label === 0xff) gif.loops = body.toString('latin1') === 'NETSCAPE2.0\x01\0\0';
      if (label !== 0xf9) continue;
      transparent = body[0] & 1 ? body[3] : -1;
      gif.delays.push(10 * body.readUInt16LE(1));
    } else {
      at += 10;
      const minimumSize = bytes[at - 1];
      const below = gif.frames.at(-1);
      const colourOf = (index, pixel) => (index === transparent ? below[pixel] : bytes.readUIntBE(13 + 3 * index, 3));
      gif.frames.push(Int32Array.from(unpackLzw(readBlocks(), minimumSize), colourOf));
    }
  }
  return gif;
}
