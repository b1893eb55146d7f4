// Times `dense` on a 4096² torus under Wine and on Linux, in turns. Takes the number of threads, 1 by default.
import { execFileSync } from 'node:child_process';
import { windowsGuest } from '../test/platforms/guests.js';

const [SIDE, GENERATIONS, ROUNDS] = [4096, 20_000, 5];
const threads = Number(process.argv[2] ?? 1);

// The first step compiles the kernel and starts the threads.
const trial = `import { randomPattern, Universe } from 'lifekit';
  const soup = randomPattern({ width: ${SIDE}, height: ${SIDE}, seed: 'bench', boundary: 'periodic' });
  const life = Universe.from(soup, { engine: 'dense', threads: ${threads} });
  life.step(2000);
  const start = performance.now();
  life.step(${GENERATIONS});
  const ms = performance.now() - start;
  console.log(JSON.stringify({ ms, backend: life.backend, population: String(life.population) }));`;
const args = ['--input-type=module', '-e', trial];

const rates = { Linux: [], Wine: [] };
const windows = windowsGuest();
try {
  for (let round = 0; round < ROUNDS; round++) {
    const linux = JSON.parse(execFileSync(process.execPath, args, { cwd: new URL('..', import.meta.url) }));
    const { status, stdout, stderr } = await windows.node(args);
    if (status !== 0) throw new Error(stderr);
    const wine = JSON.parse(stdout);
    if (wine.population !== linux.population) throw new Error('the results differ');
    if (round === 0) console.log(`${linux.backend} on Linux, ${wine.backend} under Wine, threads: ${threads}`);
    rates.Linux.push((SIDE * SIDE * GENERATIONS) / linux.ms / 1e6);
    rates.Wine.push((SIDE * SIDE * GENERATIONS) / wine.ms / 1e6);
  }
} finally {
  windows.close();
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
for (const [name, each] of Object.entries(rates))
  console.log(`${name}: ${median(each).toFixed(0)} Gcell/s, the median of ${each.map(Math.round).join(', ')}`);
console.log(`Wine has ${(median(rates.Wine) / median(rates.Linux)).toFixed(2)} of Linux's speed`);
