import { describe, expect, test } from 'vitest';
import { formatSpace, parseSpace } from '../../src/pattern/space.js';
import { parseRule } from '../../src/rule/parse.js';

describe('spellings', () => {
  test.each([
    ['r5,c2,m1,s34..58,b34..45,nm', 'R5,C0,M1,S34..58,B34..45,NM'],
    ['5,34,45,34,58', 'R5,C0,M1,S34..58,B34..45,NM'],
    ['R2, C2, S3,2,5, B7-8,8,9, NM', 'R2,C0,S2-3,5,B7-9'],
    ['R2,C1,S3,B,NN', 'R2,C0,S3,B,NN'],
    ['R2,C256,S,B3,n@f274a2l', 'R2,C256,S,B3,N@F274A2L'],
    ['R1,C3,S1,B2,NW111191111,012H', 'R1,C3,S1,B2,NW111191111,012H'],
    ['R6,C0,S1,B2:T40', 'R6,C0,S1,B2:T40,40'],
    ['R6,C0,S1,B2:P5,0', 'R6,C0,S1,B2:P12,12'],
    ['R3,C0,S1,B2,NL:R5,30', 'R3,C0,S1,B2,NL:R12,30'],
  ])('%s is %s', (typed, canonical) => expect(formatSpace(parseSpace(typed))).toBe(canonical));

  test.each([
    ['R501,C0,S1,B2', 'from 1 to 500'],
    ['R0,C0,S,B', 'from 1 to 500'],
    ['R251,C0,S1,B2,NL', 'from 1 to 250'],
    ['R51,C0,S1,B2,NG', 'from 1 to 50'],
    ['R2,C257,S1,B2', 'at most 256 states'],
    ['R2,C0,S1,B2,NQ', 'neighbourhood'],
    ['R2,C0,S5-3,B2', 'smaller count'],
    ['R2,C0,S1--3,B2', 'a count is a number'],
    ['R2,C0,B2,S1', 'expected a spelling'],
    ['R2,C0,M1,S0..3,B2..3,NM', 'starts at 1'],
    ['R2,C3,S1,B0-2', 'two states'],
    ['R2,C0,S1,B2,N@FFF', 'needs 6 digits'],
    ['R1,C0,S1,B2,NW1111', 'needs 9 or 18 digits'],
    ['R1,C3,S1,B2,NW111111111,01', 'needs 3 state weights'],
    ['R2,C0,S1,B2:K40*,40', 'torus'],
    ['R2,C0,S1,B2:T40+1,40', 'without a shift'],
  ])('%s is refused', (typed, fault) => expect(() => parseSpace(typed)).toThrow(fault));
});

const LARGEST_COUNTS = {
  M: 48,
  N: 24,
  C: 36,
  2: 28,
  '+': 12,
  X: 12,
  '*': 24,
  '#': 24,
  B: 24,
  D: 24,
  H: 36,
  A: 18,
  3: 9,
  L: 72,
  G: 256,
};

test.each(Object.entries(LARGEST_COUNTS))('at range 3, N%s counts up to %i', (shape, most) => {
  expect(parseRule(`R3,C0,S${most},B,N${shape}`).next(() => 1, 0)).toBe(1);
  expect(() => parseRule(`R3,C0,S${most + 1},B,N${shape}`)).toThrow(`at most ${most}`);
});

test.each([
  ['R1,C0,S2-3,B3', 'B3/S23'],
  ['R1,C0,M1,S3..4,B3..3,NM', 'B3/S23'],
  ['R1,C0,S3-4,B2,NH', 'B2/S34H'],
  ['R1,C0,S2-3,B0-1,3', 'B013/S23'],
  ['R1,C0,S2,8,B0,3', 'B03/S28'],
  ['R1,C0,M1,S6..9,B0..3,NM', 'B0123/S5678'],
])('%s behaves as %s', (range, circuit) => {
  const outcomes = (rule) =>
    Array.from({ length: 512 * rule.phaseCount }, (_, index) =>
      rule.next((dx, dy) => (index >> (3 * dy + dx + 4)) & 1, index >> 9),
    );
  expect(outcomes(parseRule(range))).toEqual(outcomes(parseRule(circuit)));
});

test('a rule tells its lattice', () => {
  const lattices = ['M', 'H', 'A', '3', 'L', '@FFH', '@FFL'].map(
    (shape) => parseRule(`R1,C0,S,B1,N${shape}`).lattice[0],
  );
  expect(lattices.join('')).toBe('shhhtht');
  for (const rule of ['B2/S34H', 'B2/S34HHistory']) expect(parseRule(rule).lattice).toBe('hexagonal');
});
