import type { KnownObject } from '../objects/classifier.js';
import { INTERVAL } from './kernel/layout.js';
import { addNotable, NOTABLE } from './results/notable.js';
import type { SettledListener } from './soup/regions.js';
import type { SoupRun } from './soup/soup-run.js';
import {
  addLifespan,
  addSighting,
  addUnclassified,
  emptyTally,
  longLifeIn,
  type Sightings,
  sightingsIn,
} from './tally.js';

const REMEMBERED_SIZES = 4096;
const KIND_SLOTS = 2048;

/** What a soup came to on the slow path. */
export interface Fate {
  readonly census: Readonly<Record<string, number>>;
  /** When exactly it settled or died, unless it grows. */
  readonly age?: number;
}

/** The cells that an apgcode spells. In Generations, its first two bodies hold the live and the dying ones. */
function cellsSpelt(apgcode: string): number {
  if (apgcode[0] !== 'x') return 0;
  const columns = apgcode
    .split('_')
    .slice(1, 3)
    .join('')
    .replace(/y.|[wxz]/g, '');
  return Array.from(columns, (digit) => Number.parseInt(digit, 32).toString(2))
    .join('')
    .replaceAll('0', '').length;
}

interface ObjectKind {
  readonly object: KnownObject;
  readonly sightings: Sightings;
  readonly cells: number;
}

/** Makes the tally of one batch. */
export class TallyMaker implements SettledListener {
  readonly tally = emptyTally();
  /** Soups that have settled and may be notable for their age, which is yet to be found. */
  readonly oldSoups: number[] = [];
  readonly deadSoups: { soup: number; deadBy: number }[] = [];
  /** By the low bits of the object's serial number, which is quicker to look up than its apgcode. */
  private readonly kinds = new Array<ObjectKind | undefined>(KIND_SLOTS).fill(undefined);

  /** `sizes` remembers `cellsSpelt` from batch to batch. */
  constructor(
    private readonly longLife: number,
    private readonly sizes: Map<string, number>,
  ) {}

  settled(run: SoupRun): void {
    const { tally } = this;
    const { soup, generation, objects } = run;
    let population = 0;
    for (let index = 0; index < objects.length; index++) {
      const object = objects.items[index];
      const known = this.kinds[object.serial & (KIND_SLOTS - 1)];
      const { sightings, cells } = known?.object === object ? known : this.meet(object);
      addSighting(sightings, soup, 1);
      population += cells;
    }
    this.addSoup(soup, population);
    if (objects.length === 0 && generation >= NOTABLE.diehards.least) this.deadSoups.push({ soup, deadBy: generation });
    if (generation + INTERVAL < Math.min(NOTABLE.methuselahs.least, Math.max(this.longLife, longLifeIn(tally)))) return;
    const generations = run.lifespan();
    addLifespan(tally, { soup, generations });
    if (objects.length > 0 && generations >= NOTABLE.methuselahs.least) this.oldSoups.push(soup);
  }

  /** Without a fate it is unclassified. */
  addSlowSoup(soup: number, fate: Fate | undefined): void {
    const counts = Object.entries(fate?.census ?? {});
    for (const [apgcode, count] of counts) addSighting(sightingsIn(this.tally.objects, apgcode), soup, count);
    const population = counts.reduce((sum, [apgcode, count]) => sum + count * this.cellsOf(apgcode), 0);
    this.addSoup(soup, fate?.age === undefined ? 0 : population);
    if (!fate) addUnclassified(this.tally, soup);
    if (fate?.age === undefined) return;
    addLifespan(this.tally, { soup, generations: fate.age });
    this.addAge(soup, fate.age, counts.length === 0);
  }

  addAge(soup: number, generations: number, dies: boolean): void {
    const kind = dies ? 'diehards' : 'methuselahs';
    if (generations >= NOTABLE[kind].least) addNotable(this.tally, kind, { soup, generations });
  }

  private addSoup(soup: number, population: number): void {
    this.tally.soups++;
    if (population >= NOTABLE.largeAshes.least) addNotable(this.tally, 'largeAshes', { soup, population });
  }

  private meet(object: KnownObject): ObjectKind {
    const kind = {
      object,
      sightings: sightingsIn(this.tally.objects, object.apgcode),
      cells: this.cellsOf(object.apgcode),
    };
    this.kinds[object.serial & (KIND_SLOTS - 1)] = kind;
    return kind;
  }

  private cellsOf(apgcode: string): number {
    const cells = this.sizes.get(apgcode) ?? cellsSpelt(apgcode);
    if (this.sizes.size < REMEMBERED_SIZES) this.sizes.set(apgcode, cells);
    return cells;
  }
}
