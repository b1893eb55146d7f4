// The viewer's worker in this process, with storage in memory and no page.
import 'fake-indexeddb/auto';
import { expect, onTestFinished } from 'vitest';
import { createEditor } from '../../src/web/worker/editor.js';
import { JOBS } from '../../src/web/worker/objects/jobs.js';
import { newId, WorkStore } from '../../src/web/worker/storage/store.js';

export const newFolder = () => `lifekit /${newId()}/`;

export const positionsIn = (pattern) => [...pattern.cells()].map(({ x, y }) => `${x},${y}`).sort();

/** Stands in for the worker that does the jobs on objects. */
const inThisProcess =
  () =>
  async (job, ...args) => {
    await nextTask();
    return JOBS[job](...args);
  };

const nextTask = () => new Promise((resolve) => setImmediate(resolve));

export async function waitFor(condition) {
  for (const end = Date.now() + 30_000; !condition(); await nextTask()) if (Date.now() > end) expect.unreachable();
}

/** Its methods wait until running and saving have ended. */
export async function openTab(folder = newFolder(), arrival = {}, store = new WorkStore(folder)) {
  const answers = new Map();
  const runner = createEditor(
    (message) => {
      if ('id' in message) answers.set(message.id, message);
      if (message.notice?.text) tab.notices.push(message.notice.text);
      if (message.saving) tab.saving = message.saving;
    },
    store,
    inThisProcess,
  );
  let calls = 0;
  const tab = {
    store,
    notices: [],
    status: () => runner.status(),
    workspace: runner.workspace,
    cells: () => positionsIn(runner.workspace.universe),
    async send(command, ...args) {
      const id = ++calls;
      runner.receive({ id, command, args });
      await waitFor(() => answers.has(id));
      const { result, error } = answers.get(id);
      if (error) throw new Error(error);
      return result;
    },
    async call(command, ...args) {
      const result = await tab.send(command, ...args);
      await waitFor(() => runner.player.activity !== 'seeking' && !runner.status().task);
      await tab.send('saveNow');
      return result;
    },
    open: (source, fileName) => tab.call('open', source, 'Could not open', fileName),
    async draw(x, y, state = 1) {
      await tab.send('beginStroke', { x: BigInt(x), y: BigInt(y) }, state);
      await tab.call('endStroke', true);
    },
    reload(changes) {
      store.channel.close();
      return openTab(folder, { ...arrival, last: tab.saving.work, ...changes });
    },
    /** Takes in what other tabs have announced. */
    async listen() {
      for (let turn = 0; turn < 3; turn++) await nextTask();
      await tab.call('saveNow');
    },
  };
  onTestFinished(() => store.channel.close());
  await tab.call('start', { served: '', ...arrival });
  return tab;
}
