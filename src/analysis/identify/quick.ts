// Identifies a small pattern on the shared board, with no engine. Whatever it cannot settle, it leaves to `watch`.
import type { Cells } from '../../pattern/cells.js';
import type { Space } from '../../pattern/space.js';
import { edgesOf, forEachCell, type Words } from '../../pattern/word-cells.js';
import type { Rule } from '../../rule/rule.js';
import { sortedCensus } from '../objects/census.js';
import { type AshObject, Classifier } from '../objects/classifier.js';
import { type Motion, moves, traceOrbit } from '../objects/orbit.js';
import { type Cell, cellsOf, shapeOf } from '../objects/shape.js';
import { everMeet, movedTrack, type Track, trackOf } from '../objects/track.js';
import { board } from '../small/board.js';
import { type Seed, seedOf } from '../small/seed.js';
import { lcm } from './arithmetic.js';
import type { Identification } from './identification.js';
import { periodicFromShapes } from './periodic.js';
import { death, settlement } from './results.js';

/** Some tens of milliseconds: nothing else runs meanwhile. */
const MOST_TILE_VISITS = 2 ** 18;
/** Of the whole, and of each object that it leaves. */
const LONGEST_PERIOD = 30;
/** A population that is what it was `lag` generations ago, `streak` times in a row, is worth a look at the objects. */
const SHORT = { lag: 12, streak: 8 };
const LONG = { lag: 120, streak: 24 };
const COPY_EVERY = 128;
/** A cluster's key has seven bits for each coordinate. */
const FARTHEST_IN_CLUSTER = 63;
const REMEMBERED_FORMS = 2 ** 14;

/** What a cluster does alone, counted from its first cell. */
interface Form {
  readonly motion: Motion;
  readonly phases: readonly (readonly Cell[])[];
  readonly track: Track;
  /** It never leaves the cells that made it a cluster, so it cannot meet another such. */
  readonly staysWithin: boolean;
  readonly objects: readonly AshObject[];
}

interface Placed {
  readonly x: number;
  readonly y: number;
  readonly form: Form;
}

/** `null` stands for a cluster that is not periodic. */
const memories = new WeakMap<Rule, { classifier: Classifier; forms: Map<string, Form | null> }>();

function studyForm(cells: readonly Cell[], classifier: Classifier): Form | null {
  const live = cells.filter(({ state }) => state);
  const { shapes, motion } = traceOrbit(shapeOf(live), classifier.rule, LONGEST_PERIOD);
  if (motion?.period !== shapes.length) return null;
  const phases = shapes.map(cellsOf);
  const staysWithin = !moves(motion) && phases.flat().every((a) => cells.some((b) => a.x === b.x && a.y === b.y));
  const objects = classifier.objectsIn(shapes[0], motion.period);
  return { motion, phases, track: trackOf(shapes, motion), staysWithin, objects };
}

function formOf(cluster: readonly number[], rule: Rule): Form | null {
  const memory = memories.get(rule) ?? { classifier: new Classifier(rule), forms: new Map<string, Form | null>() };
  const cells: Cell[] = [];
  let key = '';
  for (let at = 0; at < cluster.length; at += 2) {
    const x = cluster[at] - cluster[0];
    const y = cluster[at + 1] - cluster[1];
    if (Math.max(Math.abs(x), Math.abs(y)) > FARTHEST_IN_CLUSTER) return null;
    const state = board.has(cluster[at], cluster[at + 1]) ? 1 : 0;
    cells.push({ x, y, state });
    key += String.fromCharCode(((x & 127) << 8) | ((y & 127) << 1) | state);
  }
  let form = memory.forms.get(key);
  if (form === undefined) {
    if (memory.forms.size >= REMEMBERED_FORMS) memory.forms.clear();
    form = studyForm(cells, memory.classifier);
    memories.set(rule, memory);
    memory.forms.set(key, form);
  }
  return form;
}

/** The board's clusters, if each is periodic alone and no two ever come within reach. */
function settledClusters(rule: Rule): Placed[] | undefined {
  const placed: Placed[] = [];
  for (const cluster of board.clusters()) {
    const form = formOf(cluster, rule);
    if (!form) return undefined;
    if (form.objects.length > 0) placed.push({ x: cluster[0], y: cluster[1], form });
  }
  const tracks = placed.map(({ x, y, form }) => movedTrack(form.track, x, y));
  const meetsAny = (index: number): boolean =>
    tracks.some((track, at) => at !== index && everMeet(tracks[index], track, 0));
  return placed.some(({ form }, index) => !form.staysWithin && meetsAny(index)) ? undefined : placed;
}

/** Whether the board holds just the clusters, as they were so many generations before they were found. */
function holds(placed: readonly Placed[], earlier: number): boolean {
  let population = 0;
  for (const { x, y, form } of placed) {
    const { period, dx, dy } = form.motion;
    const laps = Math.ceil(earlier / period);
    const cells = form.phases[laps * period - earlier];
    if (!cells.every((cell) => board.has(x + cell.x - laps * dx, y + cell.y - laps * dy))) return false;
    population += cells.length;
  }
  return population === board.population;
}

/** The first generation that holds nothing but the clusters. It runs the board again from one of the copies. */
function firstHolding(copies: readonly Seed[], placed: readonly Placed[], populations: readonly number[]): number {
  const last = board.age;
  const period = placed.reduce((common, { form }) => lcm(common, form.motion.period), 1);
  let since = Math.max(0, last - period);
  while (since > 0 && populations[since - 1] === populations[since - 1 + period]) since--;
  const copy = Math.floor(since / COPY_EVERY);
  board.load(copies[copy], 0, true);
  let age = copy * COPY_EVERY;
  for (; age < since || !holds(placed, last - age); age++) board.step();
  return age;
}

/** Whether the board, which has as many cells as the seed, holds the seed somewhere. */
function isBack(seed: Words): boolean {
  const [from, to] = [edgesOf(seed), edgesOf(board.words())];
  let isSame = to.right - to.left === from.right - from.left && to.bottom - to.top === from.bottom - from.top;
  if (isSame)
    forEachCell(seed, (x, y) => {
      isSame &&= board.has(x + to.left - from.left, y + to.top - from.top);
    });
  return isSame;
}

function periodic({ words, rule }: Seed, period: number): Identification | undefined {
  const cells: Cell[] = [];
  forEachCell(words, (x, y) => cells.push({ x, y, state: 1 }));
  const { shapes, motion } = traceOrbit(shapeOf(cells), rule, period);
  return motion && periodicFromShapes(shapes, motion, rule);
}

export function identifyQuickly(
  space: Space,
  cells: Cells,
  generation: bigint,
  patience: number,
): Identification | undefined {
  const seed = space.rule.phaseCount === 1 ? seedOf(space, cells) : undefined;
  if (!seed) return undefined;
  const { rule } = seed;
  board.load(seed, 0, true);
  const populations = [board.population];
  const copies = [seed];
  let [short, long, nextLook, wait] = [0, 0, 0, 1];
  for (let age = 1; age <= patience && !board.isFull && board.visits < MOST_TILE_VISITS; age++) {
    board.step();
    const { population, isQuiet } = board;
    populations.push(population);
    if (age % COPY_EVERY === 0) copies.push({ rule, words: board.words() });
    if (population === 0) return death(generation + BigInt(age));
    if (age <= LONGEST_PERIOD && population === populations[0] && isBack(seed.words)) return periodic(seed, age);
    short = age >= SHORT.lag && population === populations[age - SHORT.lag] ? short + 1 : 0;
    long = age >= LONG.lag && population === populations[age - LONG.lag] ? long + 1 : 0;
    if (short < SHORT.streak && long < LONG.streak) wait = 1;
    if (!isQuiet && ((short < SHORT.streak && long < LONG.streak) || age < nextLook)) continue;

    const placed = settledClusters(rule);
    if (placed) {
      const first = isQuiet ? age - 2 : firstHolding(copies, placed, populations);
      const { vx, vy } = placed[0]?.form.track ?? {};
      // What keeps together from the start is periodic as a whole, and what has no objects is about to die.
      if (!placed[0] || (first === 0 && placed.every(({ form }) => form.track.vx === vx && form.track.vy === vy)))
        break;
      const census = sortedCensus(placed.flatMap(({ form }) => form.objects).map(({ apgcode }) => [apgcode, 1]));
      return settlement(generation + BigInt(first), BigInt(populations[first]), census, rule);
    }
    if (isQuiet) break;
    nextLook = age + wait;
    wait = 2 * wait + 1;
  }
  return undefined;
}
