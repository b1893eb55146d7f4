// The one suite that holds every engine, back end, grid and rule family to the reference.
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { ByteGrid } from '../../src/engines/bytes/grid.js';
import { canRun } from '../../src/engines/engine.js';
import { boundedHashlifeEngines } from '../../src/engines/hashlife/bounded.js';
import { LayerStepper } from '../../src/engines/hashlife/stream/stepper.js';
import { ENGINE_KINDS, startEngine } from '../../src/engines/select.js';
import { TileField } from '../../src/engines/tiles/field.js';
import { readPattern } from '../../src/formats/read.js';
import { backends, skipMissingBackends } from '../support/backends.js';
import {
  EAGER,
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
import { expectWorkersToHelp } from '../support/threads.js';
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
    const isHuge = (family) => !realBackends.includes(backend) && ['super', 'investigator'].includes(family);
    const isQuick = (family) => tier.wide || !isHuge(family);
    test.each(families.filter(isQuick))('%s rules', (family) => {
      const seed = firstSeed + 100 * backends.indexOf(backend) + 10 * families.indexOf(family);
      const rules = fc.sample(everyFamily[family], { seed, numRuns: rulesPerFamily });
      for (const [turn, rule] of rules.entries()) {
        const grids = gridsFor(kind, rule);
        for (const [index, grid] of grids.entries()) {
          const choices = { rules: fc.constant(rule), grids: gridKinds[grid], seed: seed + index + 7 * turn };
          const threads = 1 + ((index + seed / 10) % 3);
          const length = { runs: grids.length > 1 ? 1 : 3, longestStep: tier.wide ? 24 : 6 };
          // Emulated, the kernels that low thresholds add would pass WebAssembly's largest function.
          const thresholds = (index + turn + families.indexOf(family)) % 2 || isHuge(family) ? {} : EAGER;
          expectTrialsMatch(kind, { backend, threads, thresholds }, { ...choices, ...length });
        }
      }
    });
  });
});

skipMissingBackends();

/** In each, a small blob lives on and stays small. The last has a background that blinks. */
const LONE_RULES = ['R4,C0,M1,S24..38,B22..31,NM', 'R2,C3,S5-9,B6-7', 'R2,C0,S0-1,B0-18'];

describe('under low thresholds, small trials meet', () => {
  function runTrials(name, { rules = ruleFamilies.life, grids = gridKinds.infinite, threads = 1, longestStep = 40 }) {
    const kind = { refusal: () => undefined, load: (...settings) => startEngine(name, ...settings) };
    const settings = { backend: realBackends.at(-1), threads, thresholds: EAGER };
    expectTrialsMatch(kind, settings, { rules, grids, longestStep, seed: firstSeed, runs: 4 * rulesPerFamily });
  }

  test("tiles' long step and longer rings", () => {
    const [setStride, copy] = ['setStride', 'copy'].map((method) => vi.spyOn(TileField.prototype, method));
    runTrials('tiles', { rules: fc.constantFrom('B3/S23', 'B35/S23', '/2/3', 'B2/S34H'), longestStep: 120 });
    const job = jobFor('B3/S23', { backend: backends[0], thresholds: EAGER });
    expectMatchesReference(tuned[1], job, readPattern('gosper-gun').data.cells, 0, [600, 301]);
    expect(setStride).toHaveBeenCalledWith(3);
    expect(copy).toHaveBeenCalled();
  });

  test.each(['zero', 'strip', 'torus', 'tube', 'shifted'])("tiles' long step at the edges of a %s grid", (grid) => {
    const step = vi.spyOn(TileField.prototype, 'step');
    const rules = fc.constantFrom('B3/S23', '345/2/4', 'B017/S1', 'B2/S34H', 'LifeHistory', 'WireWorld');
    // A side of one or two cells has seams.
    runTrials('tiles', { rules, grids: gridKinds[grid].filter((text) => !/[PT,][12]\b/.test(text)) });
    expect(step.mock.contexts.some((field) => field.stride === 3 && field.store.edgeCount > 0)).toBe(true);
    step.mockRestore();
  });

  test.each(RANGE_GRIDS)('a lone patch that follows its changes on a %s grid', (grid) => {
    const step = vi.spyOn(ByteGrid.prototype, 'step');
    const space = example(gridKinds[grid]).replaceAll(/[1-9]\d*/g, '70');
    const bug = 'x = 7, y = 8\n2b3o$b5o$2o2b3o$2o2b3o$b6o$b5o$2b3o$3bo!';
    for (const [backend, rule] of realBackends.map((each, at) => [each, LONE_RULES[at]])) {
      const job = jobFor(rule + space, { backend });
      const { cells } = readPattern(bug, { rule: rule + space }).data;
      expectMatchesReference(
        { refusal() {}, load: (...all) => startEngine('tiles', ...all) },
        job,
        cells,
        1,
        [31, 2, 60],
      );
    }
    expect(step.mock.results.some(({ value }) => value > 1)).toBe(true);
    step.mockRestore();
  });

  test("StreamLife's layers", () => {
    const advance = vi.spyOn(LayerStepper.prototype, 'advance');
    runTrials('streamlife', {});
    expect(advance).toHaveBeenCalled();
  });

  test('the threads of the byte grid', () => {
    const choices = { rules: fc.constant('R2,C0,S5-9,B6-7'), grids: fc.constant(':T300,200'), longestStep: 3 };
    expectWorkersToHelp((counted) => counted(() => runTrials('tiles', { ...choices, threads: 2 })));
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

test.skipIf(!tier.wide)('the largest circuits fit in WebAssembly on threads', () => {
  const [rule] = fc.sample(ruleFamilies.hensel, { seed: 5, numRuns: 20 }).sort((a, b) => b.length - a.length);
  const settings = { backend: backends[0], threads: 2, thresholds: EAGER };
  for (const name of ['hashlife', 'tiles']) {
    const kind = tuned.find((each) => each.name === name);
    expectTrialsMatch(kind, settings, { rules: fc.constant(`${rule}Super`), grids: gridKinds.infinite, runs: 1 });
  }
});
