// A program that runs many small jobs in one process, and prints a line for each. Every platform has to print the same.
import { createHash } from 'node:crypto';
import { randomPattern, searchSoups, Universe, writePattern } from 'lifekit';

const JOBS = [
  ['dense', 'B3/S23:T2048,1024', 1000, 70],
  ['dense', 'B2-a/S12:K65*,33', 33, 9],
  ['dense', 'B2/S345/C4:P129,70', 70, 20],
  ['tiles', 'B3/S23', 1700, 9],
  ['hashlife', 'B3/S23', 32, 5000],
  ['tiles', 'B0123478/S34678', 60, 31],
  ['hashlife', 'B2/S34H', 40, 100],
  ['dense', 'R5,C0,M1,S34..58,B34..45,NM:T200,200', 200, 5],
  ['tiles', 'LifeHistory', 50, 40],
  ['hashlife', 'WireWorld', 40, 20],
];

const backends = new Set();
for (const backend of process.argv.slice(2)) {
  for (const [engine, rule, side, generations] of JOBS) {
    const soup = randomPattern({ width: side, height: side, seed: 'platforms', rule });
    const life = Universe.from(soup, { engine, backend, threads: 2 });
    life.step(generations);
    const digest = createHash('sha256').update(writePattern(life, 'macrocell')).digest('hex');
    console.log(life.engine, rule, life.population, digest);
    backends.add(life.backend);
    life.dispose();
  }
}
console.log((await searchSoups({ seed: 'platforms', soups: 100, threads: 2 })).census);
console.error([...backends].join());
