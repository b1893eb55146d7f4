// Runs a step's module in a process of its own, which can be ended whatever the module does.
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

/** What `create` gets. On the plane, `boundary` is `none`, and the cells are the pattern's box. */
export interface StepGrid {
  readonly width: number;
  readonly height: number;
  readonly boundary: string;
  readonly cells: Uint8Array;
}

interface StepInstance {
  step(generations: number): unknown;
  readCells(): ArrayLike<number> | Promise<ArrayLike<number>>;
  liveCells(): Iterable<readonly [number, number]> | Promise<Iterable<readonly [number, number]>>;
}

interface StepModule {
  readonly name: string;
  create(grid: StepGrid): StepInstance | Promise<StepInstance>;
}

/** A module that lacks something, rather than one that threw. */
class FormError extends Error {}

const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as Promise<unknown>)?.then === 'function';

/** `import` does not say where a slip is. */
function withPlace(error: SyntaxError, path: string): Error {
  const line = /:(\d+)$/m.exec(spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' }).stderr)?.[1];
  return line ? new FormError(`line ${line}: ${error}`) : error;
}

export class ModuleHost {
  private module: StepModule | undefined;
  private grid: StepGrid | undefined;
  private instance: StepInstance | undefined;

  /** Gives the module's name. */
  async load(path: string, grid: StepGrid): Promise<string> {
    const { default: module } = await import(pathToFileURL(path).href).catch((error) => {
      throw error instanceof SyntaxError ? withPlace(error, path) : error;
    });
    if (typeof module?.name !== 'string' || typeof module.create !== 'function')
      throw new FormError('its default export has to be { name, create({ width, height, boundary, cells }) }');
    [this.module, this.grid] = [module, grid];
    return module.name;
  }

  /** Starts again from the first generation, and gives the seconds that that took. */
  async create(): Promise<number> {
    const grid = this.grid as StepGrid;
    this.instance = undefined;
    const own = { ...grid, cells: grid.cells.slice() };
    const start = performance.now();
    const created = (this.module as StepModule).create(own);
    const instance = isPromise(created) ? await created : created;
    const seconds = (performance.now() - start) / 1000;
    const reader = grid.boundary === 'none' ? 'liveCells' : 'readCells';
    if (typeof instance?.step !== 'function' || typeof instance[reader] !== 'function')
      throw new FormError(
        `${grid.boundary === 'none' ? 'on the plane, ' : ''}create has to return { step(n), ${reader}() }`,
      );
    this.instance = instance;
    return seconds;
  }

  /** Gives the seconds that it took. */
  async step(generations: number): Promise<number> {
    const start = performance.now();
    const stepping = this.instance?.step(generations);
    if (isPromise(stepping)) await stepping;
    return (performance.now() - start) / 1000;
  }

  async readCells(): Promise<Uint8Array> {
    const { width, height } = this.grid as StepGrid;
    const cells = await this.instance?.readCells();
    if (cells?.length !== width * height)
      throw new FormError(`readCells has to give one flat array of ${width * height} cells, row by row`);
    const isState = (value: unknown): boolean => Number(value) === 0 || Number(value) === 1;
    const at = Array.prototype.findIndex.call(cells, (value) => !isState(value));
    if (at >= 0)
      throw new FormError(`readCells gave ${cells[at]} for x ${at % width}, y ${Math.floor(at / width)}, not 0 or 1`);
    return Uint8Array.from(cells);
  }

  /** Each one's x and y in turn. */
  async liveCells(): Promise<Float64Array> {
    const places = Array.from((await this.instance?.liveCells()) ?? []);
    if (!places.every((place) => place?.length === 2 && place.every(Number.isSafeInteger)))
      throw new FormError('liveCells has to give an [x, y] of whole numbers for each live cell');
    return Float64Array.from(places.flatMap((place) => Array.from(place)));
  }
}

export type HostReply = { readonly value: unknown } | { readonly fault: string };

/** The error, and the module's own line that threw it. */
function describe(error: unknown): string {
  if (error instanceof FormError) return error.message;
  const place = (error as Error)?.stack
    ?.match(/[^/\\(\s]+:\d+:\d+/g)
    ?.find((each) => !/^(node:|step-host)|^\w+:\d/.test(each));
  return `it threw ${String(error)}${place ? `, at ${place}` : ''}`;
}

/** A module that never returns would not hear that its parent has been killed, so a thread looks. */
const WATCHDOG = `setInterval(() => {
  try {
    process.kill(${process.ppid}, 0);
  } catch {
    process.kill(process.pid, 'SIGKILL');
  }
}, 500);`;

export function serveModule(): void {
  new Worker(WATCHDOG, { eval: true }).unref();
  const host = new ModuleHost();
  const reply = (message: HostReply): unknown => process.send?.(message);
  process.on('message', ([method, ...values]: [keyof ModuleHost, ...never[]]) => {
    (host[method] as (...values: never[]) => Promise<unknown>)(...values).then(
      (value) => reply({ value }),
      (error) => reply({ fault: describe(error) }),
    );
  });
  process.on('uncaughtException', (error) => reply({ fault: describe(error) }));
  process.on('disconnect', () => process.exit());
}
