import { describe, expect, test } from 'vitest';
import { deviceOf } from '../../src/engines/gpu/device.js';
import { slabLayoutFor, wholeGrid } from '../../src/engines/gpu/layout.js';
import { GpuStepper } from '../../src/engines/gpu/stepper.js';
import { GpuStore } from '../../src/engines/gpu/store.js';
import { DEPTHS, SHAPES, Tuner } from '../../src/engines/gpu/tuning.js';
import { keptRows, keptWords } from '../../src/engines/gpu/wgsl/tile.js';
import { randomPattern, Universe } from '../../src/index.js';
import { randomCells } from '../../src/pattern/random.js';
import { gridBox } from '../../src/topology/grid.js';
import { jobFor } from '../support/oracle.js';
import { actAsBrowser, denseAfter, wrappedGpu } from './adapters.js';
import { swiftShader } from './swiftshader.js';

const stateOf = (life) => ({ population: life.population, bounds: life.bounds, hash: life.snapshot().hash() });

function onDense(pattern, generations) {
  const life = Universe.from(pattern, { engine: 'dense' });
  life.step(generations);
  return stateOf(life);
}

describe.skipIf(!swiftShader)('on a device', () => {
  // Three tiles each way, so that the middle one touches no wall.
  test.each([
    [0, 'ternary', 'T', 32],
    [1, 'ternary', 'P', 16],
    [2, 'binary', 'R', 8],
    [3, 'ternary', 'R', 32],
  ])('tile shape %i with %s gates, :%s edges and %i generations a pass', async (index, basis, edges, depth) => {
    const shape = SHAPES[index];
    const [width, height] = [2 * 32 * keptWords(shape) + 45, 2 * keptRows(shape, depth) + depth + 3];
    const job = jobFor(`B3/S23:${edges}${width},${height}`);
    const cells = randomCells(gridBox(job.grid), 0.4, 'shapes');
    const rowsOf = (source) => {
      const words = new Int32Array(height * Math.ceil(width / 32));
      source.readRows({ ...gridBox(job.grid), width, height }, words);
      return words;
    };
    const store = await GpuStore.create(await deviceOf(await wrappedGpu(), '', false), wholeGrid(job));
    await store.write(0, rowsOf(cells));
    await new GpuStepper(store).start({ basis, shape }, 2, depth, 0);
    const expected = rowsOf(denseAfter(job, cells, 2 * depth));
    expect((await store.read(0, height)).findIndex((word, at) => word !== expected[at])).toBe(-1);
  });

  test.each([
    ['periodic', 'B3/S23', 4096],
    ['periodic', '345/2/5', 1024],
    ['reflect', 'B3/S23', 1024],
    ['zero', 'B03/S23', 2048],
  ])('a %s grid in %s is split at a binding limit of %i bytes', async (boundary, rule, limit) => {
    const sizes = [];
    const patch = (device) => {
      const create = device.createBuffer.bind(device);
      device.createBuffer = (descriptor) => sizes.push(descriptor.size) && create(descriptor);
    };
    await actAsBrowser({ limits: { maxStorageBufferBindingSize: limit }, patch });
    const soup = randomPattern({ width: 150, height: 203, boundary, rule });
    const life = Universe.from(soup, { engine: 'gpu' });
    for (const generations of [1, 36]) await life.run(generations);
    expect(stateOf(life)).toEqual(onDense(soup, 37));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(limit);
  });

  test('a grid goes up and comes down in many pieces', async () => {
    await actAsBrowser();
    const soup = randomPattern({ width: 70_001, height: 130, boundary: 'periodic' });
    const [life, twin] = ['gpu', 'dense'].map((engine) => Universe.from(soup, { engine }));
    for (const each of [life, twin]) await each.run(1);
    const strip = { x: 34_900, y: -300, width: 150, height: 600 };
    expect([life.population, life.snapshot(strip).hash()]).toEqual([twin.population, twin.snapshot(strip).hash()]);
  });

  test('a failed allocation is an error, and the cells are kept', async () => {
    const patch = (device) => {
      // Only an adapter that is really out of memory reports it, so the report is made up.
      const pop = device.popErrorScope.bind(device);
      device.popErrorScope = () => pop().then(() => ({ message: 'no memory' }));
    };
    await actAsBrowser({ patch });
    const soup = randomPattern({ width: 64, height: 64, boundary: 'zero' });
    const life = Universe.from(soup, { engine: 'gpu' });
    await expect(life.run(1)).rejects.toMatchObject({
      code: 'memory',
      message: expect.stringMatching(/64x64.*has free/),
    });
    expect(stateOf(life)).toEqual(onDense(soup, 0));
  });

  test("a browser's universe is read and edited around runs, refuses step, and survives a lost device", async () => {
    const devices = await actAsBrowser();
    const soup = randomPattern({ width: 24, height: 20, boundary: 'periodic' });
    const [life, twin] = ['gpu', 'dense'].map((engine) => Universe.from(soup, { engine }));
    expect(() => life.step()).toThrow(/use run\(\)/);
    const running = life.run(9);
    for (const each of [life, twin]) each.set(0, 0, 1 - each.get(0, 0));
    await Promise.all([running, twin.run(9)]);
    expect(stateOf(life)).toEqual(stateOf(twin));

    devices[0].destroy();
    await expect(life.run(5)).rejects.toMatchObject({ code: 'device' });
    expect([life.generation, stateOf(life)]).toEqual([9n, stateOf(twin)]);

    for (const untilStable of [true, true, false]) {
      expect(await life.run(301, { untilStable })).toEqual(await twin.run(301, { untilStable }));
      expect(stateOf(life)).toEqual(stateOf(twin));
    }
    expect(devices).toHaveLength(2);
  });
});

test('slabs stay within the limits, and a row that cannot is refused', () => {
  const limits = {
    maxBufferSize: 2 ** 28,
    maxStorageBufferBindingSize: 2 ** 27,
    maxComputeWorkgroupsPerDimension: 65535,
  };
  const { heights, halo, rowBytes } = slabLayoutFor(wholeGrid(jobFor('B3/S23:T65536,65536')), limits);
  expect(heights.reduce((sum, rows) => sum + rows)).toBe(65536);
  expect((Math.max(...heights) + 2 * halo) * rowBytes).toBeLessThanOrEqual(2 ** 27);
  expect(() => slabLayoutFor(wholeGrid(jobFor('B3/S23:T2000000000,1')), limits)).toThrow(/too wide/);
});

test('the trial ends on the fastest plan, and a job that is short beside its compiling has none', () => {
  const tuner = new Tuner(jobFor('B3/S23').rule, { vendor: 'nvidia', isSoftware: false }, DEPTHS);
  const first = tuner.plan;
  for (let batch = 0; batch < 20; batch++)
    tuner.record(tuner.plan, 1, { running: 30, compiling: batch === 0 ? 400 : 0 });
  expect(tuner.plan).toBe(first);
  const speedOf = ({ basis, shape, depth }) => 100 + 9 * (basis === 'binary') + 5 * (shape === SHAPES[2]) + depth;
  for (let batch = 0; batch < 50; batch++) tuner.record(tuner.plan, speedOf(tuner.plan), { running: 20, compiling: 0 });
  expect([tuner.isSettled, tuner.plan]).toEqual([true, { basis: 'binary', shape: SHAPES[2], depth: 32 }]);
});
