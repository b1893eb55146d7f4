// LIFEKIT_MUTATIONS sets how many inputs are tried, and LIFEKIT_MUTATION_SEED which.
import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { LifeError } from '../../src/base/errors.js';
import { readPattern, writePattern } from '../../src/index.js';
import { sample, samplesFolder } from './support.js';

const count = Number(process.env.LIFEKIT_MUTATIONS ?? 4000);
let state = Number(process.env.LIFEKIT_MUTATION_SEED ?? 1);

function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const oneOf = (list) => list[below(list.length)];

const generations = readPattern('#CXRLE Pos=-3,2 Gen=5\nx = 4, y = 2, rule = 345/2/40:T20,12\n.2ApB$ABCA!');
const originals = [
  ...readdirSync(samplesFolder)
    .filter((name) => name.startsWith('acorn'))
    .map(sample),
  ...['rle', 'macrocell', 'life106', 'pbm'].map((format) => writePattern(generations, format)),
  'x = 3, y = 2, rule = LifeHistory\n.AB$CDE!',
  '#MCell 4\n#RULE 345/2/40\n#BOARD 9x9\n#WRAP 1\n#L AaB$2.C',
  'g: generation 4, population 3, box 2x2 at 1,1 (/2/3, tiles, 0.1 s)\n.O\n2O\n',
  ',0,1,2\n0,0,1,0\n1,1.0,TRUE,"1"\n',
  '[[0 1]\n [1 0]]',
  'xq4_153y1z6w4',
  Buffer.from('\ufeff[code]x = 3, y = 1\r\n3o![/code]', 'utf16le'),
].map((file) => Buffer.from(file));

const TOKENS = [
  ...'\n\r\t !#$*.,;:-=019boAXpyO[]\0\x1bé█',
  '99999',
  '4294967296',
  '9'.repeat(20),
  '\n#P ',
  '\n#R ',
  ':T0,5',
  ':S3',
];
const OPTIONS = [
  {},
  {},
  {},
  { rule: '/2/3' },
  { boundary: 'periodic' },
  { boundary: 'zero', size: { width: 5, height: 4 } },
];

function mutated(file) {
  const at = below(file.length + 1);
  const end = at + below(12);
  const splice = (piece, from) => Buffer.concat([file.subarray(0, at), Buffer.from(piece), file.subarray(from)]);
  return oneOf([
    () => splice([below(256)], at + 1),
    () => splice(oneOf(TOKENS), at),
    () => splice(oneOf(TOKENS), at + 1),
    () => splice([], end),
    () => splice([], file.length),
    () => splice(file.subarray(at, end), at),
    () => splice(oneOf(originals).subarray(below(90), below(140)), end),
  ])();
}

function outcomeOf(file, options) {
  const messages = [];
  let outcome = 'read';
  try {
    const pattern = readPattern(file, { ...options, onWarning: (message) => messages.push(message) });
    if ((pattern.population === 0n) !== (pattern.bounds === null)) throw new Error('population and bounds disagree');
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    messages.push(error.message);
    outcome = 'refused';
  }
  if (messages.some((message) => /\p{Cc}/u.test(message))) throw new Error('a message has a control character');
  return outcome;
}

it(`gives a pattern or a LifeError for ${count} damaged files`, { timeout: 30_000 + count }, () => {
  const outcomes = { read: 0, refused: 0 };
  for (let index = 0; index < count; index++) {
    let file = oneOf(originals);
    for (let changes = 1 + below(3); changes > 0; changes--) file = mutated(file);
    if (below(50) === 0) file = mutated(gzipSync(file));
    const options = oneOf(OPTIONS);
    try {
      outcomes[outcomeOf(file, options)]++;
    } catch (cause) {
      throw new Error(`${JSON.stringify(file.toString('latin1'))} with ${JSON.stringify(options)}`, { cause });
    }
  }
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(count / 10);
});
