// The one suite that holds every engine, back end, grid and rule family to the reference.
import fc from 'fast-check';
import { describe, test } from 'vitest';
import { canRun } from '../../src/engines/engine.js';
import { boundedHashlifeEngines } from '../../src/engines/hashlife/bounded.js';
import { ENGINE_KINDS, startEngine } from '../../src/engines/select.js';
import { backends } from '../support/backends.js';
import {
  expectMatchesReference,
  expectTrialsMatch,
  gridKinds,
  jobFor,
  markedFamilies,
  rangeFamilies,
  ruleFamilies,
  soupFor,
  tableFamilies,
} from '../support/oracle.js';
import { tier } from '../support/tier.js';

const { rulesPerFamily, firstSeed } = tier;

const auto = { name: 'auto', refusal: () => undefined, load: (...settings) => startEngine('auto', ...settings, 1000n) };
const realBackends = backends.filter(({ name, label }) => name === label);
// The gpu engine has no back ends, and meets the same trials in test/gpu.
// HashLife gives up at once on a full bounded grid, so it has trials of its own there.
const tuned = ENGINE_KINDS.filter(
  (kind) => !['reference', 'gpu'].includes(kind.name) && !boundedHashlifeEngines.includes(kind),
);

const everyFamily = { ...ruleFamilies, ...tableFamilies, ...rangeFamilies, ...markedFamilies };
const example = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 1 })[0];
const RANGE_GRIDS = ['infinite', 'zero', 'torus', 'reflect'];
/** The kinds of grid on which an engine runs a rule. */
const gridsFor = (kind, rule) =>
  (/^R\d/.test(rule) ? RANGE_GRIDS : Object.keys(gridKinds)).filter((grid) =>
    canRun(kind, jobFor(rule + example(gridKinds[grid]), { backend: backends[0] })),
  );

describe.each([...tuned, auto])('$name', (kind) => {
  const families = Object.keys(everyFamily).filter((family) => gridsFor(kind, example(everyFamily[family])).length > 0);

  // auto adds no kernels of its own.
  describe.each(kind === auto ? realBackends.slice(-1) : backends)('on $label', (backend) => {
    // Compiling is most of the cost, so a rule is drawn once and then meets every grid.
    // Emulated vectors make the largest circuits take seconds to compile.
    const isQuick = (family) =>
      tier.wide || realBackends.includes(backend) || !['super', 'investigator'].includes(family);
    test.each(families.filter(isQuick))('%s rules', (family) => {
      const seed = firstSeed + 100 * backends.indexOf(backend) + 10 * families.indexOf(family);
      const rules = fc.sample(everyFamily[family], { seed, numRuns: rulesPerFamily });
      for (const [turn, rule] of rules.entries()) {
        const grids = gridsFor(kind, rule);
        for (const [index, grid] of grids.entries()) {
          const choices = { rules: fc.constant(rule), grids: gridKinds[grid], seed: seed + index + 7 * turn };
          // These jobs are too small to share, but more threads change the layout of memory.
          const threads = 1 + ((index + seed / 10) % 3);
          const length = { runs: grids.length > 1 ? 1 : 3, longestStep: tier.wide ? 24 : 6 };
          expectTrialsMatch(kind, { backend, threads }, { ...choices, ...length });
        }
      }
    });
  });
});

test('HashLife is right under a cap that makes it collect often', () => {
  const hashlife = tuned.find(({ name }) => name === 'hashlife');
  const choices = { rules: ruleFamilies.life, grids: gridKinds.infinite, longestStep: 300, seed: firstSeed };
  expectTrialsMatch(hashlife, { backend: backends[0], memory: 2 ** 19 }, { ...choices, runs: 3 * rulesPerFamily });
});

describe.each(realBackends)('HashLife on bounded grids, on $label', (backend) => {
  const hashlife = { refusal: () => undefined, load: (...settings) => startEngine('hashlife', ...settings) };
  const power = fc.constantFrom(1, 2, 8, 32, 64);
  const families = { ...ruleFamilies, ...tableFamilies, history: markedFamilies.history };

  test.each(Object.keys(families))('%s rules', (family) => {
    const seed = firstSeed + 100 * backends.indexOf(backend) + Object.keys(families).indexOf(family);
    for (const rule of fc.sample(families[family], { seed, numRuns: rulesPerFamily })) {
      const grids = fc.tuple(power, power).map((sides) => `:T${sides}`);
      expectTrialsMatch(hashlife, { backend }, { rules: fc.constant(rule), grids, seed, runs: 2, longestStep: 12 });
      const roomy = ['P48,50', 'T48,0', 'T48+5,50', 'K48*,50', 'C48,50', 'S48', 'R48,50'][seed % 7];
      const middle = soupFor(jobFor(`${rule}:P12,12`), seed);
      expectMatchesReference(hashlife, jobFor(`${rule}:${roomy}`, { backend }), middle, seed, [5, 20]);
    }
  });
});
