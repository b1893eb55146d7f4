import { expect, test } from 'vitest';
import { Hiring } from '../../src/engines/hashlife/threads/hiring.js';

const THRESHOLD = 2 ** 20;

/** How many results are made before threads are wanted, in a run of equal steps. */
function resultsAlone({ steps, resultsAStep, batch, isOneCall = true }) {
  const hiring = new Hiring(THRESHOLD);
  for (let done = 0; done < steps; done++) {
    const step = { generations: 64n, results: 0, following: isOneCall ? steps - done - 1 : 0 };
    for (; step.results < resultsAStep; step.results += 8192) {
      if (hiring.wants(step)) return done * resultsAStep + step.results;
      hiring.record(8192, 8192 / batch);
    }
    hiring.ended(step);
  }
  return Infinity;
}

test('a long run of wide batches gets threads at the threshold', () => {
  expect(resultsAlone({ steps: 100, resultsAStep: 2 ** 17, batch: 64 })).toBe(THRESHOLD);
});

test('a run that is nearly over gets none', () => {
  expect(resultsAlone({ steps: 20, resultsAStep: 2 ** 17, batch: 64 })).toBe(Infinity);
});

test('narrow batches get none, however long the run', () => {
  expect(resultsAlone({ steps: 1000, resultsAStep: 2 ** 17, batch: 4 })).toBe(Infinity);
});

test('short calls get threads once there have been many', () => {
  expect(resultsAlone({ steps: 100, resultsAStep: 2 ** 17, batch: 64, isOneCall: false })).toBe(8 * THRESHOLD);
});
