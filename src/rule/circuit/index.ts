import type { Refuse } from '../family.js';
import { readBirthSurvival } from './birth-survival.js';
import { readMap } from './map.js';
import { tabulate, WEIGHTS } from './neighbourhood.js';
import type { CircuitSpec } from './notation.js';
import { type CircuitRule, circuitRule } from './rule.js';

export function readCircuitRule(text: string, refuse: Refuse): CircuitRule | undefined {
  const spec = readSpec(text, refuse);
  if (spec?.table[0] && spec.states > 2) refuse('a Generations rule cannot have B0');
  return spec && circuitRule(spec);
}

function readSpec(text: string, refuse: Refuse): CircuitSpec | undefined {
  const lower = text.toLowerCase();
  if (lower.startsWith('map')) return readMap(text.slice(3), refuse);
  if (/^w\d+$/.test(lower)) return readWolfram(Number(text.slice(1)), refuse);
  return readBirthSurvival(lower, refuse);
}

/** A one-dimensional rule draws its history downward: live cells stay, and the row above decides on births. */
function readWolfram(number: number, refuse: Refuse): CircuitSpec {
  if (number > 254 || number % 2) refuse('W takes an even number from 0 to 254');
  const table = tabulate((cells) => (cells & WEIGHTS.C) !== 0 || ((number >> (cells >> 6)) & 1) === 1);
  return { name: `W${number}`, states: 2, neighbourhood: 'moore', table };
}
