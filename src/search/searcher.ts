import { Classifier } from '../analysis/objects/classifier.js';
import { highestBit, lowestBit } from '../base/bits.js';
import { backendNamed } from '../kernels/backends.js';
import type { Backend } from '../kernels/runtime/backend.js';
import { absorb } from '../pattern/mixing.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import { type SearchJob, searchableRule } from './job.js';
import { AT, COLUMNS, INTERVAL, REGION_SIDE, REGION_STRIPS, REGIONS, ROWS, STEP, STRIP_WORDS } from './plane/layout.js';
import { Plane } from './plane/plane.js';
import { AshReader } from './soup/ash.js';
import { ShipFinder } from './soup/ships.js';
import { SoupRun } from './soup/soup-run.js';
import { Soups } from './soup/soups.js';
import { addLifespan, addSoup, emptyTally, mayBeLongLived, type Tally } from './tally.js';

/** Runs soups on the calling thread. The rule is isotropic and has two states. */
export class Searcher {
  private readonly plane: Plane;
  private readonly runs: SoupRun[];

  /** `soups` gives each soup's 16 rows. */
  constructor(
    private readonly soups: Pick<Soups, 'rowsOf'>,
    rule: CircuitRule,
    backend: Backend,
  ) {
    const plane = new Plane(backend, rule);
    const classifier = new Classifier(rule);
    const tools = {
      plane,
      classifier,
      ash: new AshReader(plane, classifier),
      ships: new ShipFinder(plane, classifier),
    };
    this.plane = plane;
    this.runs = Array.from({ length: REGIONS }, (_, index) => new SoupRun(tools, index * REGION_SIDE));
  }

  /** Runs the soups from `first` up to `end`. A region gets its next soup as soon as the last has finished. */
  search(first: number, end: number): Tally {
    const tally = emptyTally();
    for (let next = first; tally.soups < end - first; ) {
      for (const run of this.runs) {
        run.activity.reset();
        if (run.soup < 0 && next < end) run.start(next, this.soups.rowsOf(next++));
      }
      this.plane.advance();
      this.reportChanges();
      for (const run of this.runs) {
        if (run.soup < 0 || !run.inspect()) continue;
        addSoup(tally, run.soup, run.objects);
        if (run.objects && mayBeLongLived(tally, run.generation + INTERVAL))
          addLifespan(tally, run.soup, run.lifespan());
        run.soup = -1;
      }
    }
    return tally;
  }

  dispose(): void {
    this.plane.dispose();
  }

  private reportChanges(): void {
    const { words, surveyed } = this.plane;
    for (let index = 0, length = words[AT.surveyedLength]; index < length; index++) {
      const rows = words[AT.surveyedRows + index];
      if (rows === 0) continue;
      const columns = words[AT.surveyedColumns + index];
      const word = words[surveyed + index] * ROWS;
      const strip = (word / STRIP_WORDS) | 0;
      const x = strip * COLUMNS - STEP;
      const y = word - strip * STRIP_WORDS;
      const { activity } = this.runs[(strip / REGION_STRIPS) | 0];
      activity.add(x + lowestBit(columns), y + lowestBit(rows), x + highestBit(columns), y + highestBit(rows));
      activity.tiles++;
      activity.signature = (activity.signature + absorb(absorb(y, columns), rows)) | 0;
    }
  }
}

export const openSearcher = ({ seed, rule, backend }: SearchJob): Searcher =>
  new Searcher(new Soups(seed), searchableRule(rule), backendNamed(backend));
