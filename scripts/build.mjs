// Bundles src/ into dist/: the library, its worker threads, the command, the viewer and the types.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { buildCommand, linking } from './build/command.mjs';
import { isFresh, markFresh, sourceDigest } from './build/freshness.mjs';
import { licencesOf } from './build/licences.mjs';

const sources = sourceDigest();
if (isFresh(sources)) process.exit();

const entries = {
  index: 'src/index.ts',
  node: 'src/entries/node.ts',
  'node-api': 'src/entries/node-api.ts',
  cluster: 'src/mpi/index.ts',
  classic: 'src/classic/index.ts',
  'classic-node': 'src/entries/classic-node.ts',
  'gpu-worker': 'src/entries/gpu-worker.ts',
  'crew-worker': 'src/entries/crew-worker.ts',
  'step-host': 'src/entries/step-host.ts',
  'search-worker': 'src/entries/search-worker.ts',
};

const scratch = mkdtempSync(join(tmpdir(), 'lifekit-build-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

async function commonKernels() {
  const outfile = join(scratch, 'common-kernels.mjs');
  await build({ entryPoints: ['scripts/build/common-kernels.mjs'], outfile, bundle: true, format: 'esm' });
  return import(pathToFileURL(outfile));
}

/** Every source file that the portable entries reach. */
async function portableModules() {
  const entryPoints = [entries.index, entries.classic];
  const { metafile } = await build({
    entryPoints,
    outdir: scratch,
    bundle: true,
    packages: 'external',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

const kernels = await commonKernels();
const define = { PRECOMPILED_KERNELS: JSON.stringify(kernels.places), BUILD_ID: JSON.stringify(sources) };

rmSync('dist', { recursive: true, force: true });
// Checking the types is the lint's job.
const types = promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck']);
await build({
  entryPoints: entries,
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  ...linking,
  define,
  // Bundling turns constants into variables, which V8 does not fold. This writes their values in.
  minifySyntax: true,
});
// A file for each module, since a bundler can drop an unused file whole, where it cannot tell that its constants are pure.
await build({ entryPoints: await portableModules(), outdir: 'dist/modules', format: 'esm', target: 'es2022' });
writeFileSync('dist/build-id', sources);
for (const [backend, code] of Object.entries(kernels.code)) writeFileSync(`dist/kernels-${backend}.bin`, code);
writeFileSync('dist/licences.txt', licencesOf(['commander', '@exodus/bytes']));
await buildCommand({ ...define, IS_COMMAND: 'true' }, scratch);
await import('./build/viewer.mjs');
await types;
markFresh(sources);
