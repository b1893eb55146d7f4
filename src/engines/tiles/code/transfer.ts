// Generated code that moves windows between the tiles' rows and vectors.
import type { KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar, Vector } from '../../../kernels/ir/program.js';
import { CORNER, DEPTH, FAR_CORNER, LEFT_COLUMNS, PARTS, PLANE_WORDS, RIGHT_COLUMNS, SIDE } from '../layout.js';
import { type Inside, maskOf } from './inside.js';
import { type Bands, bandsFromRows, rowsFromBands } from './window.js';

const LANES = [0, 1, 2, 3];

/** The rows at which groups of four are stored. The last two overlap, since 26 is no multiple of 4. */
const GROUPS = [0, 8, 16, 4, 12, 20, 22];

const loadRows = (k: KernelBuilder, bases: readonly Scalar[], word: number): Vector =>
  k.vec.loadBlocks(bases.map((base) => ({ base, offset: 4 * word })));

/** `links` has each block's links to the parts of its window, and `from` is the offset of a plane's rows. */
export function gather(k: KernelBuilder, links: readonly Scalar[], from: Scalar, plane: number): Bands {
  const { int, vec } = k;
  // One half at a time, so that the addresses fit in registers.
  const half = (leftPart: number, firstRow: number): Vector[] => {
    const sources = [leftPart, leftPart + 1].map((part) => links.map((at) => int.add(int.load(at, 4 * part), from)));
    const [lefts, rights] = sources;
    return Array.from(
      { length: CORNER / vec.lanes },
      (_, at) => 4 * (plane * PLANE_WORDS + firstRow + at * vec.lanes),
    ).flatMap((offset) =>
      vec.transposeBlocks(
        lefts.map((left, block) =>
          vec.or(vec.shr(vec.load(left, offset), FAR_CORNER), vec.shl(vec.load(rights[block], offset), CORNER)),
        ),
      ),
    );
  };
  return bandsFromRows(vec, [...half(0, FAR_CORNER), ...half(2, 0)]);
}

/**
 * Stores the middle of each window, which has moved `DEPTH` bits up, and returns which corners have changed: four bits
 * for each block. With `inside`, what lies outside the grid stays as it is.
 */
export function scatter(
  k: KernelBuilder,
  planes: readonly Bands[],
  targets: readonly Scalar[],
  inside?: Inside,
): Scalar {
  const { vec } = k;
  let upper: Vector | undefined;
  let lower: Vector | undefined;
  const merged = (sum: Vector | undefined, change: Vector, lanes: boolean[]): Vector | undefined => {
    if (!lanes.includes(true)) return sum;
    const part = lanes.includes(false) ? vec.and(change, vec.constant(lanes.map((lane) => -lane))) : change;
    return sum ? vec.or(sum, part) : part;
  };
  for (const [plane, bands] of planes.entries()) {
    const results = GROUPS.map((first) => {
      const word = plane * PLANE_WORDS + first;
      let rows = vec.shr(rowsFromBands(vec, bands, first + DEPTH), 2 * DEPTH);
      const old = loadRows(k, targets, word);
      let change = vec.xor(rows, old);
      if (inside) {
        const windowRows = LANES.map((lane) => DEPTH + first + lane);
        change = vec.and(change, maskOf(k, inside, windowRows, -DEPTH));
        rows = vec.xor(old, change);
      }
      const isUpper = LANES.map((lane) => first + lane < CORNER);
      const isLower = LANES.map((lane) => first + lane >= FAR_CORNER);
      [upper, lower] = [merged(upper, change, isUpper), merged(lower, change, isLower)];
      return { word, rows };
    });
    // A whole vector of one tile's rows takes one store, where its blocks would take one each.
    const inOrder = results.toSorted((a, b) => a.word - b.word);
    const whole = Math.floor(SIDE / vec.lanes) * vec.blocks;
    for (let at = 0; at < whole; at += vec.blocks) {
      const tiles = vec.transposeBlocks(inOrder.slice(at, at + vec.blocks).map(({ rows }) => rows));
      for (const [block, target] of targets.entries()) vec.store(target, 4 * inOrder[at].word, tiles[block]);
    }
    for (const { word, rows } of inOrder.slice(whole))
      for (const [block, target] of targets.entries()) vec.storeBlock(target, 4 * word, rows, block);
  }
  const halved = (a: Vector, b: Vector): Vector => vec.or(vec.zip('low', 32, a, b), vec.zip('high', 32, a, b));
  const halves = halved(upper as Vector, lower as Vector);
  return vec.nonZeroLanes(vec.and(halved(halves, halves), vec.constant([LEFT_COLUMNS, RIGHT_COLUMNS])));
}

/** Asks for the cache lines that `gather` and `scatter` will need for a tile. */
export function prefetchRows(k: KernelBuilder, links: Scalar, from: Scalar, target: Scalar, planes: number): void {
  const { int } = k;
  const touch = (buffer: Scalar, rows: readonly number[]): void => {
    for (let plane = 0; plane < planes; plane++)
      for (const row of rows) int.prefetch(buffer, 4 * (plane * PLANE_WORDS + row));
  };
  touch(target, [0, SIDE / 2, SIDE - 1]);
  for (let part = 0; part < PARTS; part++)
    touch(int.add(int.load(links, 4 * part), from), part < 2 ? [FAR_CORNER, SIDE - 1] : [0, CORNER - 1]);
}
