// The cells are computed for real, on the dense engine and on SwiftShader. Only the clock and the adapter pretend.

import { describe, expect, onTestFinished, test } from 'vitest';
import { OffloadEngine } from '../../src/engines/auto/offload.js';
import { Schedule } from '../../src/engines/auto/schedule.js';
import { gpuPlatform } from '../../src/engines/gpu/index.js';
import { startEngine } from '../../src/engines/select.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { randomCells } from '../../src/pattern/random.js';
import { sameCells } from '../../src/pattern/transform.js';
import { gridBox } from '../../src/topology/grid.js';
import { jobFor } from '../support/oracle.js';
import { actAsBrowser, denseAfter } from './adapters.js';
import { swiftShader } from './swiftshader.js';

const HARDWARE = { vendor: 'acme', architecture: 'one', device: '', description: '', isFallbackAdapter: false };
const STRIDE = 4n;
/** Milliseconds a generation. */
const PROCESSOR_COST = 50;

async function offloading({ info, gpuCost }) {
  const devices = await actAsBrowser({ info });
  const job = jobFor('B3/S23:T70,50', { backend: backendNamed('auto') });
  const cells = randomCells(gridBox(job.grid), 0.4, 'auto');
  let time = 0;
  const paced = (engine, cost) => {
    const [advance, prepare] = [engine.advance.bind(engine), engine.prepare?.bind(engine)];
    engine.prepare =
      prepare && ((generations, deadline) => prepare(generations < STRIDE ? generations : STRIDE, deadline));
    engine.advance = (generations, deadline) => {
      const from = engine.generation;
      advance(generations < STRIDE ? generations : STRIDE, deadline);
      time += Number(engine.generation - from) * cost;
    };
    return engine;
  };
  const startProcessor = (from, generation) => paced(startEngine('dense', job, from, generation), PROCESSOR_COST);
  const platform = { canWait: false, load: (...load) => paced(gpuPlatform().load(...load), gpuCost) };
  const engine = new OffloadEngine({ job, platform, startProcessor, now: () => time }, startProcessor(cells, 0n));
  onTestFinished(() => engine.dispose());

  const holders = ['dense'];
  /** Runs up to `end`, in a job that goes on to `goal`. */
  async function runTo(end, goal = 1000n) {
    while (engine.generation < end) {
      await engine.prepare(goal - engine.generation, Infinity);
      engine.advance(goal - engine.generation, Infinity);
      const holder = engine.adapter ?? engine.name;
      if (holder !== 'gpu' && holder !== holders.at(-1)) holders.push(holder);
    }
    expect(sameCells(engine, denseAfter(job, cells, engine.generation))).toBe(true);
  }
  return { engine, devices, holders, runTo };
}

describe.skipIf(!swiftShader)('auto', () => {
  test('takes hardware that is faster, and goes on without it when it is lost', async () => {
    const { devices, holders, runTo } = await offloading({ info: HARDWARE, gpuCost: 20 });
    await runTo(80n);
    expect(holders).toEqual(['dense', 'acme one']);
    devices[0].destroy();
    await runTo(200n);
    expect([holders, devices.length]).toEqual([['dense', 'acme one', 'dense'], 1]);
  });

  test('tries slower hardware once', async () => {
    const { holders, runTo } = await offloading({ info: HARDWARE, gpuCost: 80 });
    await runTo(200n);
    expect(holders).toEqual(['dense', 'acme one', 'dense']);
  });

  test('never runs on a software adapter', async () => {
    const { holders, devices, runTo } = await offloading({ gpuCost: 1 });
    await runTo(100n);
    expect([holders, devices.length]).toEqual([['dense'], 1]);
  });

  test('does not look for a GPU in a short job', async () => {
    const { devices, runTo } = await offloading({ info: HARDWARE, gpuCost: 1 });
    await runTo(60n, 60n);
    expect(devices).toEqual([]);
  });
});

test('a long job saves its cells regularly, and gives the processor a small share of the time', () => {
  const schedule = new Schedule(2 ** 20);
  const times = { processor: 0, gpu: 0 };
  let [site, unsaved, longestUnsaved, recalls] = ['processor', 0, 0, 0];
  for (let turn = 0; turn < 36_000; turn++) {
    const move = schedule.record(site === 'gpu' ? 100 : 1, 100, 1e12);
    times[site] += 100;
    unsaved = move || site === 'processor' ? 0 : unsaved + 100;
    longestUnsaved = Math.max(longestUnsaved, unsaved);
    if (move !== 'leave' && move !== 'return') continue;
    site = move === 'leave' ? 'gpu' : 'processor';
    recalls += move === 'return';
    schedule.moved(site);
  }
  expect(longestUnsaved).toBeLessThan(5000);
  expect(recalls).toBeGreaterThan(5);
  expect(times.processor / times.gpu).toBeLessThan(1 / 16);
});

test('a huge grid that the processor races through is never copied for a trial', () => {
  const schedule = new Schedule(2 ** 34);
  const moves = Array.from({ length: 100 }, () => schedule.record(1e5, 100, 1e15));
  expect(moves.filter(Boolean)).toEqual([]);
});
