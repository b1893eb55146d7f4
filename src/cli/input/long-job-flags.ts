import { type Command, InvalidArgumentError } from 'commander';
import type { CheckpointOptions } from '../../checkpoint/schedule.js';
import { detectLaunch } from '../../mpi/launcher.js';
import { UsageError } from '../output/failure.js';
import { warn } from '../output/print.js';

/** What `addLongJobFlags` adds. */
export interface LongJobFlags extends Partial<CheckpointOptions> {
  readonly mpi?: boolean;
}

function secondsFlag(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a number of seconds.');
}

export function addLongJobFlags(command: Command): Command {
  return command
    .option('--checkpoint <file>', 'save there now and then, and on a signal; the same command resumes from it')
    .option('--checkpoint-every <seconds>', 'the time between saves (default: grows from 1 to 60)', secondsFlag)
    .option('--mpi', 'share the job among the ranks that mpiexec or srun started');
}

export function checkLongJobFlags({ checkpoint, checkpointEvery, mpi }: LongJobFlags): void {
  const { rank, size = 1 } = detectLaunch();
  if (!mpi && size > 1 && rank === 0) warn(`each of the ${size} ranks does the whole job; add --mpi to share it`);
  if (checkpointEvery !== undefined && checkpoint === undefined)
    throw new UsageError('--checkpoint-every goes with --checkpoint');
}

export function checkRankInputs(files: readonly (string | undefined)[]): void {
  if (files.some((file) => file === '-' || file === '/dev/stdin'))
    throw new UsageError('with --mpi every rank reads the pattern, so it has to be a file, not stdin');
}
