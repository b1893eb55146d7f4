import { expect, test, vi } from 'vitest';
import { searchSoups } from '../../src/index.js';
import { Searcher } from '../../src/search/searcher.js';
import { PATIENCE_MS } from '../support/threads.js';

test('workers search some of the soups, and change nothing', async () => {
  // Workers have modules of their own, so this sees only the calling thread.
  const { mock } = vi.spyOn(Searcher.prototype, 'search');
  const soupsHere = () => mock.calls.reduce((sum, [{ first, end }]) => sum + end - first, 0);
  const controller = new AbortController();
  const deadline = performance.now() + PATIENCE_MS;
  const onProgress = ({ soups }) => (soups > soupsHere() || performance.now() > deadline) && controller.abort();
  const shared = await searchSoups({ soups: 1e9, threads: 3, signal: controller.signal, onProgress });
  expect(shared.soups - soupsHere(), 'soups searched by workers').toBeGreaterThan(0);
  expect(shared).toEqual(await searchSoups({ soups: shared.soups, threads: 1 }));
});
