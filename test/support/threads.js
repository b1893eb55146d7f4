// The calling thread does whatever workers leave, so a right result says nothing about them. These checks do.
import { expect } from 'vitest';
import { TaskQueue } from '../../src/kernels/runtime/task-queue.js';

/** Only a failing test waits this long. */
export const PATIENCE_MS = 15_000;

/** Thresholds with which a job of a test's size has threads. */
export const EARLY_THREADS = { denseThreads: 0, tileThreads: 0, tileSharing: 512, byteThreads: 0 };

function tasksOfWorkersDuring(action) {
  const { lead } = TaskQueue.prototype;
  let tasks = 0;
  TaskQueue.prototype.lead = function (...round) {
    const succeeded = lead.apply(this, round);
    tasks += this.takenByWorkers;
    return succeeded;
  };
  try {
    action();
  } finally {
    TaskQueue.prototype.lead = lead;
  }
  return tasks;
}

/**
 * Fails unless workers do some of the tasks that `attempt` runs inside its argument, `counted(action)`.
 * On a busy machine they may start too late for one attempt, so it is repeated.
 */
export function expectWorkersToHelp(attempt) {
  const deadline = performance.now() + PATIENCE_MS;
  let tasks = 0;
  const counted = (action) => {
    tasks += tasksOfWorkersDuring(action);
  };
  do attempt(counted);
  while (tasks === 0 && performance.now() < deadline);
  expect(tasks, 'tasks done by workers').toBeGreaterThan(0);
}
