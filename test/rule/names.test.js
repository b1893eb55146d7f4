import { expect, it } from 'vitest';
import { COMMUNITY_NAMES, communityRuleNamed } from '../../src/rule/community-names.js';
import { ruleNamed } from '../../src/rule/names.js';
import { parseRule } from '../../src/rule/parse.js';

it.each([
  ['LeapLife', 'B2n3/S23-q'],
  ['faders', '2/2/25'],
  ['Conway', 'B3/S23'],
  ['Conway--', 'B3/S2-ei3'],
  ['Conway++', 'B3/S234c'],
  ['life-without-death', 'B3/S012345678'],
  ['BoatLife', 'B3-knqy/S2-n3-ey4akwy5aik6kn'],
])('knows %s', (name, rule) => expect(parseRule(name).name).toBe(rule));

it('does not choose between names that differ only in case', () => {
  expect(() => parseRule('boatlife')).toThrow(/name/);
});

it('reads each community name as its rule, and keeps them apart from the best-known ones', () => {
  const entries = [...COMMUNITY_NAMES.matchAll(/(.+?)=(.+?)[;\n]/g)];
  expect(entries.length).toBeGreaterThan(450);
  for (const [, name, rule] of entries) {
    expect([ruleNamed(name), communityRuleNamed(name)], name).toEqual([undefined, rule]);
    if (!/^R\d/.test(rule)) expect(parseRule(name).name, name).toBe(parseRule(rule).name);
  }
});
