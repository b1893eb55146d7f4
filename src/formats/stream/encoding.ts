// Turns text, however it was saved or pasted, into UTF-8 whose lines end in LF.

import { byteString, CARRIAGE_RETURN, encodeText, LINE_FEED, SMALL_A, startsWith } from './bytes.js';
import { Input } from './input.js';

/** How wide text starts, with "a" for an ASCII byte: with its byte-order mark, or else with nothing but ASCII. */
const WIDE_STARTS = Object.entries({
  'utf-32le': /^(?:\xff\xfe\0\0|(?:a\0\0\0){2,}.{0,3}$)/,
  'utf-32be': /^(?:\0\0\xfe\xff|(?:\0\0\0a){2,}.{0,3}$)/,
  'utf-16le': /^(?:\xff\xfe|(?:a\0){2,}.?$)/,
  'utf-16be': /^(?:\xfe\xff|(?:\0a){2,}.?$)/,
});

function* narrowed(input: Input, encoding: string): Generator<Uint8Array> {
  const decoder = encoding.startsWith('utf-16') ? new TextDecoder(encoding) : undefined;
  for (let piece = input.peek(16384); piece.length > 0; piece = input.peek(16384)) {
    input.at += piece.length;
    yield encodeText(decoder?.decode(piece, { stream: true }) ?? decodeUtf32(piece, encoding.endsWith('le')));
  }
}

/** `TextDecoder` has no UTF-32. */
function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const codes = Array.from({ length: bytes.length >> 2 }, (_, index) => view.getUint32(index * 4, littleEndian));
  return String.fromCodePoint(...codes.map((code) => (code > 0x10ffff ? 0xfffd : code)));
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
  const head = byteString(raw.peek(16).map((byte) => (byte > 0 && byte < 128 ? SMALL_A : byte)));
  const [wide] = (/[^a]/.test(head) && WIDE_STARTS.find(([, start]) => start.test(head))) || [];
  const narrow = wide ? new Input(narrowed(raw, wide), raw) : raw;
  if (startsWith(narrow.peek(3), 0xef, 0xbb, 0xbf)) narrow.at += 3;
  return new Input(withLineFeeds(narrow.rest()), raw);
}
