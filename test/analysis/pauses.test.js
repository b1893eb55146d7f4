import { expect, onTestFinished, test, vi } from 'vitest';
import { Subject } from '../../src/analysis/identify/subject.js';
import { settlingOrbits } from '../../src/analysis/objects/census.js';
import { completed } from '../../src/base/pausable.js';
import { parseRule } from '../../src/rule/parse.js';

test('the proof that cells are ash lets other work in, and can be aborted', async () => {
  const cells = Array.from({ length: 3000 }, (_, at) => ({ x: 8 * Math.floor(at / 3) + (at % 3), y: 0, state: 1 }));
  const controller = new AbortController();
  const subject = new Subject(undefined, undefined, 'auto', {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
  const proof = settlingOrbits(cells, parseRule('B3/S23'), 4);
  await expect(subject.complete(proof, 0n)).rejects.toMatchObject({ name: 'AbortError' });
  expect(completed(proof)).toHaveLength(1000);
});
