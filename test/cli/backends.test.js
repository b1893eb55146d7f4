import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { compileCommand, TRAINED_COMMANDS } from '../../src/cli/bundle.js';
import { backends } from '../support/backends.js';
import { jsonLines, life, lifeScript } from '../support/programs.js';

// The command is a bundle with kernels made at build time, which tests of the sources do not see.
const names = [...new Set(backends.map(({ name }) => name))];
const jobs = names.flatMap((backend) => ['dense', 'tiles', 'hashlife'].map((engine) => ({ backend, engine })));

test.each(jobs)('the built command runs $engine on $backend', ({ backend, engine }) => {
  const grid = engine === 'dense' ? ['--boundary', 'zero', '--size', '700x700'] : [];
  const { stdout } = life([
    'run',
    'r-pentomino',
    '-g',
    1103,
    ...grid,
    '--engine',
    engine,
    '--backend',
    backend,
    '--json',
  ]);
  expect(jsonLines(stdout)).toMatchObject([{ engine, backend, population: '116' }]);
});

test.each([...TRAINED_COMMANDS, 'render'])('the build leaves bytecode for %s that this Node accepts', (command) => {
  expect(compileCommand(dirname(lifeScript), command).script.cachedDataRejected).toBe(false);
});
