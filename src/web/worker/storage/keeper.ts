import { messageOf } from '../../../base/errors.js';
import type { Pattern } from '../../../index.js';
import { formatCount } from '../../numbers.js';
import type { Notice, Saving, WorkMark } from '../../protocol.js';
import type { Opening, Workspace } from '../document/workspace.js';
import { type Content, patternsIn, workOf } from './content.js';
import { newId, type Summary, sameItems, VERSION, type WorkStore } from './store.js';

const RUNNING_DELAY = 1000;
/** While running, the pause after a save is this many times as long as the save took, so that it slows nothing. */
const RUNNING_PAUSE = 50;

/** A place in the list, as this tab last saw it. A pattern that was opened twice has one place. */
type Place = { -readonly [Field in 'id' | 'served' | 'writer' | 'saves']: Summary[Field] };

/** An opened pattern's place, and what was last handed over for saving there. */
interface Slot {
  place: Place;
  content?: Content;
  /** It is a draft until it has other origins than these. */
  draft?: readonly Pattern[];
  readonly inBin?: boolean;
}

const reasonOf = (error: unknown): string =>
  (error as Error)?.name === 'QuotaExceededError'
    ? "the browser's storage is full. Delete some of your patterns and empty the bin, or save this one as a file"
    : messageOf(error);

const isDraft = ({ draft }: Slot, { origins }: Content): boolean => !!draft && sameItems(origins, draft);

/** Saves each opened pattern under its own identity: an edit at once, and the passing of time now and then. */
export class Keeper {
  private readonly writer = newId();
  private readonly slots = new Map<Opening, Slot>();
  /** What waits to be written. It stays here while writing fails, even if something else is opened. */
  private readonly unwritten = new Map<Opening, Content & { hasEdit: boolean }>();
  private writing = Promise.resolve();
  private problem = '';
  private last = { time: 0, cost: 0 };
  private due: { time: number; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: WorkStore,
    private readonly notify: (notice: Notice) => void,
    private readonly report: (saving: Saving) => void,
  ) {
    workspace.beforeDroppingEdits = (edit): void => this.putCopyInBin(edit);
  }

  get mark(): WorkMark {
    const { id, writer } = this.slot.place;
    return { id, writer };
  }

  /**
   * Reads a stored pattern and has `open` put it on the workspace. If only part of it is wanted, or can be read, that part
   * becomes a new pattern, and the stored one is left as it is.
   */
  async recall(id: string, open: Workspace['open'], startOnly: boolean = false): Promise<void> {
    const work = await this.store.load(id);
    if (!work) throw new Error('it has been deleted');
    const { summary, files } = work;
    if (summary.version > VERSION) throw new Error('it was stored by a newer release of lifekit');
    const patterns = patternsIn(files.slice(0, startOnly ? 1 : undefined));
    if (patterns.length === 0) throw new Error('it is damaged');
    const isWhole = patterns.length === files.length;
    open(patterns.at(-1) as Pattern, isWhole && summary.ran ? patterns.slice(0, -1) : patterns);
    this.workspace.opening.name = summary.name ?? this.workspace.opening.name;
    if (isWhole) {
      this.detachOutdated(summary);
      const { served, writer, saves } = summary;
      this.slots.set(this.workspace.opening, {
        place: this.slotsAt(id)[0]?.[1].place ?? { id, served, writer, saves },
        // Without a picture it has just been migrated, and is saved again to get one.
        content: summary.picture ? this.content() : undefined,
        draft: summary.draft ? this.workspace.timeline.origins : undefined,
      });
    } else if (!startOnly) {
      this.notify({ text: 'Part of the saved pattern is damaged. This is a copy of the rest.', error: true });
    }
  }

  markServed(served: string): void {
    this.slot.place.served = served;
  }

  /** The pattern that was just opened is of the viewer's making. */
  markDraft(): void {
    this.slot.draft = this.workspace.timeline.origins;
  }

  /** Takes in how a pattern is stored now. Returns whether it is the open one, and has had an edit that this tab lacks. */
  learn(id: string, summary: Summary | undefined): boolean {
    const isOpen = this.slot.place.id === id;
    // It was deleted for good, so only an edit brings it back to the list.
    if (isOpen && !summary && !this.hasUnsavedEdit) this.markDraft();
    for (const [opening, slot] of this.slotsAt(id)) {
      opening.name = summary?.name ?? opening.name;
      // What is open, or what undo comes back to, is saved anew.
      if (!summary || (summary.inBin && !isOpen)) slot.content = undefined;
    }
    if (!summary) return false;
    if (isOpen) return summary.saves !== this.slot.place.saves && !this.hasUnsavedEdit;
    this.detachOutdated(summary);
    return false;
  }

  /** After a deletion. If undo comes back to the pattern, it is saved anew. */
  forget(id: string): void {
    for (const [opening, slot] of this.slotsAt(id)) {
      slot.content = undefined;
      this.unwritten.delete(opening);
    }
  }

  /** A stroke is saved when it ends. */
  changed(running: boolean, drawing: boolean): void {
    this.reportState();
    if (drawing || !(this.edited || this.aged)) return;
    const now = performance.now();
    const { time: lastTime, cost } = this.last;
    const time =
      running && !this.edited
        ? Math.max(now + RUNNING_DELAY, lastTime + cost * RUNNING_PAUSE)
        : Math.max(now, lastTime + Math.min(cost, RUNNING_DELAY));
    if (this.due && this.due.time <= time) return;
    clearTimeout(this.due?.timer);
    this.due = { time, timer: setTimeout(() => this.save(), time - now) };
  }

  /** Takes what is on the workspace at once, so the workspace may change before the writing ends. A failure is reported. */
  save(): Promise<void> {
    clearTimeout(this.due?.timer);
    this.due = undefined;
    if (this.edited || this.aged) {
      const hasEdit = this.hasUnsavedEdit;
      this.slot.content = this.content();
      this.unwritten.set(this.workspace.opening, { ...this.slot.content, hasEdit });
    }
    this.writing = this.writing.then(() => this.writeAll());
    return this.writing;
  }

  /** Waits for the writing that has begun. */
  settled(): Promise<void> {
    return this.writing;
  }

  private get slot(): Slot {
    const { opening } = this.workspace;
    const slot = this.slots.get(opening) ?? { place: this.newPlace() };
    this.slots.set(opening, slot);
    return slot;
  }

  private newPlace(): Place {
    return { id: newId(), served: '', writer: this.writer, saves: 0 };
  }

  private slotsAt(id: string): [Opening, Slot][] {
    return [...this.slots].filter(([, { place }]) => place.id === id);
  }

  /** If undo comes back to a version that has been replaced, it is saved as a pattern of its own. */
  private detachOutdated({ id, saves }: Summary): void {
    for (const [opening, slot] of this.slotsAt(id)) {
      if (slot.place.saves === saves) continue;
      Object.assign(slot, { place: this.newPlace(), content: undefined });
      opening.name = `${opening.name ?? 'Untitled'}, an earlier version`;
      if (!this.unwritten.get(opening)?.hasEdit) this.unwritten.delete(opening);
    }
  }

  /** Until something is opened there is only a placeholder. */
  private get edited(): boolean {
    const { drawnOn, timeline, revision } = this.workspace;
    return revision > 0 && (drawnOn || !sameItems(this.slot.content?.origins ?? [], timeline.origins));
  }

  private get hasUnsavedEdit(): boolean {
    return this.edited || !!this.unwritten.get(this.workspace.opening)?.hasEdit;
  }

  private get aged(): boolean {
    const { content } = this.slot;
    return !!content && content.present.generation !== this.workspace.universe.generation;
  }

  private content(): Content {
    const present = this.workspace.snapshot();
    return { present, origins: this.workspace.timeline.origins };
  }

  /** Undo can bring the edits back, but only until a reload. */
  private putCopyInBin(edit: Pattern): void {
    const content = this.content();
    const generation = formatCount(edit.generation);
    const name = `${this.workspace.opening.name ?? 'Untitled'}, as edited at ${generation}`;
    const copy: Opening = { number: 0, name };
    this.slots.set(copy, { place: this.newPlace(), inBin: true });
    this.unwritten.set(copy, { ...content, hasEdit: true });
    const text = `That went back past your edit at generation ${generation}. A copy with it is in the bin, under Patterns.`;
    this.notify({ text, topic: 'dropped edits' });
  }

  /** Generations can be run again, so only edits count as unsaved. */
  private reportState(): void {
    const unsaved = this.edited || [...this.unwritten.values()].some(({ hasEdit }) => hasEdit);
    this.report({ work: this.mark, unsaved, problem: this.problem });
  }

  private async writeAll(): Promise<void> {
    let problem = '';
    const attempt = (work: Promise<void>): Promise<void> =>
      work.catch((error) => {
        problem = `Not saved: ${reasonOf(error)}.`;
      });
    for (const [opening, content] of [...this.unwritten]) await attempt(this.write(opening, content));
    await attempt(this.eraseLeftDrafts());
    if (problem && problem !== this.problem) this.notify({ text: problem, error: true });
    this.problem = problem;
    this.reportState();
  }

  private async write(opening: Opening, content: Content & { hasEdit: boolean }): Promise<void> {
    const slot = this.slots.get(opening) as Slot;
    const { place, inBin } = slot;
    const started = performance.now();
    if (!isDraft(slot, content)) slot.draft = undefined;
    const details = { version: VERSION, name: opening.name, writer: this.writer, draft: !!slot.draft, inBin };
    const work = workOf(content, { ...place, ...details });
    this.last = { time: performance.now(), cost: performance.now() - started };
    let saved: Summary | undefined;
    if (inBin) await this.store.add(work);
    else saved = await this.store.save(work, content.hasEdit);
    if (this.unwritten.get(opening) === content) this.unwritten.delete(opening);
    if (!saved) return;
    if (saved.id !== place.id) this.notify({ text: 'This pattern was also changed elsewhere. Patterns has both.' });
    Object.assign(place, { id: saved.id, writer: saved.writer, saves: saved.saves });
  }

  private async eraseLeftDrafts(): Promise<void> {
    for (const slot of this.slots.values()) {
      if (slot.place === this.slot.place || !slot.content || !isDraft(slot, slot.content)) continue;
      slot.content = undefined;
      await this.store.erase(slot.place.id, ({ draft }) => draft);
    }
  }
}
