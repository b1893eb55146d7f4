import { expect, test } from 'vitest';
import { advance, Pattern, randomPattern, readPattern, Universe } from '../../src/index.js';

function byEngine(pattern, generations, engine) {
  const universe = Universe.from(pattern, { engine });
  universe.step(generations);
  const later = universe.snapshot();
  universe.dispose();
  return later;
}

test.each(['B3/S23', 'B36/S23', 'B2-a/S12', 'B2/S34H', 'B013/S02', '345/2/4', 'W110', 'B3/S23:T12,9'])(
  'advance agrees with the reference engine in %s',
  (rule) => {
    for (let seed = 1; seed <= 8; seed++) {
      const width = seed > 6 && !rule.includes(':') ? 70 : 6;
      const pattern = randomPattern({ width, height: 5, seed, rule }).with({ generation: seed });
      const later = advance(advance(pattern, seed), 11);
      expect(later.equals(byEngine(pattern, seed + 11, 'reference'))).toBe(true);
      expect(later.generation).toBe(BigInt(2 * seed + 11));
    }
  },
);

test('advance goes on past the board, and leaps once nothing changes', () => {
  for (const [name, generations] of [
    ['acorn', 5206],
    ['lwss', 5001],
    ['glider', 10n ** 20n],
    ['pi-heptomino', 10n ** 20n + 1n],
  ]) {
    const pattern = readPattern(name).translate(-77, 1000);
    const later = advance(pattern, generations);
    expect(later.equals(byEngine(pattern, generations, 'hashlife'))).toBe(true);
    expect(later.name).toBe(pattern.name);
  }
  const far = readPattern('glider').translate(2n ** 80n, 0);
  expect(advance(far, 4).equals(far.translate(1, 1))).toBe(true);
  expect(advance(Pattern.fromCells([]), 5).population).toBe(0n);
  expect(() => advance(far, -1)).toThrow(/negative/);
  expect(() => advance('glider', 1)).toThrow(/expected a Pattern/);
});

test('a list of pairs gives the same cells whether or not it is tiny', () => {
  for (const far of [3, 31, 32, -32, -33, 2 ** 28, 2 ** 40]) {
    const pairs = [
      [-2, 5],
      [far - 2, 5],
      [-2, 5 + far],
      [-2, 5],
    ];
    const [pattern, plain] = [pairs, pairs.map(([x, y]) => ({ x, y }))].map((cells) => Pattern.fromCells(cells));
    expect([...pattern.cells()]).toEqual([...plain.cells()]);
    expect([pattern.population, pattern.bounds]).toEqual([3n, plain.bounds]);
  }
});

test('orient turns about the origin, and one hash covers all eight', () => {
  const images = {
    identity: (x, y) => [x, y],
    rotate90: (x, y) => [-y, x],
    rotate180: (x, y) => [-x, -y],
    rotate270: (x, y) => [y, -x],
    flipX: (x, y) => [-x, y],
    flipY: (x, y) => [x, -y],
    transpose: (x, y) => [y, x],
    antitranspose: (x, y) => [-y, -x],
  };
  const acorn = readPattern('acorn').translate(40, -7);
  const any = { anyOrientation: true };
  for (const [name, image] of Object.entries(images)) {
    expect(acorn.orient(name).equals(Pattern.fromCells([...acorn.cells()].map(({ x, y }) => image(x, y))))).toBe(true);
    expect(acorn.orient(name).hash(any)).toBe(acorn.hash(any));
  }
  expect(readPattern('diehard').hash(any)).not.toBe(acorn.hash(any));
  expect(() => acorn.orient('left')).toThrow(/rotate90/);
});
