// Turns text, however it was saved or pasted, into UTF-8 whose lines end in LF.

import { LIMITS } from '../limits.js';
import { CARRIAGE_RETURN, encodeText, LINE_FEED, startsWith } from './bytes.js';
import { Input } from './input.js';
import { tidied } from './pasted.js';

/** Bytes in a code unit, and their order. */
interface WideEncoding {
  readonly unit: 2 | 4;
  readonly littleEndian: boolean;
}

/** Goes by the byte-order mark, or else by the zeros in the first characters. */
function wideEncodingOf(head: Uint8Array): WideEncoding | null {
  if (!head.includes(0) && !head.includes(0xfe)) return null;
  const view = new DataView(head.buffer, head.byteOffset, head.length);
  for (const unit of [4, 2] as const) {
    for (const littleEndian of [true, false]) {
      const codes = Array.from({ length: Math.floor(head.length / unit) }, (_, index) =>
        unit === 4 ? view.getUint32(index * 4, littleEndian) : view.getUint16(index * 2, littleEndian),
      );
      const allAscii = codes.length >= 2 && codes.every((code) => code > 0 && code < 128);
      if (codes[0] === 0xfeff || allAscii) return { unit, littleEndian };
    }
  }
  return null;
}

function* narrowed(input: Input, { unit, littleEndian }: WideEncoding): Generator<Uint8Array> {
  const utf16 = new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be');
  while (input.ensure(unit)) {
    const piece = input.peek(16384);
    const length = piece.length - (piece.length % unit);
    input.at += length;
    if (unit === 2) {
      yield encodeText(utf16.decode(piece.subarray(0, length), { stream: true }));
    } else {
      const view = new DataView(piece.buffer, piece.byteOffset);
      const codes = Array.from({ length: length / 4 }, (_, index) => view.getUint32(index * 4, littleEndian));
      yield encodeText(String.fromCodePoint(...codes.map((code) => (code > 0x10ffff ? 0xfffd : code))));
    }
  }
}

/** CR, CRLF and the CRCRLF of a file converted twice each become one LF. */
function* withLineFeeds(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  let returns = 0;
  for (const chunk of chunks) {
    if (returns === 0 && !chunk.includes(CARRIAGE_RETURN)) {
      yield chunk;
      continue;
    }
    const changed = new Uint8Array(chunk.length + returns);
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === CARRIAGE_RETURN) {
        if (++returns <= 2) continue;
        returns--;
        changed[length++] = LINE_FEED;
        continue;
      }
      if (byte === LINE_FEED) returns = 0;
      for (; returns > 0; returns--) changed[length++] = LINE_FEED;
      changed[length++] = byte;
    }
    yield changed.subarray(0, length);
  }
}

export function textInput(raw: Input): Input {
  const wide = wideEncodingOf(raw.peek(16));
  const narrow = wide ? new Input(narrowed(raw, wide), raw) : raw;
  if (startsWith(narrow.peek(3), 0xef, 0xbb, 0xbf)) narrow.at += 3;
  const input = new Input(withLineFeeds(narrow.rest()), raw);
  // Nobody pastes a megabyte, and files of that size have to load fast.
  return input.ensure(LIMITS.headBytes) ? input : new Input([tidied(input.bytes)], raw);
}
