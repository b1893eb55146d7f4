import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startEngine } from '../../src/engines/select.js';
import { readPattern } from '../../src/formats/read.js';
import { writePattern } from '../../src/formats/write.js';
import { Pattern } from '../../src/pattern/pattern.js';
import { sameCells } from '../../src/pattern/transform.js';
import { backends } from '../support/backends.js';
import { jobFor, soupFor } from '../support/oracle.js';

const [backend] = backends;

function expectLoaded(text, memory) {
  const { cells, space } = readPattern(text).data;
  expect(cells.tree().numbered).toBeDefined();
  const engine = startEngine('hashlife', { ...jobFor('B3/S23', { backend, memory }), ...space }, cells, 0n);
  expect(engine.population()).toBe(cells.population());
  expect(sameCells(engine, cells)).toBe(true);
  engine.dispose();
}

test.each(['B3/S23', '345/2/4', 'WireWorld', 'JvN29'])(
  'the nodes of a macrocell file in %s go straight into the heap',
  (rule) => {
    const job = jobFor(rule);
    const property = fc.property(fc.nat(), fc.constantFrom(2 ** 23, 2 ** 28), (seed, memory) => {
      const { data } = Pattern.fromCells([], { rule });
      expectLoaded(writePattern(new Pattern({ ...data, cells: soupFor(job, seed) }), 'macrocell'), memory);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  },
);

test.each([
  ['spare and repeated nodes', '[M2]\n**$\n.*$\n**$\n4 1 0 0 3\n4 0 2 0 0\n5 4 4 0 4\n'],
  ['one bitmap', '[M2]\n$.**$\n'],
  ['bitmaps in a table, whose leaves are smaller', '[M2]\n#R WireWorld\n.**$*$\n4 1 0 0 1\n'],
])('a macrocell file with %s loads whole', (_what, text) => expectLoaded(text, 2 ** 28));
