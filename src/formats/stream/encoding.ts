// Turns text, however it was saved or pasted, into UTF-8 whose lines end in LF.

import {
  byteString,
  CARRIAGE_RETURN,
  decodeText,
  encodeText,
  joinBytes,
  LINE_FEED,
  SMALL_A,
  startsWith,
} from './bytes.js';
import { Input } from './input.js';

/** How wide text starts, with "a" for an ASCII byte: with its byte-order mark, or else with nothing but ASCII. */
const WIDE_STARTS = Object.entries({
  'utf-32le': /^(?:\xff\xfe\0\0|(?:a\0\0\0){2,}.{0,3}$)/,
  'utf-32be': /^(?:\0\0\xfe\xff|(?:\0\0\0a){2,}.{0,3}$)/,
  'utf-16le': /^(?:\xff\xfe|(?:a\0){2,}.?$)/,
  'utf-16be': /^(?:\xfe\xff|(?:\0a){2,}.?$)/,
});

const HEAD_BYTES = 16;
const PIECE_BYTES = 16384;

const isAscii = (byte: number): boolean => byte > 0 && byte < 128;

/** For the pieces of a text that starts with `head`, each of whole code units. Undefined unless the text is wide. */
function wideDecoder(head: Uint8Array): ((piece: Uint8Array) => string) | undefined {
  const kinds = byteString(head.map((byte) => (isAscii(byte) ? SMALL_A : byte)));
  const [encoding] = (/[^a]/.test(kinds) && WIDE_STARTS.find(([, start]) => start.test(kinds))) || [];
  if (!encoding) return undefined;
  const decoder = encoding.startsWith('utf-16') ? new TextDecoder(encoding) : undefined;
  return (piece) => decoder?.decode(piece, { stream: true }) ?? decodeUtf32(piece, encoding.endsWith('le'));
}

function* narrowed(input: Input, decode: (piece: Uint8Array) => string): Generator<Uint8Array> {
  for (let piece = input.peek(PIECE_BYTES); piece.length > 0; piece = input.peek(PIECE_BYTES)) {
    input.at += piece.length;
    yield encodeText(decode(piece));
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
  const wide = wideDecoder(raw.peek(HEAD_BYTES));
  const narrow = wide ? new Input(narrowed(raw, wide), raw) : raw;
  if (startsWith(narrow.peek(3), 0xef, 0xbb, 0xbf)) narrow.at += 3;
  return new Input(withLineFeeds(narrow.rest()), raw);
}

/** Decodes bytes as they come, for a pipe that may never end. Line ends stay as they are. */
export async function* streamedText(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let held: Uint8Array = new Uint8Array(0);
  let decode: ((piece: Uint8Array) => string) | undefined;
  const decoder = (): NonNullable<typeof decode> => wideDecoder(held.subarray(0, HEAD_BYTES)) ?? decodeText;
  for await (const chunk of chunks) {
    held = joinBytes([held, chunk]);
    if (held.length >= HEAD_BYTES || (isAscii(held[0]) && isAscii(held[1]))) decode ??= decoder();
    while (decode) {
      const piece = held.subarray(0, PIECE_BYTES);
      // A piece must not end inside a character.
      let end = decode === decodeText ? piece.length : piece.length & ~3;
      while (decode === decodeText && piece[end - 1] >= 128) end--;
      if (end === 0 && piece.length < PIECE_BYTES) break;
      yield decode(piece.subarray(0, end || PIECE_BYTES));
      held = held.subarray(end || PIECE_BYTES);
    }
  }
  yield (decode ?? decoder())(held);
}
