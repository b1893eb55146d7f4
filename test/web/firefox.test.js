import { describe, expect, onTestFinished, test } from 'vitest';
import { serveViewer } from '../../src/serve/server.js';
import { eventually } from '../support/browser.js';
import { firefoxPath, launchFirefox } from '../support/firefox.js';
import { expectCanvas, expectFigures, expectStored, sample, type } from './page.js';

describe.skipIf(!firefoxPath)('the viewer in Firefox', () => {
  test('runs to 1e30, draws, moves, undoes, identifies, opens a link, and keeps it all', async () => {
    const server = await serveViewer({ port: 0 });
    onTestFinished(() => server.close());
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const [page] = await browser.pages();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    const text = (id) => page.evaluate((name) => document.getElementById(name).textContent, id);
    const click = (selector) => page.locator(selector).click();

    await page.goto(server.url);
    await eventually(() => text('population')).not.toBe('');
    await type(page, 'g 1 e 3 0 Enter');
    await expectFigures(page, '1e30', '1.6666e29');

    await type(page, 'l');
    await click('[data-action="empty"]');
    await expectFigures(page, '0', '0');
    await type(page, 'ArrowUp Enter ArrowDown ArrowRight Enter ArrowDown Enter ArrowLeft Enter ArrowLeft Enter');
    await expectCanvas(page, 'glider');
    await click('[data-action="select"]');
    await click('[data-action="selectAll"]');
    await type(page, 'x');
    await expectCanvas(page, 'bo$o$3o!');
    await click('[data-action="undo"]');
    await type(page, 'i');
    await eventually(() => text('identity')).toMatch(/c\/4 diagonal/);

    await page.evaluate((link) => location.assign(link), sample('link-1.txt').trim());
    await expectStored(page, /Sample/);
    await page.reload();
    await eventually(() => text('name')).toBe('Sample');
    await type(page, 'l');
    await click('[aria-label="Open Untitled"]');
    await expectCanvas(page, 'glider');
    expect(faults).toEqual([]);
  });
});
