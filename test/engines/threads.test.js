// Threads share only a job far too large for the reference. One thread, which is held to it elsewhere, stands in.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startEngine } from '../../src/engines/select.js';
import { randomPattern } from '../../src/formats/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { backends } from '../support/backends.js';
import { advanceFully, jobFor, ruleFamilies } from '../support/oracle.js';
import { EARLY_THREADS, expectWorkersToHelp } from '../support/threads.js';
import { tier } from '../support/tier.js';

const realBackends = backends.filter(({ name, label }) => name === label);

function expectThreadsToAgree(name, space, backend, generations, threadCounts) {
  const { width, height } = jobFor(space).grid;
  const { cells } = randomPattern({ width: width || 1300, height: height || 1300, rule: space, density: 0.4 }).data;
  const load = (threads) =>
    startEngine(name, jobFor(space, { backend, threads, thresholds: EARLY_THREADS }), cells, 0n);
  const alone = load(1);
  advanceFully(alone, generations);
  for (const threads of threadCounts) {
    expectWorkersToHelp((counted) => {
      const shared = load(threads);
      counted(() => advanceFully(shared, generations));
      expect(shared.population(), `${space} on ${threads} threads`).toBe(alone.population());
      expect(sameCells(alone, shared), `${space} on ${threads} threads`).toBe(true);
      shared.dispose();
    });
  }
  alone.dispose();
}

describe.each(realBackends)('on $label, workers help and change nothing', (backend) => {
  test.each([
    ['dense', 'B3/S23:T1500,1100'],
    ['dense', 'B3/S23:P1100,1500'],
    ['dense', 'B3/S23:R1300,1300'],
    ['tiles', 'B3/S23'],
  ])('in %s, in %s', (name, space) => expectThreadsToAgree(name, space, backend, 701, [2, 3]));
});

if (tier.wide) {
  // Tiles are shared while many change, which may be only at first.
  describe.each([
    ['dense', ':T1300,1300', 701],
    ['tiles', '', 61],
  ])('in %s, workers help and change nothing', (name, grid, generations) => {
    test.each(Object.keys(ruleFamilies).map((family, index) => [family, index]))('in %s rules', (family, index) => {
      const rules = fc.sample(ruleFamilies[family], { seed: tier.firstSeed + index, numRuns: tier.rulesPerFamily });
      for (const [turn, rule] of rules.entries()) {
        const backend = realBackends[(index + turn) % realBackends.length];
        expectThreadsToAgree(name, rule + grid, backend, generations, [2 + (turn % 2)]);
      }
    });
  });
}
