// Small kernels that keep a store in order. In TypeScript these would spend a short run waiting to be optimised.

import { defineKernel, is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import type { Arena } from '../../../kernels/runtime/arena.js';
import { type Backend, cachedKernel, type KernelFunction } from '../../../kernels/runtime/backend.js';
import {
  CORNER,
  FAR_CORNER,
  FLAGS,
  HEADER_WORDS,
  IN_USE,
  LEFT_COLUMNS,
  PLANE_WORDS,
  RIGHT_COLUMNS,
  SIDE,
  STAMP,
} from '../layout.js';
import { TASK } from '../task.js';
import { AllocatorWriter } from './allocator.js';
import { copyGhosts, type TileEdges } from './ghosts.js';
import { writePaste } from './paste.js';

interface RoutineShape {
  readonly backend: Backend;
  readonly planes: number;
  readonly edges: TileEdges;
}

/** Each gets the address of the store's header, then its own parameters. */
type RoutineWriter = (
  k: KernelBuilder,
  allocator: AllocatorWriter,
  parameters: readonly Scalar[],
  shape: RoutineShape,
) => void;

function forEachTile(k: KernelBuilder, allocator: AllocatorWriter, body: (tile: Scalar, size: Scalar) => void): void {
  allocator.forEachRecord((tile, size) =>
    k.if(is(k.int.load(tile, 4 * FLAGS), 'anyOf', IN_USE), () => body(tile, size)),
  );
}

/** Zeros an even number of words. */
function clear(k: KernelBuilder, first: Scalar, end: Scalar): void {
  const at = k.variable(first);
  k.loop(() => {
    k.exitIf(is(at, 'eq', end));
    for (const offset of [0, 4]) k.int.store(at, offset, 0);
    k.assign(at, k.int.add(at, 8));
  });
}

const union = (k: KernelBuilder, base: Scalar, firstWord: number, words: number): Scalar =>
  Array.from({ length: words }, (_, word) => k.int.load(base, 4 * (firstWord + word))).reduce((a, b) => k.int.or(a, b));

const WRITERS = {
  obtain: (k, allocator, [x, y]): void => k.return(allocator.obtain(x, y)),
  paste: writePaste,

  /** Fills empty buckets. */
  rehash(k, allocator): void {
    forEachTile(k, allocator, (tile) => allocator.hashIn(tile));
  },

  /** `AllocatorWriter.listReaders`, onto a task's woken tiles. Returns 1 when all are done. */
  adopt(k, allocator, [task, first, end]): void {
    const { int } = k;
    const [firstLink, stamp] = [int.load(task, 4 * TASK.firstLink), int.load(task, 4 * TASK.stamp)];
    allocator.listReaders(first, end, firstLink, stamp, int.add(task, 4 * TASK.woken));
    k.return(1);
  },

  /** `copyGhosts`. Returns 1 when all are done. */
  ghosts(k, allocator, parameters, { edges }): void {
    if (edges.ghosts) copyGhosts(k, allocator, edges.ghosts, parameters);
    k.return(1);
  },

  /** Appends the woken tiles and frontier of the other tasks to the first task's. Each has room for whole vectors. */
  join(k, _allocator, [tasks, end]): void {
    const { int, vec } = k;
    const task = k.variable(int.add(tasks, 4 * TASK.words));
    const append = (firstWord: number, endWord: number): void => {
      const [source, target] = [int.load(task, 4 * firstWord), int.load(tasks, 4 * endWord)];
      const bytes = int.sub(int.load(task, 4 * endWord), source);
      k.range(0, bytes, 4 * vec.lanes, (at) => vec.store(int.add(target, at), 0, vec.load(int.add(source, at))));
      int.store(tasks, 4 * endWord, int.add(target, bytes));
    };
    k.loop(() => {
      k.exitIf(is(task, 'eq', end));
      append(TASK.firstWoken, TASK.woken);
      append(TASK.firstFrontier, TASK.frontier);
      k.assign(task, int.add(task, 4 * TASK.words));
    });
  },

  /** Frees the tiles that are empty in every buffer and lack the stamp. */
  sweep(k, allocator, [stamp]): void {
    const { int, vec } = k;
    forEachTile(k, allocator, (tile, size) => {
      // The rows are whole cache lines, after the four that share one with the record's header.
      const isListed = is(int.load(tile, 4 * STAMP), 'eq', stamp);
      const cells = k.variable(int.select(isListed, 1, union(k, tile, HEADER_WORDS, 4)));
      const line = k.variable(int.add(tile, size));
      k.loop(() => {
        k.assign(line, int.sub(line, 64));
        k.exitIf(is(int.select(is(line, 'eq', tile), 1, cells), 'ne', 0));
        const vectors = Array.from({ length: 16 / vec.lanes }, (_, index) => vec.load(line, 4 * vec.lanes * index));
        k.assign(cells, vec.nonZeroLanes(vectors.reduce((a, b) => vec.or(a, b))));
      });
      k.if(is(cells, 'eq', 0), () => allocator.remove(tile));
    });
  },

  /** Lists the tiles that have the stamp, in the order of their records, and returns the list's end. */
  relist(k, allocator, [stamp, list]): void {
    const { int } = k;
    const end = k.variable(list);
    allocator.forEachRecord((tile) => {
      int.store(end, 0, tile);
      k.assign(end, int.select(is(int.load(tile, 4 * STAMP), 'eq', stamp), int.add(end, 4), end));
    });
    k.return(end);
  },

  /** Stamps and lists every tile, and returns the list's end. */
  listAll(k, allocator, [stamp, list]): void {
    const { int } = k;
    const end = k.variable(list);
    forEachTile(k, allocator, (tile) => {
      int.store(tile, 4 * STAMP, stamp);
      int.store(end, 0, tile);
      k.assign(end, int.add(end, 4));
    });
    k.return(end);
  },

  /** Empties every buffer but the one at this offset in a record. */
  clearOthers(k, allocator, [buffer], { planes }): void {
    const { int } = k;
    allocator.forEachRecord((tile, size) => {
      let from = int.add(tile, 4 * HEADER_WORDS);
      for (let plane = 0; plane < planes; plane++) {
        const kept = int.add(int.add(tile, buffer), 4 * plane * PLANE_WORDS);
        clear(k, from, kept);
        from = int.add(kept, 4 * SIDE);
      }
      clear(k, from, int.add(tile, size));
    });
  },

  /** Lists the tiles with cells in a buffer, each plus a bit for the corners that have them. Returns the list's end. */
  listLive(k, allocator, [buffer, list], { planes }): void {
    const { int } = k;
    const end = k.variable(list);
    allocator.forEachRecord((tile) => {
      const rows = int.add(tile, buffer);
      let corners: Int = 0;
      for (let plane = 0; plane < planes; plane++) {
        for (const [half, firstRow] of [0, FAR_CORNER].entries()) {
          const cells = union(k, rows, plane * PLANE_WORDS + firstRow, CORNER);
          for (const [side, columns] of [LEFT_COLUMNS, RIGHT_COLUMNS].entries())
            corners = int.or(corners, int.select(is(cells, 'anyOf', columns), 1 << (2 * half + side), 0));
        }
      }
      int.store(end, 0, int.or(tile, corners));
      k.assign(end, int.select(is(corners, 'eq', 0), end, int.add(end, 4)));
    });
    k.return(end);
  },
} satisfies Record<string, RoutineWriter>;

export type Routine = keyof typeof WRITERS;

export function bindRoutine(routine: Routine, shape: RoutineShape, arena: Arena): KernelFunction {
  const { backend, planes, edges } = shape;
  const write: RoutineWriter = WRITERS[routine];
  const variants: Partial<Record<Routine, string | number>> = {
    clearOthers: planes,
    listLive: planes,
    ghosts: edges.key,
  };
  return cachedKernel(backend, `tiles ${routine} ${variants[routine] ?? ''}`, () =>
    defineKernel(backend, (k, [header, ...parameters]) => write(k, new AllocatorWriter(k, header), parameters, shape)),
  ).bind(arena);
}
