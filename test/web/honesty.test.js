// Ways in which the viewer could mislead, and its looks.
import { expect, test } from 'vitest';
import { randomPattern, readPattern, writePattern } from '../../src/index.js';
import { inBothBrowsers } from '../support/both-browsers.js';
import { eventually } from '../support/browser.js';
import {
  boxOf,
  coloursOn,
  expectCanvas,
  expectFigures,
  expectMessage,
  expectText,
  placeOf,
  textOf,
  type,
} from './page.js';
import { click, dropFile, enter, fieldOf, goTo, messages, openText, reload, setRule, visit } from './visits.js';

const BLOCKS = '#CXRLE Pos=-4,-1\nx = 8, y = 2\n2o4b2o$2o4b2o!';
const GLIDER = 'bo$2bo$3o!';
const PHONE = { width: 320, height: 560 };

const overlaps = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

/** Notes `read()` in every frame from now on, without repeats. */
const watch = (page, read) =>
  page.evaluate(`window.seen = new Set(); (function note() { seen.add((${read})()); requestAnimationFrame(note); })()`);
const watched = (page) => page.evaluate(() => [...window.seen]);

inBothBrowsers('the viewer', (open) => {
  test('steps back without showing an older generation, and keeps its plot', async () => {
    const page = await visit(open, writePattern(randomPattern({ width: 200, height: 200, seed: 'back' })));
    await goTo(page, '200');
    await goTo(page, '400');
    await watch(page, () => document.getElementById('generation').value);
    await click(page, 'Step back');
    await eventually(() => watched(page)).toEqual(['400', '399']);
    const plot = await boxOf(page, '#plot .u-over');
    await page.mouse.move(plot.left + plot.width / 2, plot.top + 20);
    await expectText(page, '#plot-reading', /at \d{3}$/);
  });

  test.each([
    ['on a small torus', 'B3/S23:T60,60', '70'],
    ['with History on', 'LifeHistory', '400'],
  ])('follows a ship %s', async (_, rule, generation) => {
    const page = await visit(open, `x = 3, y = 3, rule = ${rule}\n${GLIDER}`);
    await type(page, 't + + +');
    await goTo(page, generation);
    const live = rule === 'LifeHistory' ? '#00ff00' : '#12333a';
    await eventually(async () => (await coloursOn(page, '#cells'))[live]).toBeGreaterThan(5 * 50 * 50);
  });

  test('keeps the chosen engine through Reset', async () => {
    const page = await visit(open, GLIDER);
    await goTo(page, '4');
    await setRule(page, 'B3/S23:T64,64');
    await page.select('#engine', 'dense');
    await expectText(page, '#engine-in-use', 'dense');
    await click(page, 'Reset');
    await expectFigures(page, '0', '5');
    expect([await fieldOf(page, '#engine'), await textOf(page, '#engine-in-use')]).toEqual(['dense', 'dense']);
    expect(await messages(page)).not.toMatch(/automatic/);
  });

  test('finds no blinker in a pulsar, but all in a traffic light', async () => {
    const others = readPattern('pulsar')
      .with({ name: undefined })
      .translate(4, -6)
      .union(readPattern('traffic light').translate(-17, -3));
    const page = await visit(open, writePattern(others.union(readPattern('3o!').translate(-5, 0))));
    await expectFigures(page, '0', '63');
    await page.mouse.click(...(await placeOf(page, [-4, 0])), { count: 2 });
    await expectText(page, '#selection-size', /^3 × 1/);
    await type(page, 'm');
    await expectMessage(page, /Found 5 in all/);
  });

  test('has the page start the workers for objects, and says so if one cannot load', async () => {
    const before = () => {
      window.Worker = class extends Worker {
        constructor(file, options) {
          super(options.name ? 'missing.js' : file, options);
        }
      };
    };
    const page = await visit(open, '3o!', { before });
    await type(page, 'Control+a m');
    await expectMessage(page, /Could not look for copies: .*(?:load|missing)/);
  });

  test('takes a refused rule out of its field for the next pattern', async () => {
    const page = await visit(open, GLIDER);
    await enter(page, '#rule', 'B9/S23');
    await expectMessage(page, /Could not change the rule/);
    await openText(page, BLOCKS, 'next');
    expect(await page.$eval('#rule', ({ value, ariaInvalid }) => [value, ariaInvalid])).toEqual(['B3/S23', null]);
  });

  test('lists the whole of a census', async () => {
    const page = await visit(open, 'b2o$2o$bo!');
    await click(page, 'Identify');
    await expectText(page, '#identity', /settles/);
    const kinds = [...(await textOf(page, '#identity')).matchAll(/(\d+) × /g)].map(([, count]) => Number(count));
    expect(kinds).toEqual([8, 6, 4, 4, 1, 1, 1]);
  });

  test("draws History's trail so that it can be seen", async () => {
    const page = await visit(open, 'x = 3, y = 1, rule = LifeHistory\n3B!');
    await eventually(async () => (await coloursOn(page, '#cells'))['#2d4fb3']).toBeGreaterThan(3 * 200);
  });

  test('names an object at a tap beside it, and from far out, or says that it cannot', async () => {
    const page = await visit(open, BLOCKS, { viewport: { hasTouch: true } });
    await page.touchscreen.tap(...(await placeOf(page, [2, 0])));
    await expectText(page, '#object-label:not([hidden])', 'block: still life');
    const [x, y] = await placeOf(page, [-0.5, -0.5]);
    for (const [keys, offset, label] of [
      ['- - - - - - - - - - - -', 0, 'Zoom in to name objects'],
      ['+ + + + +', 1, 'block: still life'],
    ]) {
      await page.focus('#cells');
      await type(page, keys);
      await page.mouse.move(x + offset, y + 2);
      await expectText(page, '#object-label:not([hidden])', label);
    }
  });

  test('advances a selection on a Russian layout', async () => {
    const page = await visit(open, '3o!');
    await type(page, 'Control+a');
    for (const [key, code, picture] of [
      ['Ю', 'Period', 'o$o$o!'],
      ['Б', 'Comma', '3o!'],
    ]) {
      await page.$eval('#cells', (cells, init) => cells.dispatchEvent(new KeyboardEvent('keydown', init)), {
        key,
        code,
        shiftKey: true,
        bubbles: true,
      });
      await expectCanvas(page, picture);
      await expectFigures(page, '0', '3');
    }
  });

  test.each([PHONE, { width: 700, height: 360 }])('covers no button and no cell on a phone of %j', async (viewport) => {
    const page = await visit(open, '#CXRLE Gen=888888888888\nx = 1, y = 20\no19$o!', { viewport });
    await click(page, 'Select');
    await dropFile(page, 'bad.rle', 'x = 1, y = 1\nF!');
    await expectMessage(page, /bad\.rle/);
    const boxes = await page.$$eval('#cells, #toasts > *, #generation, :is(header, fieldset) > button', (all) =>
      all.filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect().toJSON()),
    );
    expect(boxes.length).toBeGreaterThan(30);
    expect(boxes.filter((a) => a.right > viewport.width || boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
    expect(await page.$eval('#generation', (field) => field.scrollWidth - field.clientWidth)).toBe(0);
  });

  test('shows the newest message on a phone, and holds the cells still under it', async () => {
    const page = await visit(open, '2o$2o!', { viewport: PHONE });
    await click(page, 'Draw');
    const topOfInk = () =>
      page.$eval('#cells', (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return Math.floor(new Uint32Array(data.buffer).indexOf(0xff3a3312) / canvas.width);
      });
    await eventually(topOfInk).toBeGreaterThan(0);
    const before = await topOfInk();
    for (const name of ['one', 'two', 'three']) {
      await dropFile(page, `${name}.json`, '{"format":"lifekit patterns"');
      await expectMessage(page, name);
    }
    const [all, newest] = [await boxOf(page, '#toasts'), await boxOf(page, '#toasts > :last-child')];
    expect(newest.bottom).toBeLessThan(all.bottom + 1);
    await eventually(async () => Math.abs((await topOfInk()) - before)).toBeLessThan(2);
  });

  test('colours cells by age, leaves a trail that fades, and remembers the theme', async () => {
    const page = await visit(open, '#CXRLE Pos=-4,-1\nx = 9, y = 2\n2o4b3o$2o!');
    const cellsIn = async (colour) => Math.round(((await coloursOn(page, '#cells'))[colour] ?? 0) / 225);
    const expectCells = (...counts) =>
      eventually(() => Promise.all(['#e8520a', '#5c1408', '#ffcf8a'].map(cellsIn))).toEqual(counts);
    await page.select('#theme', 'ember');
    await expectCells(7, 0, 0);
    await click(page, 'Play');
    await eventually(async () => Number(await fieldOf(page, '#generation'))).toBeGreaterThan(33);
    await click(page, 'Pause');
    await expectCells(2, 5, 2);
    await reload(page);
    expect(await fieldOf(page, '#theme')).toBe('ember');
  });

  test('zooms smoothly, and rules every tenth line more strongly', async () => {
    const page = await visit(open, 'o!');
    await expectCanvas(page, 'o!');
    const colours = await coloursOn(page, '#cells');
    expect(Math.round(colours['#efefee'] / colours['#d9d9d7'])).toBeOneOf([7, 8, 9, 10]);
    // A clock that goes by frames, so that a busy machine skips none.
    await watch(page, () => {
      const time = (window.time ?? performance.now()) + 20;
      Object.assign(window, { time }).performance.now = () => time;
      const canvas = document.getElementById('cells');
      const { data } = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1);
      return data.filter((red, at) => at % 4 === 0 && red < 40).length;
    });
    await click(page, 'Zoom in');
    await eventually(async () => (await watched(page)).at(-1)).toBe(31);
    expect((await watched(page)).filter((width) => width > 16 && width < 30).length).toBeGreaterThan(2);
  });

  test('says that it does not run a script that changes cells', async () => {
    const page = await visit(open, `#C [[ PASTE 3o! 9 9 ]]\n${GLIDER}`);
    await expectMessage(page, /PASTE/);
  });
});
