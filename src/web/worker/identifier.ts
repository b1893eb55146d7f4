import { type IdentifyOptions, identify, type Pattern } from '../../index.js';
import { formatCount } from '../numbers.js';
import { messageOf } from '../protocol.js';
import type { Board } from './board.js';

const LONGEST_FINDING = 4000;

/** A pattern's fate is told from its `origin`, since the present no longer shows when it died or settled. */
async function describe(origin: Pattern, present: Pattern, options: IdentifyOptions): Promise<string> {
  if (origin.population === 0n) return 'There are no cells.';
  const fate = await identify(origin, options);
  const isPast = (fate.kind === 'settles' || fate.kind === 'unknown') && fate.generation < present.generation;
  if (fate.kind === 'settles' && fate.generation === origin.generation && origin.generation > 0n) {
    return fate.description.replace('settles at', 'has settled by');
  }
  if (!isPast) return fate.description;
  const now = await identify(present, options);
  if (fate.kind === 'unknown') return now.description.replace(/^(settles|dies) at/, '$1 by');
  return 'apgcode' in now ? `${fate.description}\nNow: ${now.description}` : fate.description;
}

/** Identifies the pattern in the background. An edit ends the work, and makes its finding void. */
export class Identifier {
  private job: { revision: number; controller: AbortController; text: string; busy: boolean } | undefined;

  constructor(
    private readonly board: Board,
    private readonly changed: () => void,
  ) {}

  get finding(): string {
    return this.job?.text.slice(0, LONGEST_FINDING) ?? '';
  }

  get busy(): boolean {
    return this.job?.busy ?? false;
  }

  start(): void {
    this.stop();
    const job = { revision: this.board.revision, controller: new AbortController(), text: 'Identifying…', busy: true };
    this.job = job;
    const show = (text: string, busy: boolean): void => {
      Object.assign(job, { text, busy });
      this.changed();
    };
    const present = this.board.snapshot();
    describe(this.board.timeline.origins.at(-1) as Pattern, present, {
      signal: job.controller.signal,
      onProgress: ({ generation }) => show(`Identifying… at generation ${formatCount(generation)}`, true),
    })
      .catch((error) => `Could not identify it: ${messageOf(error)}`)
      .then((text) => show(text, false));
  }

  stopIfOutdated(): void {
    if (this.job?.revision !== this.board.revision) this.stop();
  }

  stop(): void {
    this.job?.controller.abort();
    this.job = undefined;
  }
}
