import type { CycleMemory } from '../analysis/cycles/finder.js';
import type { Box } from '../base/box.js';
import { isAbort } from '../base/errors.js';
import type { Cells } from '../pattern/cells.js';
import { Pattern, type PatternData } from '../pattern/pattern.js';
import type { Space } from '../pattern/space.js';
import { formatGrid } from '../topology/parse.js';
import type { RunOptions, RunProgress, RunResult } from '../universe/simulation.js';
import { CheckpointFile, type Contents, EDITION, LAST_GENERATION, type Saved } from './file.js';
import { picturesBody, readPictures } from './pictures.js';
import { type PiecesNotes, piecesContents, readPieces } from './pieces.js';
import { type CheckpointOptions, SaveSchedule } from './schedule.js';
import { isFormerDigest, startingDigest } from './starting-digest.js';
import { ALONE, type Team } from './team.js';
import { readTrees, treesBody } from './trees.js';

/** Which of a team's processes has which cells: rank 0 has all, each has its `ownWindow`, or this one has a band of rows. */
export type Holding = 'first rank' | 'even rows' | { readonly band: Box | null };

/** A universe, in one process or on several. */
export interface Resumable {
  readonly generation: bigint;
  readonly engine: string;
  /** Its cells need be right only in this process's own rows. */
  readonly data: PatternData;
  readonly holding?: Holding;
  /** What `untilStable` has seen so far. */
  cycleMemory: CycleMemory | undefined;
  run(generations: bigint, options: RunOptions): Promise<RunResult>;
}

export interface RunJob extends CheckpointOptions {
  readonly generations: bigint;
  readonly untilStable?: boolean;
  /** Set when the pattern is what an earlier release made of the input. */
  readonly isFormerReading?: boolean;
}

/** With fewer dead cells than this for each live one, pictures are smaller or quicker than trees. */
const BUSY_RATIO = 256n;
const STARTING_CELLS = 'starting cells';

/** A run that starts from its checkpoint if there is one, and keeps that up to date. */
export class ResumableRun<R extends Resumable> {
  readonly runner: R;
  /** The generation at which the job ends. */
  readonly target: bigint;
  readonly wasResumed: boolean;
  readonly space: Space;
  private readonly file: CheckpointFile;
  private readonly schedule: SaveSchedule;
  private savedGeneration: bigint | undefined;

  constructor(
    { data }: Pattern,
    job: RunJob,
    private readonly team: Team,
    start: (pattern: Pattern) => R,
  ) {
    this.schedule = new SaveSchedule(job);
    this.space = data.space;
    this.target = data.generation + job.generations;
    const identity = {
      command: 'run',
      rule: data.space.rule.digest + formatGrid(data.space.grid),
      'first generation': String(data.generation),
      [LAST_GENERATION]: String(this.target),
      'until stable': Boolean(job.untilStable),
      [STARTING_CELLS]: startingDigest(data, team),
      [EDITION]: job.isFormerReading ? '1' : '2',
    };
    this.file = new CheckpointFile(
      job.checkpoint,
      identity,
      team,
      (name, stored) => name === STARTING_CELLS && isFormerDigest(data, String(stored)),
    );
    const saved = this.file.open();
    this.wasResumed = saved !== undefined;
    this.runner = saved ? this.resume(data, saved, start) : start(new Pattern(data));
    this.file.tidy();
  }

  /** As `Universe.run`. It saves when a save is due, when it is aborted, and when the job is done. */
  async run(generations: bigint, options: RunOptions): Promise<RunResult> {
    const { runner, schedule, team } = this;
    const found = generations === 0n && runner.cycleMemory?.facts.found;
    if (found) return { generation: runner.generation, stable: { kind: found.kind, period: found.period } };
    const trySave = (): void => schedule.attempt(() => team.together(() => this.save()));
    const onProgress = (progress: RunProgress): void => {
      options.onProgress?.(progress);
      if (team.share(schedule.isDue)) trySave();
    };
    let result: RunResult;
    try {
      result = await runner.run(generations, { ...options, onProgress });
    } catch (error) {
      if (isAbort(error, options.signal)) this.save();
      throw error;
    }
    if (result.stable || result.generation === this.target) trySave();
    return result;
  }

  save(): void {
    const { runner, team } = this;
    if (runner.generation === this.savedGeneration) return;
    this.schedule.timed(() => {
      const writers = runner.holding === 'first rank' ? ALONE : team;
      if (writers === team || team.rank === 0) this.file.save(this.contents(writers), writers);
      team.meet();
    });
    this.savedGeneration = runner.generation;
  }

  private contents(writers: Team): Contents {
    const { data, holding, cycleMemory, engine } = this.runner;
    const { space, generation, cells } = data;
    const { facts, landmarks = [] } = cycleMemory ?? {};
    const moments = [data, ...landmarks];
    if (typeof holding === 'object') return piecesContents(space, moments, facts, holding.band, writers);
    const sets = moments.map((moment) => moment.cells);
    const area = BigInt(space.grid.width) * BigInt(space.grid.height);
    const isBusy =
      holding === 'even rows' || engine === 'dense' || (area > 0n && area < BUSY_RATIO * cells.population());
    return {
      kind: isBusy ? 'pbm' : 'macrocell',
      generations: moments.map((moment) => moment.generation),
      notes: facts,
      writeBody: isBusy ? picturesBody(space, generation, sets, writers) : treesBody(space, generation, sets),
    };
  }

  private resume(data: PatternData, saved: Saved, start: (pattern: Pattern) => R): R {
    const read = saved.kind === 'pbm' ? readPictures : saved.kind === 'rle' ? readPieces : readTrees;
    const sets = read(data.space, saved, this.team);
    if (!sets) throw this.file.damaged();
    const [now, ...landmarks] = sets.map((cells: Cells, index) => ({ cells, generation: saved.generations[index] }));
    const runner = start(new Pattern({ ...data, ...now }));
    const facts = saved.kind === 'rle' ? (saved.notes as PiecesNotes).facts : saved.notes;
    if (facts) runner.cycleMemory = { facts: facts as CycleMemory['facts'], landmarks };
    this.savedGeneration = now.generation;
    return runner;
  }
}
