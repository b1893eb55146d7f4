// Counts the work in the generated shader, and holds the figures in bench/gpu-kernel.md to it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileRule } from '../../src/circuit/compile.js';
import { SHAPES } from '../../src/engines/gpu/tuning.js';
import { WgslLogic } from '../../src/engines/gpu/wgsl/logic.js';
import { stepShader } from '../../src/engines/gpu/wgsl/step.js';
import { keptRows, keptWords } from '../../src/engines/gpu/wgsl/tile.js';
import { parseRule } from '../../src/rule/parse.js';
import { projectRoot } from '../support/programs.js';

const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/** For each word and generation that is kept, in Conway's Life on a torus. */
function costOf(shape, basis, depth) {
  const shader = stepShader(compileRule(parseRule('B3/S23'), basis), shape);
  const [, loop] = /^ {2}for \(var generation.*?\n(.*?)^ {2}\}/ms.exec(shader);
  const values = Array.from(loop.matchAll(/let \w+ = (?!outlines)(.*);/g), ([, expression]) => expression);
  const shifts = values.filter((expression) => /<<|>>/.test(expression)).length;
  const kept = (keptWords(shape) * keptRows(shape, depth)) / (shape.across * shape.down);
  const trades = count(loop, /outlines\[/g);
  return {
    gates: (values.length - shifts) / kept,
    shifts: shifts / kept,
    trades: trades / kept,
    all: (values.length + trades) / kept,
    unfused: (count(values.join(), /[&|^]|<<|>>/g) + trades) / kept,
    // The margin is loaded but not stored.
    bytes: (4 * (count(shader, /source\[/g) + kept)) / (kept * depth),
  };
}

test.each([
  [0, 'ternary', 16],
  [0, 'ternary', 32],
  [0, 'binary', 16],
  [1, 'ternary', 16],
  [2, 'ternary', 16],
  [3, 'ternary', 16],
])('the docs give the cost of shape %i with %s gates at depth %i', (index, basis, depth) => {
  const shape = SHAPES[index];
  const figures = Object.values(costOf(shape, basis, depth)).map((figure) => figure.toFixed(2));
  const tile = `${32 * shape.columns * shape.across}×${shape.rows * shape.down}`;
  const row = `| ${[`${shape.columns}×${shape.rows}`, tile, basis, depth, ...figures].join(' | ')} |`;
  expect(readFileSync(join(projectRoot, 'bench', 'gpu-kernel.md'), 'utf8').split('\n'), row).toContain(row);
});

test('every lookup is spelt as one expression that computes its table', () => {
  for (let table = 0; table < 256; table++) {
    const logic = new WgslLogic('v');
    const name = logic.lookup('0xf0', '0xcc', '0xaa', table);
    expect(logic.lines).toHaveLength(1);
    expect(new Function(`${logic.lines[0].replace('0u', '0')} return ${name} & 0xff;`)()).toBe(table);
  }
});
