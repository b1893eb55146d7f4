// What needs a real page: tabs, restarts, messages, the camera and the keyboard.
import { describe, expect, onTestFinished, test } from 'vitest';
import { Pattern, readPattern, writePattern } from '../../src/index.js';
import { serveViewer } from '../../src/serve/server.js';
import { chromiumPath, eventually, goTo, viewerInBrowser } from '../support/browser.js';
import {
  drag,
  expectCanvas,
  expectFigures,
  expectMessage,
  expectStored,
  expectText,
  openFile,
  paste,
  press,
  startEmpty,
} from './page.js';

describe.skipIf(!chromiumPath)('the viewer, off the straight path', () => {
  const site = viewerInBrowser();

  const visit = (url = site.url, width = 640) =>
    site.open(url, { permissions: ['clipboard-read', 'clipboard-write'], viewport: { width, height: 520 } });
  const asksBeforeLeaving = (page) =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

  test('keeps the work of two tabs, lists it, and says when it cannot', async () => {
    const page = await visit();
    await startEmpty(page);
    await drag(page, [0, 0], [1, 0]);
    await expectStored(page, /\\n2o!/);
    const other = await page.context().newPage();
    await other.goto(site.url);
    await expectFigures(other, '0', '2');
    await other.keyboard.press('d');
    await drag(other, [0, 2]);
    await expectStored(other, /2o\d\$b?o!/);
    await other.keyboard.press('-');
    await other.close();
    await page.reload();
    await expectFigures(page, '0', '3');
    expect(await page.textContent('#scale')).toBe('16:1');

    await page.keyboard.press('l');
    await page.getByRole('textbox', { name: 'Name' }).first().fill('Dots');
    await page.keyboard.press('Enter');
    await expectText(page, '#name', 'Dots');
    await press(page, 'Delete Gosper glider gun');
    await press(page, 'Bring it back');
    await press(page, 'Open Gosper glider gun');
    await expectText(page, '#name', /Gosper/);
    await eventually(() => asksBeforeLeaving(page)).toBe(false);

    await page.workers()[0].evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await openFile(page, 'dot.rle', 'o!');
    await expectMessage(page, /storage is full/);
    expect([await page.textContent('#saving'), await asksBeforeLeaving(page)]).toEqual(['Not saved', true]);
  });

  test('finds the work on a served pattern after the server restarts, at /index.html too', async () => {
    let served = await serveViewer({ pattern: readPattern('block'), port: 0 });
    onTestFinished(() => served.close());
    const page = await visit(`${served.url}index.html`);
    await goTo(page, '0');
    await expectFigures(page, '0', '4');
    await press(page, 'Draw');
    await drag(page, [-5, 0], [-3, 0]);
    await expectStored(page, /3o/);
    await served.close();
    served = await serveViewer({ pattern: readPattern('block'), port: Number(new URL(served.url).port) });
    await page.reload();
    await expectFigures(page, '0', '7');
  });

  test('starts again from the saved work after a crash or a hang', async () => {
    const page = await visit();
    await openFile(page, 'kept.rle', '2o$2o!');
    await expectStored(page, /kept/);
    await page.workers()[0].evaluate(() => {
      OffscreenCanvas.prototype.transferToImageBitmap = function overflow() {
        return overflow() + 1;
      };
    });
    await press(page, 'Zoom in');
    await expectMessage(page, /too wide for this browser.*started again/);
    await press(page, 'Step');
    await expectFigures(page, '1', '4');

    await expectStored(page, /Gen=1\\n/);
    await page
      .workers()
      .at(-1)
      .evaluate(() => {
        self.onmessage = null;
      });
    await press(page, 'Step');
    await press(page, 'Stop');
    await press(page, 'Step back');
    await expectFigures(page, '0', '4');
  });

  test('runs and keeps a pattern as wide as the gun at 1e1000', async () => {
    const page = await visit();
    const blinkers = [0n, 10n ** 1000n].flatMap((far) => [0n, 1n, 2n].map((x) => [far + x, far]));
    await openFile(page, 'wide.mc', writePattern(Pattern.fromCells(blinkers), 'macrocell'));
    await expectFigures(page, '0', '6');
    await goTo(page, '7');
    await expectStored(page, /#G 7\\n/);
    await page.reload();
    await expectFigures(page, '7', '6');
  });

  test('goes to a place, follows at any zoom, and never leaves the view blank', async () => {
    const page = await visit();
    await openFile(page, 'glider.rle', 'bo$2bo$3o!');
    await expectFigures(page, '0', '5');
    await goTo(page, '4e30');
    await expectFigures(page, '4e30', '5');
    await press(page, 'Go to a place');
    await page.fill('#place', 'far');
    await press(page, 'Go');
    await page.locator('dialog[open] [role="alert"]').waitFor();
    await page.fill('#place', '1e30, 1e30');
    await press(page, 'Go');
    await expectCanvas(page, 'glider');
    await press(page, 'Reset');
    await expectFigures(page, '0', '5');
    await expectCanvas(page, 'glider');

    for (const key of ['t', '+']) await page.keyboard.press(key);
    await goTo(page, '400');
    await expectFigures(page, '400', '5');
    await expectCanvas(page, 'glider');
    expect(await page.textContent('#scale')).toBe('32:1');
    await page.keyboard.press('ControlOrMeta+a');
    await expectText(page, '#selection-size', /3 × 3/);
    for (let count = 0; count < 12; count++) await page.keyboard.press('ArrowDown');
    await page.keyboard.press('x');
    await expectCanvas(page, 'bo$o$3o!');
  });

  test('gives keys to the pattern, and shows every message', async () => {
    const page = await visit(site.url, 900);
    const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await page.setInputFiles('#file', [
      file('one.rle', 'o!'),
      file('bad.rle', 'x = 1, y = 1\nF!'),
      file('two.rle', '2o!'),
    ]);
    await expectMessage(page, /bad\.rle.*Opened 2 files/s);

    const isPressed = (name) => page.getAttribute(`[data-action="${name}"]`, 'aria-pressed');
    await page.dispatchEvent('#cells', 'keydown', { key: 'у', code: 'KeyE' });
    expect(await isPressed('erase')).toBe('true');
    await page.press('#rule-names', 'd');
    expect([await isPressed('draw'), await page.inputValue('#rule-names')]).toEqual(['true', 'B3/S23']);
    await Promise.all([page.waitForEvent('download'), page.press('#rule', 'ControlOrMeta+s')]);

    await page.dblclick('#name');
    await drag(page, [0, 4]);
    await page.keyboard.press('ControlOrMeta+c');
    await expectMessage(page, /Copied the pattern/);

    await page.keyboard.press('?');
    await paste(page, '9o!');
    await page.keyboard.press('Escape');
    await paste(page, 'x = 3, y = 3\nbo$2bo$3o');
    await expectMessage(page, /cut off.*Pasted/s);
    await expectFigures(page, '0', '8');
  });
});
