import { wordsFor } from '../base/bits.js';
import { LifeError } from '../base/errors.js';
import { platform } from '../base/platform.js';
import { randomPattern } from '../formats/random.js';
import { describe, toBounded, toCount } from '../pattern/arguments.js';
import { withoutIdleMarks } from '../pattern/marks.js';
import { Pattern } from '../pattern/pattern.js';
import type { PatternSource } from '../pattern/source.js';
import { cellSeenAt } from '../topology/edges.js';
import { type Grid, hasPlainEdges, MAX_GRID_SIDE } from '../topology/grid.js';
import { Universe } from '../universe/universe.js';

declare module '../base/platform.js' {
  interface Platform {
    patternFiles?: PatternFiles;
  }
}

interface PatternFiles {
  load(path: string): Pattern;
  save(path: string, source: PatternSource, options: { format: 'rle' }): void;
}

function patternFiles(): PatternFiles {
  if (platform.patternFiles) return platform.patternFiles;
  throw new LifeError('unsupported', 'dump and load need a file system, so they work in Node only');
}

export type Boundary = 'zero' | 'reflect' | 'periodic';

export interface EvolveOptions {
  /** Stops after the first generation that changes nothing. */
  readonly stopIfStatic?: boolean;
  /** Called after each generation. */
  readonly onGeneration?: (grid: FiniteGrid) => void;
}

export interface PrintOptions {
  /** Includes the ring of ghost cells, which show what lies across each edge. */
  readonly boundary?: boolean;
  /** What stands for a dead cell and for a live one: `' X'` by default. */
  readonly symbols?: string | readonly [dead: string, live: string];
}

const BOUNDARIES: readonly Boundary[] = ['zero', 'reflect', 'periodic'];

function boundaryFrom(prefix: string): Boundary {
  const boundary =
    prefix === '' ? undefined : BOUNDARIES.find((name) => name.startsWith(prefix.replace(/^reflecting$/, 'reflect')));
  if (boundary) return boundary;
  throw new LifeError(
    'argument',
    `a boundary is zero, reflect or periodic, or a prefix of one, not ${describe(prefix)}`,
  );
}

/** An n×n grid of Conway's Life, half filled at random. Rows and columns count from 0 at the top left. */
export class FiniteGrid {
  #universe: Universe;

  /** Without a seed, every grid is different. */
  constructor(n: number = 10, boundary: string = 'zero', { seed = Math.random() }: { seed?: string | number } = {}) {
    const side = toBounded(n, 'n', 1, MAX_GRID_SIDE);
    const soup = randomPattern({ width: side, height: side, seed: String(seed), boundary: boundaryFrom(boundary) });
    this.#universe = Universe.from(soup, { engine: 'dense' });
  }

  /** Reads what `dump` wrote. Node only. */
  static load(path: string): FiniteGrid {
    const pattern = new Pattern(withoutIdleMarks(patternFiles().load(path).data));
    const { grid, rule } = pattern.data.space;
    if (!hasPlainEdges(grid) || grid.width !== grid.height || rule.states !== 2) {
      const wanted = 'two states on a square grid with zero, reflect or periodic edges';
      throw new LifeError('format', `${path}: a FiniteGrid has ${wanted}, but the file's rule is ${pattern.rule}`);
    }
    const loaded = new FiniteGrid(1);
    loaded.#restart(pattern);
    return loaded;
  }

  get n(): number {
    return this.#grid.width;
  }

  get boundary(): Boundary {
    const { kind } = this.#grid;
    return kind === 'torus' ? 'periodic' : (kind as Boundary);
  }

  get generation(): number {
    return Number(this.#universe.generation);
  }

  /** 1 for a live cell and 0 for a dead one. */
  get(row: number, col: number): number {
    return this.#universe.get(this.#coordinate(col, 'col'), this.#coordinate(row, 'row'));
  }

  set(row: number, col: number, alive: boolean | number = true): void {
    this.#universe.set(this.#coordinate(col, 'col'), this.#coordinate(row, 'row'), alive ? 1 : 0);
  }

  /** Changes what lies beyond the edges. The cells and the generation stay. */
  applyBoundary(kind: string): void {
    this.#restart(this.#universe.snapshot(), boundaryFrom(kind));
  }

  evolve(generations: number | bigint = 1, { stopIfStatic = false, onGeneration }: EvolveOptions = {}): void {
    const count = toCount(generations, 'the number of generations');
    if (!stopIfStatic && !onGeneration) {
      this.#universe.step(count);
      return;
    }
    for (let done = 0n, isStatic = false; done < count && !isStatic; done++) {
      const before = stopIfStatic ? this.#rows() : undefined;
      this.#universe.step();
      isStatic = before !== undefined && this.#rows().every((word, index) => word === before[index]);
      onGeneration?.(this);
    }
  }

  /** Prints one character a cell on the console. */
  print(options: PrintOptions = {}): void {
    console.log(this.toString(options));
  }

  /** What `print` prints. */
  toString({ boundary = false, symbols = ' X' }: PrintOptions = {}): string {
    const signs = Array.from(symbols);
    if (signs.length !== 2) throw new LifeError('argument', 'symbols has to hold two: one for dead, and one for live');
    const [grid, rows, span] = [this.#grid, this.#rows(), wordsFor(this.n)];
    const ring = boundary ? 1 : 0;
    const places = Array.from({ length: this.n + 2 * ring }, (_, index) => index - ring);
    const signAt = (row: number, col: number): string => {
      const seen = cellSeenAt(grid, col, row);
      return signs[seen ? (rows[seen[1] * span + (seen[0] >> 5)] >>> (seen[0] & 31)) & 1 : 0];
    };
    return places.map((row) => places.map((col) => signAt(row, col)).join('')).join('\n');
  }

  /** Saves the cells, boundary and generation as RLE, whatever the extension. Node only. */
  dump(path: string): void {
    patternFiles().save(path, this.#universe, { format: 'rle' });
  }

  get #grid(): Grid {
    return this.#universe.data.space.grid;
  }

  #coordinate(index: number, name: string): number {
    return toBounded(index, name, 0, this.n - 1) - Math.floor(this.n / 2);
  }

  #rows(): Int32Array {
    const { n } = this;
    const corner = BigInt(this.#coordinate(0, 'row'));
    const rows = new Int32Array(n * wordsFor(n));
    this.#universe.data.cells.readRows({ x: corner, y: corner, width: n, height: n }, rows);
    return rows;
  }

  #restart(pattern: Pattern, boundary?: Boundary): void {
    const universe = Universe.from(pattern, { engine: 'dense', boundary });
    this.#universe.dispose();
    this.#universe = universe;
  }
}
