import { EditingCommands } from './commands/editing.js';
import { ListCommands } from './commands/list.js';
import { PatternCommands } from './commands/patterns.js';
import { RunningCommands } from './commands/running.js';
import { Identifier } from './identifier.js';
import { type Methods, type Post, Runner } from './runner.js';
import { Selection } from './selection.js';
import { Keeper } from './storage/keeper.js';
import type { Store } from './storage/store.js';

/** All that the editor's page can ask for. */
export type Commands = Methods<RunningCommands> &
  Methods<PatternCommands> &
  Methods<EditingCommands> &
  Methods<ListCommands>;

/** A runner with editing, Identify and the list of patterns. */
export function createEditor(post: Post, store: Store): Runner {
  const runner = new Runner(post);
  const { board, player, screen, notify, warn } = runner;
  const identifier = new Identifier(board, () => runner.changed());
  const keeper = new Keeper(board, store, notify, (saving) => post({ saving }));
  const session = { board, player, screen, notify, warn, keeper, identifier, selection: new Selection(board) };
  runner.extend({
    commands: [
      new RunningCommands(session),
      new PatternCommands(session),
      new EditingCommands(session),
      new ListCommands(session, store),
    ],
    changed(): void {
      identifier.stopIfOutdated();
      keeper.changed(player.activity !== 'paused', player.held);
    },
    status: () => ({ identity: identifier.finding, identifying: identifier.busy }),
  });
  return runner;
}
