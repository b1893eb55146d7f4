import { expect, test } from 'vitest';
import { Lessee, Lessor } from '../../src/cluster/leases.js';
import { Batches } from '../../src/search/batches.js';
import { emptyTally } from '../../src/search/tally.js';

const tallyOf = ({ first, end }) => ({ ...emptyTally(), soups: end - first });

test('soups that a slow rank holds go to another, and count once', () => {
  const batches = new Batches(1000, 2, {});
  const lessor = new Lessor(batches);
  const stuck = lessor.lease(1, 100);
  for (let batch = lessor.lease(0, 100); batch; batch = lessor.lease(0, 100)) lessor.takeBack(batch, tallyOf(batch));
  expect(batches.tally.soups).toBe(1000);
  lessor.takeBack(stuck, tallyOf(stuck));
  expect(batches.tally.soups).toBe(1000);
});

test('a lease goes back when the last of its batches is in', () => {
  const lessee = new Lessee();
  lessee.add({ first: 40, end: 90 });
  const [early, late] = [lessee.take(30), lessee.take(30)];
  expect([late, lessee.take(30), lessee.inStock]).toMatchObject([{ first: 70, end: 90 }, undefined, 0]);
  expect(lessee.deliver(late, tallyOf(late))).toBeUndefined();
  expect(lessee.deliver(early, tallyOf(early))).toMatchObject({ batch: { first: 40, end: 90 }, tally: { soups: 50 } });
});
