// Splits a pseudo-object, or a flotilla, as apgsearch does. An island is a set of cells that touch. Islands are sorted
// into groups that run the same alone. They can only fail to by a birth in the space between them, so this is a
// colouring problem whose constraints are the empty cells that several islands border.

import type { TransitionTable } from '../../rule/circuit/neighbourhood.js';
import type { Rule } from '../../rule/rule.js';
import { type Motion, moves } from './orbit.js';
import { groupBy, Partition } from './partition.js';
import { boxAround, type Cell, cellsOf, type Shape } from './shape.js';

/** An empty cell in one phase: the islands around it, and which of its neighbours each keeps alive. */
interface Junction {
  readonly islands: number[];
  readonly neighbours: number[];
  readonly table: TransitionTable;
}

const MOST_GROUPS = 4;
/** A cluster that is not split within this many trials counts as one object. */
const MOST_TRIALS = 100_000;

/** Numbers each cell of each phase by its island. The cells of what stays put touch across all phases. */
function findIslands(phases: readonly Cell[][], motion: Motion): number[][] {
  const { period, dx, dy } = motion;
  const box = boxAround(phases.flat());
  const [marginX, marginY] = [Math.abs(dx) + 1, Math.abs(dy) + 1];
  const span = box.width + 2 * marginX;
  const layer = moves(motion) ? span * (box.height + 2 * marginY) : 0;
  const placeOf = ({ x, y }: Cell): number => (y - box.y + marginY) * span + x - box.x + marginX;

  const members = new Map<number, number>();
  const memberAt = (place: number): number => members.get(place) ?? members.set(place, members.size).size - 1;
  const numbered = phases.map((cells, phase) => cells.map((cell) => memberAt(phase * layer + placeOf(cell))));
  const partition = new Partition(members.size);
  const joinAround = (member: number, place: number): void => {
    for (let row = place - span; row <= place + span; row += span)
      for (let at = row - 1; at <= row + 1; at++) {
        const other = members.get(at);
        if (other !== undefined) partition.join(member, other);
      }
  };
  members.forEach((member, place) => {
    joinAround(member, place);
    if (layer > 0)
      joinAround(member, place + layer < period * layer ? place + layer : (place % layer) - dy * span - dx);
  });
  return numbered.map((list) => list.map((member) => partition.root(member)));
}

function findJunctions(cells: readonly Cell[], islands: readonly number[], table: TransitionTable): Junction[] {
  const box = boxAround(cells);
  const span = box.width + 2;
  const forEachNeighbour = (visit: (place: number, island: number, weight: number) => void): void =>
    cells.forEach(({ x, y, state }, index) => {
      // The cell has weight 2^bit for the neighbour in row bit / 3, column bit % 3 around it.
      for (let bit = 0; bit < 9 && state === 1; bit++)
        visit((y - box.y + ((bit / 3) | 0)) * span + x - box.x + (bit % 3), islands[index], 1 << bit);
    });

  const lastSeen = new Int32Array(span * (box.height + 2)).fill(-1);
  const junctions = new Map<number, Junction>();
  forEachNeighbour((place, island) => {
    if (lastSeen[place] >= 0 && lastSeen[place] !== island)
      junctions.set(place, { islands: [], neighbours: [], table });
    lastSeen[place] = island;
  });
  if (junctions.size === 0) return [];
  forEachNeighbour((place, island, weight) => {
    const junction = junctions.get(place);
    if (!junction) return;
    const known = junction.islands.indexOf(island);
    junction.neighbours[known < 0 ? junction.islands.push(island) - 1 : known] |= weight;
  });
  return [...junctions.values()].filter((junction) => canGiveBirth(junction, 0, 0));
}

/** Whether the cell is born from `around` together with some of the islands from `first` on. */
function canGiveBirth(junction: Junction, first: number, around: number): boolean {
  if (first === junction.islands.length) return junction.table[around] === 1;
  return (
    canGiveBirth(junction, first + 1, around) || canGiveBirth(junction, first + 1, around | junction.neighbours[first])
  );
}

function staysEmpty({ islands, neighbours, table }: Junction, colours: ReadonlyMap<number, number>): boolean {
  const around = new Array<number>(MOST_GROUPS).fill(0);
  islands.forEach((island, index) => {
    around[colours.get(island) as number] |= neighbours[index];
  });
  return around.every((cells) => table[cells] === 0);
}

/** Colours the islands, listed in rising order, with exactly `count` colours so that every junction stays empty. */
function colourIslands(
  islands: readonly number[],
  junctions: readonly Junction[],
  count: number,
): Map<number, number> | undefined {
  const closedBy = islands.map((island) => junctions.filter((junction) => Math.max(...junction.islands) === island));
  const colours = new Map<number, number>();
  let trials = 0;
  const extend = (index: number, used: number): boolean => {
    if (index === islands.length) return used === count;
    for (let colour = 0; colour <= used && colour < count && trials++ < MOST_TRIALS; colour++) {
      colours.set(islands[index], colour);
      const fits = closedBy[index].every((junction) => staysEmpty(junction, colours));
      if (fits && extend(index + 1, Math.max(used, colour + 1))) return true;
    }
    return false;
  };
  return extend(0, 0) ? colours : undefined;
}

/**
 * Sorts the first phase's cells into groups that, each run alone, add up to the whole. One group means a single
 * object; with more, each may split further. Only the circuit family has tables to tell by.
 */
export function splitIslands(shapes: readonly Shape[], motion: Motion, rule: Rule): Cell[][] {
  const phases = shapes.map(cellsOf);
  if (rule.family !== 'circuit') return [phases[0]];
  const islandsOf = findIslands(phases, motion);
  const islands = [...new Set(islandsOf.flat())].sort((a, b) => a - b);
  if (islands.length === 1) return [phases[0]];
  const junctions = phases.flatMap((cells, phase) =>
    findJunctions(cells, islandsOf[phase], rule.phases[phase % rule.phaseCount]),
  );

  const bound = new Partition(islands[islands.length - 1] + 1);
  for (const junction of junctions) for (const island of junction.islands) bound.join(island, junction.islands[0]);
  const unrelated = groupBy(phases[0], (index) => bound.root(islandsOf[0][index]));
  if (unrelated.length > 1) return unrelated;

  for (let count = 2; count <= Math.min(MOST_GROUPS, islands.length); count++) {
    const colours = colourIslands(islands, junctions, count);
    if (colours) return groupBy(phases[0], (index) => colours.get(islandsOf[0][index]) as number);
  }
  return unrelated;
}
