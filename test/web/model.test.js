import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { advance, readPattern } from '../../src/index.js';
import { newFolder, openTab, positionsIn } from './editor.js';

const RULES = ['B3/S23', 'B36/S23', 'B36/S23:T200,200', 'B2/S/4'];
const tableOf = (name) => `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n`;

const wordsFor = (pattern) => `${pattern.rule} at ${pattern.generation}: ${positionsIn(pattern).join(' ')}`;
const presentOf = ({ workspace }) => workspace.snapshot();
/** Running can be done again, so a pattern's work is its last edit. */
const workOf = ({ workspace }) => wordsFor(workspace.timeline.origins.at(-1));
const boxAt = (a, b) => ({ x: BigInt(a), y: BigInt(b), width: 5n, height: 4n });

async function storedWork({ store }) {
  const works = await Promise.all((await store.list()).map(({ id }) => store.load(id)));
  return works.map(({ summary, files }) => ({
    ...summary,
    work: wordsFor(readPattern(files.at(summary.ran ? -2 : -1))),
  }));
}

/** These may replace the open pattern's stored work, and nothing else. Each checks what it leaves on show. */
const EDITS = {
  async draw(tab, before, a, b) {
    await tab.draw(a, b);
    expect(presentOf(tab).get(a, b)).toBe(before.get(a, b) === 1 ? 0 : 1);
    expect(presentOf(tab).xor(before).crop({ x: -99, y: -99, width: 199, height: 199 }).population).toBeLessThan(2n);
  },
  async move(tab, before, a, b) {
    await tab.call('select', boxAt(a, b));
    await tab.call('moveSelection', 7n, 0n, false);
    const piece = before.crop(boxAt(a, b));
    expect(positionsIn(presentOf(tab))).toEqual(positionsIn(before.difference(piece).union(piece.translate(7, 0))));
  },
  async fillAndCut(tab, before, a, b) {
    await tab.call('select', boxAt(a, b));
    await tab.call('fillSelection');
    const filled = presentOf(tab);
    const cut = readPattern(await tab.call('copy', true));
    expect(cut.rule).toBe(before.rule.split(':')[0]);
    expect(wordsFor(presentOf(tab).union(cut))).toBe(wordsFor(filled));
    expect(wordsFor(presentOf(tab))).toBe(wordsFor(before.difference(before.crop(boxAt(a, b)))));
  },
  async cutAllAndPaste(tab, before) {
    if (before.population === 0n) return;
    await tab.call('selectAll');
    await tab.call('paste', await tab.call('copy', true), { x: 0n, y: 0n });
    expect(wordsFor(presentOf(tab))).toBe(wordsFor(before));
  },
  async rule(tab, before, a) {
    await tab.call('setRule', RULES[a % RULES.length]);
    expect(presentOf(tab).rule).toContain(RULES[a % RULES.length].replace('B2/S/4', '/2/4'));
    expect(presentOf(tab).generation).toBe(before.generation);
  },
  async undoAndRedo(tab, before) {
    if (!tab.status().canUndo) return;
    await tab.call('undo');
    await tab.call('redo');
    expect(wordsFor(presentOf(tab))).toBe(wordsFor(before));
  },
  undo: (tab) => tab.call('undo'),
  redo: (tab) => tab.call('redo'),
};

/** Stepping back past a change of rule stores these like edits, but nobody made them. */
const passedThrough = new Set();

/** These may take no work out of storage. */
const OTHERS = {
  async run(tab, before, a) {
    await tab.call('step', BigInt(a + 1));
    expect(wordsFor(presentOf(tab))).toBe(wordsFor(advance(before, a + 1)));
  },
  reset: (tab) => tab.call('reset'),
  async stepBack(tab, before) {
    const wasEdited = tab.workspace.timeline.origins.some(({ generation }) => generation === before.generation - 1n);
    await tab.call('step', -1n);
    if (!wasEdited && before.generation > 0n) passedThrough.add(wordsFor(presentOf(tab)));
    expect(presentOf(tab).rule).toBe(before.rule);
  },
  async saveAndOpenList(tab) {
    const count = (await tab.store.list()).length;
    await tab.call('openList', new Uint8Array(await (await tab.call('saveList')).arrayBuffer()), '');
    expect(await tab.store.list()).toHaveLength(count);
  },
  open: (tab, _, a) => tab.open(['glider', 'r-pentomino', 'acorn'][a % 3]),
  empty: (tab) => tab.call('openEmpty'),
  async table(tab, before, a) {
    const name = before.rule.startsWith('Ink') ? 'Dye' : 'Ink';
    await tab.open(Buffer.from(tableOf(name)), `${name}.rule`);
    if (a % 2) await tab.open(`x = 1, y = 1, rule = ${name}\nA!`);
    expect(presentOf(tab).rule).toContain(name);
  },
  async openStored(tab, _, a) {
    const listed = (await storedWork(tab)).filter(({ draft }) => !draft);
    const { id, work } = listed[a % listed.length];
    await tab.call('openStored', id);
    expect(workOf(tab)).toBe(work);
  },
  async delete(tab, _, a) {
    const listed = (await tab.store.list()).filter(({ draft }) => !draft);
    await tab.call('deleteStored', listed[a % listed.length].id);
  },
};

test('two tabs that edit, run, delete, open tables, undo and reload at random lose nothing', async () => {
  let fills = 0;
  const random = vi.spyOn(Math, 'random').mockImplementation(() => 1 / (2 + fills++));
  onTestFinished(() => random.mockRestore());
  const names = fc.constantFrom(
    ...Object.keys(EDITS),
    ...Object.keys(OTHERS),
    'draw',
    'run',
    'undo',
    'reload',
    'reload',
  );
  const steps = fc.array(fc.tuple(fc.nat(1), names, fc.nat(4), fc.nat(4)), { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(steps, async (sequence) => {
    passedThrough.clear();
    const folder = newFolder();
    const tabs = [await openTab(folder), await openTab(folder)];
    for (const [index, name, a, b] of sequence) {
      const [stored, works, { id }] = [await storedWork(tabs[0]), tabs.map(workOf), tabs[index].saving.work];
      if (name === 'reload') tabs[index] = await tabs[index].reload();
      else await (EDITS[name] ?? OTHERS[name])(tabs[index], presentOf(tabs[index]), a, b);
      const [tab, other] = [tabs[index], tabs[1 - index]];
      for (const one of [other, tab]) await one.listen();

      const kept = await storedWork(tab);
      const keptWorks = kept.map(({ work }) => work);
      for (const one of stored)
        if (!one.draft && !((name in EDITS || passedThrough.has(one.work)) && one.id === id))
          expect(keptWorks).toContain(one.work);
      for (const one of tabs) expect(kept.find((entry) => entry.id === one.saving.work.id).work).toBe(workOf(one));
      if (name === 'reload') expect(workOf(tab)).toBe(works[index]);
      if (other.saving.work.id !== id && other.saving.work.id !== tab.saving.work.id)
        expect(workOf(other)).toBe(works[1 - index]);
      expect(tabs.flatMap(({ notices }) => notices).filter((text) => /elsewhere|Not saved/.test(text))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 19, numRuns: Number(process.env.LIFEKIT_VISITS ?? 12), endOnFailure: true });
});
