import type { Box } from '../base/box.js';
import type { EngineOptions } from '../engines/settings.js';
import { printCells } from '../formats/text/print.js';
import type { Team } from '../node/checkpoint/team.js';
import { checkSavePath, savePattern } from '../node/files/patterns.js';
import type { Pattern } from '../pattern/pattern.js';
import { type RunOptions, type RunResult, Universe } from '../universe/universe.js';
import { warn, writePieces } from './output.js';

/** What `life run` reports of one generation. */
export interface Status {
  readonly rule: string;
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Box | null;
  readonly engine: string;
  readonly adapter?: string | undefined;
  readonly backend: string;
  readonly threads: number;
  readonly ranks?: number;
}

/** What depends on where the cells are. */
interface Access {
  /** Writes the cells to stdout as text. */
  print(): void;
  /** A path of `-` stands for RLE on stdout. */
  save(path: string): void;
  /** Whether something holds on any of the ranks. */
  anyRank(isTrue: boolean): boolean;
  readonly ranks?: number;
}

/** What `life run` drives. The cells need not be in this process. */
export interface Simulation extends Access {
  readonly generation: bigint;
  /** As `Universe.run`. */
  run(generations: bigint, options: RunOptions): Promise<RunResult>;
  status(): Status;
  dispose(): void;
}

/** Where `life run` runs: in this process, or on MPI's ranks. */
export interface Venue<U> {
  readonly team?: Team;
  /** Does the work so that it fails on all ranks or on none. */
  together(work: () => Promise<void>): Promise<void>;
  checkSavePath(path: string): void;
  start(pattern: Pattern, options: EngineOptions): U;
  simulate(universe: U): Simulation;
}

export function simulationOf(universe: Status & Pick<Simulation, 'run' | 'dispose'>, access: Access): Simulation {
  return {
    ...access,
    get generation(): bigint {
      return universe.generation;
    },
    run: (generations: bigint, options: RunOptions): Promise<RunResult> => universe.run(generations, options),
    status(): Status {
      const { rule, generation, population, bounds, engine, adapter, backend, threads } = universe;
      return { rule, generation, population, bounds, engine, adapter, backend, threads, ranks: access.ranks };
    },
    dispose: (): void => universe.dispose(),
  };
}

export const THIS_PROCESS: Venue<Universe> = {
  together: (work: () => Promise<void>): Promise<void> => work(),
  checkSavePath,
  start: (pattern: Pattern, options: EngineOptions): Universe => Universe.from(pattern, options),
  simulate: (universe: Universe): Simulation =>
    simulationOf(universe, {
      print: (): void => writePieces(printCells(universe.data)),
      save: (path: string): void => savePattern(path, universe, { onWarning: warn }),
      anyRank: (isTrue: boolean): boolean => isTrue,
    }),
};
