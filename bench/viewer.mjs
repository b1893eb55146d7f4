// How smooth and how small the viewer is: node bench/viewer.mjs [PATTERN_FILE…], after a build.
// A 2048² soup and each file run in Chromium while the view is panned and zoomed, and so does a page of 30 elements while
// it loads and scrolls, all in a theme. Exits 1 when a target is missed.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { randomPattern, readPattern } from 'lifekit';
import { serveViewer } from 'lifekit/node';
import { launchChromium } from './chromium.mjs';
import { serveEmbedding } from './embedding.mjs';

const LONGEST_TASK_MS = 50;
const LARGEST_LOAD_KB = 280;
const LARGEST_ELEMENT_KB = 120;
const THEME = 'ember';
const SECONDS = 5;
const TRACED = { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] };

async function firstLoadKilobytes(browser) {
  const server = await serveViewer({ port: 0 });
  const context = await browser.newContext();
  const urls = new Set();
  context.on('request', (request) => urls.add(request.url()));
  const page = await context.newPage();
  await page.goto(server.url);
  await page.locator('#population:not(:empty)').waitFor();
  urls.add(await page.evaluate(async () => (await navigator.serviceWorker.ready).active.scriptURL));
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  await context.close();
  await server.close();
  return bytes / 1000;
}

async function panAndZoom(page) {
  await page.mouse.move(500, 400);
  await page.mouse.down();
  const end = Date.now() + SECONDS * 1000;
  for (let move = 0; Date.now() < end; move++) {
    await page.mouse.move(500 + 250 * Math.sin(move / 12), 400 + 150 * Math.sin(move / 17));
    if (move % 20 === 19) await page.mouse.wheel(0, move % 120 < 60 ? -240 : 240);
  }
  await page.mouse.up();
}

/** From Chromium's own trace, since the Long Tasks API reports nothing under 50 ms. */
function mainThreadTasks(trace) {
  const { traceEvents } = JSON.parse(trace);
  const frames = traceEvents.filter((event) => event.name === 'FireAnimationFrame');
  const onPage = ({ pid, tid }) => pid === frames[0].pid && tid === frames[0].tid;
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && event.dur && onPage(event));
  const longestBy = (clock) => Math.round(tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 100) / 10;
  return { frames: frames.length, longest: longestBy('dur'), longestOnCpu: longestBy('tdur') };
}

async function smoothness(browser, pattern) {
  const server = await serveViewer({ pattern, port: 0 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  await page.selectOption('#theme', THEME);
  await page.locator('#speed').press('End');
  await browser.startTracing(page, TRACED);
  await panAndZoom(page);
  const { frames, longest, longestOnCpu } = mainThreadTasks(await browser.stopTracing());
  const generation = await page.inputValue('#generation');
  await page.close();
  await server.close();
  return {
    'longest task, ms': longest,
    // Far below the other when the machine is too busy to measure on.
    'in CPU time, ms': longestOnCpu,
    'paints a second': Math.round(frames / SECONDS),
    generation,
  };
}

/** The generation is the least that any element reached. */
async function elementSmoothness(browser) {
  const names = ['gosper-glider-gun', 'acorn', 'r-pentomino'];
  const element = (_, at) =>
    `<life-viewer autoplay theme="${THEME}" pattern="${names[at % names.length]}"></life-viewer>`;
  const site = await serveEmbedding(
    `<body style="display: flex; flex-wrap: wrap">${Array.from({ length: 30 }, element).join('')}`,
  );
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await browser.startTracing(page, TRACED);
  await page.goto(site.url);
  for (const one of await page.locator('life-viewer').elementHandles()) {
    await one.evaluate((viewer) => viewer.scrollIntoView({ block: 'end' }));
    await page.waitForFunction((viewer) => viewer.generation > 0n, one);
    await page.waitForTimeout((SECONDS * 1000) / 30);
  }
  const { longest, longestOnCpu } = mainThreadTasks(await browser.stopTracing());
  const generation = await page.$$eval('life-viewer', (all) => Math.min(...all.map((one) => Number(one.generation))));
  await page.close();
  site.close();
  const kilobytes = [...site.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
  return [{ 'longest task, ms': longest, 'in CPU time, ms': longestOnCpu, generation: String(generation) }, kilobytes];
}

const browser = await launchChromium();
try {
  const rows = { '2048² soup': await smoothness(browser, randomPattern({ width: 2048, height: 2048 })) };
  for (const path of process.argv.slice(2))
    rows[basename(path)] = await smoothness(browser, readPattern(readFileSync(path)));
  const [elements, elementKilobytes] = await elementSmoothness(browser);
  rows['30 elements'] = elements;
  const kilobytes = await firstLoadKilobytes(browser);
  console.table(rows);
  console.log(`first load: ${kilobytes.toFixed(1)} KB gzipped (target: under ${LARGEST_LOAD_KB})`);
  console.log(`the element's: ${elementKilobytes.toFixed(1)} KB (target: under ${LARGEST_ELEMENT_KB})`);
  const stalled = Object.values(rows).some(
    (row) => row['longest task, ms'] > LONGEST_TASK_MS || row.generation === '0',
  );
  if (stalled || kilobytes >= LARGEST_LOAD_KB || elementKilobytes >= LARGEST_ELEMENT_KB) process.exitCode = 1;
} finally {
  await browser.close();
}
