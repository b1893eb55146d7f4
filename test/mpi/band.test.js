// One band, whose neighbours are an engine that has the whole pattern.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { subtractSpans } from '../../src/base/spans.js';
import { originFor } from '../../src/engines/tiles/writing.js';
import { readPattern } from '../../src/index.js';
import { Bands } from '../../src/mpi/bands.js';
import { loadBand } from '../../src/mpi/moving-bands.js';
import { sameCells } from '../../src/pattern/compare.js';
import { cellsWithin } from '../../src/pattern/within.js';
import { backends } from '../support/backends.js';
import {
  anyRule,
  EAGER,
  gridKinds,
  jobFor,
  markedFamilies,
  rangeFamilies,
  soupFor,
  tableFamilies,
  trials,
} from '../support/oracle.js';

const NO_ROWS = new Uint8Array(0);
const pass = fc.record({
  generations: fc.constantFrom(1, 2, 3, 6, 12, 30),
  // Most passes leave the borders, and the cells beyond them, as they are.
  borders: fc.option(fc.tuple(fc.integer({ min: -30, max: 40 }), fc.nat(60)), { freq: 2 }),
  isCounted: fc.boolean(),
});

function expectOwnRows(job, cells, passes) {
  const origin = originFor(job.grid, cells);
  const bandsAt = ([top, rows]) => new Bands(job.grid, origin, [top, top + rows]);
  let bands = bandsAt([3, 20]);
  const whole = loadBand({ ...job, backend: backends.at(-1), thresholds: undefined }, cells, 1n, origin);
  const band = loadBand(job, cellsWithin(cells, bands.regions[1]), 1n, origin);
  let [reached, longestRing] = [bands.rowsOf(1), 0];
  const keepOnly = (kept) => {
    for (const rows of subtractSpans(reached, kept)) band.replaceRows(rows, NO_ROWS);
    reached = kept;
  };
  for (const [index, { generations, borders, isCounted }] of passes.entries()) {
    const [owned, halo] = [bands.rowsOf(1), generations * job.rule.reach];
    if (borders) bands = bandsAt(borders);
    const wanted = bands.rowsOf(1, halo);
    keepOnly(wanted);
    for (const rows of subtractSpans(wanted, owned)) band.replaceRows(rows, whole.copyRows(rows));
    for (const engine of [whole, band]) engine.pass(generations, 1000);
    reached = bands.rowsOf(1, 2 * halo);
    longestRing = Math.max(longestRing, band.field?.buffers ?? 0);
    if (!isCounted && index < passes.length - 1) continue;
    keepOnly(bands.rowsOf(1));
    expect(sameCells(band, cellsWithin(whole, bands.regions[1])), `pass ${index}`).toBe(true);
  }
  for (const engine of [whole, band]) engine.dispose();
  return longestRing;
}

const { infinite, zero, torus, reflect, strip, tube } = gridKinds;
const grids = fc.oneof(infinite, infinite, zero, torus, reflect, strip, tube);

test.each([
  ['Life', fc.constant('B3/S23'), 60],
  ['circuits', fc.oneof(anyRule, markedFamilies.history, tableFamilies.tinyTable), 25],
  ['the byte grid', fc.oneof(rangeFamilies.range, rangeFamilies.rangeB0, tableFamilies.largeTable), 25],
])('a band keeps its own rows right in %s', (_name, rules, numRuns) => {
  const settings = fc.record({ backend: fc.constantFrom(...backends), thresholds: fc.constantFrom(EAGER, undefined) });
  const property = fc.property(
    trials({ rules, grids }),
    settings,
    fc.array(pass, { minLength: 8 }),
    (trial, how, passes) => {
      const job = jobFor(trial.space, how);
      fc.pre(!job.rule.birthsFromEmpty);
      expectOwnRows(job, soupFor(job, trial.seed), passes);
    },
  );
  fc.assert(property, { seed: 29, numRuns });
});

test.each([1, 2])('guns that sleep in a long ring wake for new rows, on %i threads', (threads) => {
  const job = jobFor('B3/S23', { backend: backends[0], threads, thresholds: EAGER });
  const passes = fc.sample(pass, { seed: 1, numRuns: 120 }).map(({ borders, isCounted }, index) => ({
    generations: 30,
    borders: index % 20 === 19 && borders,
    isCounted,
  }));
  const fixed = [
    { generations: 30, borders: [-100, 300] },
    ...passes.map((each) => ({ ...each, borders: each.borders && [-100, 250 + each.borders[1]] })),
  ];
  expect(expectOwnRows(job, readPattern('gosper-gun').data.cells, fixed)).toBeGreaterThan(2);
});
