import { describe, expect, test } from 'vitest';
import { advance, randomPattern, writePattern } from '../../src/index.js';
import { chromiumPath, eventually, figures, firstFrame, goTo, viewerInBrowser } from '../support/browser.js';
import { expectFigures, openFile, press } from './page.js';

/** Runs in the viewer's worker. After each round that it leads, it adds up the tasks that other threads took. */
function countSharedTasks() {
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
  const [TAKEN_FROM_END, { exchange }] = [17, Atomics];
  self.sharedTasks = 0;
  // Firefox can hang in it.
  self.Worker = undefined;
  Atomics.exchange = (queue, ...rest) => {
    self.sharedTasks += queue[TAKEN_FROM_END];
    return exchange(queue, ...rest);
  };
}

describe.skipIf(!chromiumPath)('threads in the viewer', () => {
  const site = viewerInBrowser();

  test('workers share the work on a page of `life serve`, also in its offline copy', async () => {
    const soup = randomPattern({ width: 2048, height: 2048, seed: 1 })
      .translate(-1024, -1024)
      .with({ rule: 'B3/S23:T2048,2048' });
    const { browser, server } = site;
    const page = await browser.newPage();
    await page.goto(server.url);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
    await server.close();
    await page.reload();
    await firstFrame(page);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

    const worker = page.workers().find((one) => /\/worker-/.test(one.url()));
    await worker.evaluate(countSharedTasks);
    await openFile(page, 'soup.rle', writePattern(soup));
    await expectFigures(page, '0', soup.population.toLocaleString('en-US'));
    // The leader never waits for a thread to start, so a short run might end before one has.
    await goTo(page, '1e9');
    await eventually(() => worker.evaluate(() => self.sharedTasks)).toBeGreaterThan(0);
    await press(page, 'Pause');
    await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
    const [generation, population] = (await figures(page)).map((figure) => BigInt(figure.replaceAll(',', '')));
    expect(population).toBe(advance(soup, generation).population);
  });
});
