// Runs small jobs, mostly in the default rule, and collects the machine code of every kernel that they ask for.

import { installPlatform } from '../../src/base/platform.js';
import { surveyKernel } from '../../src/engines/bytes/survey.js';
import { BitLeaves } from '../../src/engines/hashlife/bit-leaves.js';
import { ByteLeaves } from '../../src/engines/hashlife/byte-leaves.js';
import { circuitBaseCase } from '../../src/engines/hashlife/code/base-case.js';
import { enterKernel, internKernel, roundKernel, weighKernel } from '../../src/engines/hashlife/code/kernels.js';
import { layoutFor } from '../../src/engines/hashlife/layout.js';
import { tilesEngine } from '../../src/engines/tiles/index.js';
import { randomPattern } from '../../src/formats/random.js';
import { MAX_ARENA_BYTES } from '../../src/kernels/runtime/arena-size.js';
import { wasmBackendFor } from '../../src/kernels/wasm/backend.js';
import { AVX2_TARGET, AVX512_TARGET, emitX86 } from '../../src/kernels/x86/emit.js';
import { parseRule } from '../../src/rule/parse.js';
import { ERRAND_NAMES, errandKernel } from '../../src/search/kernel/errands.js';
import { planeKernels } from '../../src/search/kernel/soup-grid.js';
import { INFINITE_GRID } from '../../src/topology/grid.js';
import { Universe } from '../../src/universe/universe.js';

/** The machine code by back end, and where each kernel lies in it. */
export const code = { avx2: Buffer.alloc(0), avx512: Buffer.alloc(0) };
export const places = {};

/** Runs on WebAssembly, so that the building machine's processor does not matter. */
function recordingBackend(name, target) {
  let lastKey;
  return {
    ...target,
    name,
    maxArenaBytes: 4 * MAX_ARENA_BYTES,
    precompiled(key) {
      lastKey = key;
    },
    compile(program) {
      const start = code[name].length;
      code[name] = Buffer.concat([code[name], emitX86(program, target).bytes]);
      places[`${name} ${lastKey}`] = [start, code[name].length];
      return wasmBackendFor(target).compile(program);
    },
  };
}

const rule = parseRule('B3/S23');
const base = circuitBaseCase(rule);

for (const backend of [recordingBackend('avx2', AVX2_TARGET), recordingBackend('avx512', AVX512_TARGET)]) {
  installPlatform({ backend: () => backend });
  for (const folded of [false, true]) planeKernels(backend, rule, folded);
  for (const errand of ERRAND_NAMES) errandKernel(backend, errand, 1);
  for (const engine of ['tiles', 'hashlife']) {
    for (const generations of [1, 2, 3, 4, 1000, 1023, 100_000]) {
      const life = Universe.from('acorn', { engine });
      life.step(generations);
      if (life.population === 0n || !life.bounds) throw new Error(`${engine} lost the pattern`);
      life.dispose();
    }
  }
  const streams = Universe.from('glider', { engine: 'streamlife' });
  streams.step(2 ** 14);
  streams.dispose();
  const heap = layoutFor(base.format, base.words, false, 2);
  roundKernel(backend, heap, base);
  // What HashLife needs for any table, and for a rule of three states.
  for (const format of [new ByteLeaves(1), new BitLeaves(2)]) {
    const layout = layoutFor(format, 0, false);
    if (format.name === 'bytes' && backend.name !== 'avx2') continue;
    for (const kind of ['branch', 'leaf']) internKernel(backend, layout, kind);
    for (const kernelFor of [enterKernel, weighKernel]) kernelFor(backend, layout);
  }
  surveyKernel(backend);
  // A gun gets a longer ring of layers.
  const gun = Universe.from('gosper-gun', { engine: 'tiles' });
  gun.step(20_000);
  gun.dispose();
  for (const boundary of ['zero', 'periodic']) {
    const bounded = Universe.from(randomPattern({ width: 200, height: 200, boundary, seed: 'kernels' }), {
      engine: 'tiles',
    });
    bounded.step(100_000);
    bounded.dispose();
  }
  // Enough tiles for threads.
  const cells = randomPattern({ width: 2000, height: 2000, seed: 'kernels' }).data.cells;
  const job = { rule, grid: INFINITE_GRID, backend, threads: 2, memory: 2 ** 28, thresholds: { tileThreads: 0 } };
  const soup = tilesEngine.load(job, cells, 0n);
  soup.advance(100n, Infinity);
  soup.dispose();
}
