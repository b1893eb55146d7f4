import { openDB } from 'idb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { randomPattern, readPattern, writePattern } from '../../src/index.js';
import { newFolder, openTab, positionsIn, waitFor } from './editor.js';
import { sample } from './page.js';

const database = () => openDB('lifekit', undefined, { upgrade: (created) => created.createObjectStore('work') });
const namesIn = async ({ store }) =>
  (await store.list()).flatMap(({ name, inBin, draft }) => (inBin || draft ? [] : [name])).sort();

async function folderWith(summary, files) {
  const folder = newFolder();
  await (await database()).put('work', summary, [folder, 'summary', summary.id]);
  await (await database()).put('work', files, [folder, 'files', summary.id]);
  return folder;
}

test('a tab that has not heard of an edit overwrites it neither by running nor by drawing', async () => {
  const folder = newFolder();
  const [deaf, drawer] = [await openTab(folder), await openTab(folder)];
  deaf.store.channel.onmessage = null;
  await drawer.draw(50, 50);
  await deaf.call('goTo', '30');
  expect([deaf.notices, await namesIn(deaf)]).toEqual([[], ['Gosper glider gun']]);
  await deaf.draw(60, 60);
  expect(deaf.notices).toEqual(['This pattern was also changed elsewhere. Patterns has both.']);
  for (const tab of [drawer, deaf]) expect((await tab.reload()).cells()).toEqual(tab.cells());
});

test('opening something straight after an edit keeps both', async () => {
  const tab = await openTab();
  await tab.send('beginStroke', { x: 50n, y: 50n }, 1);
  const [drawing, { id }] = [tab.cells(), tab.saving.work];
  await tab.open('glider');
  const reloaded = await tab.reload();
  expect(reloaded.status().name).toBe('Glider');
  await reloaded.call('openStored', id);
  expect(reloaded.cells()).toEqual(drawing);
});

test('an edit is saved at once while playing, however slow the last save was', async () => {
  const tab = await openTab();
  // Every reading of the clock is a second later, as if the pattern were huge.
  let time = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 1000));
  await tab.draw(50, 50);
  clock.mockImplementation(() => time);
  onTestFinished(() => clock.mockRestore());
  await tab.send('play');
  await tab.send('setRule', 'HighLife');
  expect(tab.saving.unsaved).toBe(true);
  await waitFor(() => !tab.saving.unsaved);
  await tab.send('play', false);
  expect((await tab.reload()).status().rule).toBe('B36/S23');
});

test('full storage is named, and what waited is saved once there is room', async () => {
  const tab = await openTab();
  const { id } = tab.saving.work;
  const full = vi.spyOn(tab.store, 'save').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  await tab.open('glider');
  await tab.open('acorn');
  expect(tab.saving).toMatchObject({ unsaved: true, problem: expect.stringMatching(/storage is full/) });
  full.mockRestore();
  await tab.call('deleteStored', id);
  expect([tab.saving.unsaved, tab.saving.problem, await namesIn(tab)]).toEqual([false, '', ['Acorn', 'Glider']]);
});

test('a name lasts through undo, the saves of another tab and a reload; a deletion can be taken back', async () => {
  const folder = newFolder();
  const [tab, other] = [await openTab(folder), await openTab(folder)];
  const { id } = tab.saving.work;
  await tab.call('renameStored', id, 'Mine');
  await other.draw(50, 50);
  const drawing = other.cells();
  const reloaded = await tab.reload();
  expect(readPattern(await reloaded.call('copy')).name).toBe('Mine');
  await reloaded.call('deleteStored', id);
  expect([await namesIn(tab), reloaded.cells()]).toEqual([[], []]);
  await reloaded.call('restoreStored', id);
  await reloaded.call('undo');
  expect([await namesIn(tab), reloaded.cells()]).toEqual([['Mine'], drawing]);
});

test('the sample of a whole list opens, with its bin, and a later or broken one adds nothing', async () => {
  const tab = await openTab();
  const open = (text) => tab.call('openList', Buffer.from(text), 'Could not open');
  await expect(open(sample('list-1.json').replace('"version":1', '"version":2'))).rejects.toThrow(/newer release/);
  await expect(open(sample('list-1.json').replace('"name":"Blinker"', '"name":{}'))).rejects.toThrow(/damaged/);
  expect(await tab.store.list()).toHaveLength(1);
  await open(`\ufeff${sample('list-1.json').replaceAll('\n', '\r\n')}`);
  expect(await namesIn(tab)).toEqual(['Glider and block', 'Gosper glider gun']);
  await tab.call('openStored', (await tab.store.list()).find(({ inBin }) => inBin).id);
  expect(tab.status()).toMatchObject({ name: 'Blinker', rule: 'B36/S23', population: 3n });
});

test('the record of version 1 joins the list once, with its past', async () => {
  const folder = newFolder();
  await (await database()).put('work', JSON.parse(sample('work-1.json')), folder);
  const tab = await (await openTab(folder)).reload();
  expect([tab.status().generation, await namesIn(tab)]).toEqual([8n, ['Glider']]);
  await tab.call('reset');
  expect([tab.status().generation, tab.cells().length]).toEqual([0n, 5]);
});

test('the sample of version 2 opens, with its name and its edit', async () => {
  const { summary, files } = JSON.parse(sample('work-2.json'));
  const tab = await openTab(await folderWith(summary, files));
  expect(tab.status()).toMatchObject({ name: 'Glider and block', generation: 12n, population: 9n });
  await tab.call('goTo', '7');
  expect(tab.status().population).toBe(5n);
});

test('the rest of a damaged pattern opens as a copy, and the original is left alone', async () => {
  const { summary, files } = JSON.parse(sample('work-2.json'));
  const damaged = files.with(1, 'x = 1, y = 1\nF!');
  const tab = await openTab(await folderWith(summary, damaged));
  await tab.draw(50, 50);
  expect(tab.notices).toEqual([expect.stringMatching(/damaged/)]);
  expect(tab.cells()).toEqual([...positionsIn(readPattern(files[2])), '50,50'].sort());
  expect((await tab.store.load(summary.id)).files).toEqual(damaged);
});

test('what a later release stored is neither opened nor overwritten', async () => {
  const summary = { version: 3, id: 'later', time: 1 };
  const tab = await openTab(await folderWith(summary, ['?']));
  await tab.draw(50, 50);
  expect(tab.notices).toEqual([expect.stringMatching(/newer release/)]);
  expect(await tab.store.load('later')).toEqual({ summary, files: ['?'] });
});

test('after a failure to show the saved work, only its start opens, as a copy', async () => {
  const tab = await openTab();
  await tab.call('goTo', '30');
  expect((await tab.reload({ failures: 1 })).status().generation).toBe(0n);
  expect((await tab.reload()).status().generation).toBe(30n);
});

const binOf = async ({ store }) => (await store.list()).flatMap(({ name, inBin }) => (inBin ? [name] : []));

test('while it goes back, a copy or an edit meets the generation that is on show', async () => {
  const tab = await openTab();
  await tab.open(writePattern(randomPattern({ width: 64, height: 64, rule: 'B34/S34:T64,64', seed: 'back' })));
  await tab.call('goTo', '100000');
  const shown = tab.cells();
  // A run then gives way at once, as a long one does.
  let time = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 1000));
  onTestFinished(() => clock.mockRestore());
  const [, copy] = await Promise.all([tab.send('step', -1n), tab.send('copy'), tab.draw(0, 0)]);
  expect(positionsIn(readPattern(copy))).toEqual(shown);
  expect(tab.status()).toMatchObject({ generation: 100000n, activity: 'paused' });
  expect(Math.abs(tab.cells().length - shown.length)).toBe(1);
});

test('going back puts each edit that it passes in the bin once, even by redo', async () => {
  const tab = await openTab();
  await tab.open('r-pentomino');
  await tab.call('goTo', '300');
  await tab.call('switchHistory');
  for (let steps = 0; steps < 5; steps++) await tab.call('step', -1n);
  expect(await binOf(tab)).toEqual(['R-pentomino, as edited at 300']);
  await tab.draw(900, 900);
  for (const command of ['reset', 'undo', 'reset', 'undo']) await tab.call(command);
  expect(await binOf(tab)).toHaveLength(2);
  await tab.call('emptyBin');
  await tab.call('redo');
  expect(await binOf(tab)).toEqual(['R-pentomino, as edited at 295']);
});

test('a list file adds nothing twice, and brings back what was deleted since', async () => {
  const tab = await openTab();
  const { id } = tab.saving.work;
  await tab.open('glider');
  const file = new Uint8Array(await (await tab.call('saveList')).arrayBuffer());
  await tab.call('step', 1n);
  await tab.call('deleteStored', id);
  await tab.call('openList', file, '');
  expect([await namesIn(tab), await binOf(tab)]).toEqual([['Glider', 'Gosper glider gun'], []]);
  await tab.draw(9, 9);
  for (let times = 0; times < 2; times++) await tab.call('openList', file, '');
  expect(await namesIn(tab)).toEqual(['Glider', 'Glider', 'Gosper glider gun']);
});

test('an empty grid that has been drawn on stays in the list through Reset', async () => {
  const tab = await openTab();
  await tab.call('openEmpty');
  await tab.call('step', 1n);
  await tab.draw(0, 0);
  await tab.call('renameStored', tab.saving.work.id, 'Art');
  await tab.call('reset');
  expect(await namesIn(tab)).toContain('Art');
});

test('what is deleted for good comes back from another tab only with an edit', async () => {
  const folder = newFolder();
  const [keeper, deleter] = [await openTab(folder), await openTab(folder)];
  await deleter.call('deleteStored', keeper.saving.work.id);
  await deleter.call('emptyBin');
  await keeper.listen();
  const reloaded = await keeper.reload();
  expect([await namesIn(keeper), reloaded.cells()]).toEqual([[], keeper.cells()]);
  await reloaded.draw(50, 50);
  expect(await namesIn(keeper)).toEqual(['Gosper glider gun']);
});

test("undoing another tab's edit makes a copy with a name of its own", async () => {
  const folder = newFolder();
  const [drawer, undoer] = [await openTab(folder), await openTab(folder)];
  await drawer.draw(50, 50);
  await undoer.listen();
  await undoer.call('undo');
  expect(await namesIn(undoer)).toEqual(['Gosper glider gun', 'Gosper glider gun, an earlier version']);
});

test('a script that changes cells is mentioned when it is pasted too', async () => {
  const tab = await openTab();
  await tab.call('paste', '#C [[ KILLGLIDERS ]]\n3o!', { x: 90n, y: 90n });
  expect(tab.notices).toEqual([expect.stringContaining('KILLGLIDERS')]);
});
