import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { randomPattern, readPattern, writePattern } from '../../src/index.js';
import { formatRate } from '../../src/web/numbers.js';
import { openTab, positionsIn, waitFor } from './editor.js';

const ORIGIN = { x: 0n, y: 0n };
const GLIDER = 'bo$2bo$3o!';
const GLIDER_BOX = { ...ORIGIN, width: 3n, height: 3n };

async function tabWith(source) {
  const tab = await openTab();
  await tab.open(source);
  return tab;
}

describe('a floating piece', () => {
  test('does not fuse with a block that it was over at an undo', async () => {
    const tab = await tabWith('bo2b2o$2bob2o$3o!');
    await tab.call('select', GLIDER_BOX);
    await tab.call('moveSelection', 3n, 0n, false);
    await tab.call('moveSelection', 1n, 0n, false);
    await tab.call('undo');
    await tab.call('moveSelection', 7n, 0n, false);
    expect(tab.cells()).toEqual(positionsIn(readPattern('4b2o5bo$4b2o6bo$10b3o!')));
  });

  test('is all that Delete takes after a paste, a turn and an undo', async () => {
    const tab = await tabWith('pulsar');
    const pulsar = tab.cells();
    await tab.call('paste', GLIDER, { x: 4n, y: 4n });
    for (const [command, turn] of [['turnSelection', 'rotate'], ['undo'], ['deleteSelection']])
      await tab.call(command, turn);
    expect(tab.cells()).toEqual(pulsar);
  });

  test('says how much of it is off the grid, and is refused if all is', async () => {
    const tab = await tabWith(`x = 3, y = 3, rule = B3/S23:P8,8\n${GLIDER}`);
    await tab.call('paste', '3o!', { x: 4n, y: 3n });
    await tab.call('moveSelection', 1n, 0n, false);
    expect(tab.notices.map((text) => /outside the grid: (\d)/.exec(text)?.[1])).toEqual(['2', '3']);
    await expect(tab.call('paste', '3o!', { x: 40n, y: 0n })).rejects.toThrow(/outside the grid/);
  });
});

describe('undo', () => {
  test('keeps redo through a cancelled stroke or drag, and through erasing nothing', async () => {
    const tab = await tabWith(GLIDER);
    await tab.draw(9, 9);
    await tab.call('undo');
    await tab.send('beginStroke', { x: 5n, y: 5n }, 1);
    await tab.call('endStroke', false);
    await tab.draw(6, 6, 0);
    await tab.call('selectAll');
    await tab.call('moveSelection', 1n, 0n, false);
    await tab.call('cancelMove');
    expect(tab.cells()).toEqual(positionsIn(readPattern(GLIDER)));
    await tab.call('redo');
    expect(tab.cells()).toContain('9,9');
  });

  test('has a step for a move whose key was already repeating', async () => {
    const tab = await tabWith(GLIDER);
    await tab.draw(9, 9);
    const before = tab.cells();
    await tab.call('select', GLIDER_BOX);
    for (let count = 0; count < 3; count++) await tab.call('moveSelection', 1n, 0n, true);
    await tab.call('undo');
    expect(tab.cells()).toEqual(before);
  });

  test('ends a stroke', async () => {
    const tab = await tabWith(GLIDER);
    await tab.send('beginStroke', { x: 5n, y: 5n }, 1);
    await tab.call('undo');
    await tab.call('continueStroke', [{ x: 6n, y: 5n }]);
    expect(tab.cells()).toEqual(positionsIn(readPattern(GLIDER)));
  });

  test('reaches a drawing after any number of steps and runs', async () => {
    const tab = await tabWith(GLIDER);
    await tab.draw(9, 9);
    for (let count = 0; count < 110; count++) {
      await tab.send('step', 1n);
      await tab.send('goTo', String(5 * count + 5));
    }
    for (let count = 0; count < 21; count++) await tab.call('undo');
    expect([tab.status().generation, tab.cells()]).toEqual([0n, positionsIn(readPattern(GLIDER))]);
  });
});

describe('the rule', () => {
  test('stays when text without one is pasted on an empty grid', async () => {
    const tab = await openTab();
    await tab.call('openEmpty');
    await tab.call('setRule', 'HighLife');
    expect(await tab.call('paste', GLIDER, ORIGIN)).toBe('placed');
    expect(tab.status()).toMatchObject({ rule: 'B36/S23', population: 5n });
  });

  test('and the grid stay through Step back and Reset', async () => {
    const tab = await tabWith('r-pentomino');
    await tab.call('goTo', '19');
    const earlier = tab.cells();
    await tab.call('step', 1n);
    await tab.call('setRule', 'B36/S23:T64,64');
    await tab.call('step', -1n);
    expect([tab.status().rule, tab.cells()]).toEqual(['B36/S23:T64,64', earlier]);
    await tab.call('reset');
    expect(tab.status()).toMatchObject({ rule: 'B36/S23:T64,64', generation: 0n, population: 5n });
  });
});

describe('pasting', () => {
  test('everything back after a cut keeps name, generation, place and selection', async () => {
    const tab = await tabWith('acorn');
    await tab.call('goTo', '20');
    await tab.call('selectAll');
    const [{ name, generation, selection }, cells] = [tab.status(), tab.cells()];
    const text = await tab.call('copy');
    await tab.call('deleteSelection');
    await tab.call('paste', text, { x: 30n, y: 30n });
    expect([tab.status(), tab.cells()]).toMatchObject([{ name, generation, selection }, cells]);
  });

  test('twice gives two copies', async () => {
    const tab = await tabWith('block');
    for (let count = 0; count < 2; count++) await tab.call('paste', GLIDER, { x: 20n, y: 20n });
    expect(tab.status().population).toBe(14n);
  });
});

describe('Identify', () => {
  test.each([
    ['diehard', '200', /^dies at generation 130/],
    ['r-pentomino', '1200', /^settles at generation 1,?103/],
    ['gosper-gun', '1e8', /\b30\b/],
  ])('tells the fate of %s at generation %s', async (name, generation, finding) => {
    const tab = await tabWith(name);
    await tab.call('goTo', generation);
    await tab.call('identify');
    await waitFor(() => !tab.status().identifying);
    expect(tab.status().identity).toMatch(finding);
  });

  test('shows its progress, and can be stopped', async () => {
    const tab = await tabWith(writePattern(randomPattern({ width: 600, height: 600 })));
    await tab.send('identify');
    await waitFor(() => /at generation \d/.test(tab.status().identity));
    await tab.send('identify');
    expect(tab.status()).toMatchObject({ identity: '', identifying: false });
  });
});

test.each([
  ['my.glider.v2.rle', 'my.glider.v2'],
  ['ship.mc.gz', 'ship'],
  ['p46.2', 'p46.2'],
])('a pattern from %s is named %s', async (file, name) => {
  const tab = await openTab();
  await tab.open(GLIDER, file);
  expect(tab.status().name).toBe(name);
});

test('errors speak of the page, and a GPU that is not there is refused', async () => {
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => null } });
  onTestFinished(() => vi.unstubAllGlobals());
  const tab = await tabWith(`x = 3, y = 3, rule = B3/S23:T8,8\n${GLIDER}`);
  await expect(tab.open('gun.rle')).rejects.toThrow(/choose the file with Open/);
  await expect(tab.call('setEngine', 'gpu')).rejects.toThrow(/no GPU/);
  expect(tab.status().chosenEngine).toBe('auto');
});

test('a speed is never infinite', () => {
  expect([formatRate(10n ** 400n, 500), formatRate(5n, 0), formatRate(40n, 2000)]).toEqual([
    '2e400 gen/s',
    '…',
    '20 gen/s',
  ]);
});
