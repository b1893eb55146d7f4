import { describe, expect, it } from 'vitest';
import { flattenTree } from '../../src/engines/bytes/table/flat-tree.js';
import { tableEngines } from '../../src/engines/bytes/table/index.js';
import { tableStep } from '../../src/engines/bytes/table/step.js';
import { tableHashlifeEngine } from '../../src/engines/hashlife/index.js';
import { referenceEngine } from '../../src/engines/reference.js';
import { readPattern } from '../../src/index.js';
import { sameCells } from '../../src/pattern/transform.js';
import { tableRule } from '../../src/rule/table/rule.js';
import { NodeSet } from '../../src/rule/table/tree.js';
import { backends } from '../support/backends.js';
import { advanceFully, expectMatchesReference, jobFor, listCells, soupFor } from '../support/oracle.js';
import { randomTable, tableName } from '../support/random-table.js';
import { EARLY_THREADS, expectWorkersToHelp } from '../support/threads.js';

const [backend] = backends;

describe('a flattened tree', () => {
  it.each([0, 30, 100, 2 ** 16])('gives what the tree gives, with stages of up to %i entries', (most) => {
    const rule = randomTable(tableName(3, 'vonNeumann', 5, 1));
    const stages = flattenTree(rule, most);
    expect(stages.flatMap(({ cells }) => cells)).toEqual(rule.offsets);
    for (const { cells, entries } of stages) if (cells.length > 1) expect(entries.length).toBeLessThanOrEqual(most);
    for (let digits = 0; digits < 3 ** 5; digits++) {
      const stateAt = (dx, dy) => Math.floor(digits / 3 ** (2 + dx + 2 * dy)) % 3;
      const column = (cells) => cells.reduce((sum, cell) => 3 * sum + stateAt(...cell), 0);
      expect(stages.reduce((row, { cells, entries }) => entries[row + column(cells)], 0)).toBe(rule.next(stateAt));
    }
  });
});

describe.each(backends)('on $label', (backend) => {
  it.each([
    ['shuffles', tableName(3, 'moore', 7, 2), false],
    ['one lookup', tableName(9, 'vonNeumann', 40, 2), true],
    ['several lookups', tableName(256, 'moore', 5, 2), true],
  ])('the engines match the reference with %s', (_, name, hasTables) => {
    const job = jobFor(name, { backend });
    expect(tableStep(job, 4).tables.length > 0).toBe(hasTables);
    for (const kind of [tableHashlifeEngine, tableEngines.tiles])
      expectMatchesReference(kind, job, soupFor(job, 1), 0, [1, 2, 3, 9]);
  });
});

describe('HashLife for tables', () => {
  it('is right under a cap that makes it collect often', () => {
    const job = jobFor(tableName(7, 'line', 9, 3), { backend });
    const engines = [2 ** 30, 2 ** 20].map((memory) =>
      tableHashlifeEngine.load({ ...job, memory }, soupFor(job, 2), 0n),
    );
    for (const engine of engines) advanceFully(engine, 500);
    expect(engines[0].population()).toBeGreaterThan(5000n);
    expect(engines[1].heap.arena.bytes).toBeLessThanOrEqual(2 ** 20);
    expect(sameCells(...engines)).toBe(true);
  });

  it('refuses a rule that does not fit in its memory', () => {
    const job = jobFor(tableName(256, 'moore', 90, 1), { backend, memory: 2 ** 18 });
    expect(() => tableHashlifeEngine.load(job, soupFor(job, 1), 0n)).toThrow(/the rule does not fit/);
  });

  it('takes edits in every state', () => {
    const job = jobFor(tableName(256, 'vonNeumann', 9, 4), { backend });
    const engine = tableHashlifeEngine.load(job, soupFor(job, 3), 0n);
    for (let state = 0; state < 256; state++) engine.setCell(BigInt(200 + (state % 19)), BigInt(state >> 3), state);
    const cells = listCells(engine);
    for (let state = 1; state < 256; state++) expect(cells).toContain(`${200 + (state % 19)},${state >> 3}:${state}`);
    const reference = referenceEngine.load(job, engine, 0n);
    for (const each of [engine, reference]) advanceFully(each, 3);
    expect(sameCells(engine, reference)).toBe(true);
  });
});

function after(kind, job, cells, generations) {
  const engine = kind.load(job, cells, 0n);
  advanceFully(engine, generations);
  return engine;
}

describe('the byte grid for tables', () => {
  it('grows with a soup, and agrees with HashLife', () => {
    const job = jobFor(tableName(6, 'hexagonal', 30, 5), { backend });
    const [grid, tree] = [tableEngines.tiles, tableHashlifeEngine].map((kind) =>
      after(kind, job, soupFor(job, 1), 150),
    );
    expect(grid.bounds().width).toBeGreaterThan(290n);
    expect(sameCells(grid, tree)).toBe(true);
  });

  it.each(['T100,40', 'T100,40+3', 'T100+3,40', 'K100*,40', 'K100,40*', 'C100,40', 'R100,40'])(
    'keeps what lies beyond an edge of %s while a lone cell moves beside it',
    (suffix) => {
      // State 1 needs a 2 to its east, 2 stays, and 3 moves north.
      const next = ([own, east, south]) => (own === 2 ? 2 : own === 1 ? Number(east === 2) : south === 3 ? 3 : 0);
      const nodes = new NodeSet(4, [
        [0, 0],
        [1, 0],
        [0, 1],
      ]);
      const nodeFor = (known) =>
        known.length === 3
          ? next(known)
          : nodes.add(
              known.length,
              Int32Array.from([0, 1, 2, 3], (state) => nodeFor([...known, state])),
            );
      const rule = tableRule('Seam', nodes.finish(nodeFor([])), false);
      const rows = Array.from({ length: 40 }, (_, y) => (y === 35 ? 'B93.C4.A' : 'B98.A')).join('$');
      const { cells } = readPattern(`x = 100, y = 40, rule = WireWorld:${suffix}\n${rows}!`).data;
      expectMatchesReference(
        tableEngines.tiles,
        { ...jobFor(`WireWorld:${suffix}`, { backend }), rule },
        cells,
        0,
        [30],
      );
    },
  );

  it('gives each thread its own scratch', () => {
    const job = jobFor(`${tableName(9, 'vonNeumann', 40, 6)}:T600,500`, {
      backend: backends.findLast(({ name, label }) => name === label),
    });
    const alone = after(tableEngines.dense, job, soupFor(job, 1), 700);
    expectWorkersToHelp((counted) =>
      counted(() =>
        expect(
          sameCells(
            after(tableEngines.dense, { ...job, threads: 2, thresholds: EARLY_THREADS }, soupFor(job, 1), 700),
            alone,
          ),
        ).toBe(true),
      ),
    );
  });
});
