// One test for Chromium and Firefox. Puppeteer drives both.
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../../bench/chromium.mjs';
import { chromiumPath } from './browser.js';
import { firefoxPath, launchFirefox } from './firefox.js';

// Chromium does not start as root with its sandbox.
const launchChromium = () =>
  launch({
    executablePath: chromiumPath,
    args: [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  });

const BROWSERS = [
  ['Chromium', chromiumPath, launchChromium],
  ['Firefox', firefoxPath, launchFirefox],
];

/**
 * Like `describe`. `define` gets `open(url, { viewport, before })`, which gives a new tab. A test's tabs share a fresh
 * profile, and the test fails if any of them throws. `before` runs in each document ahead of its scripts.
 */
export function inBothBrowsers(title, define) {
  for (const [name, path, start] of BROWSERS) {
    describe.skipIf(!path)(`${title}, in ${name}`, () => {
      let browser;
      let profile;
      beforeAll(async () => {
        browser = await start();
      });
      afterAll(() => browser?.close());

      async function newProfile() {
        const [context, faults] = [await browser.createBrowserContext(), []];
        onTestFinished(async () => {
          profile = undefined;
          await context.close();
          expect(faults).toEqual([]);
        });
        return { context, faults };
      }

      define(async (url, { viewport, before } = {}) => {
        profile ??= await newProfile();
        const { context, faults } = profile;
        if (name === 'Chromium')
          await context.overridePermissions(new URL(url).origin, ['clipboard-read', 'clipboard-sanitized-write']);
        const page = await context.newPage();
        page.setDefaultTimeout(15_000);
        page.on('pageerror', (error) => faults.push(error.message));
        page.on('dialog', (dialog) => dialog.accept());
        await page.setViewport({ width: 1000, height: 640, ...viewport });
        if (before) await page.evaluateOnNewDocument(`if (location.protocol === 'http:') (${before})()`);
        await page.goto(url);
        return page;
      });
    });
  }
}
