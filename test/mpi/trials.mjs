// Runs on every rank: takes the trials of a JSON file through the library, and prints what each gave.
import { readFileSync } from 'node:fs';
import { withCluster } from '../../dist/cluster.js';
import { randomPattern, writePattern } from '../../dist/node.js';

await withCluster(async (cluster) => {
  for (const { soup, steps, untilStable, threads, output } of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
    // Ranks with different vector widths have to understand each other's rows.
    const backend = cluster.rank % 2 ? 'wasm' : 'auto';
    const life = cluster.universe(randomPattern(soup), { engine: 'dense', backend, threads });
    let stable;
    for (const step of steps) ({ stable } = await life.run(step, { untilStable }));
    life.save(output);
    const { generation, population, statePopulations, bounds } = life;
    const middle = writePattern(life.snapshot({ x: -9, y: -9, width: 20, height: 20 }));
    const text = JSON.stringify({ generation, population, statePopulations, bounds, stable, middle }, (_, value) =>
      typeof value === 'bigint' ? String(value) : value,
    );
    if (cluster.rank === 0) console.log(text);
    life.dispose();
  }
});
