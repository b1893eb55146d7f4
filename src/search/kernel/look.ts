// The look at every soup after an interval. A common soup needs nothing else until it has settled. For what is rare the
// kernel returns with a request, and when it is called again it goes on from the stage that it left in the record.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import { APART, joinAreas } from './changes.js';
import { AT, INTERVAL, RECORD_WORDS, REGIONS, SHIP_SLOT, STEP } from './layout.js';
import { Leases } from './leases.js';
import {
  AREA_WORDS,
  type Edges,
  FOR_EVER,
  LOG_ROOM,
  LOG_WORDS,
  loadWords,
  MOST_BUSY_TILES,
  MOST_SHIPS,
  RECORD,
  RecordCode,
  SHIP,
  storeWords,
} from './record.js';
import { grown, hullOf, oneIf } from './rectangles.js';
import { SmallArea } from './small-ships.js';

/** With `idle`, a region has no soup. */
export const STAGE = { count: 0, lift: 1, bound: 2, renew: 3, renewAll: 4, done: 5, idle: 6 } as const;

/** The record's `subject` is the word address of the slot or of the ship, or the period in looks. */
export const REQUEST = {
  cutOff: 1,
  fullLog: 2,
  unknownSlot: 3,
  farOut: 4,
  noLease: 5,
  settled: 6,
  mayRepeat: 7,
} as const;
export const REQUEST_BITS = 3;

/** A soup is cut off when it passes one of these. The longest-lived soups of Life use less than half of each. */
const MOST_GENERATIONS = 2 ** 17;
const MOST_TILE_STEPS = 2 ** 21;
/** All that a busy area can touch in an interval lies this near it. */
export const SPREAD = INTERVAL + STEP;

/** Kernel code for the look at one region. */
class Look {
  private readonly record: RecordCode;
  private readonly leases: Leases;

  constructor(
    private readonly k: KernelBuilder,
    private readonly planes: number,
    private readonly region: Scalar,
    private readonly copies: readonly Scalar[],
  ) {
    this.record = new RecordCode(k, k.int.add(k.int.mul(region, 4 * RECORD_WORDS), 4 * AT.records));
    this.leases = new Leases(k, planes, this.record, copies[0], copies[1]);
  }

  write(): void {
    const { k, record } = this;
    const stage = record.get('stage');
    k.if(is(stage, 'ne', STAGE.idle), () => {
      k.if(is(stage, 'eq', STAGE.count), () => this.count());
      k.if(is(stage, 'le', STAGE.lift), () => this.liftSmallShips());
      k.if(is(stage, 'lt', STAGE.done), () => {
        this.bound(stage);
        const isQuiet = oneIf(k, record.get('areas'), 'eq', 0);
        this.leases.renew(k.int.or(isQuiet, oneIf(k, stage, 'eq', STAGE.renewAll)), (ship) =>
          // The other leases did not reckon with a ship that goes back.
          this.ask('noLease', 'renewAll', k.int.shr(ship, 2)),
        );
        k.if(is(k.int.and(isQuiet, oneIf(k, record.get('nextRenewal'), 'ge', FOR_EVER)), 'ne', 0), () =>
          this.ask('settled', 'idle'),
        );
        this.watchForRepeat();
      });
      record.set('stage', STAGE.count);
    });
  }

  private ask(request: keyof typeof REQUEST, stage: keyof typeof STAGE, subject: Int = 0): void {
    const { k, record } = this;
    record.set('stage', STAGE[stage]);
    record.set('subject', subject);
    k.return(k.int.or(k.int.shl(this.region, REQUEST_BITS), REQUEST[request]));
  }

  private count(): void {
    const { k, record } = this;
    const { int } = k;
    const [looks, tiles] = [record.add('looks', 1), record.get('tiles')];
    const room = [
      int.sub(Math.ceil(MOST_GENERATIONS / INTERVAL) - 1, looks),
      int.sub(MOST_TILE_STEPS, record.add('tileSteps', int.mul(tiles, INTERVAL / STEP))),
      int.sub(MOST_BUSY_TILES, tiles),
    ];
    k.if(is(room.reduce(int.or), 'lt', 0), () => this.ask('cutOff', 'idle'));
    joinAreas(k, record, APART);
    const logged = k.variable(record.get('logged'));
    record.forAreas((edges) => {
      storeWords(k, int.add(record.at, int.shl(logged, 2)), RECORD.log, [looks, ...edges]);
      k.assign(logged, int.add(logged, LOG_WORDS));
    });
    record.set('logged', logged);
    record.set('untested', record.get('areas'));
    k.if(is(logged, 'gt', LOG_ROOM), () => this.ask('fullLog', 'lift'));
  }

  private liftSmallShips(): void {
    const { k, record } = this;
    const { int } = k;
    const [now, before] = this.copies;
    k.loop(() => {
      const index = int.sub(record.get('untested'), 1);
      k.exitIf(is(index, 'lt', 0));
      const busy = record.area(index);
      const edges = loadWords(k, busy, 0, AREA_WORDS);
      SmallArea.ifSmall(k, edges, (area) =>
        k.if(is(area.difference(now, before), 'eq', 0), () => {
          const slot = area.slot(now, this.planes, (unknown) => this.ask('unknownSlot', 'lift', int.shr(unknown, 2)));
          const count = int.load(slot, 4 * SHIP_SLOT.count);
          k.if(is(count, 'gt', 0), () => this.liftFromSlot(slot, count, edges, busy));
        }),
      );
      record.set('untested', index);
    });
  }

  private liftFromSlot(slot: Scalar, count: Scalar, edges: Edges, busy: Scalar): void {
    const { k, record } = this;
    const { int, vec } = k;
    const end = record.ship(record.get('ships'));
    k.range(0, int.mul(count, 4 * SHIP.end), k.target.vectorBytes, (offset) =>
      vec.store(int.add(end, offset), 0, vec.load(int.add(slot, offset), 4 * SHIP_SLOT.ships)),
    );
    this.leases.lift(count, edges, busy);
    k.if(is(record.get('ships'), 'gt', MOST_SHIPS), () => this.ask('cutOff', 'idle'));
  }

  /** Makes room in `used` for the next interval. */
  private bound(stage: Scalar): void {
    const { k, record } = this;
    const { int } = k;
    const hull = [FOR_EVER, FOR_EVER, -FOR_EVER, -FOR_EVER].map((place) => k.variable(place));
    const include = (edges: Edges): void => {
      for (const [edge, place] of hullOf(k, hull, edges).entries()) k.assign(hull[edge], place);
    };
    record.forAreas(include);
    const margins = record
      .getSome('near', 4)
      .map((place, edge) => (edge < 2 ? int.sub(hull[edge], place) : int.sub(place, hull[edge])));
    k.if(is(int.select(is(stage, 'le', STAGE.bound), margins.reduce(int.or), 0), 'lt', 0), () =>
      this.ask('farOut', 'renew'),
    );
    record.ifTurns((turned) => include(turned(hull).map((place, edge) => (edge % 2 ? place : hull[edge]))));
    record.set('used', ...hullOf(k, record.getSome('used', 4), grown(k, hull, SPREAD)));
  }

  /**
   * Once a soup is periodic, so is the hash of its changes. A repeat is only a hint that a proof is worth trying, so hints
   * grow rare. The hash that is watched moves up whenever the soup has aged by a quarter.
   */
  private watchForRepeat(): void {
    const { k, record } = this;
    const { int } = k;
    const [index, hash] = [int.sub(record.get('looks'), 1), record.get('hash')];
    const lag = int.sub(index, record.get('watchedLook'));
    const movesUp = is(lag, 'gt', int.add(int.shr(index, 2), 4));
    const [watched, watchedLook] = [record.get('watched'), record.get('watchedLook')];
    record.set('watched', int.select(movesUp, hash, watched));
    record.set('watchedLook', int.select(movesUp, index, watchedLook));
    const doubts = [int.xor(hash, watched), int.select(movesUp, 1, 0), oneIf(k, index, 'lt', record.get('quietUntil'))];
    k.if(is(doubts.reduce(int.or), 'eq', 0), () => {
      record.set('quietUntil', int.add(index, int.shr(index, 1)));
      k.if(is(record.get('areas'), 'gt', 0), () => this.ask('mayRepeat', 'done', lag));
    });
  }
}

/**
 * The kernel takes the first region to look at, and the word addresses of the plane's copies. It gives a region and its
 * request, or 0 after the last one.
 */
export const lookKernel = (backend: Backend, planes: number): Kernel =>
  cachedKernel(backend, `soups look ${planes}`, () =>
    defineKernel(backend, (k, [first, nowAt, beforeAt]) => {
      const copies = [nowAt, beforeAt].map((word) => k.int.shl(word, 2));
      k.range(first, REGIONS, 1, (region) => new Look(k, planes, region, copies).write());
    }),
  );
