import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LifeError } from '../../src/base/errors.js';
import { readPattern } from '../../src/index.js';
import { projectRoot } from '../support/programs.js';

export const samplesFolder = join(projectRoot, 'test', 'samples');
export const sample = (name) => readFileSync(join(samplesFolder, name));

export const ACORN = '1,0 3,1 0,2 1,2 4,2 5,2 6,2';
export const GLIDER = '1,0 2,1 0,2 1,2 2,2';

/** The cells in reading order, as `x,y`, with `=state` above state 1. */
export const cellsOf = (pattern) =>
  [...pattern.cells()].map(({ x, y, state }) => `${x},${y}${state > 1 ? `=${state}` : ''}`).join(' ');

/** All that reading gives, in a form to match against. */
export function read(source, options = {}) {
  const warnings = [];
  const pattern = readPattern(source, { ...options, onWarning: (message) => warnings.push(message) });
  const { rule, generation, name, author, comments } = pattern;
  return { cells: cellsOf(pattern), rule, generation, name, author, comments, warnings };
}

export const oneWarning = (words) => [expect.stringMatching(words)];

export function expectRefusal(action, code, words) {
  expect(action).toThrow(LifeError);
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringMatching(words) }));
}

export const reads = (table) =>
  it.each(table)('reads %s', (_, text, expected, options) => {
    expect(read(text, options)).toMatchObject({ warnings: [], ...expected });
  });
export const refuses = (table) =>
  it.each(table)('refuses %s', (_, text, words, code = 'format') =>
    expectRefusal(() => readPattern(text), code, words),
  );

/** A macrocell file whose every node holds the one before it in the quarters that `quarters` gives. */
export function towerOf(levels, quarters = (node) => [node, node, node, node]) {
  const nodes = Array.from({ length: levels - 3 }, (_, index) => `${index + 4} ${quarters(index + 1).join(' ')}\n`);
  return `[M2]\n*$\n${nodes.join('')}`;
}
