// Runs on every rank: takes the jobs of a JSON file on from their checkpoints, and prints where each got to.
import { existsSync, readFileSync } from 'node:fs';
import { withCluster } from 'lifekit/cluster';
import { loadPattern } from 'lifekit/node';
import { POLICIES } from './policies.js';

/** Between these two calls ranks only review their work, and write words only if a border moves. */
function killedInAMove(checkpoint) {
  const { set } = Int32Array.prototype;
  return {
    isReviewDue() {
      if (existsSync(checkpoint)) Int32Array.prototype.set = () => process.kill(process.pid, 'SIGKILL');
      return true;
    },
    shouldGather() {
      Int32Array.prototype.set = set;
      return false;
    },
  };
}

await withCluster(async (cluster) => {
  for (const { input, generations, policy, victim, ...rest } of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
    const overruled = { ...POLICIES[policy], ...(cluster.rank === victim && killedInAMove(rest.checkpoint)) };
    const options = { engine: 'tiles', ...rest };
    const { universe } = await cluster.runWithCheckpoint(loadPattern(input), generations, options, overruled);
    if (cluster.rank === 0) console.log(String(universe.generation));
    universe.dispose();
  }
});
