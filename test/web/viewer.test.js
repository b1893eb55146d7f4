import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { decode } from 'fast-png';
import { describe, expect, onTestFinished, test } from 'vitest';
import { randomPattern, readPattern, Universe, writePattern } from '../../src/index.js';
import {
  chromiumPath,
  eventually,
  figures,
  firstFrame,
  goTo,
  serveCommand,
  viewerInBrowser,
} from '../support/browser.js';
import { projectRoot } from '../support/programs.js';
import {
  cellsAmong,
  drag,
  expectCanvas,
  expectFigures,
  expectMessage,
  expectStored,
  openFile,
  paste,
  pictureOf,
  placeOf,
  press,
  sample,
  save,
  startEmpty,
  storedRecords,
  type,
} from './page.js';

const positionsIn = (pattern) => [...pattern.cells()].map(({ x, y }) => `${x},${y}`).join(' ');

function evolved(source, generations) {
  const universe = Universe.from(source, { engine: 'reference' });
  universe.step(generations);
  return universe.snapshot();
}

describe.skipIf(!chromiumPath)('the viewer', () => {
  const site = viewerInBrowser();

  const visit = (path = '', options = {}) =>
    site.open(site.url + path, { permissions: ['clipboard-read', 'clipboard-write'], ...options });

  test('moves on a first visit, goes to 1e30 and back, and names every control', async () => {
    const page = await visit();
    await eventually(async () => Number((await figures(page))[0])).toBeGreaterThan(2);
    await goTo(page, '1e30');
    await expectFigures(page, '1e30', '1.6666e29');
    await press(page, 'Fit');
    await eventually(() => page.innerText('#scale')).toMatch(/^1:2\^\d\d$/);
    await press(page, 'Step back');
    await eventually(async () => (await figures(page))[0]).toBe('9.9999e29');
    await press(page, 'Reset');
    await press(page, 'Fit');
    await expectCanvas(page, 'gosper-gun');
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(
      /- (button|textbox|combobox|slider|spinbutton)(?! ")/,
    );
  });

  test('draws, erases, runs, steps back, undoes and redoes', async () => {
    const page = await visit();
    await startEmpty(page);
    await drag(page, [0, 2], [3, 2]);
    await drag(page, [1, 0]);
    await drag(page, [2, 1]);
    await press(page, 'Erase');
    await drag(page, [3, 2]);
    await expectCanvas(page, 'glider');

    await goTo(page, '301');
    await expectFigures(page, '301', '5');
    await press(page, 'Step back');
    await press(page, 'Step back');
    await press(page, 'Step');
    await expectFigures(page, '300', '5');
    expect(positionsIn(readPattern((await save(page, 'RLE')).bytes))).toBe('76,75 77,76 75,77 76,77 77,77');

    // The three steps count as one.
    for (let count = 0; count < 3; count++) await page.keyboard.press('ControlOrMeta+z');
    await expectCanvas(page, 'bo$2bo$4o!');
    await press(page, 'Redo');
    await expectCanvas(page, 'glider');
  });

  test('selects, turns, moves, fills, copies and pastes', async () => {
    const page = await visit();
    await startEmpty(page);
    await drag(page, [0, 0], [0, 2], [1, 2]);
    await drag(page, [4, 0]);
    await press(page, 'Select');
    await drag(page, [-1, 0], [2, 2]);
    await press(page, 'Rotate');
    await expectCanvas(page, '5bo$3o$o!');
    await press(page, 'Flip left and right');
    await press(page, 'Flip top and bottom');
    await expectCanvas(page, '5bo$2bo$3o!');
    // Over the lone cell and off it again, which must not sweep it up.
    await drag(page, [1, 1], [4, 0]);
    await expectCanvas(page, '2bo$3o!');
    await drag(page, [4, 0], [4, 4]);
    await expectCanvas(page, '2bo4$2bo$3o!');

    await press(page, 'Copy as RLE');
    await expectMessage(page, /Copied/);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/x = 3, y = 2, rule = B3\/S23\n2bo\$3o!/);
    await press(page, 'Fill at random');
    await press(page, 'Delete');
    await expectCanvas(page, 'o!');
    await paste(page, 'x = 3, y = 1\n3o!');
    await expectCanvas(page, '3o2bo!');
    await page.keyboard.press('ArrowDown');
    await expectCanvas(page, '5bo$3o!');
  });

  test('works from the keyboard alone', async () => {
    const page = await visit();
    await type(page, 'l');
    await page.getByRole('dialog').waitFor();
    await type(page, 'Tab Enter');
    await expectFigures(page, '0', '0');
    await type(page, 'ArrowUp Enter ArrowDown ArrowRight Enter ArrowDown Shift+ArrowLeft ArrowLeft Enter');
    await expectCanvas(page, 'glider');
    await type(page, '. . , + t');
    await expectCanvas(page, evolved('glider', 1));
    expect(await page.innerText('#scale')).toBe('32:1');
    await type(page, 'g 4 e 3 Enter');
    await expectFigures(page, '4,000', '5');
    // It is a thousand cells away by now, so the camera has followed.
    await expectCanvas(page, 'glider');
  });

  test('opens and drops files, and saves RLE, macrocell and PNG', async () => {
    const page = await visit();
    const markup = '<img src=x onerror=alert(1)>';
    await openFile(page, 'a.rle.gz', gzipSync(`#N ${markup}\n#C <b>bold</b>\nx = 7, y = 3\nbo$3bo$2o2b3o!`));
    await expectCanvas(page, 'acorn');
    expect([await page.innerText('#name'), await page.innerText('#comments')]).toEqual([markup, '<b>bold</b>']);

    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['.OO\nOO.\n.O.\n'], 'My R.cells'));
      return transfer;
    });
    await page.dispatchEvent('#cells', 'drop', { dataTransfer });
    await expectCanvas(page, 'r-pentomino');
    await goTo(page, '30');
    const expected = evolved('r-pentomino', 30);
    await expectCanvas(page, expected);
    for (const [format, name] of [
      ['RLE', 'my-r.rle'],
      ['Macrocell', 'my-r.mc'],
    ]) {
      const file = await save(page, format);
      const saved = readPattern(file.bytes);
      expect([file.name, saved.generation, positionsIn(saved)]).toEqual([name, 30n, positionsIn(expected)]);
    }
    const { data, width, height, channels } = decode((await save(page, 'PNG')).bytes);
    const rgba = Uint8Array.from({ length: 4 * width * height }, (_, at) => data[(at >> 2) * channels + (at & 3)]);
    expect(pictureOf(cellsAmong({ data: rgba, width, height }, 16))).toBe(pictureOf(expected.cells()));
  });

  test('identifies, and changes rule, grid and engine', async () => {
    const page = await visit();
    await press(page, 'Patterns');
    await press(page, 'Glider');
    await eventually(() => page.innerText('#name')).toBe('Glider');
    await press(page, 'Reset');
    await press(page, 'Identify');
    await eventually(() => page.innerText('#identity')).toMatch(/c\/4 diagonal.*xq4_153/s);
    await page.selectOption('#engine', 'dense');
    await expectMessage(page, /finite grid: choose one under Grid/);
    await page.selectOption('#grid-kind', 'Torus');
    await page.fill('#grid-width', '8');
    await page.fill('#grid-height', '6');
    await press(page, 'Resize');
    await page.selectOption('#engine', 'dense');
    await page.selectOption('#rule-names', 'HighLife');
    await goTo(page, '14');
    await expectCanvas(page, evolved(readPattern('glider').with({ rule: 'B36/S23:T8,6' }), 14));
    expect(readPattern((await save(page, 'RLE')).bytes).rule).toBe('B36/S23:T8,6');
    expect([await page.innerText('#engine-in-use'), await page.innerText('#identity')]).toEqual(['dense', '']);
  });

  test('opens the served pattern once, and keeps later work through a reload', async () => {
    const page = await site.open(await serveCommand(['glider']));
    await eventually(async () => Number((await figures(page))[0])).toBeGreaterThan(2);
    await goTo(page, '8');
    await expectFigures(page, '8', '5');
    await press(page, 'Draw');
    await drag(page, [-9, 0], [-7, 0]);
    await press(page, 'Step');
    await expectFigures(page, '9', '8');
    await expectStored(page, /Gen=9/);
    const before = readPattern((await save(page, 'RLE')).bytes);

    await page.reload();
    await expectFigures(page, '9', '8');
    await expectCanvas(page, before);
    await press(page, 'Step back');
    await expectFigures(page, '8', '8');
    await press(page, 'Reset');
    await expectFigures(page, '0', '5');
  });

  test('passes a pattern on in a link', async () => {
    const page = await visit();
    const pattern = readPattern('pulsar')
      .with({ generation: 10n ** 20n })
      .translate(10n ** 25n, -3);
    await openFile(page, 'far.rle', writePattern(pattern));
    await expectFigures(page, '1e20', '48');
    await press(page, 'Copy link');
    await expectMessage(page, /Copied a link/);
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const other = await site.open(link);
    await eventually(() => other.innerText('#name')).toBe('Pulsar');
    await press(other, 'Reset');
    await expectFigures(other, '1e20', '48');
    expect(positionsIn(readPattern((await save(other, 'RLE')).bytes))).toBe(positionsIn(pattern));
    expect(other.url()).toBe(site.url);

    await openFile(page, 'soup.rle', writePattern(randomPattern({ width: 400, height: 400 })));
    await eventually(() => page.innerText('#size')).toBe('400 × 400');
    await press(page, 'Copy link');
    await expectMessage(page, /too large for a link/);
  });

  test('opens what each version stored and linked', async () => {
    const visitWith = async (records, settings) => {
      const fresh = await (await site.browser.newContext()).newPage();
      onTestFinished(() => fresh.context().close());
      await fresh.goto(`${site.url}licences.txt`);
      await storedRecords(fresh, records);
      await fresh.evaluate((text) => localStorage.setItem('lifekit /', text), sample(settings));
      await fresh.goto(site.url);
      return fresh;
    };
    const page = await visitWith([['lifekit /', JSON.parse(sample('work-1.json'))]], 'settings-1.json');
    await expectFigures(page, '8', '5');
    expect([await page.innerText('#scale'), await page.innerText('#speed-name')]).toEqual(['8:1', '5 gen/s']);
    expect([await page.getAttribute('html', 'data-theme'), await page.isVisible('#panel')]).toEqual(['dark', false]);

    await page.goto(site.url + sample('link-1.txt').trim());
    await eventually(() => page.title()).toMatch(/^Sample/);
    await press(page, 'Reset');
    await expectFigures(page, '6', '8');
    expect(readPattern((await save(page, 'RLE')).bytes).rule).toBe('B36/S23:T40,30');
  });

  test('shows what is wrong with bad input, and keeps the pattern', async () => {
    const page = await visit();
    await openFile(page, 'acorn.rle', writePattern(readPattern('acorn')));
    await expectCanvas(page, 'acorn');
    const setRule = async (rule) => {
      await page.fill('#rule', rule);
      await page.press('#rule', 'Enter');
    };
    const link = sample('link-1.txt').trim();
    for (const [act, message] of [
      [() => openFile(page, 'bad.rle', 'x = 1, y = 1\n\nF!'), /bad\.rle: line 3: state 6/],
      [() => openFile(page, 'letter.txt', 'Dear reader,\nhello.'), /Could not open letter\.txt/],
      [() => paste(page, '<script>alert(1)</script>'), /Could not paste/],
      [() => page.goto(site.url + link.slice(0, -12)), /Could not open the link: .*(gzip|cut short)/],
      [() => page.goto(`${site.url}#v=9&p=AAAA`), /Could not open the link: .*newer release/],
      [() => page.goto(`${site.url}#v=1&p=%25%25`), /Could not open the link: .*damaged/],
      [() => setRule('B9/S23'), /Could not change the rule/],
      [() => goTo(page, 'soon'), /whole number/],
    ]) {
      await act();
      await expectMessage(page, message);
    }
    await page.keyboard.press('Escape');
    await expectFigures(page, '0', '7');
    await expectCanvas(page, 'acorn');
    expect([await page.inputValue('#rule'), await page.getAttribute('#rule', 'aria-invalid')]).toEqual([
      'B9/S23',
      'true',
    ]);
  });

  test('fits a phone, where a finger draws and two fingers zoom without drawing', async () => {
    const page = await visit('', { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
    await startEmpty(page);
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const places = await Promise.all(cells.map((cell) => placeOf(page, cell)));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
    };
    // A tap that slips into the next cell.
    await touch('touchStart', [0.3, 0]);
    await touch('touchMove', [0.8, 0]);
    await touch('touchEnd');
    await touch('touchStart', [-2, 2]);
    await touch('touchStart', [-2, 2], [2, 2]);
    await touch('touchMove', [-4, 2], [4, 2]);
    await touch('touchEnd');
    await eventually(() => page.innerText('#scale')).toBe('32:1');
    await expectCanvas(page, 'o!');

    await press(page, 'Select');
    await press(page, 'Details and rule');
    const rightEdges = await page
      .locator('button:visible, input:visible, select:visible')
      .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().right));
    expect(Math.max(...rightEdges)).toBeLessThanOrEqual(320);
  });

  test('works from a folder of any web host, takes its updates, and outlasts its failures', async () => {
    let heading = 'lifekit';
    let failure;
    const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
    const host = createServer(({ url }, response) => {
      if (failure) return failure(response);
      const file = join(projectRoot, 'dist/viewer', url.replace('/games/life/', '') || 'index.html');
      if (!url.startsWith('/games/life/') || !existsSync(file)) return response.writeHead(404).end();
      response.writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain', 'cache-control': 'max-age=600' });
      response.end(readFileSync(file, 'utf8').replace('<span>lifekit</span>', `<span>${heading}</span>`));
    });
    const stop = () => {
      host.close();
      host.closeAllConnections();
    };
    onTestFinished(stop);
    await once(host.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${host.address().port}/games/life/`;
    const page = await site.open(url);
    await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');

    heading = 'updated';
    await page.goto(url);
    expect(await page.innerText('h1')).toBe('updated');

    for (failure of [(response) => response.writeHead(502).end(), () => {}]) {
      await page.reload();
      await firstFrame(page);
    }

    stop();
    await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    await page.reload();
    await firstFrame(page);
    await goTo(page, '30');
    await expectFigures(page, '30', '41');
  });
});
