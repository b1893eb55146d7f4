import { createRequire } from 'node:module';
import { workerThreads } from '../threads/start-worker.js';

/**
 * Runs synchronous `work`. If Ctrl-C ends the process meanwhile, `cleanUp` runs first. A signal handler would have to
 * wait for `work`, whereas `vm` can break it off. A program that handles Ctrl-C itself is left to do so.
 */
export function cleaningUpOnInterrupt(work: () => void, cleanUp: () => void): void {
  if (!workerThreads().isMainThread || process.listenerCount('SIGINT') > 0) {
    work();
    return;
  }
  const vm: typeof import('node:vm') = createRequire(import.meta.url)('node:vm');
  try {
    vm.runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') {
      cleanUp();
      process.kill(process.pid, 'SIGINT');
    }
    throw error;
  }
}
