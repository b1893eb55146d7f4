// The slow method in search.test.js shares the classifier with the search. These counts owe nothing to it.
import { expect, test } from 'vitest';
import { searchSoups } from '../../src/index.js';

/** What Adam P. Goucher's apgsearch (apgluxe 4.2) counts in 20,000 soups of the seed k_reference, in B3/S23 and C1. */
const APGSEARCH = {
  objects: 429_402,
  kinds: 51,
  some: {
    xs4_33: 132_492,
    xp2_7: 124_005,
    xs6_696: 70_012,
    xq4_153: 37_532,
    xs7_2596: 20_630,
    xs5_253: 19_062,
    xs6_356: 13_075,
    xp2_7e: 946,
    xs12_g8o653z11: 692,
    xp2_318c: 314,
    xs14_g88m952z121: 249,
    xq4_6frc: 40,
    xs6_39c: 31,
    xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 29,
    xq4_27dee6: 14,
    xs18_rhe0ehr: 3,
    xs12_raar: 2,
    xq4_27deee6: 2,
    xp15_4r4z4r4: 1,
  },
};

test('the census is that of apgsearch, from the same soups', async () => {
  const { census } = await searchSoups({ seed: 'k_reference', soups: 20_000, threads: 1 });
  const counts = Object.values(census);
  expect(census).toMatchObject(APGSEARCH.some);
  expect(counts).toHaveLength(APGSEARCH.kinds);
  expect(counts.reduce((sum, count) => sum + count)).toBe(APGSEARCH.objects);
});
