import { Pattern } from '../../../index.js';
import type { Notice } from '../../protocol.js';
import type { Board } from '../board.js';
import { ruleOf } from '../grids.js';
import type { Identifier } from '../identifier.js';
import type { Player } from '../player.js';
import type { Screen } from '../screen.js';
import type { Selection } from '../selection.js';
import type { Keeper } from '../storage/keeper.js';

/** What commands work on. Each command starts with the universe at rest, and a frame follows it. */
export interface Session {
  readonly board: Board;
  readonly player: Player;
  readonly screen: Screen;
  readonly keeper: Keeper;
  readonly identifier: Identifier;
  readonly selection: Selection;
  notify(notice: Notice): void;
  warn(text: string): void;
}

/** Opens a pattern. The one before it stays in the list, and within undo's reach. */
export function replaceWith(session: Session, pattern: Pattern, origins?: readonly Pattern[]): void {
  const { board, keeper, player, screen } = session;
  player.pause();
  keeper.save();
  if (board.revision > 0) board.undoably(() => board.open(pattern, origins));
  else board.open(pattern, origins);
  screen.fitNext();
}

export function openEmpty(session: Session): void {
  replaceWith(session, Pattern.fromCells([], { rule: ruleOf(session.board.known) }));
}
