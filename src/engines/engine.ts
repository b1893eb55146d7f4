import type { Backend } from '../kernels/runtime/backend.js';
import type { Cells } from '../pattern/cells.js';
import type { Rule } from '../rule/rule.js';
import type { Grid } from '../topology/grid.js';

/** What to run, and with what. */
export interface Job {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly backend: Backend;
  readonly threads: number;
  /** The most bytes that the engine may hold. */
  readonly memory: number;
}

/** Cells that can advance. They have `planesFor(rule.states)` planes. */
export interface Engine extends Cells {
  readonly generation: bigint;
  /** The name of the GPU that holds the cells, if one does. */
  readonly adapter?: string | undefined;
  /**
   * Advances by at most `generations`, and returns soon after `deadline` (on `performance.now()`'s clock) if they are
   * not all done. `generation` tells how far it got. That may be nowhere, but repeated calls always get there.
   * On a `memory` error the cells are still right for `generation`.
   */
  advance(generations: bigint, deadline: number): void;
  /** Does the work of the next `advance`, where that needs a device which this thread cannot wait for. */
  prepare?(generations: bigint, deadline: number): Promise<void> | undefined;
  /** Changes one cell of the grid in place. Without this, or when it returns false, an edit reloads the engine. */
  setCell?(x: bigint, y: bigint, state: number): boolean;
  dispose(): void;
}

export interface NamedEngine extends Engine {
  /** The engine that holds the cells now. */
  readonly name: EngineKind['name'];
}

export interface EngineKind {
  readonly name: 'dense' | 'tiles' | 'hashlife' | 'gpu' | 'reference';
  /** Why this engine cannot run the job, in words for the user; undefined when it can. */
  refusal(job: Job): string | undefined;
  /**
   * Copies the cells in, or throws a `memory` or `limit` error. They lie inside the grid, have as many planes as the
   * rule, and may be another engine.
   */
  load(job: Job, cells: Cells, generation: bigint): Engine;
}
