// The first things that people try with <life-viewer>.
import { expect, onTestFinished, test } from 'vitest';
import { serveEmbedding } from '../../bench/embedding.mjs';
import { inBothBrowsers } from '../support/both-browsers.js';
import { eventually } from '../support/browser.js';
import { coloursIn, type } from './page.js';

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
const INK = '#12333a';

/** Runs `action` in the page, on the nth element. */
const on = (page, action, index = 0) =>
  page.evaluate(`(${action})(document.querySelectorAll('life-viewer')[${index}])`);
const generationOf = (page, index) => on(page, (one) => Number(one.generation), index);
const coloursOf = (page, index) =>
  on(
    page,
    `(one) => one.shadowRoot.querySelector('[data-state=open]') ? (${coloursIn})(one.shadowRoot.querySelector('canvas')) : {}`,
    index,
  );
const expectPixels = (page, colour, index) => eventually(async () => (await coloursOf(page, index))[colour] ?? 0);
// biome-ignore lint/performance/useDomNodeTextContent: only what can be seen counts
const wordsIn = (page, index) => on(page, (one) => one.shadowRoot.querySelector('.box').innerText, index);
const populationOf = (page, index) => on(page, (one) => one.step(0).then(() => Number(one.population), String), index);

inBothBrowsers('<life-viewer>', (openTab) => {
  async function open(body, files, options) {
    const { url, close } = await serveEmbedding(`<style>life-viewer { height: 180px }</style>${body}`, files);
    onTestFinished(close);
    return openTab(url, options);
  }

  test('has properties that work, even if they were set before it was defined', async () => {
    const page = await open(
      `<life-viewer></life-viewer><script>document.querySelector('life-viewer').pattern = 'acorn'</script>`,
    );
    expect(
      await on(page, (one) => one.ready.then(() => [one.getAttribute('pattern'), Number(one.population)])),
    ).toEqual(['acorn', 7]);
    await on(
      page,
      (one) => void Object.assign(one, { pattern: 'block', rule: 'B/S', editor: '/edit/', autoplay: true }),
    );
    await eventually(() => on(page, (one) => [one.generation > 0n, Number(one.population)])).toEqual([true, 0]);
    expect(await on(page, (one) => one.shadowRoot.querySelector('a').pathname)).toBe('/edit/');
    expect(await on(page, (one) => Object.assign(one, { src: 'gone' }).ready.catch(String))).toMatch(/404/);
  });

  test('goes on playing after step(0), and keeps its glider in view', async () => {
    const page = await open('<life-viewer pattern="glider" autoplay></life-viewer>');
    await populationOf(page);
    await eventually(() => generationOf(page)).toBeGreaterThan(60);
    await expectPixels(page, INK).toBe(5 * 16 * 16);
  });

  test('stays where it is with follow="false" or a scripted camera, unless told to fit or track', async () => {
    const attributes = [
      'follow="false"',
      'script="ZOOM 8"',
      'script="ZOOM 8 AUTOFIT"',
      'script="ZOOM 8 TRACK 1/4 1/4"',
      'script="ZOOM 8" follow',
    ];
    const page = await open(
      `<body style="columns: 2">${attributes.map((text) => `<life-viewer pattern="glider" ${text}></life-viewer>`).join('')}`,
    );
    for (const [index, size] of [0, 0, 16, 8, 8].entries()) {
      await expectPixels(page, INK, index).toBeGreaterThan(0);
      await on(page, (one) => one.step(4000), index);
      await expectPixels(page, INK, index).toBe(5 * size * size);
    }
  });

  test('follows a step that comes before its first frame, and through a change of size', async () => {
    const page = await open(`<life-viewer pattern="glider" script="ZOOM 8" follow></life-viewer>
      <script type="module">document.querySelector('life-viewer').step(4000)</script>`);
    await eventually(() => generationOf(page)).toBe(4000);
    await expectPixels(page, INK).toBe(5 * 8 * 8);
    await on(page, (one) => void Object.assign(one.style, { width: '300px' }));
    await on(page, () => new Promise((resolve) => setTimeout(resolve, 500)));
    await expectPixels(page, INK).toBe(5 * 8 * 8);
  });

  test("counts X from the file's own cells, and STOP from its own generation", async () => {
    const script = '#CXRLE Gen=1000\n#C [[ ZOOM 8 X 0 STOP 8 PASTE 2o$2o! 200 0 ]]';
    const page = await open(`<life-viewer autoplay>${script}\n${GLIDER}</life-viewer>`);
    await eventually(() => generationOf(page)).toBe(1008);
    await expectPixels(page, INK).toBe(5 * 8 * 8);
  });

  test.each(['', 'follow="false"'])('fits again when its size changes (%s)', async (attribute) => {
    const page = await open(`<life-viewer pattern="pulsar" ${attribute}></life-viewer>`);
    await expectPixels(page, INK).toBe(48 * 9 * 9);
    for (const [height, size] of [
      [400, 16],
      [120, 5],
    ]) {
      await on(page, `(one) => void (one.style.height = '${height}px')`);
      await expectPixels(page, INK).toBe(48 * size * size);
    }
  });

  test('is reached by Tab below the fold', async () => {
    const page = await open(
      '<input autofocus><p style="height: 300vh"></p><life-viewer pattern="glider"></life-viewer><input>',
    );
    await page.focus('input');
    await type(page, 'Tab');
    expect(await page.evaluate(() => document.activeElement.localName)).toBe('life-viewer');
    await expectPixels(page, INK).toBeGreaterThan(0);
    await type(page, '.');
    await eventually(() => generationOf(page)).toBe(1);
  });

  test('lets a swipe pass until it has been tapped', async () => {
    const page = await open(
      '<html style="overscroll-behavior: none"><life-viewer pattern="block"></life-viewer>',
      {},
      { viewport: { hasTouch: true } },
    );
    const swipe = async () => {
      const touch = await page.touchscreen.touchStart(100, 80);
      for (const x of [120, 250, 400]) await touch.move(x, 80);
      await touch.end();
      await on(page, (one) => one.step(1));
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    };
    await expectPixels(page, INK).toBe(1024);
    await swipe();
    expect((await coloursOf(page))[INK]).toBe(1024);
    await page.touchscreen.tap(100, 80);
    await eventually(() => page.evaluate(() => document.activeElement.localName)).toBe('life-viewer');
    await swipe();
    await expectPixels(page, INK).toBe(0);
  });

  test.each([100, 200, 320])('keeps its controls and figures at a width of %i', async (width) => {
    const page = await open(`<life-viewer pattern="glider" style="width: ${width}px"></life-viewer>`);
    await expectPixels(page, INK).toBeGreaterThan(0);
    const reachable = (one) =>
      [...one.shadowRoot.querySelectorAll('button, a')].filter((control) => {
        const { x, y, width: size, height } = control.getBoundingClientRect();
        return size >= 24 && control.contains(one.shadowRoot.elementFromPoint(x + size / 2, y + height / 2));
      }).length;
    expect([await on(page, reachable), await wordsIn(page)]).toEqual([7, expect.stringMatching(/Population 5/)]);
  });

  test('says that a slow file is loading', async () => {
    let deliver;
    const page = await open('<life-viewer src="slow.rle"></life-viewer>', {
      'slow.rle': new Promise((done) => (deliver = done)),
    });
    await eventually(() => wordsIn(page)).toMatch(/Loading/);
    deliver(GLIDER);
    await eventually(() => wordsIn(page)).not.toMatch(/Loading/);
  });

  test('reads the line ends of a blog', async () => {
    const texts = [
      '.O.<br>..O<br>OOO',
      '\n  .O.<br />\n  ..O<br />\n  OOO\n',
      '<p>.O.</p>\n<p>..O</p><div>OOO</div>',
      '#C a<br>x&nbsp;= 3, y = 3<br>bo$2bo$3o!',
      'O<br><br><br>O<br>O<br>O',
    ];
    const page = await open(texts.map((text) => `<life-viewer>${text}</life-viewer>`).join(''));
    for (const [index, population] of [5, 5, 5, 5, 3].entries())
      expect([index, await on(page, (one) => one.step(41).then(() => Number(one.population)), index)]).toEqual([
        index,
        population,
      ]);
  });

  test('tells of a cut-off file while it plays, and words its errors for a page', async () => {
    const page =
      await open(`<life-viewer autoplay>${GLIDER.slice(0, -3)}</life-viewer><life-viewer pattern="gun.rle"></life-viewer>
      <life-viewer>x = 1, y = 1, rule = Ink\nA!</life-viewer>`);
    await eventually(() => generationOf(page)).toBeGreaterThan(2);
    for (const [index, words] of [/may be cut off/, /give its address as src/, /text of "Ink.rule" after/].entries())
      await eventually(() => wordsIn(page, index)).toMatch(words);
  });

  test('takes several steps a frame to meet GPS 600', async () => {
    const page = await open(`<life-viewer autoplay>#C [[ GPS 600 STEP 3 ]]\n${GLIDER}</life-viewer>`);
    const seen = new Set();
    await eventually(async () => seen.add(await generationOf(page)).size).toBeGreaterThan(6);
    expect([...seen].filter((generation) => generation % 30)).toEqual([]);
  });

  test('runs a plain PASTE, and refuses the other commands that change cells', async () => {
    const scripts = ['PASTE 2o$2o! 9 9', 'PASTET 8 PASTE o! 9 9', 'RANDOMIZE', 'KILLGLIDERS'];
    const page = await open(
      scripts.map((script) => `<life-viewer>#C [[ ${script} ]]\n${GLIDER}</life-viewer>`).join(''),
    );
    expect(await populationOf(page)).toBe(9);
    for (const index of [1, 2, 3])
      expect(await populationOf(page, index)).toContain(`has ${scripts[index].split(' ')[0]}, which`);
  });

  test('takes themes, colours, major lines and labels, which stay text', async () => {
    const attributes = [
      'theme="ember"',
      'script="THEME Blues"',
      'script="COLOR BACKGROUND Navy COLOR ALIVE 255 0 0 COLOR DEAD #00ff00 GRID GRIDMAJOR 5 COLOR GRIDMAJOR Yellow"',
      'script="THEME Fire COLOR DEAD Blue"',
      'rule="LifeHistory" script="COLOR ALIVE Red"',
      `script='COLOR LABEL Lime LABELSIZE 40 LABEL 1 -2 16 "<img src=x onerror=alert(1)>"'`,
    ];
    const page = await open(
      `<body style="columns: 2">${attributes.map((text) => `<life-viewer pattern="blinker" ${text}></life-viewer>`).join('')}`,
    );
    const wanted = [
      ['#e8520a', '#ffcf8a'],
      ['#071421', '#1c4f9c'],
      ['#000080', '#ff0000', '#00ff00', '#ffff00'],
      ['#140a08', '#0000ff'],
      ['#ff0000'],
      ['#00ff00'],
    ];
    for (const [index, colours] of wanted.entries()) {
      await expectPixels(page, colours[0], index).toBeGreaterThan(100);
      await on(page, (one) => one.step(1), index);
      for (const colour of colours) await expectPixels(page, colour, index).toBeGreaterThan(100);
    }
    expect(await on(page, (one) => !!one.shadowRoot.querySelector('img'), 5)).toBe(false);
  });
});
