// Importing this module gives every engine in the process native kernels, threads, the GPU and the machine's limits.
import { gpu } from '../../engines/gpu/index.js';
import { type Host, host } from '../../kernels/runtime/host.js';
import { threadedCrew } from '../threads/crew.js';
import '../files/gzip.js';
import { waitingPlatform } from '../gpu/engine.js';
import { defaultMemory, defaultThreads } from '../machine-limits.js';
import { nodeBackend } from '../native/backend.js';
import { alignedWords, preferHugePages, releasePages } from '../native/pages.js';

const nodeHost: Host = {
  backend: nodeBackend,
  defaultThreads,
  defaultMemory,
  crew: threadedCrew,
  alignedWords,
  preferHugePages,
  releasePages,
};
Object.assign(host, nodeHost);
gpu.platform = waitingPlatform;
