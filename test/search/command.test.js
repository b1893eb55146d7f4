import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readPattern } from '../../src/formats/read.js';
import { searchSoups, soupPattern } from '../../src/index.js';
import { life, lifeScript } from '../support/programs.js';

const withoutTime = (json) => ({ ...JSON.parse(json), seconds: undefined });

test('three threads give the result of one', async () => {
  const { stdout, status } = life(['search', '--seed', 'threads', '--soups', '8000', '--threads', 3, '--json']);
  expect(status).toBe(0);
  expect(withoutTime(stdout)).toEqual(await searchSoups({ seed: 'threads', soups: 8000, threads: 1 }));
});

test('the table names a rare object, its soup, and the command that gives the soup back', () => {
  const { stdout } = life(['search', '--seed', 'k_reference', '--soups', 600]);
  expect(stdout).toMatch(/^ +1 +hat +xs9_4aar +525$/m);
  expect(stdout).toContain('life search --seed k_reference --show NUMBER');
  const shown = readPattern(life(['search', '--seed', 'k_reference', '--show', 525]).stdout);
  expect(shown.equals(soupPattern(525, { seed: 'k_reference' }))).toBe(true);
});

test('an explosive rule fails with one line', () => {
  const { status, stdout, stderr } = life(['search', '--rule', 'B2/S']);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^life: soups explode in this rule: .*\n$/);
});

test.skipIf(process.platform === 'win32')('Ctrl-C prints the census of the soups that are done', async () => {
  // A signal that comes before the search has begun ends the process silently, so a slow start gets more time.
  let stdout = '';
  for (let wait = 800; stdout === ''; wait *= 2) {
    const child = spawn(process.execPath, [lifeScript, 'search', '--soups', '1e9', '--threads', '2', '--json']);
    child.stdout.on('data', (data) => {
      stdout += data;
    });
    const closed = once(child, 'close');
    await setTimeout(wait);
    child.kill('SIGINT');
    const [status, signal] = await closed;
    expect(status ?? signal).toBe(stdout === '' ? 'SIGINT' : 130);
  }
  const result = withoutTime(stdout);
  expect(result).toEqual(await searchSoups({ soups: result.soups, threads: 1 }));
});

test('-o writes a haul, of soups from a pipe too', () => {
  const { stdout } = life(['search', '--soups-from', '-', '--seed', 'abc', '--rule', 'HighLife', '-o', '-'], {
    input: '3o!\n2o$2o!\no$o$o!\n',
  });
  expect(stdout.split('\n')).toEqual([
    ...['@VERSION lifekit', '@MD5 900150983cd24fb0d6963f7d28e17f72', '@ROOT abc', '@RULE b36s23', '@SYMMETRY stdin'],
    ...['@NUM_SOUPS 3', '@NUM_OBJECTS 3', '', '@CENSUS TABLE', 'xp2_7 2', 'xs4_33 1', ''],
    ...['@SAMPLE_SOUPIDS', 'xp2_7 0 2', 'xs4_33 1', ''],
  ]);
});
