// A thread that answers each batch of soups with its tally.

import { parentPort, workerData } from 'node:worker_threads';
import type { Batch } from '../../search/job.js';
import { openSearcher } from '../../search/searcher.js';
import { installNodePlatform } from '../platform.js';

installNodePlatform();

const searcher = openSearcher(workerData);
parentPort?.on('message', ({ first, end }: Batch) => parentPort?.postMessage(searcher.search(first, end)));
parentPort?.postMessage('ready');
