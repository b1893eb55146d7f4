// Runs on every rank: takes the trials of a JSON file through the library, and prints what each gave.
import { readFileSync } from 'node:fs';
import { writePattern } from 'lifekit';
import { withCluster } from 'lifekit/cluster';
import { loadPattern } from 'lifekit/node';
import { POLICIES } from './policies.js';

await withCluster(async (cluster) => {
  // Ranks that outnumber the cores are slow to meet.
  const sliceMs = cluster.size ** 3 / 16;
  for (const { input, steps, untilStable, policy, output, window } of JSON.parse(
    readFileSync(process.argv[2], 'utf8'),
  )) {
    // Ranks with different vector widths have to understand each other's rows.
    const options = { engine: 'tiles', backend: cluster.rank % 2 ? 'wasm' : 'auto' };
    const life = cluster.universe(loadPattern(input), options, { ...POLICIES[policy], sliceMs });
    const holdings = new Set();
    const onProgress = () => holdings.add(life.holding.band?.height ?? life.holding);
    const populations = [];
    let stable;
    for (const step of steps) {
      ({ stable } = await life.run(step, { untilStable, onProgress }));
      populations.push(life.population);
    }
    life.save(output);
    const { generation, statePopulations, bounds } = life;
    const middle = writePattern(life.snapshot(window));
    const seen = { wasAlone: holdings.delete('first rank'), bands: holdings.size };
    const text = JSON.stringify(
      { generation, populations, statePopulations, bounds, stable, middle, seen },
      (_, value) => (typeof value === 'bigint' ? String(value) : value),
    );
    if (cluster.rank === 0) console.log(text);
    life.dispose();
  }
});
