import { expect, test } from 'vitest';
import { advance, readPattern, writePattern } from '../../src/index.js';
import { openTab, positionsIn, waitFor } from './editor.js';

const at = (x, y) => ({ x: BigInt(x), y: BigInt(y) });
const placed = (name, x, y) => {
  const pattern = readPattern(name);
  return pattern.translate(BigInt(x) - pattern.bounds.x, BigInt(y) - pattern.bounds.y);
};
const GLIDER = placed('glider', 0, 0);
const REST = placed('beehive', 20, 0).union(
  advance(placed('glider', 40, 30), 1)
    .flip('x')
    .with({ generation: 0 }),
);

async function tabWith(pattern) {
  const tab = await openTab();
  await tab.open(writePattern(pattern));
  return tab;
}

test('names the object around a cell, until the cells change', async () => {
  const tab = await tabWith(GLIDER.union(REST));
  await tab.send('pointAt', at(21, 1));
  await waitFor(() => tab.status().pointed);
  expect(tab.status().pointed).toEqual({ label: 'beehive: still life', box: placed('beehive', 20, 0).bounds });
  await tab.call('step', 1n);
  expect(tab.status().pointed).toBeUndefined();
});

test('selects an object, advances and rewinds it alone, and undoes that', async () => {
  const tab = await tabWith(GLIDER.union(REST));
  await tab.call('selectObject', at(1, 2));
  expect(tab.status().selection).toEqual(GLIDER.bounds);
  for (let count = 0; count < 4; count++) await tab.send('shiftSelection', 1);
  await tab.call('shiftSelection', 1);
  const later = positionsIn(advance(GLIDER, 5).union(REST));
  expect([tab.cells(), tab.status().generation]).toEqual([later, 0n]);
  await tab.call('shiftSelection', -1);
  expect(tab.cells()).toEqual(positionsIn(advance(GLIDER, 4).union(REST)));
  await tab.call('undo');
  expect(tab.cells()).toEqual(later);
  expect((await tab.reload()).cells()).toEqual(later);
});

test('refuses to rewind what is not periodic, and keeps it', async () => {
  const tab = await tabWith(readPattern('r-pentomino'));
  await tab.call('selectAll');
  await tab.call('shiftSelection', -1);
  expect(tab.notices.at(-1)).toMatch(/Could not rewind the selection: .* not periodic/);
  expect(tab.cells()).toEqual(positionsIn(readPattern('r-pentomino')));
});

test('marks copies in any phase and orientation', async () => {
  const tab = await tabWith(GLIDER.union(REST));
  await tab.call('selectObject', at(1, 2));
  await tab.call('findCopies');
  expect(tab.status().copies).toEqual([GLIDER.bounds, REST.difference(placed('beehive', 20, 0)).bounds]);
  await tab.call('forgetCopies');
  expect(tab.status().copies).toBeUndefined();
});

test('gives the facts, rotor and stator of an oscillator', async () => {
  const tab = await tabWith(placed('blinker', 0, 0));
  await tab.call('identify');
  await waitFor(() => !tab.status().identifying);
  const { identity, parts } = tab.status();
  expect(identity).toMatch(/mod 1, symmetry D4_\+1, rotor 4, stator 1/);
  expect(parts.stator).toMatchObject([at(1, 0)]);
  expect(parts.rotor).toHaveLength(4);
  await tab.draw(9, 9);
  expect(tab.status().parts).toBeUndefined();
});
