// Runs one of the bundle's commands on small jobs, and saves the bytecode of all that they used.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import v8 from 'node:v8';
import { compileCommand, packBytecode } from '../../src/cli/bundle.js';

const JOBS = {
  run(scratch) {
    const [rle, macrocell] = ['sample.rle', 'sample.mc.gz'].map((name) => join(scratch, name));
    return [
      ['acorn', '-g', '999', '--engine', 'tiles', '-o', rle],
      [rle, '-g', '1e9', '--engine', 'hashlife', '--json', '-o', macrocell],
      ['gosper-gun', '-g', '20000', '--engine', 'tiles'],
      ['test/samples/acorn-105.lif'],
      ['acorn', '-g', '9999', '--rule', 'B36/S23'],
      ['acorn', '-g', '9999', '--rule', 'WireWorld'],
      ['acorn', '-g', '99', '--rule', 'R2,C0,S5-9,B6-7'],
      [macrocell, '-g', '9', '--threads', '1', '--memory', '1G'],
      ['--random', '64x64', '--boundary', 'periodic', '-g', '9', '--engine', 'dense'],
    ];
  },
  search: () => [
    ['--soups', '2000', '--seed', 'bytecode', '--threads', '1', '--symmetry', 'D8_1'],
    ['--soups', '300', '--seed', 'bytecode', '--threads', '1', '--rule', 'B36/S23', '--json'],
  ],
};

async function save(scratch, command) {
  const { script, source, bytecodePath, start } = compileCommand(resolve('dist'), command);
  for (const job of JOBS[command](scratch)) {
    process.argv.splice(2, Infinity, command, ...job);
    start();
    // A job that never waits for anything would not bring the event loop round again.
    setImmediate(() => {});
    await once(process, 'beforeExit');
  }
  writeFileSync(bytecodePath, packBytecode(source, script.createCachedData()));
}

// A search changes flags, and V8 turns away bytecode that was saved under other flags than its own.
v8.setFlagsFromString = () => {};
save(...process.argv.slice(2));
