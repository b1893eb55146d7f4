import type { Box } from '../../base/box.js';
import type { Engine } from '../../engines/engine.js';
import { Landmark } from '../../engines/landmark.js';
import { combineTrees } from '../../pattern/transform.js';
import { TreeCells } from '../../pattern/tree-cells.js';
import { canonicalApgcode, oversizedCode } from '../objects/apgcode.js';
import { commonName } from '../objects/names.js';
import { type Motion, moves } from '../objects/orbit.js';
import { cellsFrom, type Shape, shapeOf } from '../objects/shape.js';
import { primeFactors } from './arithmetic.js';
import type { PeriodicIdentification } from './identification.js';
import type { Subject } from './subject.js';
import { describePeriodic, speedOf } from './words.js';

/** The most cells, over a whole period, to go through for populations and heat. */
const MOST_CELLS_MEASURED = 5e7;
/** The largest box, over a whole period, to spell out as an apgcode. */
const MOST_AREA_SPELT = 2 ** 22;

/** The pattern's least period, if `claimed` is a multiple of it. Any divisors to rule out lie on the way. */
export async function checkPeriod(subject: Subject, claimed: number): Promise<{ motion?: Motion; population: bigint }> {
  const { start } = subject;
  const stops = [
    ...primeFactors(claimed)
      .map((prime) => claimed / prime)
      .reverse(),
    claimed,
  ];
  const found = await subject.withEngine(start, BigInt(claimed), async (engine) => {
    for (const period of stops) {
      await subject.advance(engine, start.generation + BigInt(period) - engine.generation);
      const shift = subject.recurrence(start, engine);
      if (shift) return { motion: { period, ...shift }, population: engine.population() };
    }
    return { population: engine.population() };
  });
  return found.motion && found.motion.period < claimed ? checkPeriod(subject, found.motion.period) : found;
}

interface Figures {
  readonly minPopulation: bigint;
  readonly maxPopulation: bigint;
  readonly heat: number;
}

/** Goes through one period. `shapes` stay few enough to hold, or are none. */
async function measure(
  subject: Subject,
  engine: Engine,
  period: number,
): Promise<{ figures: Figures; shapes: Shape[] }> {
  const { rule } = subject.job;
  await subject.advance(engine, engine.generation % BigInt(rule.phaseCount));
  const shapes: Shape[] = [];
  let { cells } = new Landmark(engine);
  let [minPopulation, maxPopulation, changes, area] = [cells.population(), cells.population(), 0, 0];
  for (let phase = 0; phase < period; phase++) {
    const box = cells.bounds() as Box;
    area += Number(box.width * box.height);
    if (area <= MOST_AREA_SPELT) shapes.push(shapeOf(cellsFrom(cells, box)));
    await subject.advance(engine, 1);
    const next = new Landmark(engine).cells;
    changes += Number(new TreeCells(combineTrees(cells.tree(), next.tree(), 'changes')).population());
    cells = next;
    if (cells.population() < minPopulation) minPopulation = cells.population();
    if (cells.population() > maxPopulation) maxPopulation = cells.population();
  }
  return {
    figures: { minPopulation, maxPopulation, heat: changes / period },
    shapes: shapes.length === period ? shapes : [],
  };
}

export async function identifyPeriodic(subject: Subject, motion: Motion): Promise<PeriodicIdentification> {
  const { start, job } = subject;
  const population = Number(start.cells.population());
  const { figures, shapes } =
    population * motion.period > MOST_CELLS_MEASURED
      ? { figures: {}, shapes: [] }
      : await subject.withEngine(start, 1n, (engine) => measure(subject, engine, motion.period));
  const apgcode =
    shapes.length > 0 ? canonicalApgcode(shapes, motion, job.rule) : oversizedCode(motion, start.cells.population());
  const name = commonName(apgcode, job.rule);
  const found = {
    kind: moves(motion) ? 'spaceship' : motion.period === 1 ? 'still-life' : 'oscillator',
    ...motion,
    ...(moves(motion) && { speed: speedOf(motion) }),
    apgcode,
    ...(name && { name }),
    ...figures,
  } as const;
  return { ...found, description: describePeriodic(found) };
}
