import { messageOf } from '../../../base/errors.js';
import { type Box, readPattern } from '../../../index.js';
import type { CellPosition } from '../../camera.js';
import { formatCount } from '../../numbers.js';
import type { Status } from '../../protocol.js';
import { croppedToGrid, ruleOf } from '../document/grids.js';
import { compactText } from '../document/texts.js';
import type { Workspace } from '../document/workspace.js';
import type { Analyse } from '../objects/analyst.js';
import { findObject } from '../objects/surroundings.js';
import type { Session } from './session.js';

/** Gives a test of whether the cells are still as they are now. */
function unchanged(workspace: Workspace): () => boolean {
  const [{ revision }, { generation }] = [workspace, workspace.universe];
  return () => workspace.revision === revision && workspace.universe.generation === generation;
}

/** These commands only start their work, so that others need not wait. A result is dropped if the cells have changed. */
export class ObjectCommands {
  private pointed: { label: string; box: Box; holds(): boolean } | undefined;
  private copies: { boxes: Box[]; holds(): boolean } | undefined;
  private pointings = 0;
  private task: { text: string } | undefined;
  /** Generations that the selection has yet to go, while it is on its way. */
  private owed: { generations: number; task: object | undefined } | undefined;

  constructor(
    private readonly session: Session,
    private readonly analysts: Record<'pointing' | 'tasks', Analyse>,
    private readonly changed: () => void,
  ) {}

  objectStatus(): Partial<Status> {
    const { pointed, copies } = this;
    return {
      pointed: pointed?.holds() ? { label: pointed.label, box: pointed.box } : undefined,
      copies: copies?.holds() ? copies.boxes : undefined,
      task: this.task?.text,
    };
  }

  /** Names the object at a cell. Where that fails, there is just no name. */
  pointAt(cell: CellPosition | undefined, slack: bigint = 0n): void {
    const { workspace, player } = this.session;
    const pointing = ++this.pointings;
    this.pointed = undefined;
    if (!cell || player.activity !== 'paused' || player.held) return;
    const holds = unchanged(workspace);
    findObject(workspace.snapshot(), cell, slack, this.analysts.pointing)
      .catch(() => undefined)
      .then((object) => {
        if (!object || pointing !== this.pointings) return;
        this.pointed = { label: object.label, box: object.box, holds };
        this.changed();
      });
  }

  selectObject(cell: CellPosition, slack: bigint = 0n): void {
    const { workspace, selection, warn } = this.session;
    this.begin('Looking at the object…', 'Could not select the object', async (isWanted) => {
      const object = await findObject(workspace.snapshot(), cell, slack, this.analysts.tasks);
      if (!object || !isWanted()) return;
      if (object.cells) selection.pick(object.cells);
      else warn('Zoom in to select an object.');
    });
  }

  findCopies(): void {
    const { workspace, selection, notify } = this.session;
    if (!workspace.selection) return;
    this.begin('Looking for copies…', 'Could not look for copies', async (isWanted) => {
      const holds = unchanged(workspace);
      const target = selection.cells.with({ generation: workspace.universe.generation });
      if (target.population === 0n) throw new Error('no cells are selected');
      const { count, boxes } = await this.analysts.tasks(
        'copies',
        compactText(workspace.snapshot()),
        compactText(target),
      );
      if (!isWanted()) return;
      this.copies = { boxes, holds };
      const marked = count > boxes.length ? ` The nearest ${formatCount(BigInt(boxes.length))} are marked.` : '';
      const found = `Found ${formatCount(BigInt(count))} in all.${marked}`;
      notify({ text: count > 0 ? found : 'Found none that stands clear of other cells.', topic: 'copies' });
    });
  }

  /** Takes the marks off copies, and drops any work in hand. */
  forgetCopies(): void {
    this.copies = this.task = undefined;
  }

  /** Advances the selection alone, or rewinds it. A B0 rule's background has to keep step, so it goes by two. */
  shiftSelection(direction: 1 | -1): void {
    const { workspace, selection } = this.session;
    if (!workspace.selection) return;
    const step = direction * workspace.known.data.space.rule.phaseCount;
    if (this.task && this.owed?.task === this.task) {
      this.owed.generations += step;
      return;
    }
    const owed: NonNullable<typeof this.owed> = { generations: step, task: undefined };
    const subject = `Could not ${direction > 0 ? 'advance' : 'rewind'} the selection`;
    owed.task = this.begin('Running the selection…', subject, async (isWanted) => {
      while (owed.generations !== 0) {
        const [{ generations }, box, holds] = [owed, workspace.selection as Box, unchanged(workspace)];
        owed.generations = 0;
        const present = workspace.snapshot();
        const piece = croppedToGrid(selection.cells, present).with({
          rule: ruleOf(present),
          generation: present.generation,
        });
        const file = await this.analysts.tasks('shifted', compactText(piece), generations);
        if (!isWanted(holds) || workspace.selection !== box) return;
        workspace.undoably(() => selection.replace(box, readPattern(file)));
      }
    });
    this.owed = owed;
  }

  /** Pauses, and starts work that takes the place of any other. */
  private begin(
    text: string,
    subject: string,
    work: (isWanted: (holds?: () => boolean) => boolean) => Promise<void>,
  ): object {
    const { workspace, player, notify } = this.session;
    player.pause();
    const task = { text };
    this.task = task;
    const atFirst = unchanged(workspace);
    work((holds = atFirst) => this.task === task && player.activity === 'paused' && !player.held && holds())
      .catch((error) => this.task === task && notify({ text: `${subject}: ${messageOf(error)}`, error: true }))
      .then(() => {
        if (this.task === task) this.task = undefined;
        this.changed();
      });
    return task;
  }
}
