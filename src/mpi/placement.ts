import type { CycleMemory } from '../analysis/cycles/finder.js';
import type { Box } from '../base/box.js';
import type { Holding } from '../checkpoint/resumable.js';
import type { EngineName } from '../engines/settings.js';
import type { Cells } from '../pattern/cells.js';
import type { PatternData } from '../pattern/pattern.js';
import type { SaveOptions } from '../platform/node/files/patterns.js';
import type { RunOptions, Stability } from '../universe/simulation.js';

export type Details = Omit<PatternData, 'cells' | 'generation'>;

/** What a slice of a run came to. */
export interface Outcome {
  readonly stable: Stability | undefined;
  /** Whether the cells would be better off in the other placement. Only rank 0 knows. */
  readonly shouldMove: boolean;
}

/** Where a cluster's cells are: on rank 0 alone, or shared. Every rank has to make each call, but for the first five and `dispose`. */
export interface Placement {
  readonly generation: bigint;
  readonly engine: EngineName;
  readonly adapter: string | undefined;
  readonly holding: Holding;
  /** This rank's cells. */
  readonly own: Cells;
  cycleMemory: CycleMemory | undefined;
  population(): bigint;
  statePopulations(): bigint[] | undefined;
  bounds(): Box | null;
  /** A lasting copy, on every rank. */
  cellsIn(box: Box): Cells;
  save(path: string, options: SaveOptions): void;
  /** Calls `read` on rank 0, with all of the cells. */
  readOnFirstRank(read: (cells: Cells) => void): void;
  /** Goes some of the way, in a fraction of a second. */
  runSlice(target: bigint, options: RunOptions): Promise<Outcome>;
  dispose(): void;
}
