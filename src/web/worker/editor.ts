import { installPlatform } from '../../base/platform.js';
import { Universe } from '../../universe/universe.js';
import { EditingCommands } from './commands/editing.js';
import { ListCommands } from './commands/list.js';
import { ObjectCommands } from './commands/objects.js';
import { PatternCommands } from './commands/patterns.js';
import { RuleCommands, ruleStatusOf } from './commands/rules.js';
import { RunningCommands } from './commands/running.js';
import { RuleFiles } from './document/rule-files.js';
import { Selection } from './document/selection.js';
import { analyst } from './objects/analyst.js';
import { Identifier } from './objects/identifier.js';
import { EDITOR_REMEDIES } from './remedies.js';
import { type Methods, type Post, Runner } from './runner.js';
import { Keeper } from './storage/keeper.js';
import type { WorkStore } from './storage/store.js';

/** How long naming an object may take, and how long other work on objects. */
const POINTING_SECONDS = 5;
const TASK_SECONDS = 30;

/** All that the editor's page can ask for. */
export type Commands = Methods<RunningCommands> &
  Methods<PatternCommands> &
  Methods<EditingCommands> &
  Methods<ListCommands> &
  Methods<RuleCommands> &
  Methods<ObjectCommands>;

/** A runner with editing, Identify and the list of patterns. */
export function createEditor(post: Post, store: WorkStore, newAnalyst: typeof analyst = analyst): Runner {
  installPlatform({ remedies: EDITOR_REMEDIES });
  const runner = new Runner(post, Universe.from);
  const { workspace, player, screen, notify, warn } = runner;
  const changed = (): void => runner.changed();
  const identifier = new Identifier(workspace, newAnalyst(TASK_SECONDS), changed);
  const keeper = new Keeper(workspace, store, notify, (saving) => post({ saving }));
  const session = {
    workspace,
    player,
    screen,
    notify,
    warn,
    keeper,
    identifier,
    selection: new Selection(workspace),
    tables: new RuleFiles(),
  };
  const analysts = { pointing: newAnalyst(POINTING_SECONDS), tasks: newAnalyst(TASK_SECONDS) };
  const objects = new ObjectCommands(session, analysts, changed);
  const list = new ListCommands(session, store);
  store.watch((id) => {
    // If storage fails here, the next save reports it.
    runner.enqueue(() => list.catchUp(id).catch(() => {}));
    post({ listChanged: true });
  });
  runner.extend({
    commands: [
      new RunningCommands(session),
      new PatternCommands(session),
      new EditingCommands(session),
      list,
      new RuleCommands(session),
      objects,
    ],
    changed(): void {
      identifier.stopIfOutdated();
      keeper.changed(player.activity !== 'paused', player.held);
    },
    status: () => ({
      identity: identifier.finding,
      identifying: identifier.busy,
      parts: identifier.parts,
      ...ruleStatusOf(session),
      ...objects.objectStatus(),
    }),
  });
  return runner;
}
