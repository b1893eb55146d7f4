import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** `npm run test:quick`: most parts, in under a minute, with no other program. */
const QUICK = [
  'test/{circuit,classic,pattern,topology,universe}/*.test.js',
  'test/rule/parse.test.js',
  'test/formats/{readers,writers}.test.js',
  'test/engines/{reference,property}.test.js',
  'test/cli/run.test.js',
  'test/package/surface.test.js',
];

/** `npm run test:platforms`: Node for Windows and for Arm, which it fetches. */
const PLATFORMS = ['test/platforms/*.emulated.js'];

export default defineConfig(({ mode }) => ({
  test: {
    include: { quick: QUICK, platforms: PLATFORMS }[mode] ?? ['test/**/*.test.js'],
    globalSetup: ['test/support/check-build.js'],
    setupFiles: ['test/support/setup.js'],
    // The default spares a core, which on two cores is half of the machine.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
