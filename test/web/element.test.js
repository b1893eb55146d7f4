import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveEmbedding } from '../../bench/embedding.mjs';
import { advance, readPattern, writePattern } from '../../src/index.js';
import { decodeLink } from '../../src/web/link.js';
import { chromiumPath, eventually, launchBrowser } from '../support/browser.js';
import { firefoxPath, launchFirefox } from '../support/firefox.js';
import { jsonLines, life, projectRoot } from '../support/programs.js';

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url));
const GLIDER = 'x = 3, y = 3, rule = Life\nbo$2bo$3o!';

/** Runs `action` in the page, on the nth element. */
const on = (page, index, action) => page.evaluate(`(${action})(document.querySelectorAll('life-viewer')[${index}])`);
const generations = (page) =>
  page.evaluate(() => Array.from(document.querySelectorAll('life-viewer'), (one) => Number(one.generation)));
const problemOf = (page, index) => on(page, index, (one) => one.shadowRoot.querySelector('.problem')?.textContent);
const populationAfter = (page, index, count) =>
  on(page, index, `(one) => one.step(${count}n).then(() => String(one.population))`);

/** The box of the pixels that have the light theme's ink, from the middle of the canvas. */
function inkOf(one) {
  const canvas = one.shadowRoot.querySelector('canvas');
  if (!canvas) return undefined;
  const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const inked = [];
  for (let at = 0; at < width * height; at++) if (data[4 * at] === 0x12) inked.push(at);
  const [first, last] = [inked[0], inked.at(-1)];
  const place = (at) => [(at % width) - (width >> 1), Math.floor(at / width) - (height >> 1)];
  return [...place(first), ...place(last)];
}

test('a server can import it', () => {
  const script = "console.log(Object.keys(await import('lifekit/element')))";
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: projectRoot,
    encoding: 'utf8',
  });
  expect([run.stderr, run.stdout]).toEqual(['', "[ 'LifeViewerElement' ]\n"]);
});

for (const [name, path, launch] of [
  ['Chromium', chromiumPath, launchBrowser],
  ['Firefox', firefoxPath, launchFirefox],
]) {
  describe.skipIf(!path)(`<life-viewer> from another origin, in ${name}`, () => {
    let browser;
    beforeAll(async () => {
      browser = await launch();
    });
    afterAll(() => browser?.close());
    // These drive the page through Playwright, which has no Debian Firefox.
    const inChromium = name === 'Chromium' ? test : () => {};

    async function open(body, files, options) {
      const { url, sent, close } = await serveEmbedding(body, files);
      const page = await browser.newPage(options);
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      onTestFinished(async () => {
        await page.close();
        close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return { page, sent };
    }

    test('of 30, each runs when seen and only then, on one light worker', async () => {
      const kinds = ['pattern="gosper-glider-gun">', `>${GLIDER}`, 'pattern="xq4_153" rule="B36/S23">', '>.O\nOO\n.OO'];
      const elements = Array.from({ length: 30 }, (_, at) => `<life-viewer autoplay ${kinds[at % 4]}</life-viewer>`);
      const style = `main { display: grid; grid: auto-flow 200vh / repeat(5, 1fr) } life-viewer { width: auto; height: 120px }`;
      const { page, sent } = await open(`<style>${style}</style><main>${elements.join('')}</main>`);
      let firstRow;
      for (let start = 0; start < 30; start += 5) {
        expect((await generations(page)).slice(start + 5).filter(Boolean)).toEqual([]);
        await on(page, start, (one) => one.scrollIntoView());
        await eventually(async () => Math.min(...(await generations(page)).slice(start, start + 5))).toBeGreaterThan(2);
        if (start === 5) firstRow = (await generations(page)).slice(0, 5);
      }
      expect((await generations(page)).slice(0, 5)).toEqual(firstRow);
      await on(page, 0, (one) => one.scrollIntoView());
      await eventually(async () => (await generations(page))[0]).toBeGreaterThan(firstRow[0] + 2);

      if (name === 'Chromium') expect(page.workers()).toHaveLength(1);
      expect([...sent.keys()]).toEqual(['life-viewer.js', expect.stringMatching(/^light-worker/)]);
      expect([...sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThan(120_000);
    });

    test('takes the gun to 1e30, and loads what other rules and formats need', async () => {
      const others = [
        ['x = 4, y = 3, rule = R2,C0,S5-9,B6-7\n4o$4o$2obo!'],
        ['x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!'],
        ['x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!'],
        [String(sample('tables/carried.rle'))],
        ['acorn', 'B3/S23:T40,40'],
        ['acorn', 'DryFlock'],
        ['beehive with tail'],
        ...['acorn.mc', 'acorn.rle.gz', 'acorn.lif', 'acorn.npy'].map((file) => [sample(file)]),
      ];
      const markup = others.map(([, rule = ''], at) => `<life-viewer src="${at}" rule="${rule}"></life-viewer>`);
      const { page, sent } = await open(
        `<life-viewer pattern="gosper-glider-gun"></life-viewer><div hidden>${markup.join('')}</div>`,
        others.map(([source]) => source),
      );
      const [{ population }] = jsonLines(life(['run', 'gosper-glider-gun', '-g', '1e30', '--json']).stdout);
      expect(await populationAfter(page, 0, 10n ** 30n)).toBe(String(population));
      expect(sent.size).toBe(2);
      for (const [at, [source, rule]] of others.entries()) {
        const wanted = advance(readPattern(source, { rule }), 25).population;
        expect([at, await populationAfter(page, at + 1, 25)]).toEqual([at, String(wanted)]);
      }
      expect(sent.size).toBe(3);
    });

    test('a broken one shows why, as text, and the others run on', async () => {
      const { page } = await open(
        `<style>life-viewer { height: 100px }</style>
        <life-viewer>x = 3, y = 3\nbo$2bo$3?!</life-viewer>
        <life-viewer src="gone.rle"></life-viewer>
        <life-viewer pattern="glider" rule="<img/src=x>"></life-viewer>
        <life-viewer></life-viewer>
        <life-viewer autoplay>#N &lt;img src=x>\n${GLIDER}</life-viewer>`,
      );
      for (const [at, reason] of [/line 2/, /gone\.rle .* 404/, /<img\/src=x>/, /there is none/].entries())
        await eventually(() => problemOf(page, at)).toMatch(reason);
      await eventually(async () => (await generations(page))[4]).toBeGreaterThan(2);
      for (const at of [2, 4]) expect(await on(page, at, (one) => !!one.shadowRoot.querySelector('img'))).toBe(false);
      expect(await on(page, 1, (one) => one.step().catch((error) => error.message))).toMatch(/404/);
      await on(page, 0, (one) => one.replaceChildren('3o!'));
      await eventually(() => on(page, 0, inkOf)).toEqual([-24, -8, 23, 7]);
      expect(await problemOf(page, 0)).toBe('');
    });

    inChromium('follows a script, and obeys keys, the pointer and its methods', async () => {
      const { page } = await open(`<life-viewer>
          #C [[ AUTOSTART STEP 4 STOP 10 ZOOM 10 X 3 Y -2 WIDTH 600 HEIGHT 300 ]]
          x = 2, y = 2
          2o$2o!
        </life-viewer><life-viewer autoplay>#C [[ LOOP 4 ]]\n${GLIDER}</life-viewer>`);
      const viewer = page.locator('life-viewer').first();
      const expectGeneration = (wanted) => eventually(async () => (await generations(page))[0]).toBe(wanted);
      const expectInk = (...box) => eventually(() => on(page, 0, inkOf)).toEqual(box);
      await expectGeneration(10);
      await viewer.getByRole('button', { name: 'Play' }).waitFor();
      expect(await viewer.boundingBox()).toMatchObject({ width: 600, height: 300 });
      await expectInk(-40, 10, -21, 29);
      const looped = await on(page, 1, async (one) => {
        const seen = [];
        while (seen.filter((generation) => generation === 0).length < 3) {
          await new Promise(requestAnimationFrame);
          if (seen.at(-1) !== Number(one.generation)) seen.push(Number(one.generation));
        }
        one.pause();
        return seen;
      });
      expect(Math.max(...looped)).toBe(3);

      await page.mouse.move(100, 100);
      await page.mouse.wheel(0, -240);
      await page.mouse.down();
      await page.mouse.move(130, 100);
      await page.mouse.up();
      await expectInk(-10, 10, 9, 29);
      for (const key of ['ArrowDown', '+', '.']) await page.keyboard.press(key);
      await expectInk(-20, -60, 19, -21);
      await expectGeneration(14);
      await page.keyboard.press('Space');
      await eventually(async () => (await generations(page))[0]).toBeGreaterThan(14);
      await viewer.getByRole('button', { name: 'Reset' }).click();
      await expectGeneration(0);
      await expectInk(-40, 10, -21, 29);

      const link = new URL(await viewer.getByRole('link', { name: 'Open in the editor' }).getAttribute('href'));
      expect(writePattern(readPattern(decodeLink(link.hash.slice(1))))).toMatch(/STOP 10.*2o\$2o!/s);

      await on(page, 0, (one) =>
        Promise.all([one.step(2000), one.reset(), one.step(3000), one.step(4)]).then(() => {}),
      );
      await on(page, 0, (one) => document.body.append(one));
      expect((await generations(page))[1]).toBe(3004);
      await page.evaluate(() => document.body.replaceChildren());
      await eventually(() => page.workers().length).toBe(0);
    });

    inChromium('does not start by itself under reduced motion', async () => {
      const body = `<life-viewer autoplay>#C [[ AUTOSTART ]]\n${GLIDER}</life-viewer>`;
      const { page } = await open(body.repeat(2), {}, { reducedMotion: 'reduce' });
      await page.getByRole('button', { name: 'Play' }).nth(1).click();
      await eventually(async () => (await generations(page))[1]).toBeGreaterThan(5);
      expect((await generations(page))[0]).toBe(0);
    });
  });
}
