import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPattern } from '../../src/index.js';
import { newFolder, openTab, positionsIn } from './editor.js';

function nextGeneration(cells) {
  const counts = new Map();
  for (const [x, y] of cells.map((cell) => cell.split(',').map(Number))) {
    for (let index = 0; index < 9; index++) {
      const key = `${x - 1 + (index % 3)},${y - 1 + Math.floor(index / 3)}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return [...counts].filter(([key, sum]) => sum === 3 || (sum === 4 && cells.includes(key))).map(([key]) => key);
}

const wordsFor = ({ generation, cells }) => `${generation}: ${cells.toSorted().join(' ')}`;

/** `list` holds `{ state }`. A tab replaces only a state that it has seen; otherwise its own joins the list. */
class ModelTab {
  past = [];
  future = [];

  constructor(list, entry) {
    this.list = list;
    this.now = { ...entry.state, file: { entry, seen: entry.state } };
  }

  change(changes) {
    this.past.push(this.now);
    this.future = [];
    this.show({ ...this.now, ...changes });
  }

  travel(from, to) {
    if (from.length === 0) return;
    const target = from.pop();
    to.push(this.now);
    if (target.file === this.now.file) this.show(target);
    else this.now = target;
  }

  show(state) {
    const { file } = state;
    if (!file.entry || file.entry.state !== file.seen) {
      file.entry = {};
      this.list.push(file.entry);
    }
    this.now = file.entry.state = file.seen = state;
  }
}

const ACTIONS = {
  async draw(tab, model, a, b) {
    await tab.draw(a, b);
    const [cell, { cells }] = [`${a},${b}`, model.now];
    model.change({ cells: cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell] });
  },
  async run(tab, model, a) {
    let { cells, generation } = model.now;
    for (let count = 0; count <= a; count++, generation++) cells = nextGeneration(cells);
    await tab.call('goTo', String(generation));
    model.change({ cells, generation });
  },
  async move(tab, model, a, b) {
    await tab.call('select', { x: -99n, y: -99n, width: 199n, height: BigInt(100 + b) });
    await tab.call('moveSelection', BigInt(a + 1), 0n, false);
    const moved = ([x, y]) => `${y <= b ? x + a + 1 : x},${y}`;
    model.change({ cells: model.now.cells.map((cell) => moved(cell.split(',').map(Number))) });
  },
  async open(tab, model, a) {
    const name = ['glider', 'r-pentomino', 'acorn'][a % 3];
    await tab.open(name);
    model.change({ cells: positionsIn(readPattern(name)), generation: 0, file: {} });
  },
  async undo(tab, model) {
    await tab.call('undo');
    model.travel(model.past, model.future);
  },
  async redo(tab, model) {
    await tab.call('redo');
    model.travel(model.future, model.past);
  },
};

test('two tabs that edit, run, undo, redo and reload at random lose nothing', async () => {
  const names = fc.constantFrom(...Object.keys(ACTIONS), 'draw', 'undo', 'reload');
  const steps = fc.array(fc.tuple(fc.nat(1), names, fc.nat(4), fc.nat(4)), { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(steps, async (sequence) => {
    const folder = newFolder();
    const tabs = [await openTab(folder), await openTab(folder)];
    const list = [{ state: { generation: 0, cells: positionsIn(readPattern('gosper-gun')) } }];
    const models = tabs.map(() => new ModelTab(list, list[0]));
    for (const [index, name, a, b] of sequence) {
      if (name === 'reload') {
        tabs[index] = await tabs[index].reload();
        models[index] = new ModelTab(list, models[index].now.file.entry);
      } else await ACTIONS[name](tabs[index], models[index], a, b);
      const [tab, { now }] = [tabs[index], models[index]];
      expect(wordsFor({ generation: tab.status().generation, cells: tab.cells() })).toBe(wordsFor(now));

      const works = await Promise.all((await tab.store.list()).map(({ id }) => tab.store.load(id)));
      const stored = works.map(({ files }) => readPattern(files.at(-1)));
      expect(stored.map((one) => wordsFor({ generation: one.generation, cells: positionsIn(one) })).sort()).toEqual(
        list.map(({ state }) => wordsFor(state)).sort(),
      );
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 8, endOnFailure: true });
});
