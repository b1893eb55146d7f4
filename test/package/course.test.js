// Runs the course's commands, in a folder where the built package is installed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localSettings } from '../../bench/cluster-launch.mjs';
import { hurried } from '../support/hurry.js';
import { optionalProgram } from '../support/programs.js';
import { blocksOf, installedFolder, read, succeed } from './installed.js';

const PROGRAMS = {
  mpiexec: optionalProgram('mpiexec.mpich'),
  objdump: optionalProgram('objdump'),
  wasm2wat: optionalProgram('wasm2wat'),
};
const blocks = blocksOf('docs/course.md');

for (const { code } of blocks.filter(({ language }) => language === 'sh')) {
  const needed = Object.keys(PROGRAMS).filter((name) => code.includes(name));
  test.skipIf(needed.some((name) => !PROGRAMS[name]))(
    code.split('\n').at(-2),
    () => {
      const folder = installedFolder();
      const aliases = needed.map((name) => `${name}() { ${PROGRAMS[name]} "$@"; }\n`).join('');
      // A step that is left out is a warning.
      const printed = succeed(folder, 'sh', ['-ec', `exec 2>&1\n${aliases}${code}`], {
        ...localSettings,
        ...hurried.env,
      });
      expect(printed).toMatch(/checksum|Gates:/);
      for (const [, file] of code.matchAll(/(?:-o|--roofline) (\S+)/g))
        expect(existsSync(join(folder, file)), file).toBe(true);
    },
    120_000,
  );
}

test("its lines of JavaScript are the steps' own", () => {
  const files = ['1-double-loop', '2-flat-bytes', '3-bigint-rows', '4-words', '5-compiled', 'live-set'];
  const excerpts = blocks.filter(({ language }) => language === 'js');
  expect(excerpts).toHaveLength(files.length);
  for (const [index, { code }] of excerpts.entries())
    for (const line of code.trim().split('\n')) expect(read('examples/steps', `${files[index]}.mjs`)).toContain(line);
});
