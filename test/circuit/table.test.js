import { expect, test } from 'vitest';
import { denseEngine } from '../../src/engines/dense/index.js';
import { tilesEngine } from '../../src/engines/tiles/index.js';
import { backends } from '../support/backends.js';
import { expectMatchesReference, jobFor, soupFor } from '../support/oracle.js';
import { tableName } from '../support/random-table.js';

const KINDS = [denseEngine, tilesEngine];
const jobOn = (rule) => jobFor(`${rule}:K45*,33`, { backend: backends[0] });

test.each(KINDS)('WireWorld runs on $name as a circuit', (kind) => {
  const job = jobOn('WireWorld');
  expectMatchesReference(kind, job, soupFor(job, 1), 0n, [1, 9]);
});

test.each(KINDS)('$name states the limit to a table that passes it', (kind) => {
  for (const rule of [tableName(5, 'moore', 40, 1), tableName(29, 'line', 1, 1)])
    expect(kind.refusal(jobOn(rule))).toMatch(/9 states and 256 gates/);
});
