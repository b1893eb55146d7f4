import { once } from 'node:events';
import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { Pattern, readPattern, readRule, Universe, writePattern } from '../../src/index.js';

test('a clone goes its own way, and outlives the original', () => {
  const life = Universe.from('r-pentomino', { engine: 'tiles', threads: 1 });
  life.step(100);
  const clone = life.clone();
  life.clear();
  life[Symbol.dispose]();
  clone.step(1003);
  expect(clone).toMatchObject({ generation: 1103n, population: 116n, engine: 'tiles', threads: 1 });
  expect(() => life.step()).toThrow(/disposed/);
  expect(inspect(life)).toBe('Universe (disposed of)');
});

test('patterns and universes print as their facts', () => {
  const glider = readPattern('bo$2bo$3o!').translate(-1000, 2).with({ name: 'Glider' });
  const facts = '"Glider" (B3/S23, generation 0, population 5, box 3x3 at -1000,2)';
  expect(`${glider}`).toBe(`Pattern ${facts}\n.O.\n..O\nOOO`);
  expect(inspect(glider)).toBe(`${glider}`);
  expect(inspect(Universe.from(glider))).toBe(`Universe ${facts}`);
  expect(`${readPattern('100o!')}`).not.toContain('\n');
});

test.each(['rle', 'macrocell'])(
  'as %s a pattern goes through JSON to a worker, with the table of its rule',
  async (format) => {
    const rule = readRule('@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n');
    const pattern = Pattern.fromArray([[1, 0, 0, 2]], { rule, generation: 2n ** 70n, name: 'Two' }).translate(
      -7,
      2n ** 60n,
    );
    const script = `const { parentPort, workerData } = require('node:worker_threads');
    import(workerData.library).then(({ advance, readPattern, writePattern }) =>
      parentPort.postMessage(writePattern(advance(readPattern(JSON.parse(workerData.json).pattern), 1))));`;
    const json = JSON.stringify({ pattern: writePattern(pattern, format) });
    const library = new URL('../../dist/node.js', import.meta.url).href;
    const [text] = await once(new Worker(script, { eval: true, workerData: { json, library } }), 'message');
    expect(readPattern(text)).toMatchObject({
      rule: 'Fading',
      generation: 2n ** 70n + 1n,
      name: 'Two',
      bounds: pattern.bounds,
    });
    expect(readPattern(text).toArray()).toEqual([[2, 0, 0, 2]]);
  },
);
