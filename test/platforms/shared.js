// What every other platform has to do as this one does.
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { jsonLines, life, projectRoot } from '../support/programs.js';

export const words = (line) => line.split(' ');

/** The reports of a command that has to succeed, without what may differ between machines. */
export function resultsOf({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return jsonLines(stdout).map(({ rule, generation, population, bounds }) => ({
    rule,
    generation,
    population,
    bounds,
  }));
}

export const onHost = (guest, line) => resultsOf(life(words(line), { cwd: guest.home }));

/** Gives the back ends that the guest used. */
export async function expectSameJobs(guest, backends) {
  const script = join(projectRoot, 'test/platforms/jobs.js');
  copyFileSync(script, join(guest.home, 'jobs.js'));
  const running = guest.node(['jobs.js', ...backends]);
  const expected = execFileSync(process.execPath, [script, ...backends], { encoding: 'utf8', stdio: 'pipe' });
  const { status, stdout, stderr } = await running;
  expect(status, stderr).toBe(0);
  expect(stdout).toBe(expected);
  return stderr.trim();
}

/** The samples were saved on x86-64 Linux, at generation 37 of 100. The host then reads what the guest saved. */
export async function expectCheckpointToTravel(guest) {
  const job = 'run acorn -g 100 --json';
  copyFileSync(join(projectRoot, 'test/samples/checkpoints/tree-1'), join(guest.home, 'tree'));
  const resumed = await guest.life(words(`${job} --checkpoint tree`));
  expect(resumed.stderr).toMatch(/resum.* 37/);
  expect(resultsOf(resumed)).toEqual(onHost(guest, job));
  expect(onHost(guest, 'run tree -g 0 --json')).toEqual(onHost(guest, job));
}
