import { type Box, type Pattern, readPattern, writePattern } from '../../../index.js';
import { type CellPosition, revealing } from '../../camera.js';
import { formatCount } from '../../numbers.js';
import { about } from '../../protocol.js';
import { bareRule, gridSuffix } from '../document/grids.js';
import { isRuleFile } from '../document/rule-files.js';
import { Stroke } from '../document/stroke.js';
import type { Reorientation } from '../document/turns.js';
import { changeSpace, replaceWith, type Session, useTable, warnOfScript } from './session.js';

const LARGEST_RLE_COPY = 20_000_000n;

/** Text without a rule is read as Life. */
const namesRule = (text: string, pattern: Pattern): boolean =>
  pattern.rule !== 'B3/S23' || /\brule\s*[=:]|^#R\s+[bs\d]*\/[bs\d]*\s*$/im.test(text);

/** Changing the cells or their rule, and taking that back. */
export class EditingCommands {
  private stroke: Stroke | undefined;

  constructor(private readonly session: Session) {}

  undo(): void {
    const { workspace, player } = this.session;
    // That step has not been taken yet.
    if (player.isGoingBack) player.pause();
    else this.travel(() => workspace.undo());
  }

  redo(): void {
    this.travel(() => this.session.workspace.redo());
  }

  /** The grid stays, unless the text has a suffix of its own. */
  setRule(text: string): void {
    changeSpace(
      this.session,
      text.includes(':') ? text : text.trim() + gridSuffix(this.session.workspace.known),
      'rule',
    );
  }

  /** A suffix such as `:T64,64`, or nothing for the infinite plane. */
  setGrid(suffix: string): void {
    changeSpace(this.session, bareRule(this.session.workspace.known) + (suffix || ':T0,0'), 'grid');
  }

  beginStroke(start: CellPosition, state: number): void {
    this.stroke = new Stroke(this.session.workspace, start, state);
    this.session.player.held = true;
  }

  continueStroke(cells: readonly CellPosition[]): void {
    this.stroke?.cover(cells);
  }

  endStroke(keep: boolean): void {
    const { workspace, player } = this.session;
    if (!this.stroke) return;
    if (!keep) workspace.takeBack(this.stroke);
    this.stroke = undefined;
    player.held = false;
    workspace.snapshot();
  }

  select(box: Box | null): void {
    this.session.workspace.select(box);
  }

  selectAll(): void {
    this.select(this.session.workspace.universe.bounds);
  }

  /** A move that is `continued` joins the step of undo of a move just before it. */
  moveSelection(dx: bigint, dy: bigint, continued: boolean): void {
    this.editSelection((box) => this.session.selection.move(box, dx, dy), 'move', continued);
  }

  /** A move by the keys, which the camera keeps in view. */
  nudgeSelection(dx: bigint, dy: bigint, continued: boolean): void {
    this.moveSelection(dx, dy, continued);
    this.revealSelection();
  }

  cancelMove(): void {
    this.session.workspace.takeBack('move');
  }

  turnSelection(turn: Reorientation): void {
    this.editSelection((box) => this.session.selection.turn(box, turn));
  }

  fillSelection(): void {
    this.editSelection((box) => this.session.selection.fill(box));
  }

  deleteSelection(): void {
    this.editSelection((box) => this.session.selection.clear(box));
  }

  /** Cutting is part of the same command, so that neither time nor the selection can move in between. */
  copy(cuts: boolean = false): string {
    const { cells } = this.session.selection;
    if (cells.population > LARGEST_RLE_COPY)
      throw new Error('That is too much to copy. Save it as a macrocell instead.');
    const text = writePattern(cells, 'rle');
    if (cuts) this.deleteSelection();
    return text;
  }

  /** Where there are no cells to paste among, text with a rule of its own may be opened instead. */
  paste(text: string, middle: CellPosition): 'opened' | 'placed' | 'placed under another rule' {
    const { workspace, player, selection, tables, warn } = this.session;
    return about('Could not paste', () => {
      player.pause();
      if (isRuleFile(text)) {
        useTable(this.session, tables.add(text));
        return 'opened';
      }
      const pattern = readPattern(text, { ...tables.options, onWarning: warn });
      warnOfScript(this.session, pattern);
      const hasRule = namesRule(text, pattern);
      const isForeign = hasRule && bareRule(pattern) !== bareRule(workspace.known);
      const isBlank = !workspace.opening.name && workspace.universe.generation === 0n && !gridSuffix(workspace.known);
      if (workspace.universe.population === 0n && (isForeign || (hasRule && isBlank && !selection.wasCut(pattern)))) {
        replaceWith(this.session, pattern);
        if (isForeign) warn(`Opened it as a pattern of its own, since its rule is ${pattern.rule}.`);
        return 'opened';
      }
      workspace.undoably(() => selection.paste(pattern, middle));
      this.warnOfOverhang();
      this.revealSelection();
      return isForeign ? 'placed under another rule' : 'placed';
    });
  }

  private editSelection(edit: (box: Box) => void, kind?: 'move', joins?: boolean): void {
    const { workspace, player } = this.session;
    const { selection } = workspace;
    if (!selection) return;
    player.pause();
    workspace.undoably(() => edit(selection), kind, joins);
    this.warnOfOverhang();
  }

  private warnOfOverhang(): void {
    const count = this.session.selection.overhang;
    const text = `Cells outside the grid: ${formatCount(count)}. Move the selection back in to keep them.`;
    this.session.notify({ text: count > 0n ? text : '', topic: 'overhang' });
  }

  private revealSelection(): void {
    const { workspace, screen } = this.session;
    const { selection } = workspace;
    if (selection) screen.steerNext((view) => revealing(view, selection));
  }

  private travel(move: () => void): void {
    const { workspace, keeper, player, screen } = this.session;
    const { opening } = workspace;
    this.endStroke(true);
    player.pause();
    // The step may lead to another pattern.
    keeper.save();
    move();
    this.warnOfOverhang();
    if (workspace.opening !== opening) screen.fitNext();
  }
}
