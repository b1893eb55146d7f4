import { factLines } from '../../../analysis/identify/words.js';
import { messageOf } from '../../../base/errors.js';
import { type Identification, type IdentifyOptions, identify, type Pattern } from '../../../index.js';
import { formatCount } from '../../numbers.js';
import type { Status } from '../../protocol.js';
import { compactText } from '../document/texts.js';
import type { Workspace } from '../document/workspace.js';
import type { Analyse } from './analyst.js';

const LONGEST_FINDING = 40_000;
/** The page paints this many cells in a few milliseconds. */
const MOST_COLOURED = 4000;

/** A description ends in the commonest objects. Here there is room for all, a kind on each line. */
function withWholeCensus(found: Identification): string {
  const { description } = found;
  if (!('census' in found) || !found.census || !description.includes(': ')) return description;
  const lines = Object.entries(found.census).map(
    ([apgcode, count]) => `${count} × ${found.names?.[apgcode] ?? apgcode}`,
  );
  return [description.slice(0, description.lastIndexOf(': ') + 1), ...lines].join('\n');
}

const inWords = (found: Identification): string =>
  [withWholeCensus(found), ...('mod' in found ? factLines(found) : [])].join('\n');

/**
 * A pattern's fate is told from its `origin`, since the present no longer shows when it died or settled.
 * `now` is what holds of the present.
 */
async function describe(
  origin: Pattern,
  present: Pattern,
  options: IdentifyOptions,
): Promise<{ text: string; now?: Identification }> {
  if (origin.population === 0n) return { text: 'There are no cells.' };
  const fate = await identify(origin, options);
  const isPast = (fate.kind === 'settles' || fate.kind === 'unknown') && fate.generation < present.generation;
  if (fate.kind === 'settles' && fate.generation === origin.generation && origin.generation > 0n) {
    return { text: inWords(fate).replace('settles at', 'has settled by') };
  }
  if (!isPast) return { text: inWords(fate), now: fate };
  const now = await identify(present, options);
  if (fate.kind === 'unknown') return { text: inWords(now).replace(/^(settles|dies) at/, '$1 by'), now };
  return { text: 'apgcode' in now ? `${inWords(fate)}\nNow: ${inWords(now)}` : inWords(fate), now };
}

/** Identifies the pattern in the background. An edit ends the work, and makes its finding void. */
export class Identifier {
  private job: { revision: number; controller: AbortController; text: string; busy: boolean } | undefined;
  /** An oscillator's rotor and stator. */
  parts: Status['parts'];

  constructor(
    private readonly workspace: Workspace,
    private readonly analyse: Analyse,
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
    const job = {
      revision: this.workspace.revision,
      controller: new AbortController(),
      text: 'Identifying…',
      busy: true,
    };
    this.job = job;
    const show = (text: string, busy: boolean): void => {
      Object.assign(job, { text, busy });
      this.changed();
    };
    const present = this.workspace.snapshot();
    describe(this.workspace.timeline.origins.at(-1) as Pattern, present, {
      signal: job.controller.signal,
      onProgress: ({ generation }) => show(`Identifying… at generation ${formatCount(generation)}`, true),
    })
      .then(async ({ text, now }) => {
        if (now?.kind !== 'oscillator' || !now.rotor || now.rotor + (now.stator ?? 0) > MOST_COLOURED) return text;
        show(text, true);
        // The words are of use without the colours.
        const parts = await this.analyse('rotorAndStator', compactText(present), now.period).catch(() => undefined);
        if (this.job === job) this.parts = parts;
        return text;
      })
      .catch((error) => `Could not identify it: ${messageOf(error)}`)
      .then((text) => show(text, false));
  }

  stopIfOutdated(): void {
    if (this.job?.revision !== this.workspace.revision) this.stop();
  }

  stop(): void {
    this.job?.controller.abort();
    this.job = this.parts = undefined;
  }
}
