// Runs what the README and examples/ show, in a folder where the built package is installed.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { advance, readPattern } from '../../src/index.js';
import { projectRoot } from '../support/programs.js';
import { blocksOf, installedFolder, read, succeed } from './installed.js';

const blocks = blocksOf('README.md');

test.each(blocks)('README block %#', ({ language, code }) => {
  const folder = installedFolder();
  expect(['sh', 'js']).toContain(language);
  if (code.startsWith('npm ')) {
    // These set the project up and run this very test, so it is CI's own script that has to run them.
    expect(read('.ci', 'run')).toContain(code.trim());
  } else if (language === 'sh') {
    expect(succeed(folder, 'sh', ['-ec', code])).not.toBe('');
  } else {
    writeFileSync(join(folder, 'block.mjs'), code);
    const shown = Array.from(code.matchAll(/console\.log.*; \/\/ (.*)$/gm), ([, text]) => `${text}\n`);
    expect(succeed(folder, process.execPath, ['block.mjs'])).toBe(shown.join(''));
  }
});

test.each(readdirSync(join(projectRoot, 'examples')).filter((name) => name.endsWith('.mjs')))('examples/%s', (name) => {
  const folder = installedFolder();
  copyFileSync(join(projectRoot, 'examples', name), join(folder, name));
  expect(succeed(folder, process.execPath, [name])).toMatch(/generation|saved/i);
});

test('the catalyst that the example shows survives the Herschel, and changes it', () => {
  const folder = installedFolder();
  copyFileSync(join(projectRoot, 'examples', 'find-catalysts.mjs'), join(folder, 'find.mjs'));
  const shown = readPattern(succeed(folder, process.execPath, ['find.mjs']).replace(/^.*?(?=#)/s, ''));
  const herschel = readPattern('herschel').with({ rule: shown.rule });
  const [eater, end] = [shown.difference(herschel), advance(shown, 100)];
  expect([eater.population, end.intersection(eater).population]).toEqual([7n, 7n]);
  expect(end.difference(eater).equals(advance(herschel, 100))).toBe(false);
});

const pages = [
  'README.md',
  ...['docs', 'bench']
    .flatMap((folder) => readdirSync(join(projectRoot, folder)).map((name) => `${folder}/${name}`))
    .filter((page) => page.endsWith('.md')),
];

test("the manual's programs pass strict TypeScript", () => {
  const folder = installedFolder();
  symlinkSync(join(projectRoot, 'node_modules', '@types'), join(folder, 'node_modules', '@types'));
  const files = pages.flatMap((page) =>
    // A block without an import is a fragment.
    Array.from(read(page).matchAll(/^```js\n(import .*?)^```/gms), ([, code], index) => {
      const name = `${page.replace('/', '-')}-${index}.mts`;
      writeFileSync(join(folder, name), code);
      return name;
    }),
  );
  expect(files).toContain('README.md-0.mts');
  const flags = '--strict --noEmit --target es2022 --module nodenext --types node'.split(' ');
  const tsc = join(projectRoot, 'node_modules', 'typescript', 'bin', 'tsc');
  const result = spawnSync(process.execPath, [tsc, ...flags, ...files], { cwd: folder, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: '' });
});

const anchorsIn = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...pages, 'CHANGELOG.md'])('the links in %s lead somewhere, in the package too', (page) => {
  const packed = ['README.md', ...JSON.parse(read('package.json')).files.map((entry) => entry.replace('/*.md', ''))];
  const dead = Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)).filter(([, file, anchor]) => {
    const target = file ? posix.join(posix.dirname(page), file) : page;
    const isThere = existsSync(join(projectRoot, target)) && packed.includes(target.split('/')[0]);
    return !isThere || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});
