import { nextTask } from '../../base/next-task.js';
import type { Backend } from '../../kernels/runtime/backend.js';
import type { Classifier } from '../../objects/classifier.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { SoupSource } from '../input/soup.js';
import type { Fold } from '../kernel/fold.js';
import { REGIONS } from '../kernel/layout.js';
import { REQUEST_BITS } from '../kernel/look.js';
import { SoupGrid } from '../kernel/soup-grid.js';
import { AshReader } from './ash.js';
import { ShipFinder } from './ships.js';
import { SoupRun } from './soup-run.js';

/** How long it works between two turns of the event loop, and how many intervals pass between looks at the clock. */
const SLICE_MS = 25;
const INTERVALS_UNTIMED = 16;

/** Hears of each soup that has settled, while its run still holds the result. */
export interface SettledListener {
  settled(run: SoupRun): void;
}

interface Order {
  readonly numbers: readonly number[];
  readonly source: SoupSource;
  readonly listener: SettledListener;
  readonly cutOff: number[];
  started: number;
  ended: number;
  resolve(cutOff: number[]): void;
  reject(error: unknown): void;
}

/** The fast path: a plane whose regions each get the next soup as soon as the last has finished. */
export class Regions {
  private readonly grid: SoupGrid;
  private readonly runs: SoupRun[];
  private readonly orderOf = new Array<Order | undefined>(REGIONS).fill(undefined);
  private orders: Order[] = [];
  private isWorking = false;

  constructor(rule: CircuitRule, backend: Backend, fold: Fold, classifier: Classifier) {
    const grid = new SoupGrid(backend, rule, fold);
    const tools = {
      grid,
      fold,
      classifier,
      ash: new AshReader(grid, classifier),
      ships: new ShipFinder(grid, classifier),
    };
    this.grid = grid;
    this.runs = Array.from({ length: REGIONS }, (_, index) => new SoupRun(tools, index));
  }

  /** Gives the soups that were cut off. Calls may overlap: then the last soups of one share vectors with the next's. */
  run(numbers: readonly number[], source: SoupSource, listener: SettledListener): Promise<number[]> {
    return new Promise((resolve, reject) => {
      this.orders.push({ numbers, source, listener, cutOff: [], started: 0, ended: 0, resolve, reject });
      if (!this.isWorking) this.work().catch((error: unknown) => this.abandon(error));
    });
  }

  /** Calls that are under way reject with `reason`. */
  dispose(reason: unknown): void {
    this.abandon(reason);
    this.grid.dispose();
  }

  private abandon(error: unknown): void {
    for (const { reject } of this.orders.splice(0)) reject(error);
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    for (await nextTask(); this.orders.length > 0; await nextTask()) {
      const isDone = ({ ended, numbers }: Order): boolean => ended === numbers.length;
      const deadline = performance.now() + SLICE_MS;
      while (!this.orders.some(isDone) && performance.now() < deadline)
        for (let count = 0; count < INTERVALS_UNTIMED; count++) this.advance();
      for (const { resolve, cutOff } of this.orders.filter(isDone)) resolve(cutOff.sort((a, b) => a - b));
      this.orders = this.orders.filter((order) => !isDone(order));
    }
    this.isWorking = false;
  }

  private advance(): void {
    const { grid, runs, orderOf } = this;
    for (let index = 0; index < REGIONS; index++) orderOf[index] ??= this.startNext(runs[index]);
    grid.advance();
    for (let asked = grid.look(0); asked !== 0; asked = grid.look(asked >> REQUEST_BITS)) {
      const index = asked >> REQUEST_BITS;
      const run = runs[index];
      const order = orderOf[index];
      if (!order || !run.answer(asked & ((1 << REQUEST_BITS) - 1))) continue;
      if (run.hasSettled) order.listener.settled(run);
      else order.cutOff.push(run.soup);
      order.ended++;
      orderOf[index] = undefined;
    }
  }

  private startNext(run: SoupRun): Order | undefined {
    for (const order of this.orders)
      while (order.started < order.numbers.length) {
        const number = order.numbers[order.started++];
        if (run.start(number, order.source.soupAt(number))) return order;
        order.cutOff.push(number);
        order.ended++;
      }
    return undefined;
  }
}
