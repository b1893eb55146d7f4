import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { referenceEngine } from '../../src/engines/reference.js';
import { OBJECT_NAMES } from '../../src/formats/object-names.js';
import { readPattern } from '../../src/formats/read.js';
import { canonicalApgcode, oversizedCode } from '../../src/objects/apgcode.js';
import { apgcodesOf, censusOf } from '../../src/objects/census.js';
import { Classifier } from '../../src/objects/classifier.js';
import { commonName } from '../../src/objects/names.js';
import { settle } from '../../src/objects/settle.js';
import { stepShape } from '../../src/objects/step.js';
import { liveCells } from '../../src/pattern/cells.js';
import { cellsOf, shapeOf } from '../../src/pattern/shape.js';
import { parseRule } from '../../src/rule/parse.js';
import { advanceFully, anyRule, jobFor, rangeFamilies, soupFor } from '../support/oracle.js';

/** Rows of `o` and `.`, separated by `/`. */
const drawn = (picture, left = 0, top = 0) =>
  picture
    .split('/')
    .flatMap((row, y) => [...row].flatMap((mark, x) => (mark === 'o' ? [{ x: left + x, y: top + y, state: 1 }] : [])));

function census(cells, rule = 'B3/S23', generations = 64) {
  const classifier = new Classifier(parseRule(rule));
  const orbits = settle(cells, classifier, generations);
  return orbits && censusOf(apgcodesOf(orbits, classifier));
}

test('a census gives up on an orbit whose boxes pass the area allowed', () => {
  const orbitsWithin = (area) =>
    settle(drawn('..o....o../oo.oooo.oo/..o....o..'), new Classifier(parseRule('B3/S23')), 64, 1000, area);
  expect(orbitsWithin(2000).map(({ motion }) => motion.period)).toEqual([15]);
  expect(orbitsWithin(500)).toBeUndefined();
});

const BLOCK = 'oo/oo';
const GLIDER = '.o./..o/ooo';
const LWSS = 'o..o./....o/o...o/.oooo';
const STILL = { period: 1, dx: 0, dy: 0 };

test('shapes step as the reference engine does', () => {
  const listed = (cells) => Array.from(liveCells(cells), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
  const property = fc.property(fc.oneof(anyRule, ...Object.values(rangeFamilies)), fc.nat(), (rule, seed) => {
    const job = jobFor(rule);
    fc.pre(job.rule.lattice !== 'triangular');
    const engine = referenceEngine.load(job, soupFor(job, seed), 0n);
    let shape = shapeOf(listed(engine));
    for (let generation = 0; generation < 3; generation++) shape = stepShape(shape, job.rule, generation);
    advanceFully(engine, 3);
    expect(cellsOf(shape)).toEqual(listed(engine));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

describe('apgcodes', () => {
  const codeOf = (cells, rule = 'B3/S23') => canonicalApgcode([shapeOf(cells)], STILL, parseRule(rule));

  test.each([
    [2, '101'],
    [3, '1w1'],
    [4, '1x1'],
    [5, '1y01'],
    [40, '1yz1'],
    [41, '1yz01'],
    [84, '1yzyzy11'],
  ])('write a gap before column %i', (column, body) => {
    const table = Buffer.alloc(64, '00ff', 'hex').toString('base64').replaceAll('=', '');
    expect(codeOf([...drawn('o'), ...drawn('o', column)], `MAP${table}`)).toBe(`xs2_${body}`);
  });

  test('leave an empty strip between two z', () => {
    expect(codeOf([...drawn(BLOCK), ...drawn(BLOCK, 10, 10)])).toBe('xs8_33zzy633');
  });

  test('name nothing, and what is oversized', () => {
    expect(codeOf([])).toBe('xs0_0');
    expect(oversizedCode({ period: 270, dx: 0, dy: 102 }, 9n)).toBe('ov_q270');
    expect(oversizedCode({ period: 1, dx: 0, dy: 0 }, 2n ** 76n)).toBe('ov_s75557863725914323419136');
  });

  test('use only the symmetries of the rule', () => {
    const [falling, rising] = [drawn('o./.o'), drawn('.o/o.')];
    expect([codeOf(falling), codeOf(rising)]).toEqual(['xs2_12', 'xs2_12']);
    expect([codeOf(falling, 'B2/S34H'), codeOf(rising, 'B2/S34H')]).toEqual(['xs2_3', 'xs2_14']);
  });

  test('have common names on the square grid', () => {
    expect(commonName('xq4_153', parseRule('B36/S23'))).toBe('glider');
    expect(commonName('xs4_33', parseRule('B2/S34H'))).toBeUndefined();
    expect(commonName('constructor', parseRule('B3/S23'))).toBeUndefined();
  });
});

test.each(Object.entries(OBJECT_NAMES))(
  '%s is one object of Life in its canonical form, and loads as %s',
  (apgcode, name) => {
    const cells = Array.from(readPattern(name).cells(), ({ x, y }) => ({ x: Number(x), y: Number(y), state: 1 }));
    expect(census(cells)).toEqual({ [apgcode]: 1 });
  },
);

describe('a census', () => {
  test.each([
    ['a bi-block', 'oo.oo/oo.oo', { xs4_33: 2 }],
    ['a traffic light', '..ooo../......./o.....o/o.....o/o.....o/......./..ooo..', { xp2_7: 4 }],
    ['an aircraft carrier', 'oo../o..o/..oo', { xs6_39c: 1 }],
    ['a table on table', 'o..o/oooo/..../oooo/o..o', { xs12_raar: 1 }],
    ['a beacon in two parts', 'oo../o.../...o/..oo', { xp2_318c: 1 }],
    ['a pentadecathlon', '..o....o../oo.oooo.oo/..o....o..', { xp15_4r4z4r4: 1 }],
    ['a pulsar to be', 'o.o.o/o...o/o...o/o...o/o.o.o', { xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 1 }],
    ['a middleweight spaceship', '..o.../o...o./.....o/o....o/.ooooo', { xq4_27dee6: 1 }],
    ['a spark', 'oo', {}],
  ])('of %s', (_, picture, expected) => {
    expect(census(drawn(picture))).toEqual(expected);
  });

  test('splits a pseudo still life that needs three groups', () => {
    const picture =
      '......oo../..o.o..o../.o.oo.o.../.o....oo../oo.oo...../...oo.oo../oo....o.../.o.oo.o.../o..o.o..../oo........';
    expect(Object.values(census(drawn(picture))).reduce((a, b) => a + b)).toBeGreaterThanOrEqual(3);
  });

  test('counts ships that fly side by side separately', () => {
    expect(census([...drawn(GLIDER), ...drawn(GLIDER, 5)])).toEqual({ xq4_153: 2 });
    expect(census([...drawn(LWSS), ...drawn(LWSS, 0, 6)])).toEqual({ xq4_6frc: 2 });
  });

  test('is refused while a ship can still hit something, however far off', () => {
    expect(census([...drawn(GLIDER), ...drawn(BLOCK, 1e9, 1e9)])).toBeUndefined();
    expect(census([...drawn(GLIDER), ...drawn(LWSS, -1000, 1000)])).toBeUndefined();
    expect(census([...drawn(GLIDER), ...drawn(BLOCK, -1e9, -1e9)])).toEqual({ xq4_153: 1, xs4_33: 1 });
  });

  test('is refused for what has not settled', () => {
    expect(census(drawn('.oo/oo./.o.'))).toBeUndefined();
  });

  test('works for Generations', () => {
    const trail = drawn('oo', 0, 1).map((cell) => ({ ...cell, state: 2 }));
    expect(census([...drawn('oo'), ...trail], '/2/3')).toEqual({ xq1_03_3: 1 });
  });
});
