import { defineKernel, is } from '../../src/kernels/ir/builder.js';

export const DATA_BYTES = 4096;
const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge', 'below', 'notBelow', 'anyOf', 'noneOf'];

/** A seeded source of 32-bit integers. */
export function randomWords(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) ^ (mixed >>> 13);
  };
}

/**
 * A kernel that uses every instruction, with nested branches and loops, and more live values than there are
 * registers. It touches only the first DATA_BYTES of its arena, and leaves a trace of every value there.
 */
export function randomProgram(target, seed, length = 120) {
  const next = randomWords(seed);
  const below = (count) => (next() >>> 8) % count;
  const pick = (list) => list[below(list.length)];

  return defineKernel(target, (k, parameters) => {
    const { int, vec } = k;
    const scalarVariables = Array.from({ length: 1 + below(14) }, () => k.variable(next()));
    const vectorVariables = Array.from({ length: 3 }, (_, i) => k.variable(vec.load(64 * i)));

    function block(outerScalars, outerVectors, count, depth, inLoop) {
      const [scalars, vectors] = [[...outerScalars], [...outerVectors]];
      const [s, v] = [() => pick(scalars), () => pick(vectors)];
      const constant = () => pick([0, 1, -1, 127, 128, -128, -129, next()]);
      const any = () => (below(3) ? s() : constant());
      const condition = () => is(any(), pick(COMPARISONS), any());
      const base = () => (below(4) ? int.add(int.and(s(), 1023), 1024) : 1024 + below(1024));
      const offset = () => pick([0, 4, -4, 16, 64, -64, 127, 128, 1024, below(2000) - 1000]);
      const inner = (nowInLoop) => () => block(scalars, vectors, below(count >> 1), depth + 1, nowInLoop);
      const lanes = (make) => Array.from({ length: vec.lanes }, make);
      const moves = [
        () => scalars.push(int[pick(['add', 'sub', 'mul', 'and', 'or', 'xor', 'shl', 'shr', 'sar'])](any(), any())),
        () => scalars.push(int[pick(['add', 'sub', 'xor'])](s(), s())),
        () => scalars.push(int.rotl(s(), below(32))),
        () => scalars.push(int[pick(['bitCount', 'leadingZeros', 'trailingZeros'])](s())),
        () => scalars.push(int.select(condition(), any(), any())),
        () => scalars.push(int.load(base(), offset(), pick([8, 16, 32]))),
        () => scalars.push(vec.nonZeroLanes(vec.and(v(), vec.constant(1 << below(32))))),
        () => scalars.push(vec.lane(v(), below(vec.lanes))),
        () => int.store(base(), offset(), any(), pick([8, 16, 32])),
        () => int.prefetch(base(), offset()),
        () => {
          const [word, at] = [int.and(any(), 60), 4 * below(8)];
          const held = int.compareExchange(word, at, below(2) ? int.load(word, at) : any(), any());
          if (below(2)) scalars.push(held);
          else int.fence();
        },
        () => k.assign(pick(scalarVariables), any()),
        () => k.assign(pick(vectorVariables), v()),
        () => {
          const local = k.variable(any());
          scalars.push(int.add(local, 1), local);
          k.assign(local, int.xor(local, s()));
        },
        () => vectors.push(vec.constant(lanes(next))),
        () => vectors.push(vec.splat(s())),
        () => vectors.push(vec.load(base(), offset())),
        () =>
          vectors.push(vec.loadBlocks(Array.from({ length: vec.blocks }, () => ({ base: base(), offset: offset() })))),
        () =>
          vectors.push(
            vec[pick(['and', 'or', 'xor', 'andNot', 'addBytes', 'add', 'sub', 'mul', 'min', 'max'])](v(), v()),
          ),
        () => vectors.push(vec[pick(['add', 'sub', 'min', 'excess'])](v(), v(), pick([8, 16, 32]))),
        () => vectors.push(vec[pick(['blend', 'orDifference'])](v(), v(), v())),
        () => vectors.push(target.basis === 'ternary' ? vec.lookup(v(), v(), v(), below(256)) : vec.not(v())),
        () => vectors.push(vec.shiftBy(pick(['left', 'right']), v(), int.and(any(), 31))),
        () => vectors.push(vec[pick(['shl', 'shr'])](v(), below(40), pick([16, 32, 64]))),
        () => vectors.push(vec.shuffle(v(), vec.and(v(), vec.constant(0x8f0f0f8f)))),
        () => vectors.push(vec.zip(pick(['low', 'high']), pick([8, 16, 32, 64]), v(), v())),
        () => vectors.push(vec.unzipBlocks(below(2), v(), v())),
        () => vectors.push(vec.slide(v(), v(), below(vec.lanes + 1))),
        () =>
          vectors.push(
            vec.permute(
              v(),
              lanes(() => below(vec.lanes)),
            ),
          ),
        () => {
          const order = [below(4), below(4), below(4), below(4)];
          vectors.push(
            vec.permute(
              v(),
              lanes((_, lane) => (lane & ~3) + order[lane & 3]),
            ),
          );
        },
        () => vec.store(base(), offset(), v()),
        () => vec.storeBlock(base(), offset(), v(), below(vec.blocks)),
      ];
      const branches = [
        () => k.if(condition(), inner(inLoop), below(2) ? inner(inLoop) : undefined),
        () => k.range(0, int.and(s(), 3), 1, inner(true)),
        () => inLoop && k.exitIf(condition()),
        () => depth > 0 && k.if(is(int.and(s(), 63), 'eq', 21), () => k.return(any())),
      ];
      for (let i = 0; i < count; i++) pick(count > 3 && below(40) < seed % 4 ? branches : moves)();

      int.store(
        0,
        0,
        scalars.reduce((sum, value) => int.add(int.mul(sum, 31), value), int.load(0)),
      );
      vec.store(
        64,
        0,
        vectors.reduce((sum, value) => vec.add(vec.add(sum, vec.shl(sum, 5)), value), vec.load(64)),
      );
    }

    block([...parameters, ...scalarVariables], vectorVariables, length, 0, false);
    k.return(scalarVariables[0]);
  });
}
