// The script commands that change cells. Those that cannot be run as LifeViewer runs them are refused.
import { quote } from '../../../base/quote.js';
import { type CellEntry, Pattern, readPattern } from '../../../index.js';
import { isColourCommand, numberIn } from '../../script/words.js';
import { ruleOf } from '../../worker/document/grids.js';

const LATER = 'adds cells while the pattern runs';
const RANDOM = "makes cells with LifeViewer's own random numbers";
const REFUSED = new Map([
  ['PASTET', LATER],
  ['XT', LATER],
  ['YT', LATER],
  ['PASTEMODE', 'combines cells in another way than OR'],
  ['RANDOMIZE', RANDOM],
  ['RANDOMIZE2', RANDOM],
  ['RANDCELLS', RANDOM],
  ['KILLGLIDERS', 'removes gliders as they escape'],
]);
/** These only restate the default. */
const HARMLESS = /^(?:PASTET 0|PASTEMODE (?:OR|7)) (?!\d)/;

type Transform = (x: bigint, y: bigint) => [bigint, bigint];

/** They turn about the cell 0, 0. */
const TRANSFORMS = new Map<string, Transform>([
  ['IDENTITY', (x, y) => [x, y]],
  ['FLIP', (x, y) => [-x, -y]],
  ['FLIPX', (x, y) => [-x, y]],
  ['FLIPY', (x, y) => [x, -y]],
  ['SWAPXY', (x, y) => [y, x]],
  ['SWAPXYFLIP', (x, y) => [-y, -x]],
  ['RCW', (x, y) => [-y, x]],
  ['RCCW', (x, y) => [y, -x]],
]);

const RLE = /^[\d.bo$A-Xp-y]*!?$/;

function refuse(command: string, reason: string): never {
  throw new Error(`its script has ${command}, which ${reason}; that is not supported here`);
}

function transformed(cells: Pattern, transform: Transform): Pattern {
  const entries = Array.from(cells.cells(), ({ x, y, state }): CellEntry => [...transform(x, y), state]);
  return Pattern.fromCells(entries, { rule: ruleOf(cells) });
}

/** Takes `name|rle (x y) (transform)` off the front of `rest`. RLE may go on over several words. */
function takeCells(rest: string[], named: ReadonlyMap<string, Pattern>, host: Pattern): Pattern {
  let text = rest.shift() ?? '';
  const goesOn = (word: string = '0'): boolean => RLE.test(word) && !/^(?:\d+|[A-Z]+)$/.test(word);
  while (!named.has(text) && !text.endsWith('!') && goesOn(rest[0])) text += rest.shift();
  if (/\[\d+\]$/.test(text)) refuse(`PASTE ${quote(text)}`, 'runs the cells before it pastes them');
  if (!named.has(text) && !(text && RLE.test(text)))
    throw new Error(`its script pastes ${quote(text)}, which is neither RLE nor the name of any`);
  const cells = named.get(text) ?? readPattern(`x = 0, y = 0\n${text}`, { rule: ruleOf(host) });
  const [x, y] = [0, 1].map(() => (Number.isNaN(numberIn(rest[0])) ? 0 : numberIn(rest.shift())));
  const transform = TRANSFORMS.get(rest[0]);
  return (transform ? transformed(cells, transform) : cells).translate(Math.trunc(x), Math.trunc(y));
}

/** The pattern with what its script pastes. The script has then done its work, and leaves the comments. */
export function withPastes(pattern: Pattern, words: readonly string[]): Pattern {
  const commands = words.map((word, at) => (isColourCommand(words[at - 1]) ? '' : word));
  for (const [at, word] of commands.entries()) {
    const reason = REFUSED.get(word);
    if (reason && !HARMLESS.test(`${words.slice(at, at + 3).join(' ')} `)) refuse(word, reason);
  }
  if (pattern.data.space.grid.kind !== 'infinite') refuse('PASTE', 'LifeViewer places differently on a finite grid');

  const named = new Map<string, Pattern>();
  const offsetBy = (command: string): number => Math.trunc(numberIn(words[words.lastIndexOf(command) + 1])) || 0;
  // An offset moves the pattern, but not what is pasted.
  const [dx, dy] = ['XOFFSET', 'YOFFSET'].map((command) => (words.includes(command) ? -offsetBy(command) : 0));
  let result = pattern;
  for (const rest = [...commands]; rest.length > 0; ) {
    const word = rest.shift();
    if (word === 'RLE') named.set(rest.shift() ?? '', takeCells(rest, named, pattern));
    if (word !== 'PASTE') continue;
    const cells = takeCells(rest, named, pattern).translate(dx, dy);
    result = result.difference(cells).union(cells);
  }
  const comments = pattern.comments.join('\n').replace(/\[\[\s.*?(?:\s\]\]|$)/gs, '');
  return result.with({ comments: comments.split('\n').filter((line) => line.trim()) });
}
