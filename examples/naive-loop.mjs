// Life as everyone first writes it, a double loop over an array, checked against FiniteGrid.
import { deepStrictEqual } from 'node:assert';
import { FiniteGrid } from 'lifekit/classic';

function nextGeneration(rows) {
  const next = rows.map((row) => row.map(() => 0));
  for (let row = 0; row < rows.length; row++) {
    for (let col = 0; col < rows[row].length; col++) {
      let neighbours = -rows[row][col];
      for (const down of [-1, 0, 1]) for (const right of [-1, 0, 1]) neighbours += rows[row + down]?.[col + right] ?? 0;
      if (neighbours === 3 || (neighbours === 2 && rows[row][col] === 1)) next[row][col] = 1;
    }
  }
  return next;
}

const grid = new FiniteGrid({ width: 80, height: 50 }, 'zero', { seed: 1, density: 0.35 });
let rows = grid.toArray();
for (let generation = 0; generation < 100; generation++) rows = nextGeneration(rows);
grid.evolve(100);

deepStrictEqual(rows, grid.toArray());
console.log(`At generation ${grid.generation} both have the same ${grid.population} cells.`);
