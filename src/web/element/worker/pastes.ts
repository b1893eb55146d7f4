// The script commands that change cells. Those that cannot be run as LifeViewer runs them are refused.
import { attempt } from '../../../base/errors.js';
import { quote } from '../../../base/quote.js';
import { type CellEntry, LifeError, Pattern, readPattern } from '../../../index.js';
import { hasHistory } from '../../../pattern/marks.js';
import { ScriptReader } from '../../script/script.js';
import { CELL_COMMANDS, isColourCommand, numberIn, RANDOM, splitScripts } from '../../script/words.js';
import { ruleOf } from '../../worker/document/grids.js';

const LATER = 'adds cells while the pattern runs';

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
/** A number or a command. No command is spelt with History's letters alone. */
const ENDS_RLE = /^(?:\d+|[A-F]*[G-Z][A-Z]*)$/;

function refuse(command: string, reason: string): never {
  throw new Error(`its script has ${command}, which ${reason}; that is not supported here`);
}

function transformed(cells: Pattern, transform: Transform): Pattern {
  const entries = Array.from(cells.cells(), ({ x, y, state }): CellEntry => [...transform(x, y), state]);
  return Pattern.fromCells(entries, { rule: ruleOf(cells) });
}

function takeNumber(rest: string[]): bigint {
  return Number.isFinite(numberIn(rest[0])) ? BigInt(Math.trunc(numberIn(rest.shift()))) : 0n;
}

function cellsIn(text: string, host: Pattern): Pattern {
  if (text === 'RANDCELLS') refuse(text, RANDOM);
  if (/\[\d+\]$/.test(text)) refuse(`PASTE ${quote(text)}`, 'runs the cells before it pastes them');
  const cells = text && RLE.test(text) && attempt(() => readPattern(`x = 0, y = 0\n${text}`, { rule: ruleOf(host) }));
  if (cells instanceof Pattern) return cells;
  const fault = cells instanceof LifeError ? `no RLE in ${host.rule}` : 'neither RLE nor the name of any';
  throw new Error(`its script pastes ${quote(text)}, which is ${fault}`);
}

/** Takes `name|rle (x y) (transform)` off the front of `rest`. RLE may go on over several words. */
function takeCells(rest: string[], named: ReadonlyMap<string, Pattern>, host: Pattern): Pattern {
  let text = rest.shift() ?? '';
  const goesOn = (word: string = '0'): boolean => RLE.test(word) && !ENDS_RLE.test(word);
  while (!named.has(text) && !text.endsWith('!') && goesOn(rest[0])) text += rest.shift();
  const cells = named.get(text) ?? cellsIn(text, host);
  const [x, y] = [takeNumber(rest), takeNumber(rest)];
  const transform = TRANSFORMS.get(rest[0]);
  return (transform ? transformed(cells, transform) : cells).translate(x, y);
}

/** LifeViewer's OR. In History and Super it only brings cells to life, and those states are odd. */
function pastedOn(host: Pattern, cells: Pattern): Pattern {
  const { rule } = host.data.space;
  if (hasHistory(rule)) {
    const born = [...cells.cells()].filter(({ x, y, state }) => state & 1 && !(host.get(x, y) & 1));
    const live = Pattern.fromCells(
      born.map(({ x, y }) => [x, y]),
      { rule: ruleOf(host) },
    );
    return host.difference(live).union(live);
  }
  if (rule.states > 2 && host.difference(cells).population < host.population)
    refuse('PASTE', 'combines the states of two cells');
  return host.union(cells);
}

function withoutScripts(pattern: Pattern): Pattern {
  const [name, author, comments] = [pattern.name, pattern.author, pattern.comments.join('\n')].map(
    (text) => splitScripts(text ?? '').rest.trim() || undefined,
  );
  return pattern.with({ name, author, comments: comments?.split('\n') ?? [] });
}

/** The pattern with what its script pastes. The script has then done its work, and leaves the comments. */
export function withPastes(pattern: Pattern, words: readonly string[]): Pattern {
  const rest = words.map((word, at) => (isColourCommand(words[at - 1]) ? '' : word));
  const recipes = new Set(rest.filter((_, at) => rest[at - 1] === 'RECIPE'));
  const named = new Map<string, Pattern>();
  // An offset moves the pattern, but not what is pasted.
  const { xOffset = 0, yOffset = 0 } = new ScriptReader().read(words).script;
  let [result, isAtStart, isOr] = [pattern, true, true];
  while (rest.length > 0) {
    const word = rest.shift() as string;
    const reason = CELL_COMMANDS.get(word) ?? (word === 'XT' || word === 'YT' ? LATER : undefined);
    if (reason) refuse(word, reason);
    if (word === 'PASTET') isAtStart = rest[0] === '0' && Number.isNaN(numberIn(rest[1])) && !recipes.has(rest[1]);
    if (word === 'PASTEMODE') isOr = ['OR', '7', '0111'].includes(rest[0]);
    if (word === 'RLE') {
      const [name, cells] = [rest.shift() ?? '', takeCells(rest, named, pattern)];
      if (!named.has(name)) named.set(name, cells);
    }
    if (word !== 'PASTE') continue;
    if (!isAtStart) refuse('PASTET', LATER);
    if (!isOr) refuse('PASTEMODE', 'combines cells in another way than OR');
    if (pattern.data.space.grid.kind !== 'infinite') refuse(word, 'LifeViewer places differently on a finite grid');
    result = pastedOn(result, takeCells(rest, named, pattern).translate(-xOffset, -yOffset));
  }
  return withoutScripts(result);
}
