import { installPlatform } from '../../base/platform.js';
import { threadedCrewOn } from '../../kernels/runtime/threaded-crew.js';
import { Subworker } from './subworker.js';

/** Filled in by scripts/build/viewer.mjs. */
declare const CREW_FILE: string;

/** Each thread is a worker with a heap of its own, and the page needs a core too. */
const MOST_THREADS = 8;

/** The others do the share of one that cannot load. */
const start = (): Subworker => new Subworker(CREW_FILE, 'crew', () => {});

/** Browsers share memory between threads only on a page that is cross-origin isolated. */
export function useThreadsIfAllowed(): void {
  if (!crossOriginIsolated) return;
  installPlatform({
    crew: threadedCrewOn({ start }),
    defaultThreads: () => Math.min(navigator.hardwareConcurrency, MOST_THREADS),
  });
}
