import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { optionalProgram } from '../support/programs.js';
import { armGuest } from './guests.js';
import { expectCheckpointToTravel, expectSameJobs, onHost, resultsOf, words } from './shared.js';

describe.skipIf(!optionalProgram('qemu-aarch64'))('on Arm', { timeout: 400_000 }, () => {
  let arm;
  beforeAll(() => {
    arm = armGuest();
  });
  afterAll(() => arm?.close());

  test('every engine and the search give the same results, on WebAssembly', async () => {
    expect(await expectSameJobs(arm, ['auto'])).toBe('wasm');
  });

  test('a checkpoint from x86 resumes', () => expectCheckpointToTravel(arm));

  test('so does one of a busy grid', async () => {
    const job = 'run --random 300x200 --boundary periodic -g 50 --engine dense --checkpoint grid --json';
    const expected = onHost(arm, job);
    const resumed = await arm.life(words(job));
    expect(resumed.stderr).toMatch(/resum/);
    expect(resultsOf(resumed)).toEqual(expected);
  });
});
