import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { lifeScript, projectRoot, scratchFolder } from '../support/programs.js';

export const read = (...path) => readFileSync(join(projectRoot, ...path), 'utf8');

export const blocksOf = (page) =>
  Array.from(read(page).matchAll(/^```(\w*)\n(.*?)^```/gms), ([, language, code]) => ({ language, code }));

export function installedFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules', '.bin'), { recursive: true });
  symlinkSync(projectRoot, join(folder, 'node_modules', 'lifekit'));
  symlinkSync(lifeScript, join(folder, 'node_modules', '.bin', 'life'));
  return folder;
}

export function succeed(folder, program, args, settings = {}) {
  const env = {
    ...process.env,
    ...settings,
    PATH: join(folder, 'node_modules', '.bin') + delimiter + process.env.PATH,
  };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, env, encoding: 'utf8', timeout: 100_000 });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}
