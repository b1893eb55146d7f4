// Ways in which a user's work could be lost or changed.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { randomPattern, readPattern, writePattern } from '../../src/index.js';
import { inBothBrowsers } from '../support/both-browsers.js';
import { eventually, figures } from '../support/browser.js';
import { drag, expectFigures, expectMessage, expectStored, expectText, sample, textOf, type } from './page.js';
import {
  button,
  click,
  clipboard,
  dropFile,
  fieldOf,
  goTo,
  listed,
  messages,
  openText,
  reload,
  serve,
  setRule,
  shown,
  visit,
} from './visits.js';

const BLOCK = '#CXRLE Pos=-1,-1\nx = 2, y = 2\n2o$2o!';
const TABLE = '@RULE Ink\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n';

async function drawBlinker(page, row = 5) {
  await click(page, 'Draw');
  await drag(page, [4, row], [6, row]);
}

inBothBrowsers('work in the viewer', (open) => {
  test('a random fill is in the rule of its grid, through Copy, Cut and Paste', async () => {
    const page = await visit(open, 'x = 9, y = 9, rule = B36/S23:T40,30\no8$8bo!');
    await type(page, 'Control+a 5 Control+x');
    const cut = readPattern(await clipboard(page));
    expect(cut.rule).toBe('B36/S23');
    await expectFigures(page, '0', '0');
    await click(page, 'Paste');
    await expectFigures(page, '0', String(cut.population));
    expect([await fieldOf(page, '#rule'), await fieldOf(page, '#grid-kind')]).toEqual(['B36/S23', 'T']);
  });

  test('a cut takes the cells that it copies, however slow the clipboard is', async () => {
    const before = () => {
      for (const name of ['write', 'writeText']) {
        const write = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = (data) => write(data).then(() => new Promise((done) => (window.finishCopy = done)));
      }
    };
    const page = await visit(open, '#CXRLE Pos=-4,-1\nx = 8, y = 2\n2o4b2o$2o4bo!', { before });
    await click(page, 'Select');
    await drag(page, [-6, -3], [-1, 2]);
    await type(page, 'Control+x');
    await drag(page, [6, 3], [1, -3]);
    await expectText(page, '#selection-size', /6 × 7/);
    await page.waitForFunction(() => window.finishCopy);
    await page.evaluate(() => window.finishCopy());
    expect(readPattern(await clipboard(page)).population).toBe(4n);
    await expectFigures(page, '0', '3');
  });

  test('the clipboard is asked within the gesture, as Safari requires', async () => {
    const before = () => {
      window.gestures = [];
      for (const name of ['write', 'writeText']) {
        const write = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = (data) => window.gestures.push(window.event?.type) && write(data);
      }
    };
    const page = await visit(open, BLOCK, { before });
    await type(page, 'Control+c');
    expect(await clipboard(page)).toMatch(/2o\$2o!/);
    await click(page, 'Copy link');
    await expectMessage(page, /Copied a link/);
    expect(await page.evaluate(() => window.gestures)).toEqual(['keydown', 'click']);
  });

  test('a .rule file leaves the pattern that was on show as it was', async () => {
    const page = await visit(open, 'x = 4, y = 1, rule = /2/9\nADEF!');
    await dropFile(page, 'Ink.rule', TABLE);
    await expectMessage(page, /The rule is now Ink/);
    await openText(page, 'x = 1, y = 1, rule = Ink\nB!', 'drop');
    await reload(page);
    expect(await listed(page)).toEqual(['drop', 'mine', 'Gosper glider gun']);
    await click(page, 'Open mine');
    await expectFigures(page, '0', '4');
    await dropFile(page, 'Ink.rule', TABLE);
    await expectFigures(page, '0', '1');
    await reload(page);
    expect(await fieldOf(page, '#rule')).toBe('Ink');
  });

  test('a double click deletes one pattern, and the bin keeps it until it is emptied', async () => {
    const page = await visit(open);
    for (const name of ['one', 'two', 'three']) await openText(page, BLOCK, name);
    await listed(page);
    const { x, y } = await (await button(page, 'Delete two')).clickablePoint();
    await page.mouse.click(x, y);
    await expectMessage(page, /two/);
    await page.$eval(
      '#gallery',
      (_, left, top) => {
        document.elementFromPoint(left, top).dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 2 }));
      },
      x,
      y,
    );
    await reload(page);
    expect(await listed(page)).toEqual(['three', 'one', 'Gosper glider gun']);
    await click(page, 'Delete one');
    await click(page, 'Bin (2)');
    await click(page, 'Restore two');
    await expectText(page, '#bin summary', 'Bin (1)');
    await click(page, 'Empty the bin');
    await eventually(() => page.$eval('#bin', ({ hidden }) => hidden)).toBe(true);
    expect(await listed(page)).toEqual(['three', 'two', 'Gosper glider gun']);
  });

  test('a tab learns of what another saves or deletes, and a step is no change', async () => {
    const page = await visit(open, BLOCK);
    await expectStored(page, /mine/);
    const other = await open(page.url());
    await expectFigures(other, '0', '4');
    await type(other, '.');
    await expectStored(other, /Gen=1\\n#N mine/);
    await page.bringToFront();
    await type(page, '. .');
    await expectStored(page, /Gen=2\\n#N mine/);
    expect([await messages(page), await listed(page)]).toEqual(['', ['mine', 'Gosper glider gun']]);
    await type(page, 'Escape');

    await drawBlinker(page);
    await expectStored(page, /3o!/);
    await other.bringToFront();
    await expectFigures(other, '2', '7');
    await expectMessage(other, /changed in another tab/);
    await listed(other);
    await click(other, 'Delete mine');
    await expectMessage(other, /mine/);
    await page.bringToFront();
    await expectMessage(page, /moved to the bin in another tab/);
    await reload(page);
    await expectFigures(page, '2', '7');
  });

  test('undo across two openings of one pattern reports no change elsewhere', async () => {
    const page = await visit(open, BLOCK);
    await openText(page, 'o!', 'dot');
    await listed(page);
    await click(page, 'Open mine');
    await expectText(page, '#name', 'mine');
    await drawBlinker(page);
    await expectStored(page, /3o!/);
    await type(page, 'Control+z Control+z Control+z');
    await expectFigures(page, '0', '4');
    await drawBlinker(page, 7);
    await expectFigures(page, '0', '7');
    expect([await listed(page), await messages(page)]).toEqual([['mine', 'dot', 'Gosper glider gun'], '']);
  });

  test('a drawing outlasts Reset and a reload', async () => {
    const page = await visit(open, BLOCK);
    await goTo(page, '10');
    await drawBlinker(page);
    await expectFigures(page, '10', '7');
    await click(page, 'Reset');
    await expectFigures(page, '0', '4');
    await expectMessage(page, /in the bin/);
    await reload(page);
    await listed(page);
    await click(page, 'Bin (1)');
    await click(page, 'Restore mine, as edited at 10');
    await click(page, 'Open mine, as edited at 10');
    await expectFigures(page, '10', '7');
  });

  test('an empty grid outlasts a reload, and is listed once it has been changed', async () => {
    const page = await visit(open, 'x = 1, y = 1, rule = B36/S23:T40,30\no!');
    await listed(page);
    await click(page, 'Empty grid');
    await expectFigures(page, '0', '0');
    await reload(page);
    expect([await figures(page), await fieldOf(page, '#grid-kind')]).toEqual([['0', '0'], 'T']);
    expect(await listed(page)).toEqual(['mine', 'Gosper glider gun']);
    await type(page, 'Escape');
    await setRule(page, 'B2/S');
    await reload(page);
    expect([await fieldOf(page, '#rule'), await listed(page)]).toEqual([
      'B2/S',
      ['Untitled', 'mine', 'Gosper glider gun'],
    ]);
  });

  test('work on a spare port is found again, from the usual one too', async () => {
    const squatter = createServer().listen(2323, '127.0.0.1');
    onTestFinished(() => squatter.close(() => {}));
    // If this fails, the port is taken all the same.
    await once(squatter, 'listening').catch(() => {});
    const first = await serve({ port: undefined });
    const page = await open(first.url);
    await shown(page);
    await click(page, 'Pause');
    await openText(page, BLOCK);
    await expectStored(page, /mine/);
    await first.close();
    const again = await open((await serve({ port: undefined })).url);
    await expectText(again, '#name', 'mine');
    const elsewhere = await visit(open);
    await listed(elsewhere);
    await expectText(elsewhere, '#other-ports', `life serve --port ${new URL(first.url).port}`);
  });

  test('the offline copy returns to the work, whatever was served when it was made', async () => {
    const acorn = await serve({ pattern: readPattern('acorn') });
    const page = await open(acorn.url);
    await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
    await expectStored(page, /Acorn/);
    await acorn.close();
    const pulsar = await serve({ pattern: readPattern('pulsar'), port: Number(new URL(acorn.url).port) });
    await reload(page);
    await expectText(page, '#name', 'Pulsar');
    await expectStored(page, /Pulsar/);
    await pulsar.close();
    await reload(page);
    expect(await textOf(page, '#name')).toBe('Pulsar');
  });

  test('the list is asked to persist, and goes to another browser as one file', async () => {
    const before = () => {
      navigator.storage.persist = async () => (window.hasAsked = true);
      const urlOf = URL.createObjectURL;
      URL.createObjectURL = (file) => urlOf(Object.assign(window, { saved: file }).saved);
      HTMLAnchorElement.prototype.click = () => {};
    };
    const soup = randomPattern({ width: 300, height: 300, seed: 'list' });
    const page = await visit(open, writePattern(soup), { before });
    await openText(page, BLOCK, '<b>block');
    await drawBlinker(page);
    await page.waitForFunction(() => window.hasAsked);
    await listed(page);
    await click(page, 'Save all');
    await page.waitForFunction(() => window.saved);
    const file = await page.evaluate(() => window.saved.text());

    const other = await visit(open);
    await dropFile(other, 'cut.json', file.slice(0, -20));
    await expectMessage(other, /cut\.json.*damaged or cut short/);
    for (const message of [/Added 2 patterns.* 1 of the file's/, /Added 0 patterns/]) {
      await dropFile(other, 'all.json', file);
      await expectMessage(other, message);
    }
    await dropFile(other, 'sample.json', sample('list-1.json'));
    await expectMessage(other, /Added 2 patterns/);
    for (const [name, ...wanted] of [
      ['<b>block', '0', '7'],
      ['mine', '0', soup.population.toLocaleString('en-US')],
      ['Glider and block', '12', '9'],
    ]) {
      await listed(other);
      await click(other, `Open ${name}`);
      await expectFigures(other, ...wanted);
    }
  });
});
