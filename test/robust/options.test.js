import { expect, onTestFinished, test, vi } from 'vitest';
import { randomPattern, searchSoups, soupPattern, Universe } from '../../src/index.js';

test('an unknown option gets one warning, and the call goes on', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const shared = { width: 8, height: 8, seed: 2, engine: 'tiles', boundary: 'zero' };
  await Universe.from(randomPattern(shared), shared).run(1, { untilStable: true });
  expect(warn).not.toHaveBeenCalled();
  for (let round = 0; round < 2; round++) expect(Universe.from('glider', { rlue: 'Seeds' }).rule).toBe('B3/S23');
  expect(soupPattern(0, { sead: 'a' }).name).toBe(soupPattern(0).name);
  expect((await searchSoups({ sede: 'a', soups: 1 })).seed).toBe('1');
  expect(warn.mock.calls).toEqual(
    ['rlue', 'sead', 'sede'].map((name) => [`lifekit: the unknown option "${name}" is ignored`]),
  );
});
