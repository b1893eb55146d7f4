import { Pattern, type RuleInfo } from '../../../index.js';
import { about, type Notice } from '../../protocol.js';
import { cellCommandIn, wordsOf } from '../../script/words.js';
import { bareRule, gridSuffix, lossIn, ruleOf, underRule } from '../document/grids.js';
import type { RuleFiles } from '../document/rule-files.js';
import type { Selection } from '../document/selection.js';
import type { Workspace } from '../document/workspace.js';
import type { Identifier } from '../objects/identifier.js';
import type { Player } from '../playback/player.js';
import type { Screen } from '../playback/screen.js';
import type { Keeper } from '../storage/keeper.js';

/** What commands work on. Each command starts with the universe at rest, and a frame follows it. */
export interface Session {
  readonly workspace: Workspace;
  readonly player: Player;
  readonly screen: Screen;
  readonly keeper: Keeper;
  readonly identifier: Identifier;
  readonly selection: Selection;
  readonly tables: RuleFiles;
  notify(notice: Notice): void;
  warn(text: string): void;
}

/** Opens a pattern. The one before it stays in the list, and within undo's reach. */
export function replaceWith(session: Session, pattern: Pattern, origins?: readonly Pattern[]): void {
  const { workspace, keeper, player, screen } = session;
  player.pause();
  keeper.save();
  if (workspace.revision > 0) workspace.undoably(() => workspace.open(pattern, origins));
  else workspace.open(pattern, origins);
  screen.fitNext();
}

export function warnOfScript({ warn }: Session, pattern: Pattern): void {
  const command = cellCommandIn(wordsOf(pattern));
  if (command) warn(`Its LifeViewer script changes cells with ${command}, which the viewer does not run.`);
}

/** Puts the cells under another rule or grid, as a step for undo. */
export function changeSpace(session: Session, rule: string | RuleInfo, what: 'rule' | 'grid'): void {
  const { workspace, player, screen, tables, warn } = session;
  if (player.activity === 'seeking') player.pause();
  const before = workspace.snapshot();
  const after = about(`Could not change the ${what}`, () => underRule(before, rule, tables.options));
  // A table that was read anew may differ from the one of its name.
  if (typeof rule === 'string' && after.rule === before.rule) return;
  workspace.undoably(() => workspace.edit(after));
  if (gridSuffix(after) && gridSuffix(after) !== gridSuffix(before)) screen.fitNext();
  if (after.population < before.population) warn(lossIn(before, after));
}

/**
 * Puts the cells under a table, on their grid. The table may only be meant for the pattern that is opened next, so
 * unless it is a new version of their own that keeps them all, it gets a copy of them.
 */
export function useTable(session: Session, table: RuleInfo): void {
  const { workspace, keeper, warn } = session;
  const before = workspace.named();
  const rule = ruleOf(Pattern.fromCells([], { rule: table }).with({ rule: table.name + gridSuffix(before) }));
  const copy = about('Could not change the rule', () => underRule(before, rule));
  if (bareRule(before) === table.name && copy.population === before.population) {
    changeSpace(session, rule, 'rule');
    warn(`The rule is now ${table.name}.`);
    return;
  }
  replaceWith(session, copy.with({ name: before.name && `${before.name} in ${table.name}` }));
  keeper.markDraft();
  warn(
    `The rule is now ${table.name}.${before.population > 0n ? ' This is a copy; the original is under Patterns.' : ''}`,
  );
}

export function openEmpty(session: Session): void {
  replaceWith(session, Pattern.fromCells([], { rule: ruleOf(session.workspace.known) }));
  session.keeper.markDraft();
}
