// Playwright drives only its own build of Firefox, so this goes through WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { optionalProgram } from './programs.js';

/** For `describe.skipIf(!firefoxPath)`. */
export const firefoxPath = optionalProgram('firefox-esr', 'firefox');

/** These keep Firefox from calling home. Without DNS, it can reach only the address that the test gives it. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

/** A page may read the clipboard, and keep its storage, without asking. */
const FOR_TESTS = {
  'dom.events.testing.asyncClipboard': true,
  'dom.storageManager.prompt.testing': true,
  'dom.storageManager.prompt.testing.allow': true,
};

export const launchFirefox = () =>
  launch({ browser: 'firefox', executablePath: firefoxPath, extraPrefsFirefox: { ...PREFERENCES, ...FOR_TESTS } });
