import { expect, test } from 'vitest';
import { rowsOfRank } from '../../src/checkpoint/team.js';
import { tableEngines } from '../../src/engines/bytes/table/index.js';
import { randomPattern, Universe } from '../../src/index.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { neighboursOf } from '../../src/mpi/exchange.js';
import { partKindFor } from '../../src/mpi/fixed-bands.js';
import { advanceFully, jobFor, listCells, soupFor } from '../support/oracle.js';
import { tableName } from '../support/random-table.js';

const OPPOSITE = { top: 'bottom', bottom: 'top' };

/** One pass as deep as the halos, by parts in this process. WebAssembly traps where native code would stray. */
function partsAfterPass({ data }, size, depth) {
  const job = { ...data.space, backend: backendNamed('wasm'), threads: 1, memory: 2 ** 30 };
  const neighbours = Array.from({ length: size }, (_, rank) => neighboursOf(job.grid, rank, size));
  const parts = neighbours.map((links, rank) =>
    partKindFor('dense', job).load(
      job,
      { ...rowsOfRank(job.grid.height, rank, size), depth, sides: [...links.keys()] },
      data.cells,
    ),
  );
  const edges = parts.map((part) => {
    const [top, bottom] = [0, 1].map(() => new Int32Array(depth * part.rowWords));
    part.copyEdge('top', depth, top);
    part.copyEdge('bottom', depth, bottom);
    return { top, bottom };
  });
  for (const [rank, part] of parts.entries())
    part.pass(depth, 0n, { hurry() {}, rowsBeyond: (side) => edges[neighbours[rank].get(side)][OPPOSITE[side]] });
  return parts;
}

test.each(['zero', 'reflect', 'periodic'])('%s edges are right at any distance from a band', (boundary) => {
  const depth = 24;
  for (let height = 3 * depth; height < 10 * depth; height += 5) {
    const pattern = randomPattern({ width: 32, height, boundary });
    const whole = Universe.from(pattern, { engine: 'tiles' });
    whole.step(depth);
    const window = { x: -16n, y: -BigInt(height >> 1), width: 32, height };
    const rowsOf = (cells) => {
      const rows = new Int32Array(height);
      cells.readRows(window, rows);
      return rows;
    };
    const joined = partsAfterPass(pattern, 3, depth)
      .map(rowsOf)
      .reduce((all, rows) => all.map((word, row) => word | rows[row]));
    expect(joined, `height ${height}`).toEqual(rowsOf(whole.data.cells));
  }
});

test.each([...'PRT'])('ranks share a large table on :%s', (kind) => {
  const job = jobFor(`${tableName(32, 'moore', 20, 1)}:${kind}70,37`, { backend: backendNamed('wasm') });
  const cells = soupFor(job, 1);
  const whole = tableEngines.dense.load(job, cells, 0n);
  advanceFully(whole, 5);
  const parts = partsAfterPass({ data: { space: job, cells } }, 3, 5);
  expect(parts.flatMap(listCells).sort()).toEqual(listCells(whole).sort());
});
