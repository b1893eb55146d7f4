import { expect, test } from 'vitest';
import { parseRule } from '../../src/rule/parse.js';
import { expectRefusal } from '../formats/support.js';

const RING = ['0,-1', '1,0', '1,1', '0,1', '-1,0', '-1,-1'];

/** A ring of neighbours, turned and mirrored in every way. */
const images = (ring) =>
  [ring, [...ring].reverse().join('')].flatMap((each) => RING.map((_, turn) => each.slice(turn) + each.slice(0, turn)));

test.each([
  ['2o', '110000'],
  ['2m', '101000'],
  ['2p', '100100'],
  ['3o', '111000'],
  ['3m', '110100'],
  ['3p', '101010'],
  ['4o', '001111'],
  ['4m', '010111'],
  ['4p', '011011'],
])('B%s is born of %s and its images alone', (term, example) => {
  const rule = parseRule(`B${term}/SH`);
  const rings = Array.from({ length: 64 }, (_, ring) => ring.toString(2).padStart(6, '0'));
  for (const corner of [0, 1]) {
    const isBorn = (ring) =>
      rule.next((dx, dy) => (dx * dy < 0 ? corner : Number(ring[RING.indexOf(`${dx},${dy}`)] ?? 0)), 0);
    expect(new Set(rings.filter(isBorn))).toEqual(new Set(images(example)));
  }
});

test.each([
  ['b2os2m34h', 'B2o/S2m34H'],
  ['B2om3-op/S2pmo4-mH', 'B2-p3m/S24-mH'],
  ['2m34/2o/5H', '2m34/2o/5H'],
  ['B2o/S2m34HHistory', 'B2o/S2m34HHistory'],
])('%s is spelt %s', (typed, canonical) => expect(parseRule(typed).name).toBe(canonical));

test('a wrong letter is named', () => {
  expectRefusal(() => parseRule('B2a/S34H'), 'rule', /2 takes omp/);
  expectRefusal(() => parseRule('B1o/S34H'), 'rule', /1 takes no letters/);
});
