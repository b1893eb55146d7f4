// The viewer's worker: all that touches cells happens here, so the page never waits.
import { Pattern } from '../../index.js';
import { type FromWorker, messageOf, type Notice, type ToWorker } from '../protocol.js';
import { Board } from './board.js';
import { EditingCommands } from './commands/editing.js';
import { PatternCommands } from './commands/patterns.js';
import { RunningCommands } from './commands/running.js';
import { Identifier } from './identifier.js';
import { Keeper } from './keeper.js';
import { Player } from './player.js';
import { Screen } from './screen.js';
import { Selection } from './selection.js';
import { statusOf } from './status.js';

/** All that the page can ask for. */
export type Commands = Methods<PatternCommands> & Methods<RunningCommands> & Methods<EditingCommands>;
type Methods<Class> = Pick<Class, keyof Class>;

const post = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });
const notify = (notice: Notice): void => post({ notice });

const board = new Board(Pattern.fromCells([]), notify);
const player: Player = new Player(board, { changed, notify, whenSeen: (callback) => screen.whenSeen(callback) });
const identifier = new Identifier(board, changed);
const screen = new Screen(
  board,
  player,
  () => statusOf(board, player, identifier.finding),
  (frame) => post({ frame }, [frame.image]),
);
const keeper = new Keeper(board, notify);
const warn = (text: string): void => notify({ text });
const session = { board, player, screen, keeper, identifier, selection: new Selection(board), notify, warn };
const groups: Partial<Commands>[] = [
  new PatternCommands(session),
  new RunningCommands(session),
  new EditingCommands(session),
];

function changed(): void {
  screen.invalidate();
  keeper.changed(player.activity !== 'paused' || player.held);
}

async function perform(id: number, command: keyof Commands, args: unknown[]): Promise<void> {
  await player.suspend();
  const group = groups.find((candidate) => command in candidate) as Commands;
  try {
    post({ id, result: await Reflect.apply(group[command], group, args) });
  } catch (error) {
    post({ id, error: messageOf(error) });
  }
  identifier.stopIfOutdated();
  changed();
  player.resume();
}

let queue = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<ToWorker<Commands>>): void => {
  if ('sight' in data) screen.look(data.sight, data.ready);
  else {
    queue = queue
      .then(() => perform(data.id, data.command, data.args))
      .catch((error) => notify({ text: messageOf(error), error: true }));
  }
};
