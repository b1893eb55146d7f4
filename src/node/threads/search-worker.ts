// A thread that answers each batch of soups with its tally.

import { getEnvironmentData, parentPort, workerData } from 'node:worker_threads';
import type { Batch } from '../../search/job.js';
import { Searcher } from '../../search/searcher.js';
import { adoptSetUpLock, SET_UP_LOCK } from '../native/set-up-lock.js';
import { installNodePlatform } from '../platform.js';

adoptSetUpLock(getEnvironmentData(SET_UP_LOCK) as Int32Array);
installNodePlatform();

const searcher = new Searcher(workerData);
parentPort?.on('message', async (batch: Batch) => parentPort?.postMessage([batch.first, await searcher.search(batch)]));
parentPort?.postMessage([]);
