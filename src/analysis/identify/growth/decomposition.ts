import type { Box } from '../../../base/box.js';
import type { Snapshot } from '../../../engines/landmark.js';
import { apgcodesOf } from '../../../objects/census.js';
import { type Classifier, classifierOf } from '../../../objects/classifier.js';
import type { Orbit } from '../../../objects/orbit.js';
import { groupsWithin } from '../../../objects/proximity.js';
import { settle } from '../../../objects/settle.js';
import { cellsFromList } from '../../../pattern/cell-list.js';
import { type Cell, cellsFrom } from '../../../pattern/shape.js';
import type { Evolution } from '../../evolution.js';
import { linearCode } from './linear.js';

/** Active cells this near belong to one machine, and pieces this near to them may. */
const GAP = 48;
const MOST_CELLS = 60_000n;
const MOST_MACHINES = 32;
const MOST_PIECES_TRIED = 100;
const LONGEST_PERIOD = 1024;
/** HashLife has to learn a pattern anew after each odd step. So a long run keeps to round ages, and a copy takes the rest. */
const [LONG_SPAN, ROUND_AGE] = [2 ** 17, 2 ** 10];
const ORIGIN = { x: 0n, y: 0n };

/** Active cells, and the pieces that may take part in what they do. */
interface ActivePart {
  readonly cells: readonly Cell[];
  readonly pieces: readonly Orbit[];
}

const keyOf = ({ x, y, state }: Cell): string => `${x},${y},${state}`;
const cellsOfMachine = ({ cells, pieces }: ActivePart): Cell[] => [
  ...cells,
  ...pieces.flatMap((piece) => piece.cellsAt(0)),
];

/** A pattern at one generation, taken apart. The parts count if, run alone for `span` generations, they add up to it. */
export class Decomposition {
  private constructor(
    private readonly evolution: Evolution,
    private readonly classifier: Classifier,
    private readonly generation: bigint,
    private readonly span: number,
    private readonly later: ReadonlySet<string>,
    /** The pieces that are still there later, and all other cells. */
    private readonly lasting: readonly Orbit[],
    private readonly active: readonly Cell[],
  ) {}

  /** `now` is in the rule's first phase, and so is the generation `span` later. Undefined if it is too large. */
  static async of(evolution: Evolution, now: Snapshot, span: number): Promise<Decomposition | undefined> {
    const box = now.cells.bounds() as Box;
    if (now.cells.population() > MOST_CELLS || box.width + box.height > 2 ** 24) return undefined;
    const cells = cellsFrom(now.cells, box);
    const later = await cellsAfter(evolution, cells, now.generation, span);
    if (!later) return undefined;
    const keys = new Set(later.map(keyOf));
    const classifier = classifierOf(evolution.job.rule);
    const { orbits, active: rest } = classifier.pickPeriodic(cells);
    const active = [...rest];
    const lasting = orbits.filter((piece) => {
      const lasts = piece.cellsAt(span).every((cell) => keys.has(keyOf(cell)));
      if (!lasts) for (const cell of piece.cellsAt(0)) active.push(cell);
      return lasts;
    });
    return new Decomposition(evolution, classifier, now.generation, span, keys, lasting, active);
  }

  /** The apgcodes of the lasting pieces, but for those that are `used`. */
  objects(used: readonly Orbit[] = []): string[] {
    return apgcodesOf(
      this.lasting.filter((piece) => !used.includes(piece)),
      this.classifier,
    );
  }

  /** A code for each gun, puffer and object, if that is all there is. */
  async codes(): Promise<string[] | undefined> {
    const groups = groupsWithin(this.active, GAP * this.evolution.job.rule.reach);
    if (groups.length > MOST_MACHINES) return undefined;
    let machines: ActivePart[] = groups.map((cells) => ({ cells, pieces: [] }));
    let futures = await this.futuresOf(machines);
    if (!futures) {
      machines = this.withNearPieces(groups);
      if (!(await this.futuresOf(machines))) return undefined;
      for (const [index, machine] of machines.entries()) machines[index] = await this.pruned(machine);
      futures = await this.futuresOf(machines);
    }
    if (!futures) return undefined;
    const codes = this.objects(machines.flatMap(({ pieces }) => pieces));
    for (const [index, machine] of machines.entries()) {
      const own = await this.codesOf(cellsOfMachine(machine), futures[index]);
      if (!own) return undefined;
      for (const code of own) codes.push(code);
    }
    return codes;
  }

  private async codesOf(cells: readonly Cell[], future: readonly Cell[]): Promise<string[] | undefined> {
    const { evolution, generation, span } = this;
    const { rule } = evolution.job;
    const { active } = this.classifier.pickPeriodic(future);
    // Two engines that are still close together part later.
    if (groupsWithin(active, 2 * GAP * rule.reach).length > 1) return undefined;
    // A machine may lack some of its own exhaust at first.
    const leadIn = 2 * Math.ceil(span / 64);
    const regular = await cellsAfter(evolution, cells, generation, leadIn);
    const code =
      regular?.length && active.length > 0
        ? await linearCode(evolution, { cells: cellsFromList(regular, rule), generation }, 2 * span)
        : undefined;
    if (code) return [code];
    if (active.length > 0 && future.length > 4 * cells.length) return undefined;
    const longest = Math.min(LONGEST_PERIOD, span);
    const orbits = settle(future, this.classifier, longest);
    return orbits && apgcodesOf(orbits, this.classifier);
  }

  /** What each machine becomes alone, if those cells and the other pieces are exactly what the whole becomes. */
  private async futuresOf(machines: readonly ActivePart[]): Promise<Cell[][] | undefined> {
    const futures: Cell[][] = [];
    for (const machine of machines) {
      const future = await cellsAfter(this.evolution, cellsOfMachine(machine), this.generation, this.span);
      if (!future?.every((cell) => this.later.has(keyOf(cell)))) return undefined;
      futures.push(future);
    }
    const others = this.lasting.filter((piece) => !machines.some(({ pieces }) => pieces.includes(piece)));
    const cells = [...futures, ...others.map((piece) => piece.cellsAt(this.span))].flat();
    return cells.length === this.later.size && new Set(cells.map(keyOf)).size === cells.length ? futures : undefined;
  }

  /** A gun's blocks and a puffer's escorts last, and are needed all the same. */
  private withNearPieces(groups: readonly Cell[][]): ActivePart[] {
    const gap = GAP * this.evolution.job.rule.reach;
    const machines = groups.map((cells) => ({ cells, pieces: [] as Orbit[] }));
    for (const piece of this.lasting) {
      const [{ x, y }] = piece.cellsAt(0);
      let [nearest, least] = [-1, gap];
      groups.forEach((cells, index) => {
        for (const cell of cells) {
          const distance = Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y));
          if (distance < least) [nearest, least] = [index, distance];
        }
      });
      machines[nearest]?.pieces.push(piece);
    }
    return machines;
  }

  /** Without the pieces that make no difference to it. */
  private async pruned(machine: ActivePart): Promise<ActivePart> {
    const { evolution, generation, span } = this;
    const sizeOf = async (trial: ActivePart): Promise<number> =>
      (await cellsAfter(evolution, cellsOfMachine(trial), generation, span))?.length ?? Number.NaN;
    let [kept, size] = [machine, await sizeOf(machine)];
    for (const piece of machine.pieces.slice(0, MOST_PIECES_TRIED)) {
      const trial = { cells: kept.cells, pieces: kept.pieces.filter((other) => other !== piece) };
      const expected = size - piece.cellsAt(span).length;
      if ((await sizeOf(trial)) === expected) [kept, size] = [trial, expected];
    }
    return kept;
  }
}

/** Undefined as soon as they are too many. */
function cellsAfter(
  evolution: Evolution,
  cells: readonly Cell[],
  generation: bigint,
  span: number,
): Promise<Cell[] | undefined> {
  const STAGES = 8;
  const from = { cells: cellsFromList(cells, evolution.job.rule), generation };
  return evolution.withEngine(from, BigInt(span), async (engine) => {
    let now: Snapshot = from;
    for (let stage = 1; stage <= STAGES; stage++) {
      const age = Math.floor((stage * span) / STAGES);
      const rest = span < LONG_SPAN ? 0 : age % ROUND_AGE;
      await evolution.advance(engine, generation + BigInt(age - rest) - engine.generation);
      const reached = { cells: engine, generation: engine.generation };
      now = rest > 0 ? await evolution.after(reached, rest) : reached;
      if (now.cells.population() > MOST_CELLS) return undefined;
    }
    return cellsFrom(now.cells, ORIGIN);
  });
}
