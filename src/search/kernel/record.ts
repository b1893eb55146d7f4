// All that is known of the soup in a region lies in the region's record, where both kernels and TypeScript read it.
// Time is counted in looks, which are an `INTERVAL` apart. Four words in a row are a rectangle: left, top, right, bottom.
import { is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';

/** A soup is cut off when it changes more tiles than this in a step, or has more escaping ships. */
export const MOST_BUSY_TILES = 1024;
export const MOST_SHIPS = 512;
/** The quick test lifts so many ships out of one area. */
export const MOST_SMALL_SHIPS = 4;
/** In looks. No soup lasts so long. */
export const FOR_EVER = 2 ** 20;

export const AREA_WORDS = 4;
/** An entry of the log is a look, and an area that was busy then. It is emptied when it passes `LOG_ROOM` words. */
export const LOG_WORDS = 1 + AREA_WORDS;
export const LOG_ROOM = LOG_WORDS * MOST_BUSY_TILES;

/** Gives each part the word at which it starts. */
export function startsOf<Name extends string>(
  sizes: Record<Name, number>,
  room = (words: number): number => words,
): Record<Name, number> {
  let next = 0;
  const starts = Object.entries<number>(sizes).map(([name, words]) => {
    const start = next;
    next += room(words);
    return [name, start];
  });
  return Object.fromEntries(starts);
}

/** An escaping ship. */
export const SHIP = startsOf({
  /** Holds it when it is lifted. */
  box: 4,
  /** Across and down, in cells a look, times 2^`VELOCITY_BITS` and rounded down. */
  velocity: 2,
  /** The looks that light needs to gain half a cell on each edge of the box, times 2^`DELAY_BITS`. */
  delays: 4,
  /** Where its orbit lies when it is lifted. */
  corner: 2,
  kind: 1,
  lifted: 1,
  leaseEnd: 2,
  end: 0,
});
/** Enough to tell apart any two speeds with periods of up to 256. */
export const VELOCITY_BITS = 13;
export const DELAY_BITS = 14;

export const RECORD = startsOf({
  /** Of the last step: the areas and the tiles that it changed, and a hash of the changes. */
  areas: 1,
  tiles: 1,
  hash: 1,
  /** Where the look goes on, and what it has asked about: see look.ts. */
  stage: 1,
  subject: 1,
  /** How many areas the quick test for ships has yet to see. */
  untested: 1,
  looks: 1,
  tileSteps: 1,
  ships: 1,
  nextRenewal: 1,
  /** The hash that later ones are compared with, its look, and the first look at which a repeat is told. */
  watched: 1,
  watchedLook: 1,
  quietUntil: 1,
  logged: 1,
  /** Holds every cell that has lived, and every tile that was queued. */
  used: 4,
  /** Activity outside it is far out. */
  near: 4,
  /** The first column and row that are clear of the seams, or 0 where there is none. */
  clear: 2,
  /** If the fold is a half turn, what the coordinates of a cell and its image add up to. Else 0. */
  turn: 2,
  /** With room for ships that go back, and for the images of all. */
  areaList: 4 * AREA_WORDS * (MOST_BUSY_TILES + MOST_SHIPS + MOST_SMALL_SHIPS),
  shipList: SHIP.end * (MOST_SHIPS + MOST_SMALL_SHIPS),
  log: 2 * LOG_ROOM,
  end: 0,
});

export type Edges = readonly Scalar[];

/** Some words in a row. `base` is a byte address. */
export const loadWords = ({ int }: KernelBuilder, base: Int, first: number, count: number): Scalar[] =>
  Array.from({ length: count }, (_, index) => int.load(base, 4 * (first + index)));

export function storeWords({ int }: KernelBuilder, base: Int, first: number, words: readonly Int[]): void {
  for (const [index, word] of words.entries()) int.store(base, 4 * (first + index), word);
}

type Field = keyof typeof RECORD;

/** Kernel code for a record, at a byte address. Areas and ships go by their byte addresses too. */
export class RecordCode {
  constructor(
    private readonly k: KernelBuilder,
    readonly at: Scalar,
  ) {}

  get(field: Field): Scalar {
    return this.k.int.load(this.at, 4 * RECORD[field]);
  }

  getSome(field: Field, count: number): Scalar[] {
    return loadWords(this.k, this.at, RECORD[field], count);
  }

  set(field: Field, ...words: Int[]): void {
    storeWords(this.k, this.at, RECORD[field], words);
  }

  /** Gives the sum. */
  add(field: Field, amount: Int): Scalar {
    const sum = this.k.int.add(this.get(field), amount);
    this.set(field, sum);
    return sum;
  }

  area(index: Int): Scalar {
    return this.entry('areaList', index, AREA_WORDS);
  }

  ship(index: Int): Scalar {
    return this.entry('shipList', index, SHIP.end);
  }

  forAreas(visit: (edges: Edges, area: Scalar) => void): void {
    const { k } = this;
    k.range(this.area(0), this.area(this.get('areas')), 4 * AREA_WORDS, (area) =>
      visit(loadWords(k, area, 0, AREA_WORDS), area),
    );
  }

  forShips(first: Int, end: Int, visit: (ship: Scalar) => void): void {
    this.k.range(this.ship(first), this.ship(end), 4 * SHIP.end, visit);
  }

  /** The last area takes its place. */
  removeArea(area: Scalar): void {
    storeWords(this.k, area, 0, loadWords(this.k, this.area(this.add('areas', -1)), 0, AREA_WORDS));
  }

  /** Does something if the fold is a half turn, which `turned` applies. */
  ifTurns(body: (turned: (edges: Edges) => Edges) => void): void {
    const { k } = this;
    const sums = this.getSome('turn', 2);
    k.if(is(sums[0], 'ne', 0), () =>
      body((edges) => edges.map((_, edge) => k.int.sub(sums[edge % 2], edges[edge ^ 2]))),
    );
  }

  private entry(list: Field, index: Int, words: number): Scalar {
    const { int } = this.k;
    if (typeof index === 'number') return int.add(this.at, 4 * (RECORD[list] + index * words));
    return int.add(int.add(this.at, int.mul(index, 4 * words)), 4 * RECORD[list]);
  }
}
