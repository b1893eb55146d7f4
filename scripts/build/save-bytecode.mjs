// Runs the bundled command on small jobs, and saves the bytecode of all that they used.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { compileCommand, packBytecode } from '../../src/cli/bundle.js';

async function save(scratch) {
  const [rle, macrocell] = ['sample.rle', 'sample.mc.gz'].map((name) => join(scratch, name));
  const { script, source, bytecodePath, start } = compileCommand(resolve('dist'));
  for (const job of [
    ['run', 'acorn', '-g', '999', '--engine', 'tiles', '-o', rle],
    ['run', rle, '-g', '1e9', '--engine', 'hashlife', '--json', '-o', macrocell],
    ['run', 'gosper-gun', '-g', '20000', '--engine', 'tiles'],
    ['run', 'test/samples/acorn-105.lif'],
    ['run', macrocell, '-g', '9', '--threads', '1', '--memory', '1G'],
    ['run', '--random', '64x64', '--boundary', 'periodic', '-g', '9', '--engine', 'dense'],
    ['search', '--soups', '50', '--threads', '1'],
  ]) {
    process.argv.splice(2, Infinity, ...job);
    start();
    // A job that never waits for anything would not bring the event loop round again.
    setImmediate(() => {});
    await once(process, 'beforeExit');
  }
  // A search changes this flag, and V8 turns away bytecode that was saved under other flags than its own.
  setFlagsFromString('--semi-space-growth-factor=2');
  writeFileSync(bytecodePath, packBytecode(source, script.createCachedData()));
}

save(process.argv[2]);
