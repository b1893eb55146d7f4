// Bundles src/ into dist/: the library, its worker threads, the command and the viewer.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { buildCommand } from './build/command.mjs';

const entries = {
  index: 'src/index.ts',
  node: 'src/node/entry/index.ts',
  'node-api': 'src/node/entry/api.ts',
  cluster: 'src/cluster/index.ts',
  classic: 'src/classic/index.ts',
  'classic-node': 'src/node/entry/classic.ts',
  'gpu-worker': 'src/node/gpu/worker.ts',
  'crew-worker': 'src/node/threads/crew-worker.ts',
  'search-worker': 'src/node/threads/search-worker.ts',
};

const scratch = mkdtempSync(join(tmpdir(), 'lifekit-build-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

async function commonKernels() {
  const outfile = join(scratch, 'common-kernels.mjs');
  await build({ entryPoints: ['scripts/build/common-kernels.mjs'], outfile, bundle: true, format: 'esm' });
  return (await import(pathToFileURL(outfile))).kernels;
}

const define = { PRECOMPILED_KERNELS: JSON.stringify(await commonKernels()) };

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: entries,
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2022',
  packages: 'external',
  external: ['node:*'],
  define,
  // Bundling turns constants into variables, which V8 does not fold. This writes their values in.
  minifySyntax: true,
});
await buildCommand(define, scratch);
await import('./build/viewer.mjs');
