// `@TREE`: three settings, then a node on each line.
import { quote } from '../../base/quote.js';
import { offsetsOf } from './neighbourhoods.js';
import type { TableDefinition } from './rule.js';
import { faultAt, forEachLine, type Section, wholeIn } from './sections.js';
import { MOST_TREE_ENTRIES, NodeSet, tooLarge } from './tree.js';

const SETTINGS = { num_states: [2, 256], num_neighbors: [4, 8], num_nodes: [1, 2 ** 31] } as const;
type Setting = keyof typeof SETTINGS;

/** Each node is its level and its entries. */
function readNode(text: string, line: number, states: number, earlier: readonly number[][]): number[] {
  const node = /^[\d\s]+$/.test(text) ? text.split(/\s+/).map(Number) : [];
  if (node.length !== states + 1) throw faultAt(line, `a node is a level and ${states} numbers, not ${quote(text)}`);
  const level = node[0];
  for (let index = 1; index <= states; index++) {
    const entry = node[index];
    if (level === 1 && entry >= states) throw faultAt(line, `state ${entry} does not exist`);
    if (level !== 1 && earlier[entry]?.[0] !== level - 1)
      throw faultAt(line, `a node of level ${level} refers to ${entry}, which is no earlier node of the level below`);
  }
  return node;
}

export function readTreeSection(section: Section): TableDefinition {
  const settings = new Map<string, number>();
  const setting = (name: Setting, line: number): number => {
    const value = settings.get(name);
    if (value === undefined) throw faultAt(line, `the tree has to set ${name} before its nodes`);
    return value;
  };
  const listed: number[][] = [];
  let last = section.line;
  forEachLine(section, (text, line) => {
    const match = listed.length === 0 && /^(num_states|num_neighbors|num_nodes)\s*[=:]\s*(.*)/i.exec(text);
    last = line;
    if (match) {
      const name = match[1].toLowerCase() as Setting;
      if (name === 'num_neighbors' && !/^[48]$/.test(match[2])) throw faultAt(line, `${name} has to be 4 or 8`);
      settings.set(name, wholeIn(match[2], SETTINGS[name][0], SETTINGS[name][1], name, line));
    } else {
      const states = setting('num_states', line);
      if (states * setting('num_nodes', line) > MOST_TREE_ENTRIES) throw tooLarge();
      listed.push(readNode(text, line, states, listed));
    }
  });
  const [states, count] = [setting('num_states', last), setting('num_nodes', last)];
  const offsets = offsetsOf(setting('num_neighbors', last) === 4 ? 'N W E S C' : 'NW NE SW SE N W E S C');
  if (listed.length !== count) throw faultAt(last, `num_nodes is ${count}, but the tree has ${listed.length} nodes`);
  if (listed[count - 1][0] !== offsets.length)
    throw faultAt(last, `the last node is the root, and has to have level ${offsets.length}`);

  const nodes = new NodeSet(states, offsets);
  const copies = new Int32Array(count).fill(-1);
  const rows = offsets.map(() => new Int32Array(states));
  const copy = (number: number, depth: number): number => {
    if (depth === offsets.length) return number;
    if (copies[number] >= 0) return copies[number];
    for (let state = 0; state < states; state++) rows[depth][state] = copy(listed[number][state + 1], depth + 1);
    copies[number] = nodes.add(depth, rows[depth]);
    return copies[number];
  };
  return { form: nodes.finish(copy(count - 1, 0)), isotropic: false };
}
