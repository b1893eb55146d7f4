import { LifeError } from '../../base/errors.js';
import { type EngineOptions, settingsFrom } from '../../engines/settings.js';
import { checkOptionsObject, toCount } from '../../pattern/arguments.js';
import type { Cells } from '../../pattern/cells.js';
import { withoutIdleMarks } from '../../pattern/marks.js';
import { Pattern } from '../../pattern/pattern.js';
import { copyTree, TreeCells } from '../../pattern/tree-cells.js';
import { LEAF_SIDE } from '../../quadtree/quadtree.js';
import { requireEmptySpace } from '../../rule/family.js';
import { Evolution } from '../evolution.js';
import { classifyIrregularGrowth, FIRST_LOOK, isWide, MOST_CELLS_CLASSED, withCodes } from './growth/classify.js';
import { powerOf } from './growth/power.js';
import type { Identification } from './identification.js';
import { checkPeriod, identifyPeriodic } from './periodic.js';
import { identifyQuickly } from './quick.js';
import { type Patience, watch } from './watch.js';

export interface IdentifyOptions extends EngineOptions {
  /** How many generations to look through. The default is 100,000, or fewer for a pattern with many cells. */
  readonly generations?: number | bigint;
  /** Only checks this period, in one jump. The result is `unknown` if the pattern does not come back then. */
  readonly period?: number | bigint;
  /** Stops the work, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Hears now and then which generation is being looked at. A closer look may go back to an earlier one. */
  readonly onProgress?: (progress: { readonly generation: bigint }) => void;
}

const USUAL_PATIENCE: Patience = { generations: 100_000, cells: 1e9 };
/** In a wide rule, ships that part make the grid grow with the square of their age. */
const RANGE_PATIENCE: Patience = { generations: 8192, cells: 1e7 };
/** Every generation's population is kept. */
const MOST_GENERATIONS = 50_000_000;

/** Fewer cells than this are quick on any engine. */
const FEWEST_SHARED_CELLS = 200_000;

/** At least how many times over a large pattern repeats its parts, as the stream of an old gun does. */
function repetitionOf(cells: Cells): number {
  const population = Number(cells.population());
  // A store numbers nodes after their children, so the root's number is their count.
  return population < FEWEST_SHARED_CELLS
    ? 1
    : Math.max(1, population / (LEAF_SIDE ** 2 * copyTree(cells.tree()).root));
}

async function identifyByPeriod(evolution: Evolution, claimed: bigint): Promise<Identification> {
  if (claimed < 1n || claimed > Number.MAX_SAFE_INTEGER)
    throw new LifeError('argument', 'a period has to be from 1 to 2^53');
  const { motion, population } = await checkPeriod(evolution, Number(claimed));
  if (motion) return identifyPeriodic(evolution, motion);
  const generation = evolution.start.generation + claimed;
  return { kind: 'unknown', generation, population, description: `does not come back after ${claimed} generations` };
}

/** Says what a pattern is, or what it turns into. */
export async function identify(pattern: Pattern, options: IdentifyOptions = {}): Promise<Identification> {
  if (!(pattern instanceof Pattern))
    throw new LifeError('argument', 'identify takes a Pattern: see readPattern and Universe.snapshot');
  checkOptionsObject(options);
  const { engine, ...resources } = settingsFrom(options);
  requireEmptySpace(pattern.data.space.rule);
  // Cells that are made on demand become a tree now, so that too many are refused before they are counted.
  const onDemand = pattern.data.cells.limitedTo?.(resources.memory);
  const { space, cells, generation } = withoutIdleMarks(
    onDemand ? { ...pattern.data, cells: new TreeCells(onDemand.tree()) } : pattern.data,
  );
  const repetition = options.period === undefined && space.grid.kind === 'infinite' ? repetitionOf(cells) : 1;
  // Asked for one generation at a time, `auto` would unfold the repeats.
  const engineName = engine === 'auto' && repetition > 1 && space.rule.family === 'circuit' ? 'hashlife' : engine;
  const evolution = new Evolution({ cells, generation }, { ...space, ...resources }, engineName, options);
  if (options.period !== undefined && cells.population() > 0n)
    return identifyByPeriod(evolution, toCount(options.period, 'the period'));
  const usual = isWide(space.rule) && space.grid.kind === 'infinite' ? RANGE_PATIENCE : USUAL_PATIENCE;
  const patience =
    options.generations === undefined
      ? { ...usual, cells: usual.cells * repetition }
      : {
          generations: Math.min(Number(toCount(options.generations, 'the number of generations')), MOST_GENERATIONS),
          cells: Infinity,
        };
  options.signal?.throwIfAborted();
  const quick = engine === 'auto' ? identifyQuickly(space, cells, generation, patience.generations) : undefined;
  const found =
    quick ?? (await evolution.withEngine(evolution.start, 1n, (running) => watch(evolution, running, patience)));
  if (
    found.kind !== 'unknown' ||
    options.generations !== undefined ||
    usual !== USUAL_PATIENCE ||
    space.grid.kind !== 'infinite' ||
    cells.population() > MOST_CELLS_CLASSED
  )
    return found;
  const age = Number(found.generation - generation);
  const power = await powerOf(evolution);
  const early = age > FIRST_LOOK ? await classifyIrregularGrowth(evolution, power, FIRST_LOOK, false) : {};
  return withCodes(found, early.census ? early : await classifyIrregularGrowth(evolution, power, age, true));
}
