// One half of a B/S rule: neighbour counts, each with optional Hensel letters, as in "2-a34q".

import type { Refuse } from '../family.js';
import { hexagonalArrangements, hexagonalLettersOf } from './hexagonal.js';
import { ALL_CELLS, CELLS_OF, type Neighbourhood, orientations, WEIGHTS } from './neighbourhood.js';

/** For each count of neighbours, which arrangements qualify: all of them, none, or those with these letters. */
export type Conditions = readonly (boolean | string)[];

const { NW, N, NE, W, C, E, SW, S, SE } = WEIGHTS;

/** One arrangement for each letter, in alphabetical order. Counts 5 to 7 are the complements of 3 to 1. */
const ARRANGEMENTS: readonly Record<string, number>[] = [
  {},
  { c: NW, e: N },
  { a: NW | N, c: NW | NE, e: N | W, i: W | E, k: NW | E, n: NE | SW },
  {
    a: NW | N | W,
    c: NW | NE | SW,
    e: N | W | E,
    i: NW | N | NE,
    j: N | NE | W,
    k: N | E | SW,
    n: NW | NE | W,
    q: N | NE | SW,
    r: NW | W | E,
    y: NW | E | SW,
  },
  {
    a: NW | N | NE | W,
    c: NW | NE | SW | SE,
    e: N | W | E | S,
    i: NW | NE | W | E,
    j: N | W | E | SW,
    k: NW | N | E | SW,
    n: NW | N | NE | SW,
    q: N | NE | E | SW,
    r: NW | N | W | E,
    t: NW | W | E | SW,
    w: N | NE | W | SW,
    y: NW | NE | E | SW,
    z: NE | W | E | SW,
  },
];

export const arrangementsOf = (count: number): Record<string, number> => ARRANGEMENTS[Math.min(count, 8 - count)];
const isHexagonal = (conditions: Conditions): boolean => conditions.length === CELLS_OF.hexagonal.length;
const lettersOf = (conditions: Conditions, count: number): string[] =>
  isHexagonal(conditions) ? hexagonalLettersOf(count) : Object.keys(arrangementsOf(count));

/** `text` is in lower case, and is empty or starts with a digit. */
export function readConditions(text: string, neighbourhood: Neighbourhood, refuse: Refuse): Conditions {
  const most = CELLS_OF[neighbourhood].length - 1;
  const conditions: (boolean | string)[] = new Array(most + 1).fill(false);
  for (const [term, digit, minus, letters] of text.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit);
    if (count > most) refuse(`a cell cannot have ${count} of its ${most} neighbours alive`);
    if (minus && !letters) refuse(`letters have to follow ${term}`);
    if (letters.includes('-')) refuse(`${term} mixes letters to take with letters to leave out`);
    if (letters && neighbourhood === 'vonNeumann')
      refuse('letters after a count are not supported in von Neumann rules; use MAP', 'unsupported');
    const all = lettersOf(conditions, count);
    const unknown = [...letters].find((letter) => !all.includes(letter));
    if (unknown) refuse(`there is no arrangement ${count}${unknown}; ${count} takes ${all.join('') || 'no letters'}`);
    const chosen = all.filter((letter) => letters.includes(letter) !== Boolean(minus) || !letters);
    const condition = chosen.length === all.length || chosen.join('') || false;
    if (conditions[count] && conditions[count] !== condition) refuse(`the count ${count} is given in two ways`);
    conditions[count] = condition;
  }
  return conditions;
}

export function formatConditions(conditions: Conditions): string {
  const terms = conditions.map((condition, count) => {
    if (typeof condition === 'boolean') return condition ? count : '';
    const others = lettersOf(conditions, count).filter((letter) => !condition.includes(letter));
    // On a tie Golly writes the letters out, and LifeViewer, which has the hexagonal ones, writes a minus.
    return others.length + (isHexagonal(conditions) ? 0 : 1) < condition.length
      ? `${count}-${others.join('')}`
      : `${count}${condition}`;
  });
  return terms.join('');
}

/** The sets of live neighbours that qualify by letter. */
export function letteredArrangements(conditions: Conditions): number[] {
  return conditions.flatMap((condition, count) => {
    if (typeof condition === 'boolean') return [];
    if (isHexagonal(conditions)) return [...condition].flatMap((letter) => hexagonalArrangements(count, letter));
    const complement = count > 4 ? ALL_CELLS ^ C : 0;
    return [...condition].flatMap((letter) => orientations(arrangementsOf(count)[letter] ^ complement));
  });
}
