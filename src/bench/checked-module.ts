// A step's module, whose cells are held to an engine's.
import { resolve } from 'node:path';
import { type Box, intersectBoxes } from '../base/box.js';
import { printable } from '../formats/stream/bytes.js';
import { Pattern } from '../pattern/pattern.js';
import { treeOfStates } from '../pattern/states-in-bytes.js';
import { movedTree } from '../pattern/transform.js';
import { TreeCells } from '../pattern/tree-cells.js';
import { cellSeenAt } from '../topology/edges.js';
import { gridBox } from '../topology/grid.js';
import { Universe } from '../universe/universe.js';
import { ModuleProcess, StepFault, type StepFile } from './module-process.js';

const BOUNDARIES: Readonly<Record<string, string>> = { infinite: 'none', torus: 'periodic' };
/** How long the search for the first wrong generation may take. */
const SEARCH_MS = 10_000;

export class CheckedModule {
  generation = 0;
  private readonly process: ModuleProcess;
  private readonly isPlane: boolean;
  /** The module's cell 0,0 is this box's corner. */
  private readonly box: Box;

  constructor(
    private readonly file: StepFile,
    private readonly start: Pattern,
  ) {
    const { grid } = start.data.space;
    this.process = new ModuleProcess(file);
    this.isPlane = grid.kind === 'infinite';
    this.box = (this.isPlane && start.bounds) || gridBox(grid);
  }

  /** Gives its name. */
  async load(): Promise<string> {
    const { box, start } = this;
    const { kind } = start.data.space.grid;
    const [width, height] = [Number(box.width), Number(box.height)];
    const cells = width > 0 ? Universe.from(start).readCells(undefined, box) : new Uint8Array(0);
    const grid = { width, height, boundary: BOUNDARIES[kind] ?? kind, cells };
    return printable(await this.process.call('load', resolve(this.file.path), grid));
  }

  /** Like `step`, it gives the seconds that it took. */
  restart(): Promise<number> {
    this.generation = 0;
    return this.process.call('create');
  }

  step(generations: number): Promise<number> {
    this.generation += generations;
    return this.process.call('step', generations);
  }

  /** Its cells, if they are right. Otherwise it starts again, to find where it first goes wrong. */
  async verified(): Promise<Pattern> {
    const { generation } = this;
    const cells = await this.read();
    const reference = Universe.from(this.start);
    reference.step(generation);
    const expected = reference.snapshot();
    reference.dispose();
    if (cells.equals(expected)) return cells;
    const first = await this.firstFault(generation);
    if (first) throw first;
    const isSearched = this.generation > generation;
    const when = isSearched ? 'when step takes many at once' : `though right up to ${this.generation - 1}`;
    throw this.faultIn(cells, expected, `by generation ${generation}, ${when}`);
  }

  dispose(): void {
    this.process.dispose();
  }

  private async firstFault(last: number): Promise<StepFault | undefined> {
    const reference = Universe.from(this.start);
    await this.restart();
    let before: Pattern | undefined;
    for (const end = performance.now() + SEARCH_MS; this.generation <= last && performance.now() < end; ) {
      const [cells, expected] = [await this.read(), reference.snapshot()];
      if (!cells.equals(expected))
        return this.faultIn(cells, expected, `first at generation ${this.generation}`, before);
      before = expected;
      reference.step();
      await this.step(1);
    }
    return undefined;
  }

  private faultIn(cells: Pattern, expected: Pattern, when: string, before?: Pattern): StepFault {
    const wrong = cells.difference(expected).union(expected.difference(cells));
    const [{ x, y }] = wrong.cells();
    const [column, row] = [x - this.box.x, y - this.box.y];
    const [is, should] = expected.get(x, y) ? ['dead', 'alive'] : ['alive', 'dead'];
    const others = wrong.population > 1n ? `, the first of ${wrong.population} cells that differ` : '';
    const message = `wrong ${when}: the cell at x ${column}, y ${row} is ${is}, and should be ${should}${others}`;
    return new StepFault(message, before && this.surroundings(before, x, y));
  }

  /** A cell and its neighbours. Those beyond an edge are in brackets. */
  private surroundings(pattern: Pattern, x: bigint, y: bigint): string[] {
    const { box, isPlane } = this;
    const lines = [-1n, 0n, 1n].map((dy) =>
      [-1n, 0n, 1n].map((dx) => {
        const place = { x: x + dx, y: y + dy, width: 1n, height: 1n };
        if (isPlane || intersectBoxes(box, place)) return ` ${pattern.get(place.x, place.y) ? 'O' : '.'} `;
        const seen = cellSeenAt(pattern.data.space.grid, Number(place.x - box.x), Number(place.y - box.y));
        return `(${seen && pattern.get(box.x + BigInt(seen[0]), box.y + BigInt(seen[1])) ? 'O' : '.'})`;
      }),
    );
    const neighbours = lines.flat().filter((cell, index) => index !== 4 && cell.includes('O')).length;
    const beyond = lines.flat().some((cell) => cell.startsWith('('))
      ? ' Those in brackets are what shows beyond the edge.'
      : '';
    return [
      `A generation before, ${neighbours} of its neighbours lived (O).${beyond}`,
      ...lines.map((line) => `  ${line.join('')}`),
    ];
  }

  private async read(): Promise<Pattern> {
    const { box, start } = this;
    let tree: ReturnType<typeof treeOfStates>;
    if (this.isPlane) {
      const places = await this.process.call('liveCells');
      const live = Array.from({ length: places.length / 2 }, (_, cell): [number, number] => [
        places[2 * cell],
        places[2 * cell + 1],
      ]);
      tree = Pattern.fromCells(live).data.cells.tree();
    } else tree = treeOfStates(await this.process.call('readCells'), Number(box.width), 1);
    return new Pattern({ ...start.data, cells: new TreeCells(movedTree(tree, box.x, box.y)) });
  }
}
