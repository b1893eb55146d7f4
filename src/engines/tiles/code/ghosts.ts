import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { AT_EDGE, FLAGS } from '../layout.js';
import { STORE_HEADER } from '../store-header.js';
import type { AllocatorWriter } from './allocator.js';

/** Writes the code that copies a tile's border cells to their ghosts. */
export type GhostWriter = (k: KernelBuilder, allocator: AllocatorWriter, task: Scalar, tile: Scalar) => void;

/** What lies beyond a bounded grid's edges: see grid-edges.ts. */
export interface TileEdges {
  readonly kind: 'walls' | 'wraps' | 'seams';
  /** Names all that the code depends on. */
  readonly key: string;
  /** The words of a store's header from `STORE_HEADER.seamCount` on. */
  readonly words: readonly number[];
  /** Walls have no ghosts. */
  readonly ghosts?: GhostWriter;
}

export const WALLS: TileEdges = { kind: 'walls', key: 'walls', words: [] };

/**
 * Copies border cells to their ghosts in the buffer that a task has written, and lists the readers of those that change:
 * for the tiles of a frontier, or for all if `first` is 0. Like the allocator it may return 0 for want of room, and doing it
 * again is harmless.
 */
export function copyGhosts(
  k: KernelBuilder,
  allocator: AllocatorWriter,
  ghosts: GhostWriter,
  [task, first, end]: readonly Scalar[],
): void {
  const { int } = k;
  const isList = is(first, 'ne', 0);
  const size = allocator.read(STORE_HEADER.recordBytes);
  const cursor = k.variable(int.select(isList, first, size));
  const stop = int.select(isList, end, allocator.read(STORE_HEADER.end));
  const distance = int.select(isList, 4, size);
  k.loop(() => {
    k.exitIf(is(cursor, 'eq', stop));
    const tile = int.select(isList, int.and(int.load(cursor), ~15), cursor);
    k.if(is(int.load(tile, 4 * FLAGS), 'anyOf', AT_EDGE), () => ghosts(k, allocator, task, tile));
    k.assign(cursor, int.add(cursor, distance));
  });
}
