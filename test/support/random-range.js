// Seeded Larger than Life and HROT rules, in which a soup neither dies nor fills at once.
import { parseRule } from '../../src/rule/parse.js';
import { randomWords } from '../kernels/random-program.js';

export const SHAPES = [...'MNC2+X*#BDHA3LG@W'];

export function randomRangeRule({ shape, range, states = 2, b0 = false, seed }) {
  const next = randomWords(seed);
  const below = (count) => (next() >>> 8) % count;
  const digits = (count) => Array.from({ length: count }, () => below(16).toString(16)).join('');
  const lattice = ['', 'H', 'L'][below(3)];
  const stateWeights = below(2) ? `,0${digits(states - 1)}` : '';
  const listed = {
    '@': `f${digits(range * (range + 1) - 1)}${lattice}`,
    W: `7${digits((1 + below(2)) * (2 * range + 1) ** 2 - 1)}${stateWeights}${lattice}`,
  };
  const spelling = (s, b) => `R${range},C${states},S${s},B${b},N${shape}${listed[shape] ?? ''}`;
  const most = parseRule(spelling('', '')).counts[1] - 1;
  const step = Math.ceil(most / 12);
  const counts = (first) => {
    const intervals = [];
    for (let low = first; low <= most; low += step)
      if (below(2)) intervals.push(`${low}-${Math.min(most, low + step - 1)}`);
    return intervals;
  };
  return spelling(counts(0), [...(b0 ? [0] : []), ...counts(1)]);
}
