import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tableHashlifeEngine } from '../../src/engines/hashlife/index.js';
import { readRule } from '../../src/pattern/read-rule.js';
import { parseRule } from '../../src/rule/parse.js';
import { INFINITE_GRID } from '../../src/topology/grid.js';
import { backends } from '../support/backends.js';
import { expectMatchesReference, soupFor } from '../support/oracle.js';

const RINGS = {
  vonNeumann: 'N E S W',
  Moore: 'N NE E SE S SW W NW',
  hexagonal: 'N E SE S W NW',
  oneDimensional: 'W E',
};
const SYMMETRIES = {
  vonNeumann: 'none permute rotate4 rotate4reflect reflect_horizontal',
  Moore: 'none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal',
  hexagonal: 'none permute rotate2 rotate3 rotate6 rotate6reflect',
  oneDimensional: 'none permute reflect',
};

const table = (states, neighbourhood, symmetry, ...lines) =>
  [`@RULE T\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}`, ...lines].join('\n');
const ruleOf = (text) => readRule(text).space.rule;

/** The new state of the first of `cells`, whose neighbours follow in a table's order. */
function nextOf(rule, neighbourhood, cells) {
  const points = ['', ...RINGS[neighbourhood].split(' ')];
  return rule.next((dx, dy) => cells[points.indexOf(['N', '', 'S'][dy + 1] + ['W', '', 'E'][dx + 1])] ?? 0);
}

const fitsSomehow = (sets, ring) =>
  ring.length === 0 ||
  sets.some((set, at) => set.includes(ring[0]) && fitsSomehow(sets.toSpliced(at, 1), ring.slice(1)));

function fits(sets, ring, symmetry) {
  if (symmetry === 'permute') return fitsSomehow(sets, ring);
  const step = symmetry === 'reflect' ? 1 : ring.length / Number(/\d/.exec(symmetry)?.[0] ?? 1);
  const rings = symmetry.includes('reflect') ? [ring, [ring[0], ...ring.slice(1).reverse()]] : [ring];
  const fitsTurned = (cells, turn) => sets.every((set, at) => set.includes(cells[(at + turn) % cells.length]));
  return rings.some((cells) => cells.some((_, turn) => turn % step === 0 && fitsTurned(cells, turn)));
}

/** Tries each line, binding and arrangement in turn. */
function plainNext(variables, lines, symmetry, [own, ...ring]) {
  for (const line of lines) {
    const bound = Object.keys(variables).filter((name) => line.indexOf(name) !== line.lastIndexOf(name));
    const bindings = bound
      .sort()
      .reduce(
        (all, name) => variables[name].flatMap((state) => all.map((some) => ({ ...some, [name]: [state] }))),
        [{}],
      );
    for (const binding of bindings) {
      const sets = line.map((entry) => binding[entry] ?? variables[entry] ?? [entry]);
      if (sets[0].includes(own) && fits(sets.slice(1, -1), ring, symmetry)) return sets.at(-1)[0];
    }
  }
  return own;
}

const textOf = (states, neighbourhood, symmetry, variables, lines) =>
  table(
    states,
    neighbourhood,
    symmetry,
    ...Object.entries(variables).map(([name, list]) => `var ${name}={${list}}`),
    ...lines.map(String),
  );

describe('a table', () => {
  const pairs = Object.entries(SYMMETRIES).flatMap(([shape, all]) => all.split(' ').map((one) => [shape, one]));

  it.each(pairs)('in %s with %s does what its lines say', (neighbourhood, symmetry) => {
    const cells = RINGS[neighbourhood].split(' ').length + 1;
    const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const list = fc.shuffledSubarray([0, 1, 2], { minLength: 2 });
    const entry = fc.constantFrom(0, 1, 2, ...'aBcde');
    const line = fc.tuple(exactly(entry, cells), fc.nat(cells - 1)).map(([inputs, from]) => [...inputs, inputs[from]]);
    const trial = [fc.record({ a: list, B: list, c: list, d: list, e: list }), exactly(line, 6)];
    const property = fc.property(...trial, exactly(exactly(fc.nat(2), cells), 40), (variables, some, samples) => {
      const lines = [Array(cells + 1).fill(0), ...some];
      const rule = ruleOf(textOf(3, neighbourhood, symmetry, variables, lines));
      for (const sample of samples)
        expect(nextOf(rule, neighbourhood, sample)).toBe(plainNext(variables, lines, symmetry, sample));
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  it('tries bindings with the first name turning fastest', () => {
    const rule = ruleOf(table(4, 'vonNeumann', 'permute', 'var a={3,1,2}', 'var b={1,2,3}', '0,a,a,b,b,a'));
    expect(nextOf(rule, 'vonNeumann', [0, 2, 3, 2, 3])).toBe(3);
    expect(nextOf(rule, 'vonNeumann', [0, 1, 1, 2, 2])).toBe(2);
  });

  it('reads the same however it is typed', () => {
    const { digest } = ruleOf(table(3, 'vonNeumann', 'rotate4', '0,1,0,0,0,1', '0,2,0,0,0,2', '1,0,0,0,0,2'));
    const head = '\ufeff@RULE T\r\n@TABLE \r\nN_States: 3 # few\r\nneighborhood: vonNeumann\rsymmetries:rotate4\n';
    for (const body of ['010001\n020002\n100002 # last', 'VAR a{1, 2}\nvar b = a\n 0 b\t0, 0,0,b,7\n1 0 0 0 0 2'])
      expect(ruleOf(`${head}${body}\n@TREE\nnonsense`).digest).toBe(digest);
  });

  describe('whose tree would be too large', () => {
    const all = Array.from({ length: 40 }, (_, state) => state);
    const variables = Object.fromEntries([...'abcdefg'].map((name) => [name, all]));
    const lines = [[...'abcdbefb'], [...'abcdecfc'], [...'abccdef', 0]];
    const rule = ruleOf(textOf(40, 'hexagonal', 'rotate6', variables, lines));

    it('is searched instead', () => {
      expect(rule.masks).toBeDefined();
      for (const cells of fc.sample(fc.array(fc.nat(39), { minLength: 7, maxLength: 7 }), { seed: 1, numRuns: 150 }))
        expect(nextOf(rule, 'hexagonal', cells)).toBe(plainNext(variables, lines, 'rotate6', cells));
    });

    it.each(backends)('runs on $label', (backend) => {
      const job = { rule, grid: INFINITE_GRID, backend, threads: 1, memory: 2 ** 30 };
      expectMatchesReference(tableHashlifeEngine, job, soupFor(job, 1), 0, [1, 2, 5]);
    });
  });

  it.each([
    [table(3, 'vonNeumann', 'rotate8'), /^line 5: the symmetries of vonNeumann/],
    [table(3, 'Margolus', 'none'), /^line 4: the neighborhood/],
    [table(257, 'Moore', 'none'), /^line 3: n_states has to be from 2 to 256/],
    [table(3, 'oneDimensional', 'none', '', '1,1,0'), /^line 7: a transition needs 4 entries/],
    [table(3, 'oneDimensional', 'none', '1,1,0,3'), /^line 6: a state has to be from 0 to 2/],
    [table(3, 'oneDimensional', 'none', '1,1,x,0'), /^line 6: "x" is neither/],
    [table(3, 'oneDimensional', 'none', 'var a={1,2}', '1,1,0,a'), /^line 7: the new state "a"/],
    ['@RULE T\n@TABLE\n0,1,0,1', /^line 3: .*n_states/],
    ['@RULE T\n@COLORS\n1 2 3 4', /neither a @TABLE nor a @TREE/],
    ['@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1', /^line 6: .*no earlier node/],
    ['@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1', /^line 5: num_nodes is 2/],
    ['@TREE\nnum_states=256\nnum_nodes=70000\n1 0', /limit of 16777216 entries/],
    [
      table(256, 'Moore', 'none', ...[...'abc'].map((name) => `var ${name}={${[...Array(256).keys()]}}`), [
        ...'aabbcc0000',
      ]),
      /limit of 2097152/,
    ],
  ])('is refused when broken (%#)', (text, message) => expect(() => readRule(text)).toThrow(message));
});

it('a tree asks about north, west, east, south and the cell itself', () => {
  const nodes = ['1 0 0', '1 1 1', '2 0 0', '2 1 1', '3 2 2', '3 3 3', '4 4 5', '5 6 6'];
  const rule = ruleOf(
    `@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n# copy the west\n${nodes.join('\n')}`,
  );
  expect(nextOf(rule, 'vonNeumann', [0, 0, 0, 0, 1])).toBe(1);
  expect(nextOf(rule, 'vonNeumann', [1, 1, 1, 1, 0])).toBe(0);
});

it('colours and names are read, and nonsense among them is skipped', () => {
  const looks = '@COLORS\n0 0 0 90 60 30 up\n3 1 2 3 wall\n9 1 1 1\n2 300 0 0\nred\n@NAMES\n1 <b>one</b> # 1\n9 none';
  expect(readRule(table(5, 'Moore', 'none', looks))).toEqual({
    name: 'T',
    states: 5,
    colours: [undefined, [0, 0, 0], [30, 20, 10], [1, 2, 3], [90, 60, 30]],
    stateNames: [undefined, '<b>one</b> # 1', undefined, undefined, undefined],
  });
});

describe('the built-in tables', () => {
  it('have WireWorld, which a table of it equals', () => {
    const any = [...'abcdefgh'].map((name) => `var ${name}={0,1,2,3}`);
    const quiet = [...'ijklmno'].map((name) => `var ${name}={0,2,3}`);
    const lines = ['1abcdefgh2', '2abcdefgh3', '31ijklmno1', '311ijklmn1'].map((line) => [...line]);
    const rule = ruleOf(table(4, 'Moore', 'permute', ...any, ...quiet, ...lines).replace(' T', ' WireWorld'));
    expect([rule.digest, rule.source]).toEqual([parseRule('wireworld').digest, undefined]);
  });

  // The cell, then north, east, south and west.
  it.each([
    ['JvN29', [9, 0, 0, 0, 13], 13],
    ['JvN29', [9, 0, 15, 0, 0], 9],
    ['JvN29', [9, 0, 23, 0, 0], 0],
    ['JvN29', [25, 12, 0, 0, 13], 25],
    ['JvN29', [26, 16, 0, 0, 13], 28],
    ['JvN29', [5, 0, 0, 0, 21], 17],
    ['JvN-32', [25, 12, 9, 12, 13], 29],
    ['Nobili32', [27, 0, 0, 0, 0], 27],
    ['Hutton32', [13, 0, 2, 0, 0], 21],
    ['Hutton32', [0, 24, 0, 0, 0], 12],
    ['modJvN-32', [6, 0, 0, 14, 0], 20],
  ])('have %s turn %j into %i', (name, cells, next) => expect(nextOf(parseRule(name), 'vonNeumann', cells)).toBe(next));
});
