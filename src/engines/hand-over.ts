import { LifeError } from '../base/errors.js';
import { type Cells, ForwardingCells } from '../pattern/cells.js';
import type { NamedEngine } from './engine.js';

/** From an engine that runs on a bounded grid only while the cells keep clear of its edges. */
export class EdgeReached extends LifeError {
  constructor() {
    super('limit', 'the pattern is too near an edge of the grid for the hashlife engine');
  }
}

type Start = (cells: Cells, generation: bigint) => NamedEngine;

/** Runs the first engine until the cells near an edge, and the second from then on. */
export class HandOver extends ForwardingCells implements NamedEngine {
  readonly planes: number;
  protected cells: NamedEngine;

  constructor(
    first: Start,
    private readonly second: Start,
    cells: Cells,
    generation: bigint,
  ) {
    super();
    this.planes = cells.planes;
    try {
      this.cells = first(cells, generation);
    } catch (error) {
      if (!(error instanceof EdgeReached)) throw error;
      this.cells = second(cells, generation);
    }
  }

  get name(): NamedEngine['name'] {
    return this.cells.name;
  }

  get generation(): bigint {
    return this.cells.generation;
  }

  advance(generations: bigint, deadline: number): void {
    const engine = this.cells;
    try {
      engine.advance(generations, deadline);
    } catch (error) {
      if (!(error instanceof EdgeReached)) throw error;
      this.cells = this.second(engine, engine.generation);
      engine.dispose();
    }
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    return this.cells.setCell?.(x, y, state) ?? false;
  }

  dispose(): void {
    this.cells.dispose();
  }
}
