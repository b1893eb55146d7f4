// The store's tail, where n is a little more than the store's capacity:
//
//   tasks: n | frontier: n | one list: n or 4n | the other list: n or 4n
//
// Each step reads one list and writes the other. Threads do not lock stamps, so two of them may both list a tile. That
// does no harm: both visits write the same rows, and the first to write a row has seen its change.
import { roundUp } from '../../base/bits.js';
import type { KernelFunction } from '../../kernels/runtime/backend.js';
import type { Crew } from '../../kernels/runtime/crew.js';
import { firstLink, PARTS, rowsOf, STAMP } from './layout.js';
import { TAIL_SLACK, type TileStore } from './store.js';
import { LIST_PADDING, TASK } from './task.js';

/** Less work than this is not worth handing to another thread. */
const TASK_TILES = 128;
const TASKS_PER_THREAD = 16;
/** Threads visit this many tiles for each in the store, and then their list is put in order. */
const VISITS_PER_SORT = 16;
const LAST_STAMP = 2 ** 30;

/** A step's kernel, and the threads that may share in it. */
export interface StepKernel {
  readonly call: KernelFunction;
  readonly crew: Crew | undefined;
  readonly threads: number;
}

/** How far the kernel may go by itself, after the step that it was called for. */
export interface Budget {
  steps: number;
  /** In visits. The steps that it takes are counted off. */
  work: number;
  /** It stops when the store has this many tiles. */
  tiles: number;
  /** It also stops at a step of this many, which the crew shares. */
  sharing: number;
}

export const tailWordsFor = (threads: number): number => (threads > 1 ? 2 + 2 * PARTS : 4);

/** The list of tiles that the next step has to visit. */
export class WorkList {
  /** Where the list starts. It holds byte addresses. */
  list = 0;
  count = 0;
  /** Whether threads made the list, so that it may hold a tile twice. */
  mayRepeat = false;
  /** What the listed tiles are marked with. */
  stamp = 1;
  /** The frontier is the tiles whose changes reach ghosts or absent neighbours: see `TASK.frontier`. */
  frontierCount = 0;
  frontierList = 0;
  otherList = 0;
  tasks = 0;
  private visitsSinceSort = 0;

  constructor(private readonly store: TileStore) {
    this.place();
    store.saveTail = (old: Int32Array): (() => void) => {
      const listed = old.slice(this.list, this.list + this.count);
      const frontier = old.slice(this.frontierList, this.frontierList + this.frontierCount);
      return (): void => {
        this.place();
        store.words.set(listed, this.list);
        store.words.set(frontier, this.frontierList);
      };
    };
  }

  /** Empties the list. */
  restart(): void {
    this.count = 0;
    this.frontierCount = 0;
    this.mayRepeat = false;
    if (++this.stamp < LAST_STAMP) return;
    const { words, recordWords, end } = this.store;
    for (let tile = 0; tile < end; tile += recordWords) words[tile + STAMP] = 0;
    this.stamp = 1;
  }

  add(tile: number): void {
    const { words } = this.store;
    if (words[tile + STAMP] === this.stamp) return;
    words[tile + STAMP] = this.stamp;
    words[this.list + this.count++] = tile << 2;
  }

  addAll(): void {
    this.count = (this.store.run('listAll', this.stamp, this.list << 2) >>> 2) - this.list;
    this.mayRepeat = false;
  }

  /** Lists the tiles that read any cells of a buffer, and makes those that are absent. */
  addAllReaders(buffer: number): void {
    const { store, frontierList } = this;
    this.frontierCount = (store.run('listLive', this.offsetOf(buffer), frontierList << 2) >>> 2) - frontierList;
    this.makeAbsent(buffer);
  }

  /**
   * Visits the listed tiles in a step from this buffer, and lists those that they wake. `makeAbsent` has to follow.
   * Returns how many steps it took.
   */
  visit({ call, crew, threads }: StepKernel, buffer: number, budget: Budget): number {
    const { list, otherList, count, store } = this;
    this.restart();
    this.list = otherList;
    this.otherList = list;
    if (count === 0) return 1;
    this.pad(list + count);
    // Only repeats can make the list longer than the store's capacity. The tasks would not fit then.
    if (crew !== undefined && count >= budget.sharing && count <= store.capacity) {
      this.visitTogether(crew, threads, count, buffer);
      return 1;
    }

    const { words } = store;
    const task = this.writeTask(0, list, list + count, otherList, this.frontierList, buffer);
    words[task + TASK.moreSteps] = budget.steps;
    words[task + TASK.lastBuffer] = this.offsetOf(store.shape.buffers - 1);
    words[task + TASK.work] = budget.work;
    words[task + TASK.tileLimit] = budget.tiles;
    words[task + TASK.listLimit] = crew === undefined ? -1 : 4 * budget.sharing;
    call(0, task << 2, store.header << 2, 0, 0);
    budget.work = words[task + TASK.work];
    const moreSteps = words[task + TASK.stamp] - this.stamp;
    this.stamp += moreSteps;
    this.list = words[task + TASK.firstWoken] >>> 2;
    this.otherList = words[task + TASK.first] >>> 2;
    this.collect();
    return 1 + moreSteps;
  }

  /** Makes and lists the absent tiles that the last visit woke, by writing to this buffer. */
  makeAbsent(buffer: number): void {
    while (this.frontierCount > 0) {
      if (this.wake('adopt', buffer, this.frontierList, this.frontierList + this.frontierCount)) this.frontierCount = 0;
      else this.store.makeRoom();
    }
  }

  /** Brings a buffer's ghosts up to date, and lists their readers. It has to come before anything else that makes tiles. */
  copyGhosts(buffer: number, of: 'frontier' | 'all'): void {
    if (!this.store.shape.edges.ghosts) return;
    const first = (): number => (of === 'all' ? 0 : this.frontierList);
    while (!this.wake('ghosts', buffer, first(), first() + this.frontierCount)) this.store.makeRoom();
  }

  /** Runs a routine that lists the readers of a buffer, for some entries. Returns whether it had room to finish. */
  private wake(routine: 'adopt' | 'ghosts', buffer: number, first: number, end: number): boolean {
    const { store, tasks, list } = this;
    const { words } = store;
    words[tasks + TASK.firstLink] = firstLink(1 - (buffer & 1));
    words[tasks + TASK.to] = this.offsetOf(buffer);
    words[tasks + TASK.stamp] = this.stamp;
    words[tasks + TASK.woken] = (list + this.count) << 2;
    const isDone = store.run(routine, tasks << 2, first << 2, end << 2);
    this.count = (words[tasks + TASK.woken] >>> 2) - list;
    return isDone !== 0;
  }

  private visitTogether(crew: Crew, threads: number, count: number, buffer: number): void {
    const { otherList: visited, list, frontierList, store } = this;
    const share = roundUp(Math.max(TASK_TILES, count / (TASKS_PER_THREAD * threads)), 16);
    const taskCount = Math.ceil(count / share);
    for (let number = 0, done = 0; done < count; number++, done += share) {
      const end = visited + Math.min(done + share, count);
      this.writeTask(number, visited + done, end, list + PARTS * done, frontierList + done, buffer);
    }
    crew.run(0, taskCount, this.tasks << 2, store.header << 2, 0, 0);
    store.run('join', this.tasks << 2, (this.tasks + taskCount * TASK.words) << 2);
    this.collect();

    // A list gets shuffled as it is handed down, and then threads keep taking cache lines from each other.
    this.visitsSinceSort += count;
    this.mayRepeat = this.visitsSinceSort < VISITS_PER_SORT * store.count && this.count <= 2 * store.capacity;
    if (this.mayRepeat) return;
    this.count = (store.run('relist', this.stamp, list << 2) >>> 2) - list;
    this.visitsSinceSort = 0;
  }

  /** Takes the woken tiles and the frontier of the first task. */
  private collect(): void {
    const { words } = this.store;
    this.count = (words[this.tasks + TASK.woken] >>> 2) - this.list;
    this.frontierCount = (words[this.tasks + TASK.frontier] >>> 2) - this.frontierList;
  }

  private offsetOf(buffer: number): number {
    const { buffers, planes } = this.store.shape;
    return 4 * rowsOf(buffer % buffers, planes);
  }

  private pad(end: number): void {
    for (let index = 0; index < LIST_PADDING; index++) this.store.words[end + index] = 0;
  }

  private writeTask(
    number: number,
    first: number,
    end: number,
    woken: number,
    frontier: number,
    buffer: number,
  ): number {
    const { words } = this.store;
    const task = this.tasks + number * TASK.words;
    words[task + TASK.first] = first << 2;
    words[task + TASK.end] = end << 2;
    words[task + TASK.woken] = words[task + TASK.firstWoken] = woken << 2;
    words[task + TASK.frontier] = words[task + TASK.firstFrontier] = frontier << 2;
    words[task + TASK.firstLink] = firstLink(buffer & 1);
    words[task + TASK.from] = this.offsetOf(buffer);
    words[task + TASK.to] = this.offsetOf(buffer + 1);
    words[task + TASK.moreSteps] = 0;
    words[task + TASK.stamp] = words[STAMP] = this.stamp;
    return task;
  }

  private place(): void {
    const { tail, capacity, shape } = this.store;
    const unit = capacity + TAIL_SLACK;
    this.tasks = tail;
    this.frontierList = tail + unit;
    this.list = tail + 2 * unit;
    this.otherList = this.list + (unit * (shape.tailWords - 2)) / 2;
  }
}
