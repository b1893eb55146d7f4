import { installPlatform } from '../../../base/platform.js';
import type { Remedies } from '../../../base/remedies.js';
import type { Box, Pattern, ReadOptions } from '../../../index.js';
import { type Camera, distanceOf, fitted, HOME } from '../../camera.js';
import { encodeLink } from '../../link.js';
import type { PlayState } from '../../protocol.js';
import { type Script, ScriptReader } from '../../script/script.js';
import { cellCommandIn, splitScripts, wordsOf } from '../../script/words.js';
import { SCREEN_RATE, type Speed } from '../../speeds.js';
import type { StartSimulation } from '../../worker/document/engines.js';
import { compactText } from '../../worker/document/texts.js';
import { subjectOf } from '../../worker/playback/subject.js';
import { type Methods, Runner } from '../../worker/runner.js';
import type { Opened, OpenOptions, ToElement } from '../protocol.js';

/** For each pattern that is in view. The page is somebody else's. */
const MEMORY = 256 * 2 ** 20;
/** A loop of fewer would seem to stand still. */
const FRAMES_A_LOOP = 4;
/** A longer file is not worth trying to fit in a link. */
const LONGEST_LINKED = 500_000;
/** A track's speed is kept as the distance of this many generations, which the usual periods divide. */
const TRACK_UNIT = 720_720 * 64;

const REMEDIES: Partial<Remedies> = {
  openFile: (): string => 'give its address as src',
  findTable: (file: string): string => `if it is a table, put the text of ${file} after the "!" of the pattern`,
  dropCells: (rule: string): string => `rule="${rule}" drops those cells`,
};

/** All that an element can ask for. */
export type ElementCalls = Methods<ElementCommands>;

/** What a worker can do. */
interface Abilities {
  /** Gives nothing if the pattern needs the full worker. */
  read(source: string | Uint8Array, options: ReadOptions): Pattern | undefined;
  /** Runs the commands of a script that change cells. */
  readonly paste?: (pattern: Pattern, words: readonly string[]) => Pattern;
  readonly start: StartSimulation;
}

/** Steps that a screen cannot show are taken several at a time. The default is LifeViewer's. */
export function speedOf({ gps = SCREEN_RATE, step = 1, loop = Infinity }: Script): Speed {
  const rate = Math.min(gps, SCREEN_RATE * Math.max(1, loop / step / FRAMES_A_LOOP));
  const steps = Math.max(1, Math.floor(rate / SCREEN_RATE));
  return { name: '', interval: (1000 * steps) / rate, stride: BigInt(step) * BigInt(steps) };
}

/** An element's pattern, which works only while it is seen or has been told to step. */
class ElementCommands {
  private script: Script = {};
  /** `X` and `Y` count from the file's own cells, whatever is pasted. */
  private ownBox: Box | null = null;
  private seen = false;
  private target = 0n;
  private mayHoldEngine = false;
  private reported: PlayState | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly abilities: Abilities,
    private readonly post: (message: ToElement) => void,
  ) {}

  /** Gives nothing if the pattern needs the full worker. */
  async open(source: string | Uint8Array, { rule, script }: OpenOptions): Promise<Opened | undefined> {
    const { workspace, player } = this.runner;
    const warnings: string[] = [];
    const read = this.abilities.read(source, { rule, onWarning: (message) => warnings.push(message) });
    if (!read) return undefined;
    const [own, given] = [wordsOf(read), splitScripts(`[[ ${script}`).words];
    const words = [...own, ...given];
    const pattern = cellCommandIn(words) ? this.abilities.paste?.(read, words) : read;
    if (!pattern) return undefined;
    workspace.open(pattern);
    this.script = new ScriptReader().read(own).read(given).script;
    this.ownBox = subjectOf(read);
    const { stop, loop } = this.script;
    player.speed = speedOf(this.script);
    [player.stop, player.loop] = [stop, loop].map((span) => (span ? pattern.generation + BigInt(span) : undefined));
    this.lookAtStart();
    const fragment = source.length > LONGEST_LINKED ? undefined : await encodeLink(compactText(pattern));
    return { script: this.script, fragment, warnings };
  }

  play(playing: boolean = this.runner.player.activity === 'paused'): void {
    if (playing) this.runner.player.play();
    else this.runner.player.pause();
  }

  /** A following camera then keeps to the cells, and no longer to the script's track. */
  fit(): void {
    this.runner.screen.track = undefined;
    this.runner.screen.fitNext();
  }

  setSeen(seen: boolean): void {
    this.seen = seen;
  }

  /** Steps that are asked for at once add up. */
  step(generations: bigint): void {
    const { workspace, player } = this.runner;
    this.target = (player.activity === 'seeking' ? this.target : workspace.universe.generation) + generations;
    player.seek(this.target, 'step');
  }

  reset(): void {
    const { workspace, player } = this.runner;
    player.pause();
    workspace.open(workspace.timeline.start);
    this.lookAtStart();
  }

  /** The rest goes with the port. */
  close(): void {
    this.runner.player.pause();
    this.seen = false;
  }

  changed(): void {
    const { workspace, player } = this.runner;
    const { activity } = player;
    player.held = !this.seen && activity === 'playing';
    const rests = !this.seen && activity !== 'seeking';
    // Choosing the engine anew frees the present one's memory.
    if (rests && this.mayHoldEngine) workspace.setEngine('auto');
    this.mayHoldEngine = !rests;
    if (activity === this.reported && activity !== 'paused' && !rests) return;
    this.reported = activity;
    const { generation, population } = workspace.universe;
    this.post({ figures: { generation, population, activity } });
  }

  /** Sets the camera that the script asks for, or else fits the pattern as it began. */
  lookAtStart(): void {
    const { workspace, screen } = this.runner;
    const { start } = workspace.timeline;
    const { zoom, x, y, track, autofit } = this.script;
    const box = subjectOf(start);
    const middle = fitted({ ...HOME, width: 1, height: 1 }, (x ?? y) === undefined ? box : this.ownBox);
    const along = (from: bigint, speed: number, generation: bigint): bigint =>
      from + (distanceOf(speed * TRACK_UNIT) * (generation - start.generation)) / BigInt(TRACK_UNIT);
    const placeAt = (generation: bigint): Pick<Camera, 'x' | 'y'> => ({
      x: along(middle.x + distanceOf(x ?? 0), track?.[0] ?? 0, generation),
      y: along(middle.y + distanceOf(y ?? 0), track?.[1] ?? 0, generation),
    });
    screen.track = track && !autofit ? placeAt : undefined;
    screen.steerNext((view) => {
      const [whole, { generation }] = [fitted(view, box), workspace.universe];
      const first = autofit ? whole : { ...whole, ...placeAt(generation), zoom: zoom ? Math.log2(zoom) : whole.zoom };
      // The cells may have moved on before this is drawn.
      return generation === start.generation ? first : screen.followed(first);
    });
  }
}

function serveElement(port: MessagePort, abilities: Abilities): void {
  const post = (message: ToElement, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
  const runner = new Runner(post, abilities.start);
  const commands = new ElementCommands(runner, abilities, post);
  runner.extend({ commands: [commands], changed: () => commands.changed() });
  port.onmessage = ({ data }): void => runner.receive(data);
}

/** Makes this the worker that a page's elements share. Each sends it a port. */
export function serveElements(abilities: Abilities): void {
  installPlatform({ defaultMemory: () => MEMORY, remedies: REMEDIES });
  self.onmessage = ({ ports }: MessageEvent): void => serveElement(ports[0], abilities);
  // Only errors reach the page.
  self.onunhandledrejection = ({ reason }): void => reportError(reason);
}
