// What the tests in both browsers do to the viewer's page.
import { onTestFinished } from 'vitest';
import { serveViewer } from '../../src/serve/server.js';
import { eventually } from '../support/browser.js';
import { expectText, storedRecords, textOf, type } from './page.js';

export async function serve(options) {
  const server = await serveViewer({ port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

export const shown = (page) => expectText(page, '#population', /\d/);

/** The viewer on a server of its own, with a file open if one is given. */
export async function visit(open, file, options) {
  const page = await open((await serve()).url, options);
  await shown(page);
  if (file) await openText(page, file);
  return page;
}

export async function reload(page) {
  await eventually(() => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
    true,
  );
  await page.reload();
  await shown(page);
}

export const dropFile = (page, name, text) =>
  page.evaluate(
    (fileName, content) => {
      const drop = new Event('drop', { bubbles: true });
      document.dispatchEvent(
        Object.assign(drop, { dataTransfer: { files: [new File([content], fileName)], getData: () => '' } }),
      );
    },
    name,
    text,
  );

export async function openText(page, text, name = 'mine') {
  await dropFile(page, `${name}.rle`, text);
  await expectText(page, '#name', name);
}

/** The first visible button of that name. */
export async function button(page, name) {
  const find = (wanted) =>
    [...document.querySelectorAll('button, summary')].find(
      (one) => (one.ariaLabel ?? one.textContent).startsWith(wanted) && one.checkVisibility(),
    );
  return (await page.waitForFunction(find, {}, name)).asElement();
}

export const click = async (page, name, options) => (await button(page, name)).click(options);

export const fieldOf = (page, selector) => page.$eval(selector, (field) => field.value);

export async function enter(page, selector, text) {
  await page.$eval(selector, (field) => {
    field.focus();
    field.select();
  });
  await page.keyboard.type(text);
  await type(page, 'Enter');
}

export async function goTo(page, generation) {
  await enter(page, '#generation', generation);
  await eventually(() => page.evaluate(() => document.activeElement.id)).toBe('cells');
  await eventually(() => fieldOf(page, '#generation')).toBe(Number(generation).toLocaleString('en-US'));
}

export async function setRule(page, rule) {
  await enter(page, '#rule', rule);
  await eventually(async () => JSON.stringify(await storedRecords(page))).toContain(rule);
  await page.focus('#cells');
}

/** Opens Patterns, and gives the names in the list. */
export async function listed(page) {
  if (!(await page.$('#gallery[open]'))) await click(page, 'Patterns');
  await page.waitForSelector('#gallery[open]');
  return page.$$eval('#own-list input', (fields) => fields.map(({ value }) => value));
}

export async function clipboard(page) {
  await expectText(page, '#toasts', /Copied/);
  return page.evaluate(() => navigator.clipboard.readText());
}

export const messages = (page) => textOf(page, '#toasts');
