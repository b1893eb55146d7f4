import type { Box } from '../../base/box.js';
import type { Resumable } from '../../checkpoint/resumable.js';
import { ALONE, type Team } from '../../checkpoint/team.js';
import type { EngineOptions } from '../../engines/settings.js';
import { printCells } from '../../formats/text/print.js';
import type { Pattern } from '../../pattern/pattern.js';
import { checkSavePath, savePattern } from '../../platform/node/files/patterns.js';
import { Universe } from '../../universe/universe.js';
import { warn, writePieces } from '../output/print.js';

/** What `life run` reports of one generation. */
export interface RunStatus {
  readonly rule: string;
  readonly generation: bigint;
  readonly population: bigint;
  readonly statePopulations?: readonly bigint[] | undefined;
  readonly bounds: Box | null;
  readonly engine: string;
  readonly adapter?: string | undefined;
  readonly backend: string;
  readonly threads: number;
  readonly ranks?: number;
}

/** A universe that `life run` can drive. Its cells need not be in this process. */
export type HostedUniverse = RunStatus & Resumable & { aimAt?(generation: bigint): void; dispose(): void };

/** Where `life run` runs: in this process, or on MPI's ranks. */
export interface Host<U extends HostedUniverse = HostedUniverse> {
  readonly team: Team;
  readonly ranks?: number;
  /** Does the work so that it fails on all ranks or on none. */
  together(work: () => Promise<void>): Promise<void>;
  /** Whether something holds on any of the ranks. */
  anyRank(isTrue: boolean): boolean;
  checkSavePath(path: string): void;
  start(pattern: Pattern, options: EngineOptions): U;
  /** Writes the cells to stdout as text. */
  print(universe: U): void;
  /** A path of `-` stands for RLE on stdout. */
  save(universe: U, path: string): void;
}

export interface Run {
  readonly host: Host;
  readonly universe: HostedUniverse;
  /** What advances the universe: itself, or a run that keeps a checkpoint up to date. */
  readonly runner: Pick<Resumable, 'run'>;
}

export const THIS_PROCESS: Host<Universe> = {
  team: ALONE,
  together: (work: () => Promise<void>): Promise<void> => work(),
  anyRank: (isTrue: boolean): boolean => isTrue,
  checkSavePath,
  start: Universe.from,
  print: (universe: Universe): void => writePieces(printCells(universe.data)),
  save: (universe: Universe, path: string): void => savePattern(path, universe, { onWarning: warn }),
};
