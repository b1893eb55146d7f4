import { LifeError } from '../base/errors.js';
import { quote } from '../base/quote.js';
import { readBirthSurvival } from './circuit/birth-survival.js';
import { readMap } from './circuit/map.js';
import { ALL_CELLS, isIsotropic, tabulate, WEIGHTS } from './circuit/neighbourhood.js';
import type { CircuitSpec, Refuse } from './circuit/notation.js';
import { ruleNamed } from './names.js';
import type { Rule, TransitionTable } from './rule.js';

const LONGEST_RULE = 1000;
const CACHED_RULES = 256;
const cache = new Map<string, Rule>();

/** Reads a rule without a grid suffix. Compare rules by `name`: only recent ones are the same object. */
export function parseRule(text: string): Rule {
  const known = cache.get(text);
  if (known) return known;
  const refuse: Refuse = (fault, code = 'rule') => {
    throw new LifeError(code, `rule ${quote(text)}: ${fault}`);
  };
  const { name, states, neighbourhood, table, isotropic } = read(text.replace(/\s/g, ''), refuse);
  if (table[0] && states > 2) refuse('a Generations rule cannot have B0');
  const rule = cache.get(name) ?? {
    name,
    states,
    neighbourhood,
    phases: phasesOf(table),
    isotropic: isotropic || isIsotropic(table),
  };
  if (cache.size >= CACHED_RULES) cache.clear();
  cache.set(text, rule).set(name, rule);
  return rule;
}

function read(text: string, refuse: Refuse): CircuitSpec {
  const lower = text.toLowerCase();
  if (!text) refuse('it is empty');
  if (/^r\d+,|^\d+(,\d+){4}$|^(g\d+)?r\d+b[\da-f]/.test(lower))
    refuse('Larger than Life and HROT rules are not supported', 'unsupported');
  if (text.length > LONGEST_RULE) refuse('it is too long to be a rule');
  if (/.history$/.test(lower)) return readHistory(text.slice(0, -'history'.length), refuse);
  if (lower.startsWith('map')) return readMap(text.slice(3), refuse);
  if (/^w\d+$/.test(lower)) return readWolfram(Number(text.slice(1)), refuse);
  const reading = readBirthSurvival(lower, refuse);
  if (reading) return reading;
  const named = ruleNamed(text);
  if (named) return read(named, refuse);
  if (/^[a-z][a-z][\w.+-]*$/.test(lower) || /(super|investigator)$/.test(lower))
    refuse('no rule has this name, and rule tables (.rule files) are not supported');
  return refuse('expected a name, or a spelling such as B3/S23, B2-a/S12 or 345/2/4');
}

/** `LifeHistory`, `B36/S23History`: the rule beneath the marks. */
function readHistory(text: string, refuse: Refuse): CircuitSpec {
  const reading = read(text, refuse);
  return reading.states === 2 ? reading : refuse('History goes only with a rule of two states');
}

/** A one-dimensional rule draws its history downward: live cells stay, and the row above decides on births. */
function readWolfram(number: number, refuse: Refuse): CircuitSpec {
  if (number > 254 || number % 2) refuse('W takes an even number from 0 to 254');
  const table = tabulate((cells) => (cells & WEIGHTS.C) !== 0 || ((number >> (cells >> 6)) & 1) === 1);
  return { name: `W${number}`, states: 2, neighbourhood: 'moore', table };
}

/** Rewrites a B0 rule for the cells that differ from the background, which stays on or else blinks. */
function phasesOf(table: TransitionTable): TransitionTable[] {
  if (!table[0]) return [table];
  if (table[ALL_CELLS]) return [tabulate((cells) => !table[cells ^ ALL_CELLS])];
  return [tabulate((cells) => !table[cells]), tabulate((cells) => table[cells ^ ALL_CELLS] === 1)];
}
