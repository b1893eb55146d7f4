import { describe, expect, test } from 'vitest';
import { readPattern, Universe } from '../../src/index.js';
import { cellsOf } from '../formats/support.js';
import { chromiumPath, eventually, goTo, viewerInBrowser } from '../support/browser.js';
import { coloursOn, expectFigures, openFile, save } from './page.js';

const MARKED_GLIDER = 'x = 3, y = 3, rule = LifeHistory\n.AB$D.C$E2A!';

describe.skipIf(!chromiumPath)('the viewer', () => {
  const site = viewerInBrowser();

  test('shows, runs and saves the marks of a LifeHistory file', async () => {
    const page = await site.open();
    await openFile(page, 'marked.rle', MARKED_GLIDER);
    await expectFigures(page, '0', '7');
    await eventually(() => coloursOn(page, '#cells')).toHaveProperty('#ff0000');
    const expected = Universe.from(MARKED_GLIDER);
    expected.step(20);
    await goTo(page, '20');
    await expectFigures(page, '20', String(expected.population));
    const saved = readPattern((await save(page, 'RLE')).bytes);
    expect([saved.rule, cellsOf(saved)]).toEqual(['LifeHistory', cellsOf(expected)]);
  });
});
