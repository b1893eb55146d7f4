// One step for a list of tiles: gather each window, advance it, store it, and list the tiles that see a change.
// Each round of the loop visits a batch, which is a tile for each block of a vector. Nothing branches on the cells,
// unless a change reaches a tile that does not exist yet. Further steps follow while they need nothing of the caller.
import type { Circuit } from '../../../circuit/circuit.js';
import { defineKernel, is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Condition, Int, Program, Scalar, Target, Vector } from '../../../kernels/ir/program.js';
import { AT_EDGE, DEPTH, FLAGS, HEADER_WORDS, PARTS, PLANE_WORDS, SELF, SIDE, STAMP } from '../layout.js';
import { STORE_HEADER } from '../store-header.js';
import { LIST_PADDING, STEP_COST, TASK } from '../task.js';
import { AllocatorWriter } from './allocator.js';
import { copyGhosts, type TileEdges } from './ghosts.js';
import { insideOf, maskOf } from './inside.js';
import { gather, prefetchRows, scatter } from './transfer.js';
import { advanceWindow, BAND_PAIRS, rowsOfBand } from './window.js';

/** How many batches ahead rows, and the links that lead to them, are prefetched. */
const ROWS_AHEAD = 2;
const LINKS_AHEAD = 4;

function finish(work: Generator<void>): void {
  while (!work.next().done);
}

class StepWriter {
  private readonly from: Scalar;
  private readonly to: Scalar;
  private readonly stamp: Scalar;
  private readonly firstLink: Scalar;
  private readonly linkOffset: Scalar;
  // Variables.
  private readonly batch: Scalar;
  private readonly lastBatch: Scalar;
  private readonly lastCorners: Scalar;
  private readonly woken: Scalar;

  constructor(
    private readonly k: KernelBuilder,
    private readonly task: Scalar,
    private readonly header: Scalar,
    /** If tiles may be at an edge. */
    private readonly edges: TileEdges | undefined,
  ) {
    const { int } = k;
    this.from = int.load(task, 4 * TASK.from);
    this.to = int.load(task, 4 * TASK.to);
    this.stamp = int.load(task, 4 * TASK.stamp);
    this.firstLink = int.load(this.task, 4 * TASK.firstLink);
    this.linkOffset = int.shl(this.firstLink, 2);
    this.batch = k.variable(int.load(this.task, 4 * TASK.first));
    this.lastBatch = k.variable(this.batch);
    this.lastCorners = k.variable(0);
    this.woken = k.variable(int.load(this.task, 4 * TASK.woken));
  }

  write(phases: readonly Circuit[], stride: number): void {
    const { k, task } = this;
    const visitAll = (firstPhase: number): void => {
      const circuits = Array.from({ length: stride }, (_, done) => phases[(firstPhase + done) % phases.length]);
      const [atEdge, inner] = [this.edges, undefined].map((edges) => (): void => this.visitBatch(circuits, edges));
      // Most batches have no tile at an edge, and a long step is worth a second copy of its code for them.
      k.loop(this.edges && stride > 1 ? (): void => k.if(this.hasEdgeTile, atEdge, inner) : atEdge);
    };
    if (phases.length === 1) visitAll(0);
    else
      k.if(
        is(this.firstLink, 'eq', SELF),
        () => visitAll(0),
        () => visitAll(1),
      );
    finish(this.wake());
    k.int.store(task, 4 * TASK.woken, this.woken);
  }

  private get hasEdgeTile(): Condition {
    const { int } = this.k;
    const flags = this.tiles(0).map((tile) => int.load(tile, 4 * FLAGS));
    return is(flags.reduce(int.or), 'anyOf', AT_EDGE);
  }

  private visitBatch(circuits: readonly Circuit[], edges: TileEdges | undefined): void {
    const { k, batch } = this;
    const { int, vec } = k;
    const inside = edges && insideOf(k, this.header, this.task, this.tiles(0));
    const links = this.tiles(0).map((tile) => int.add(tile, this.linkOffset));
    let planes = Array.from({ length: circuits[0].planes }, (_, plane) => gather(k, links, this.from, plane));
    this.prefetch(planes.length);

    // The batch before wakes its readers in between the gates, which leave the integer units idle. That gains a tenth.
    const wakesPerPair = Math.ceil((PARTS * vec.blocks) / (BAND_PAIRS * circuits.length));
    const listing = this.wake();
    const betweenBands = (bands: readonly Vector[]): void => {
      this.keepOrder(bands);
      for (let wakes = 0; wakes < wakesPerPair; wakes++) listing.next();
    };
    for (const [done, circuit] of circuits.entries()) {
      if (inside && edges.kind === 'walls' && done > 0)
        planes = planes.map((bands) => bands.map((band, at) => vec.and(band, maskOf(k, inside, rowsOfBand(at), done))));
      planes = advanceWindow(vec, circuit, planes, betweenBands);
    }
    finish(listing);
    planes = planes.map((bands) => bands.map((band) => vec.shl(band, DEPTH - circuits.length)));

    const tiles = this.tiles(0);
    const targets = tiles.map((tile) => int.add(tile, this.to));
    const corners = scatter(k, planes, targets, inside);
    k.assign(this.lastBatch, batch);
    k.assign(this.lastCorners, corners);
    for (const [block, tile] of tiles.entries())
      this.noteFrontier(tile, block ? int.shr(corners, PARTS * block) : corners, !!edges?.ghosts);
    k.assign(batch, int.add(batch, 4 * vec.blocks));
    k.exitIf(is(batch, 'notBelow', int.load(this.task, 4 * TASK.end)));
  }

  private tiles(batchesAhead: number): Scalar[] {
    const { int, vec } = this.k;
    return Array.from({ length: vec.blocks }, (_, block) =>
      int.load(this.batch, 4 * (batchesAhead * vec.blocks + block)),
    );
  }

  /** WebAssembly is the only back end with one block. */
  private get isWasm(): boolean {
    return this.k.vec.blocks === 1;
  }

  /** This saves a quarter of the time once the active tiles outgrow the second cache. */
  private prefetch(planes: number): void {
    const { k } = this;
    if (this.isWasm) return;
    for (const tile of this.tiles(LINKS_AHEAD)) k.int.prefetch(tile);
    for (const tile of this.tiles(ROWS_AHEAD))
      prefetchRows(k, k.int.add(tile, this.linkOffset), this.from, k.int.add(tile, this.to), planes);
  }

  /**
   * V8 orders straight-line WebAssembly breadth first, and then spills so much that a visit takes twice as long.
   * A use in a branch that is never taken makes it finish these vectors before it goes on.
   */
  private keepOrder(vectors: readonly Vector[]): void {
    const { k } = this;
    if (!this.isWasm) return;
    k.if(is(this.stamp, 'eq', 0), () => {
      for (const vector of vectors) k.vec.store(this.task, 0, vector);
    });
  }

  /** Lists the readers of the last batch's changed corners, unless they are listed. It pauses between corners. */
  private *wake(): Generator<void> {
    const { k, stamp } = this;
    const { int } = k;
    let end = this.woken;
    for (let block = 0; block < k.vec.blocks; block++) {
      const links = int.add(int.load(this.lastBatch, 4 * block), this.linkOffset);
      for (let part = 0; part < PARTS; part++) {
        const hasChanged = is(this.lastCorners, 'anyOf', 1 << (PARTS * block + part));
        const reader = int.select(hasChanged, int.load(links, 4 * part), this.task);
        const oldStamp = int.load(reader, 4 * STAMP);
        int.store(reader, 4 * STAMP, stamp);
        int.store(end, 0, reader);
        end = int.select(is(oldStamp, 'eq', stamp), end, int.add(end, 4));
        yield;
      }
    }
    k.assign(this.woken, end);
  }

  /** With `ghosts`, a tile at an edge is noted whenever it changes. */
  private noteFrontier(tile: Scalar, corners: Scalar, ghosts: boolean): void {
    const { k, task } = this;
    const { int } = k;
    const flags = int.load(tile, 4 * FLAGS);
    const unread = int.and(int.shr(flags, this.firstLink), corners);
    k.if(is(ghosts ? int.select(is(flags, 'anyOf', AT_EDGE), corners, unread) : unread, 'anyOf', 15), () => {
      const frontier = int.load(task, 4 * TASK.frontier);
      int.store(frontier, 0, int.or(tile, int.and(unread, 15)));
      int.store(task, 4 * TASK.frontier, int.add(frontier, 4));
    });
  }
}

/** Makes the tiles that a step has woken, and turns its task into that of the next. Or it returns, and the caller does. */
function writeNextTask(
  k: KernelBuilder,
  task: Scalar,
  allocator: AllocatorWriter,
  planes: number,
  edges: TileEdges | undefined,
): void {
  const { int } = k;
  const read = (word: number): Scalar => int.load(task, 4 * word);
  const write = (word: number, value: Int): void => int.store(task, 4 * word, value);
  k.exitIf(is(read(TASK.moreSteps), 'eq', 0));
  const firstFrontier = read(TASK.firstFrontier);
  if (edges?.ghosts) copyGhosts(k, allocator, edges.ghosts, [task, firstFrontier, read(TASK.frontier)]);
  allocator.listReaders(
    firstFrontier,
    read(TASK.frontier),
    read(TASK.firstLink),
    read(TASK.stamp),
    int.add(task, 4 * TASK.woken),
  );
  write(TASK.frontier, firstFrontier);

  const [first, end] = [read(TASK.firstWoken), read(TASK.woken)];
  const listBytes = int.sub(end, first);
  k.exitIf(is(listBytes, 'eq', 0));
  k.exitIf(is(listBytes, 'notBelow', read(TASK.listLimit)));
  k.exitIf(is(read(TASK.work), 'le', 0));
  k.exitIf(is(allocator.read(STORE_HEADER.count), 'ge', read(TASK.tileLimit)));
  if (!edges) k.exitIf(is(allocator.read(STORE_HEADER.edgeCount), 'ne', 0));

  for (let word = 0; word < LIST_PADDING; word++) int.store(end, 4 * word, 0);
  const [spare, from, stamp] = [read(TASK.first), read(TASK.to), int.add(read(TASK.stamp), 1)];
  const firstLink = int.xor(read(TASK.firstLink), SELF);
  const following = int.add(from, int.select(is(firstLink, 'eq', SELF), 4 * SIDE, 4 * (planes * PLANE_WORDS - SIDE)));
  write(TASK.first, first);
  write(TASK.end, end);
  write(TASK.woken, spare);
  write(TASK.firstWoken, spare);
  write(TASK.firstLink, firstLink);
  write(TASK.from, from);
  write(TASK.to, int.select(is(from, 'eq', read(TASK.lastBuffer)), 4 * HEADER_WORDS, following));
  write(TASK.stamp, stamp);
  int.store(0, 4 * STAMP, stamp);
  write(TASK.moreSteps, int.sub(read(TASK.moreSteps), 1));
  write(TASK.work, int.sub(read(TASK.work), int.add(int.shr(listBytes, 2), STEP_COST)));
}

/**
 * The kernel for steps of `stride` generations, which is odd. The rule's first phase starts a step from an even buffer.
 * The arguments are a task's number, and the addresses of task 0 and of the store's header.
 * Only a kernel that is told of the edges can visit tiles there. With seams, its stride has to be 1.
 */
export const defineStep = (target: Target, phases: readonly Circuit[], stride: number, edges?: TileEdges): Program =>
  defineKernel(target, (k, [number, tasks, header]) => {
    const task = k.int.add(tasks, k.int.mul(number, 4 * TASK.words));
    k.loop(() => {
      const allocator = new AllocatorWriter(k, header);
      new StepWriter(k, task, header, edges).write(phases, stride);
      writeNextTask(k, task, allocator, phases[0].planes, edges);
    });
  });
