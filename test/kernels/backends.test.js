import { describe, expect, test } from 'vitest';
import { defineKernel, is } from '../../src/kernels/ir/builder.js';
import { Arena } from '../../src/kernels/runtime/arena.js';
import { startCrew } from '../../src/kernels/runtime/crew.js';
import { wasmBackendFor } from '../../src/kernels/wasm/backend.js';
import { backends } from '../support/backends.js';
import { expectWorkersToHelp } from '../support/threads.js';
import { DATA_BYTES, randomProgram, randomWords } from './random-program.js';

function outcome(backend, program, arena, seed) {
  const next = randomWords(seed);
  const data = arena.words.subarray(0, DATA_BYTES / 4);
  data.set(data.map(next));
  return { result: backend.compile(program).bind(arena)(next(), next(), next(), next(), next()), data: data.join() };
}

describe.each(backends)('$label', (backend) => {
  const lanes = Array.from({ length: backend.vectorBytes / 4 }, (_, lane) => lane);

  test('runs a kernel with more values than WebAssembly has locals', () => {
    const program = defineKernel(backend, (k, [start]) => {
      const sum = k.variable(0);
      const step = k.int.add(start, 1);
      k.range(0, 3, 1, () => {
        let value = sum;
        for (let count = 0; count < 51_000; count++) value = k.int.add(value, step);
        k.assign(sum, value);
      });
      k.return(sum);
    });
    expect(backend.compile(program).bind(new Arena(64))(1, 0, 0, 0, 0)).toBe(3 * 51_000 * 2);
  });

  test.each([4, 12, 40])('gates on %i live vectors give the same in any order', (width) => {
    const write = (k, wrap) => {
      const next = randomWords(width);
      const below = (count) => (next() >>> 8) % count;
      const live = Array.from({ length: width }, (_, at) => k.vec.load(0, 4 * at));
      const sum = k.variable(0);
      wrap(() => {
        for (let row = 0; row < 30; row++) {
          live[below(width)] = k.vec.load(0, 4 * below(256));
          for (let gate = 0; gate < 8; gate++)
            live[below(width)] = k.vec[['add', 'xor', 'sub'][below(3)]](live[below(width)], live[below(width)]);
          k.vec.store(0, 2048 + 64 * row, k.vec.shr(live[below(width)], 1));
          k.assign(sum, k.int.add(k.int.mul(sum, 3), k.int.load(0, 4 * row)));
        }
      });
      k.vec.store(0, 3968, live.reduce(k.vec.xor));
      k.return(sum);
    };
    const plain = defineKernel(backend, (k) => write(k, (body) => body()));
    const free = defineKernel(backend, (k) => write(k, (body) => k.inAnyOrder(body)));
    expect(outcome(backend, free, new Arena(DATA_BYTES), 1)).toEqual(outcome(backend, plain, new Arena(DATA_BYTES), 1));
    const orderOf = ({ body }) => body.map(({ op }) => op).join();
    if (width === 4) expect(orderOf(free) !== orderOf(plain)).toBe(backend.vectorBytes === 32);
  });

  /** Applies an operation to the vectors 0, 1, 2, ... and 100, 101, 102, ... */
  function vectorResult(operate) {
    const arena = new Arena(1024);
    const program = defineKernel(backend, ({ vec }) => {
      vec.store(0, 0, operate(vec, vec.constant(lanes), vec.constant(lanes.map((lane) => lane + 100))));
    });
    backend.compile(program).bind(arena)(0, 0, 0, 0, 0);
    return [...arena.words.subarray(0, lanes.length)];
  }

  test('moves lanes as documented', () => {
    expect(vectorResult((vec, a, b) => vec.slide(a, b, 3))).toEqual([...lanes.slice(3), 100, 101, 102]);
    expect(vectorResult((vec, a) => vec.permute(a, lanes.toReversed()))).toEqual(lanes.toReversed());
    expect(vectorResult((vec, a, b) => vec.zip('high', 32, a, b)).slice(0, 4)).toEqual([2, 102, 3, 103]);
    expect(vectorResult((vec, a, b) => vec.andNot(b, a))).toEqual(lanes.map((lane) => (lane + 100) & ~lane));
    expect(vectorResult((vec, a, b) => vec.blend(vec.constant(3), a, b))).toEqual(lanes.map((lane) => lane + 100));
    expect(vectorResult((vec, a) => vec.splat(vec.nonZeroLanes(a)))[0]).toBe(2 ** lanes.length - 2);
  });

  test('exchanges a word only if it holds what is expected', () => {
    const arena = new Arena(1024);
    const program = defineKernel(backend, (k, [at, expected, value]) =>
      k.return(k.int.compareExchange(at, 4, expected, value)),
    );
    const exchange = backend.compile(program).bind(arena);
    arena.words[3] = 7;
    expect([exchange(8, 6, 1, 0, 0), arena.words[3]]).toEqual([7, 7]);
    expect([exchange(8, 7, -1, 0, 0), arena.words[3]]).toEqual([7, -1]);
  });

  test('loops and branches', () => {
    const countCollatzSteps = defineKernel(backend, (k, [start]) => {
      const [n, steps] = [k.variable(start), k.variable(0)];
      k.loop(() => {
        k.exitIf(is(n, 'eq', 1));
        k.assign(n, k.int.select(is(k.int.and(n, 1), 'eq', 0), k.int.shr(n, 1), k.int.add(k.int.mul(n, 3), 1)));
        k.assign(steps, k.int.add(steps, 1));
      });
      k.return(steps);
    });
    expect(backend.compile(countCollatzSteps).bind(new Arena(1))(27, 0, 0, 0, 0)).toBe(111);
  });

  test('reaches the top of an arena that has grown past 2 GB', () => {
    const arena = new Arena(1, { maxBytes: 2 ** 32 });
    const poke = backend.compile(defineKernel(backend, (k, [at, value]) => k.int.store(at, 4, value))).bind(arena);
    arena.growTo(2 ** 31 + 64);
    poke(2 ** 31, 7, 0, 0, 0);
    expect(arena.words[2 ** 29 + 1]).toBe(7);
  });

  test('a crew does every task once, round after round', () => {
    const addTo = defineKernel(backend, (k, [task, amount]) => {
      const at = k.int.shl(task, 2);
      k.range(0, amount, 1, () => k.int.store(at, 0, k.int.add(k.int.load(at), 1)));
    });
    expectWorkersToHelp((counted) => {
      const arena = new Arena(4096, { backend, shared: true });
      const crew = startCrew(backend.compile(addTo), arena, 3);
      counted(() => {
        for (let round = 0; round < 2000; round++) crew.run(1, 9, 5000, 0, 0, 0);
      });
      crew.dispose();
      expect([...arena.words.subarray(0, 10)]).toEqual([0, ...Array(8).fill(1e7), 0]);
    });
  });
});

describe.each(backends.filter(({ name }) => name !== 'wasm'))('$label', (backend) => {
  test('reaches past 4 GB, and keeps what the arena held', () => {
    const arena = new Arena(1, { backend, maxBytes: 2 ** 33, wide: true });
    const copyFirstWord = defineKernel(backend, (k, [to]) => k.int.store(to, 4, k.int.load(0)), { addressUnit: 4 });
    const call = backend.compile(copyFirstWord).bind(arena);
    arena.words[0] = 7;
    arena.growTo(2 ** 32 + 64);
    call(2 ** 30, 0, 0, 0, 0);
    expect(arena.words[2 ** 30 + 1]).toBe(7);
    expect(() => arena.growTo(2 ** 34)).toThrow(/memory/);
  });

  test('agrees with WebAssembly on random programs', () => {
    const arena = new Arena(DATA_BYTES);
    for (let seed = 0; seed < Number(process.env.LIFEKIT_PROGRAMS ?? 120); seed++) {
      const program = randomProgram(backend, seed);
      const expected = outcome(wasmBackendFor(backend), program, arena, seed);
      expect(outcome(backend, program, arena, seed), `seed ${seed}`).toEqual(expected);
    }
  });
});
