import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Scalar } from '../../../kernels/ir/program.js';
import { AT_EDGE, FLAGS } from '../layout.js';
import { STORE_HEADER } from '../store-header.js';
import type { AllocatorWriter } from './allocator.js';
import { SeamWriter } from './seams.js';
import { WrapWriter } from './wraps.js';

/** What lies beyond a bounded grid's edges: see grid-edges.ts. `planes` of the cells have ghosts. */
export interface TileEdges {
  readonly kind: 'walls' | 'wraps' | 'seams';
  readonly planes: number;
}

export const hasGhosts = (edges: TileEdges | undefined): edges is TileEdges => !!edges && edges.planes > 0;

/**
 * Copies border cells to their ghosts in the buffer that a task has written, and lists the readers of those that change:
 * for the tiles of a frontier, or for all if `first` is 0. Like the allocator it may return 0 for want of room, and doing it
 * again is harmless.
 */
export function copyGhosts(
  k: KernelBuilder,
  allocator: AllocatorWriter,
  { kind, planes }: TileEdges,
  [task, first, end]: readonly Scalar[],
): void {
  const { int } = k;
  const writer = new (kind === 'wraps' ? WrapWriter : SeamWriter)(k, allocator, task, planes);
  const isList = is(first, 'ne', 0);
  const size = allocator.read(STORE_HEADER.recordBytes);
  const cursor = k.variable(int.select(isList, first, size));
  const stop = int.select(isList, end, allocator.read(STORE_HEADER.end));
  const distance = int.select(isList, 4, size);
  k.loop(() => {
    k.exitIf(is(cursor, 'eq', stop));
    const tile = int.select(isList, int.and(int.load(cursor), ~15), cursor);
    k.if(is(int.load(tile, 4 * FLAGS), 'anyOf', AT_EDGE), () => writer.copyTile(tile));
    k.assign(cursor, int.add(cursor, distance));
  });
}
