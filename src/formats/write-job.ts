import type { PatternData } from '../pattern/pattern.js';
import { tableToCarry } from './carried-rule.js';
import type { Output } from './stream/output.js';

/** A writer checks its limits before its first byte goes to `output`. */
export interface WriteJob {
  readonly output: Output;
  /** How many live cells may be listed one by one. */
  readonly mostCells: number;
  warn(message: string): void;
}

/** Tells in one warning of all that a format cannot hold. `lost` has a name, or false, for each such thing. */
export function warnOfLosses(job: Pick<WriteJob, 'warn'>, format: string, lost: readonly (string | false)[]): void {
  const names = lost.filter(Boolean);
  if (names.length === 0) return;
  const list = names.length > 1 ? `${names.slice(0, -1).join(', ')} or ${names.at(-1)}` : names[0];
  job.warn(`${format} cannot hold ${list}; RLE (.rle) and macrocell (.mc) can`);
}

export const lostStates = ({ space }: PatternData): string | false =>
  space.rule.states > 2 && 'states above 1 (such cells are left out)';

export const lostTable = ({ space }: PatternData): string | false => tableToCarry(space) !== '' && "the rule's table";

export const lostGeneration = ({ generation }: PatternData): string | false => generation > 0n && 'the generation';
