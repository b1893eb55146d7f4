import type { Area } from '../kernel/area.js';
import { AT, CENTRE, INTERVAL, RECORD_WORDS, REGION_SIDE } from '../kernel/layout.js';
import { STAGE } from '../kernel/look.js';
import { AREA_WORDS, FOR_EVER, RECORD, SHIP } from '../kernel/record.js';
import type { Seams } from './seams.js';

/** Any look is too long after it, so the first one's hash is watched. */
const LONG_AGO = -FOR_EVER;

/** TypeScript's side of a region's record: see kernel/record.ts. */
export class SoupRecord {
  /** Its word address. */
  readonly at: number;
  readonly centreX: number;

  constructor(
    private readonly words: Int32Array,
    region: number,
  ) {
    this.at = AT.records + region * RECORD_WORDS;
    this.centreX = region * REGION_SIDE + CENTRE;
    this.end();
  }

  get generation(): number {
    return this.words[this.at + RECORD.looks] * INTERVAL;
  }

  get subject(): number {
    return this.words[this.at + RECORD.subject];
  }

  get ships(): number {
    return this.words[this.at + RECORD.ships];
  }

  get used(): Area {
    return this.areaAt(RECORD.used);
  }

  get areas(): Area[] {
    const count = this.words[this.at + RECORD.areas];
    const areas: Area[] = [];
    for (let index = 0; index < count; index++) areas.push(this.areaAt(RECORD.areaList + index * AREA_WORDS));
    return areas;
  }

  set areas(areas: readonly Area[]) {
    this.words[this.at + RECORD.areas] = 0;
    for (const area of areas) this.addArea(area);
  }

  /** How far from the centre activity may be before it is far out. */
  get nearRadius(): number {
    return CENTRE - this.words[this.at + RECORD.near + 1];
  }

  set nearRadius(radius: number) {
    const { centreX } = this;
    this.write(RECORD.near, centreX - radius, CENTRE - radius, centreX + radius, CENTRE + radius);
  }

  fold({ clear, turn }: Seams): void {
    this.words.set(clear, this.at + RECORD.clear);
    this.words.set(turn, this.at + RECORD.turn);
  }

  /** `margin` leads from `cells` to all that the first interval can touch. */
  begin({ left, top, right, bottom }: Area, margin: number): void {
    const { words, at } = this;
    words[at + RECORD.stage] = STAGE.count;
    words[at + RECORD.looks] = words[at + RECORD.tileSteps] = words[at + RECORD.ships] = 0;
    words[at + RECORD.quietUntil] = words[at + RECORD.logged] = 0;
    words[at + RECORD.watchedLook] = LONG_AGO;
    words[at + RECORD.nextRenewal] = FOR_EVER;
    this.write(RECORD.used, left - margin, top - margin, right + margin, bottom + margin);
  }

  end(): void {
    this.words[this.at + RECORD.stage] = STAGE.idle;
  }

  addArea({ left, top, right, bottom }: Area): void {
    this.write(RECORD.areaList + AREA_WORDS * this.words[this.at + RECORD.areas]++, left, top, right, bottom);
  }

  /** The word address of a ship. */
  ship(index: number): number {
    return this.at + RECORD.shipList + index * SHIP.end;
  }

  removeShip(ship: number): void {
    const last = this.ship(--this.words[this.at + RECORD.ships]);
    this.words.copyWithin(ship, last, last + SHIP.end);
  }

  /** Empties the log, and gives its words. They last until the next look. */
  takeLog(): Int32Array {
    const { words, at } = this;
    const log = words.subarray(at + RECORD.log, at + RECORD.log + words[at + RECORD.logged]);
    words[at + RECORD.logged] = 0;
    return log;
  }

  private areaAt(field: number): Area {
    const { words } = this;
    const at = this.at + field;
    return { left: words[at], top: words[at + 1], right: words[at + 2], bottom: words[at + 3] };
  }

  private write(field: number, left: number, top: number, right: number, bottom: number): void {
    const { words } = this;
    const at = this.at + field;
    words[at] = left;
    words[at + 1] = top;
    words[at + 2] = right;
    words[at + 3] = bottom;
  }
}
