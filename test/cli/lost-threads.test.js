import { spawnSync } from 'node:child_process';
import { cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, scratchFolder } from '../support/programs.js';

// Long enough for a thread to start and fail, even on a fast and busy machine.
const DENSE = 'run --random 2048x2048 --boundary periodic -g 40000 --engine dense';
const TILES = 'run --random 7000x7000 -g 30 --engine tiles';
const breakFile = (path) => writeFileSync(path, "throw new Error('broken');");

test.each([
  [DENSE, 'crew-worker.js', 'missing', rmSync],
  [DENSE, 'crew-worker.js', 'broken', breakFile],
  [TILES, 'crew-worker.js', 'missing', rmSync],
  ['search --soups 10000', 'search-worker.js', 'missing', rmSync],
  ['search --soups 10000', 'search-worker.js', 'broken', breakFile],
])('%s warns once and is still right when %s is %s', (command, file, _, damage) => {
  const folder = scratchFolder();
  const filter = (path) => !/[\\/]dist[\\/](types|viewer)$/.test(path);
  for (const name of ['dist', 'package.json'])
    cpSync(join(projectRoot, name), join(folder, name), { recursive: true, filter });
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  damage(join(folder, 'dist', file));
  const [alone, shared] = ['1', '3'].map((count) => {
    const args = [join(folder, 'dist', 'life.cjs'), ...command.split(' '), '--json', '--threads', count];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    const { seconds, cellsPerSecond, threads, ...result } = JSON.parse(stdout);
    return { status, result, warnings: stderr.match(/could not start a thread/g)?.length ?? 0 };
  });
  expect(alone).toMatchObject({ status: 0, warnings: 0 });
  expect(shared).toEqual({ ...alone, warnings: 1 });
});
