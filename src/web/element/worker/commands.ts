import { type Pattern, readPattern } from '../../../index.js';
import { fitted, type View } from '../../camera.js';
import { encodeLink } from '../../link.js';
import type { Activity } from '../../protocol.js';
import { RunningCommands } from '../../worker/commands/running.js';
import { type Methods, Runner } from '../../worker/runner.js';
import { compactText } from '../../worker/texts.js';
import type { Opened, ToElement } from '../protocol.js';
import { readScript, type Script } from '../script.js';
import { unlessOmitted } from './omitted.js';

/** Filled in by scripts/build/element.mjs. */
declare const IS_LIGHT: boolean;

/** LifeViewer's default, and its most. */
const STEPS_A_SECOND = 60;
/** A longer file is not worth trying to fit in a link. */
const LONGEST_LINKED = 500_000;

/** All that an element can ask for. */
export type Commands = Methods<ElementCommands> & Pick<RunningCommands, 'play' | 'fit'>;

/** Whether the light worker has its engines. */
const isPlain = ({ data: { space } }: Pattern): boolean =>
  space.rule.family === 'circuit' && space.grid.kind === 'infinite';

function scripted(view: View, { zoom, x = 0, y = 0 }: Script): View {
  const [dx, dy] = [x, y].map((cells) => BigInt(Math.round(cells * 256)));
  return { ...view, x: view.x + dx, y: view.y + dy, zoom: zoom ? Math.log2(zoom) : view.zoom };
}

/** An element's pattern, which works only while it is seen or has been told to step. */
class ElementCommands {
  private script: Script = {};
  private seen = false;
  private target = 0n;
  private mayHoldEngine = false;
  private reported: Activity | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly post: (message: ToElement) => void,
  ) {}

  /** Gives nothing if the pattern needs the full worker. */
  async open(source: string | Uint8Array, rule: string | undefined): Promise<Opened | undefined> {
    const { board, player } = this.runner;
    const pattern = unlessOmitted(() => readPattern(source, { rule }));
    if (!pattern || (IS_LIGHT && !isPlain(pattern))) return undefined;
    board.open(pattern);
    this.script = readScript(pattern.comments);
    const { gps = STEPS_A_SECOND, step = 1, stop, loop } = this.script;
    player.speed = { name: '', interval: 1000 / Math.min(gps, STEPS_A_SECOND), stride: BigInt(step) };
    [player.stop, player.loop] = [stop, loop].map((generation) => (generation ? BigInt(generation) : undefined));
    this.lookAtStart();
    const fragment = source.length > LONGEST_LINKED ? undefined : await encodeLink(compactText(pattern));
    return { script: this.script, fragment };
  }

  setSeen(seen: boolean): void {
    this.seen = seen;
  }

  /** Steps that are asked for at once add up. */
  step(generations: bigint): void {
    const { board, player } = this.runner;
    this.target = (player.activity === 'seeking' ? this.target : board.universe.generation) + generations;
    player.seek(this.target, 'step');
  }

  reset(): void {
    const { board, player } = this.runner;
    player.pause();
    board.open(board.timeline.start);
    this.lookAtStart();
  }

  /** The rest goes with the port. */
  close(): void {
    this.runner.player.pause();
    this.seen = false;
  }

  changed(): void {
    const { board, player } = this.runner;
    const { activity } = player;
    player.held = !this.seen && activity === 'playing';
    const rests = !this.seen && activity !== 'seeking';
    // Choosing the engine anew frees the present one's memory.
    if (rests && this.mayHoldEngine) board.setEngine('auto');
    this.mayHoldEngine = !rests;
    if (activity === this.reported && activity !== 'paused' && !rests) return;
    this.reported = activity;
    const { generation, population } = board.universe;
    this.post({ figures: { generation, population, activity } });
  }

  private lookAtStart(): void {
    const { screen } = this.runner;
    // Now, since time may pass before the first frame.
    const box = screen.subject();
    screen.steerNext((view) => scripted(fitted(view, box), this.script));
  }
}

export function serveElement(port: MessagePort): void {
  const post = (message: ToElement, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
  const runner = new Runner(post);
  const commands = new ElementCommands(runner, post);
  runner.extend({ commands: [commands, new RunningCommands(runner)], changed: () => commands.changed() });
  port.onmessage = ({ data }): void => runner.receive(data);
}
