import { lowestBit } from '../../base/bits.js';
import { codeOfState, planesFor, stateOfCode } from '../../base/planes.js';
import { Arena } from '../../kernels/runtime/arena.js';
import type { Backend, Kernel, KernelFunction } from '../../kernels/runtime/backend.js';
import type { Cell } from '../../pattern/shape.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import { type Area, greater, lesser } from './area.js';
import { ashTilesKernel } from './ash-tiles.js';
import { changesKernel } from './changes.js';
import { type Errand, errandKernel } from './errands.js';
import { type Fold, isFolded, writeSeamTables } from './fold.js';
import { ENVELOPE, soupKernel } from './kernel.js';
import { AT, BLOCKED, COLUMNS, INNER_COLUMNS, INTERVAL, PLANE_STRIDE, ROWS, STEP, STRIP_WORDS } from './layout.js';
import { lookKernel } from './look.js';
import { writeQueueTables } from './next-queue.js';
import { smallPiecesKernel } from './small-pieces.js';

export const stripOf = (x: number): number => (x / COLUMNS) | 0;

/** The tile that holds a row of a strip. */
export const tileAt = (strip: number, y: number): number => ((strip * STRIP_WORDS + y) / ROWS) | 0;

/** The bits of a strip's word that lie in some columns. */
const columnsIn = (left: number, right: number, strip: number): number =>
  (((2 << lesser(right - strip * COLUMNS, COLUMNS - 1)) - 1) & (-1 << greater(left - strip * COLUMNS, 0))) << STEP;

/** The kernels that every plane needs. */
export const planeKernels = (backend: Backend, rule: CircuitRule, folded: boolean): Record<KernelName, Kernel> => ({
  step: soupKernel(backend, rule, folded),
  gatherChanges: changesKernel(backend),
  look: lookKernel(backend, planesFor(rule.states)),
  takeSmallPieces: smallPiecesKernel(backend, rule),
  list: ashTilesKernel(backend, 'list', planesFor(rule.states)),
  wipe: ashTilesKernel(backend, 'wipe', planesFor(rule.states)),
  clear: ashTilesKernel(backend, 'clear', planesFor(rule.states)),
  drawImages: ashTilesKernel(backend, 'drawImages', planesFor(rule.states)),
});

type KernelName = 'step' | 'gatherChanges' | 'look' | 'takeSmallPieces' | 'list' | 'wipe' | 'clear' | 'drawImages';

/** The plane that holds the regions (see layout.ts). Its callers keep every live cell away from the regions' edges. */
export class SoupGrid {
  readonly words: Int32Array;
  /** The word addresses of the plane now, and one step ago. */
  now = AT.planeA;
  before = AT.planeB;
  /** The word address of the queue that the last step worked through. */
  private surveyed = AT.queueB;
  readonly planes: number;
  /** How many tiles are listed at `AT.ash`. */
  ashTiles = 0;
  private queue = AT.queueA;
  private length = 0;
  private readonly arena: Arena;
  private readonly call: Record<KernelName, KernelFunction>;
  /** Many searches need few of these, so each is compiled when it is first called. */
  private readonly errands: Partial<Record<Errand, KernelFunction>> = {};

  constructor(
    private readonly backend: Backend,
    rule: CircuitRule,
    fold: Fold,
  ) {
    this.planes = planesFor(rule.states);
    this.arena = new Arena(4 * (AT.planeA + this.planes * PLANE_STRIDE), { backend, sparse: true });
    this.words = this.arena.words;
    const bound = Object.entries(planeKernels(backend, rule, isFolded(fold))).map(([name, kernel]) => [
      name,
      kernel.bind(this.arena),
    ]);
    this.call = Object.fromEntries(bound);
    writeQueueTables(this.words);
    writeSeamTables(this.words, fold);
    this.words[AT.stamp] = 1;
  }

  /** Advances every region by an interval, and leaves a record of its last step's changes. */
  advance(): void {
    const { queue, surveyed, now, before } = this;
    this.length = this.call.step(queue, this.length, surveyed, now, INTERVAL / STEP);
    if ((INTERVAL / STEP) % 2 === 1) {
      this.queue = surveyed;
      this.surveyed = queue;
      this.now = before;
      this.before = now;
    }
    this.call.gatherChanges(this.surveyed, 0, 0, 0, 0);
  }

  /** Looks at the regions from `first` on, until one has a request: see look.ts. */
  look(first: number): number {
    return this.call.look(first, this.now, this.before, 0, 0);
  }

  /** See errands.ts. */
  errand(name: Errand, record: number, first = 0, second = 0): number {
    this.errands[name] ??= errandKernel(this.backend, name, this.planes).bind(this.arena);
    return this.errands[name](record, this.now, this.before, first, second);
  }

  /** Queues the tiles that an edit of the area may change. */
  wake(area: Area): void {
    const { words } = this;
    for (let strip = stripOf(area.left - STEP); strip <= stripOf(area.right + STEP); strip++)
      for (let tile = tileAt(strip, area.top - STEP); tile <= tileAt(strip, area.bottom + STEP); tile++) {
        if (words[AT.stamps + tile] === BLOCKED) continue;
        if (words[AT.stamps + tile] !== words[AT.stamp]) words[this.queue + this.length++] = tile;
        words[AT.stamps + tile] = words[AT.stamp];
      }
  }

  /** Lists the area's tiles that were ever queued at `AT.ash`. It holds none that is blocked. */
  listTouchedTiles({ left, top, right, bottom }: Area): void {
    this.ashTiles = this.call.list(stripOf(left), top, stripOf(right), bottom, 0);
  }

  /**
   * Draws an image of the listed tiles' cells, and lists the tiles in which it can do anything. They are mirrored in
   * the seam at `seamX`, unless that is 0, and with `flips` in the middle row.
   */
  drawImages(seamX: number, flips: boolean): void {
    this.ashTiles = this.call.drawImages(this.ashTiles, this.now, stripOf(seamX), flips ? 1 : 0, 0);
  }

  /**
   * Overwrites `before`, in the listed tiles, with the cells that live at some time in a step, and surveys them.
   * False if the step changes any.
   */
  traceEnvelope(): boolean {
    const { words, surveyed } = this;
    // The stamp has to go on standing for the queue.
    const stamp = words[AT.stamp];
    const woken = this.call.step(AT.ash, this.ashTiles, surveyed, this.now, ENVELOPE);
    words[AT.stamp] = stamp;
    for (let index = 0; index < woken; index++) words[AT.stamps + words[surveyed + index]] = 0;
    return woken === 0;
  }

  /** Takes the pieces that small-pieces.ts knows out of the traced envelope, from the listed tile at `first` on. */
  takeSmallPieces(first: number): number {
    return this.call.takeSmallPieces(first, this.ashTiles, this.now, this.before, 0);
  }

  /** Empties the listed tiles, and takes all in the area's strips out of the queue. */
  clearTiles({ left, right }: Area): void {
    const low = tileAt(stripOf(left), 0);
    this.length = this.call.clear(this.ashTiles, this.queue, this.length, low, tileAt(stripOf(right) + 1, 0) - 1);
  }

  /** Empties, in both copies, the whole words that an area touches, and more rows to make up a tile's height. */
  wipe({ left, top, right, bottom }: Area): void {
    this.call.wipe(stripOf(left), top, stripOf(right), bottom, 0);
  }

  isEmpty(copy: number, left: number, top: number, right: number, bottom: number): boolean {
    const { words } = this;
    for (let strip = stripOf(left), last = stripOf(right); strip <= last; strip++) {
      let cells = 0;
      for (let plane = 0; plane < this.planes; plane++) {
        const start = copy + plane * PLANE_STRIDE + strip * STRIP_WORDS;
        for (let at = start + top, end = start + bottom; at <= end; at++) cells |= words[at];
      }
      if (cells & columnsIn(left, right, strip)) return false;
    }
    return true;
  }

  cellsIn(area: Area): Cell[] {
    const { words, planes } = this;
    const cells: Cell[] = [];
    for (let strip = stripOf(area.left); strip <= stripOf(area.right); strip++) {
      const columns = columnsIn(area.left, area.right, strip);
      for (let y = area.top; y <= area.bottom; y++) {
        const at = this.now + strip * STRIP_WORDS + y;
        let bits = 0;
        for (let plane = 0; plane < planes; plane++) bits |= words[at + plane * PLANE_STRIDE] & columns;
        for (; bits; bits &= bits - 1) {
          const bit = lowestBit(bits);
          let code = 0;
          for (let plane = 0; plane < planes; plane++) code |= ((words[at + plane * PLANE_STRIDE] >> bit) & 1) << plane;
          cells.push({ x: strip * COLUMNS + bit - STEP, y, state: stateOfCode(code) });
        }
      }
    }
    return cells;
  }

  eraseCells(cells: readonly Cell[]): void {
    for (const { x, y } of cells)
      for (let plane = 0; plane < this.planes; plane++)
        this.words[this.now + plane * PLANE_STRIDE + stripOf(x) * STRIP_WORDS + y] &= ~(1 << (STEP + (x % COLUMNS)));
  }

  draw(cells: readonly Cell[]): void {
    for (const { x, y, state } of cells) this.drawRow(x, y, 1, codeOfState(state));
  }

  /** Draws rows of 32 cells, with bit 0 at x. They have to end in the next strip. */
  drawRows(x: number, y: number, rows: Int32Array): void {
    const { words } = this;
    const strip = stripOf(x);
    const skip = x - strip * COLUMNS;
    for (let row = 0, at = this.now + strip * STRIP_WORDS + y; row < rows.length; row++, at++) {
      words[at] |= (rows[row] << (STEP + skip)) & INNER_COLUMNS;
      words[at + STRIP_WORDS] |= (rows[row] >>> (COLUMNS - skip)) << STEP;
    }
  }

  /** Draws up to 24 cells, with bit 0 at x, in the planes that are bits of `code`. */
  drawRow(x: number, y: number, cells: number, code: number): void {
    const strip = stripOf(x);
    const skip = x - strip * COLUMNS;
    for (let rest = code, at = this.now + strip * STRIP_WORDS + y; rest !== 0; rest >>= 1, at += PLANE_STRIDE) {
      if (!(rest & 1)) continue;
      this.words[at] |= (cells << (STEP + skip)) & INNER_COLUMNS;
      this.words[at + STRIP_WORDS] |= (cells >> (COLUMNS - skip)) << STEP;
    }
  }

  dispose(): void {
    this.arena.release();
  }
}

/** The cells that start `skip` columns into the strip's word at `at`: 24 of them, and some more. */
export const readRow = (words: Int32Array, at: number, skip: number): number =>
  (words[at] >> (STEP + skip)) | ((words[at + STRIP_WORDS] >> STEP) << (COLUMNS - skip));

/** Clears some of the cells that `readRow` gives. */
export function clearInRow(words: Int32Array, at: number, skip: number, cells: number): void {
  words[at] &= ~(cells << (STEP + skip));
  words[at + STRIP_WORDS] &= ~((cells >> (COLUMNS - skip)) << STEP);
}
