// The letters of hexagonal rules, as in B2o/S2m34H. They are from chemistry: ortho, meta and para.
import { bitCount } from '../../base/bits.js';
import { WEIGHTS } from './neighbourhood.js';

const { NW, N, W, E, S, SE } = WEIGHTS;
const RING = [N, E, SE, S, W, NW];

export const hexagonalLettersOf = (count: number): string[] => (count >= 2 && count <= 4 ? ['o', 'm', 'p'] : []);

/** `ring` has a bit for each of two to four live neighbours. They are one run (o), evenly spread (p), or neither (m). */
function letterOf(ring: number): string {
  const turned = (places: number): number => ((ring << places) | (ring >> (6 - places))) & 63;
  if (bitCount(ring ^ turned(1)) === 2) return 'o';
  return ring === turned(2) || ring === turned(3) ? 'p' : 'm';
}

/** The table entries with so many live neighbours in the arrangement of a letter, whatever the two unseen corners hold. */
export function hexagonalArrangements(count: number, letter: string): number[] {
  return Array.from({ length: 64 }, (_, ring) => ring)
    .filter((ring) => bitCount(ring) === count && letterOf(ring) === letter)
    .map((ring) => RING.reduce((cells, weight, place) => cells + weight * ((ring >> place) & 1), 0))
    .flatMap((cells) => [0, WEIGHTS.NE, WEIGHTS.SW, WEIGHTS.NE | WEIGHTS.SW].map((corners) => cells | corners));
}
