import type { EngineOptions } from '../engines/settings.js';
import { type Resumable, ResumableRun, type RunJob } from '../node/checkpoint/resumable.js';
import { ALONE } from '../node/checkpoint/team.js';
import type { Pattern } from '../pattern/pattern.js';
import { printToStderr } from './output.js';
import type { Simulation, Venue } from './simulation.js';

/** A simulation that starts from its checkpoint if there is one, and keeps that up to date. */
export function resumableSimulation<U extends Resumable>(
  venue: Venue<U>,
  pattern: Pattern,
  options: EngineOptions,
  job: RunJob,
): Simulation {
  const resumable = new ResumableRun(pattern, job, venue.team ?? ALONE, (from) => venue.start(from, options));
  const simulation = venue.simulate(resumable.runner);
  if (resumable.wasResumed)
    printToStderr(`life: resuming from ${job.checkpoint} at generation ${simulation.generation}`);
  return Object.assign(simulation, { run: resumable.run.bind(resumable) });
}
