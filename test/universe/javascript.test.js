import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { readPattern, Universe } from '../../src/index.js';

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
