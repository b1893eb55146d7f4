import { lcm } from '../../base/arithmetic.js';
import type { Box } from '../../base/box.js';
import type { Engine } from '../../engines/engine.js';
import type { Snapshot } from '../../engines/landmark.js';
import { Landmark } from '../../engines/landmark.js';
import type { Census } from '../../objects/census.js';
import { apgcodesOf, censusOf } from '../../objects/census.js';
import { type Classifier, classifierOf } from '../../objects/classifier.js';
import { commonPeriod, LONGEST_OBJECT_PERIOD, MOST_ORBIT_AREA, type Orbit } from '../../objects/orbit.js';
import { settling } from '../../objects/settle.js';
import { cornerOf, keyOf, laidOut, onGrid } from '../../objects/unroll.js';
import type { Cells } from '../../pattern/cells.js';
import { cellsFrom } from '../../pattern/shape.js';
import type { Grid } from '../../topology/grid.js';
import type { Evolution } from '../evolution.js';

/** The most cells that are sorted into objects. */
export const MOST_ASH_CELLS = 2n ** 21n;
/** An object's box times the period. Tracing it cannot be interrupted, so it has to be short. */
const MOST_AREA_TRACED = 2 ** 26;

/** Objects that repeat for ever, each on its own, as they would on the infinite plane. */
export class Ash {
  private constructor(
    readonly orbits: readonly Orbit[],
    private readonly classifier: Classifier,
    private readonly generation: bigint,
    private readonly corner: Box,
    private readonly grid: Grid,
  ) {}

  /**
   * Undefined unless the cells provably end as such objects, of periods up to `longest`. They are in the rule's first
   * phase, and seem to repeat after `period` generations. One object's boxes may add up to `mostArea`.
   */
  static async of(
    evolution: Evolution,
    { cells, generation }: Snapshot,
    period: number,
    longest: number,
    mostArea = MOST_ORBIT_AREA,
  ): Promise<Ash | undefined> {
    const { rule, grid } = evolution.job;
    const box = cells.bounds() as Box;
    if (cells.population() > MOST_ASH_CELLS || box.width + box.height > Number.MAX_SAFE_INTEGER) return undefined;
    const corner = cornerOf(box, grid);
    // A part that far outgrows the whole is still chaos, and tracing it on would take most of a second.
    const room = grid.kind === 'infinite' ? 4 * (Number(box.width) + 32) * (Number(box.height) + 32) : Infinity;
    const largestBox = Math.min(MOST_ORBIT_AREA, MOST_AREA_TRACED / Math.min(period, longest), room * rule.reach ** 2);
    const classifier = classifierOf(rule);
    const work = settling(
      laidOut(cells, corner, grid),
      classifier,
      longest,
      largestBox,
      Math.min(mostArea, MOST_ORBIT_AREA),
    );
    const orbits = await evolution.complete(work, { generation });
    return orbits && new Ash(orbits, classifier, generation, corner, grid);
  }

  census(): Census {
    return censusOf(apgcodesOf(this.orbits, this.classifier));
  }

  /** Whether the cells at a generation, earlier or later, are these objects and nothing else. */
  explains(cells: Cells, generation: bigint): boolean {
    const expected = this.orbits.flatMap((orbit) => orbit.cellsAt(Number(generation - this.generation)));
    if (cells.population() !== BigInt(expected.length)) return false;
    const states = new Map(expected.map((cell) => [keyOf(onGrid(cell, this.grid)), cell.state]));
    return cellsFrom(cells, this.corner).every((cell) => states.get(keyOf(cell)) === cell.state);
  }
}

/** The objects are found on the plane, so they count only if they do the same on the pattern's own grid. */
export async function objectsInCycle(evolution: Evolution, engine: Engine, period: number): Promise<Ash | undefined> {
  const { rule, grid } = evolution.job;
  await evolution.advance(engine, engine.generation % BigInt(rule.phaseCount));
  const ash = await Ash.of(evolution, new Landmark(engine), period, Math.min(LONGEST_OBJECT_PERIOD, lcm(period, 2)));
  if (!ash || grid.kind === 'infinite') return ash;
  for (let count = commonPeriod(ash.orbits, LONGEST_OBJECT_PERIOD); count > 0; count--) {
    await evolution.advance(engine, 1);
    if (!ash.explains(engine, engine.generation)) return undefined;
  }
  return ash;
}
