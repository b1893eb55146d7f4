import { countOf } from '../../../base/counts.js';
import { messageOf } from '../../../base/errors.js';
import { type Colours, readPattern } from '../../../index.js';
import { about, type WorkMark } from '../../protocol.js';
import { type GalleryEntry, thumbnailOf } from '../drawing/pictures.js';
import { readListFile, writeListFile } from '../storage/list-file.js';
import type { Summary, WorkStore } from '../storage/store.js';
import { openEmpty, replaceWith, type Session, warnOfScript } from './session.js';

const WELCOME = 'gosper-gun';

export interface Arrival {
  /** The address of the pattern that the server has, if it has one. */
  readonly served: string;
  /** What this tab showed before it was reloaded. */
  readonly last?: WorkMark;
  /** How many workers in a row have failed to show anything. The saved work may be the cause, so less of it is opened. */
  readonly failures?: number;
}

export interface ListEntry extends GalleryEntry {
  readonly time: number;
  readonly isOpen: boolean;
  readonly inBin: boolean;
}

/** The list of the user's patterns. */
export class ListCommands {
  constructor(
    private readonly session: Session,
    private readonly store: WorkStore,
  ) {}

  /** Shows the first that exists: this tab's pattern, work on the served one, the served one, the newest, a welcome. */
  async start({ served, last, failures = 0 }: Arrival): Promise<{ work?: WorkMark }> {
    const { workspace, keeper, screen } = this.session;
    const wanted = failures < 2 && (await this.trying('bring back earlier work', () => this.choose(served, last)));
    if (wanted) {
      const recall = (): Promise<void> => keeper.recall(wanted.id, workspace.open.bind(workspace), failures > 0);
      await this.trying(`bring back ${wanted.name ?? 'earlier work'}`, recall);
      if (workspace.revision > 0) return { work: keeper.mark };
    }
    if (served && failures === 0) await this.trying('get the pattern from the server', () => this.openServed(served));
    if (workspace.revision === 0) workspace.open(readPattern(WELCOME));
    screen.fitNext();
    return {};
  }

  async openServed(address: string): Promise<void> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const pattern = readPattern(new Uint8Array(await response.arrayBuffer()));
    warnOfScript(this.session, pattern);
    replaceWith(this.session, pattern);
    this.session.keeper.markServed(address);
  }

  /** For when the page is hidden, since it may then be ended without warning. */
  saveNow(): Promise<void> {
    return this.session.keeper.save();
  }

  async listPatterns(colours: Colours): Promise<ListEntry[]> {
    const { keeper } = this.session;
    await keeper.save();
    return (await this.listed()).map(({ id, name, time, picture, inBin }) => ({
      id,
      name: name || 'Untitled',
      time,
      isOpen: id === keeper.mark.id,
      inBin: !!inBin,
      image: thumbnailOf(picture, colours),
    }));
  }

  async openStored(id: string): Promise<void> {
    const { keeper } = this.session;
    await keeper.save();
    await keeper
      .recall(id, (pattern, origins) => replaceWith(this.session, pattern, origins))
      .catch((cause) => Promise.reject(new Error(`Could not open the pattern: ${messageOf(cause)}`, { cause })));
  }

  async renameStored(id: string, name: string): Promise<void> {
    await this.store.update(id, { name });
    await this.catchUp(id);
  }

  /** Moves it to the bin. Where even that needs more room than there is, it can go for good. */
  async deleteStored(id: string, forGood: boolean = false): Promise<void> {
    const { keeper } = this.session;
    if (id === keeper.mark.id) openEmpty(this.session);
    await keeper.save();
    await (forGood ? this.store.erase(id, () => true) : this.store.update(id, { inBin: true }));
    keeper.forget(id);
    // There may be room now for what could not be saved.
    await keeper.save();
  }

  restoreStored(id: string): Promise<void> {
    return this.store.update(id, { inBin: false });
  }

  /** Drafts that closed tabs have left go too. */
  async emptyBin(): Promise<void> {
    const isUnwanted = ({ inBin, draft }: Summary): boolean | undefined => inBin || draft;
    for (const { id } of (await this.store.list()).filter(isUnwanted)) {
      await this.store.erase(id, isUnwanted);
      await this.catchUp(id);
    }
    await this.session.keeper.save();
  }

  async saveList(): Promise<Blob> {
    await this.session.keeper.save();
    const works = await Promise.all((await this.listed()).map(({ id }) => this.store.load(id)));
    return writeListFile(works.filter((work) => work !== undefined));
  }

  async openList(bytes: Uint8Array, subject: string): Promise<void> {
    const works = about(subject, () => readListFile(bytes));
    let added = 0;
    for (const work of works) if (await this.store.add(work)) added++;
    const known = works.length > added ? ` ${works.length - added} of the file's were there already.` : '';
    this.session.warn(`Added ${countOf(added, 'pattern')} to Patterns.${known}`);
  }

  /** Takes in a change to a stored pattern. The open one follows it, unless it has an edit of its own on the way. */
  async catchUp(id: string): Promise<void> {
    const { workspace, keeper, player, notify } = this.session;
    await keeper.settled();
    const summary = await this.store.summaryOf(id);
    const tell = (text: string): void => notify({ text, topic: 'another tab' });
    if (keeper.learn(id, summary) && !player.held) {
      player.pause();
      await keeper.recall(id, (pattern, origins) =>
        workspace.undoably(() => workspace.open(pattern, origins), 'update', true),
      );
      tell('This pattern was changed in another tab. Undo opens the version that was here, as a copy.');
    } else if (summary?.inBin && id === keeper.mark.id) {
      tell('This pattern was moved to the bin in another tab. An edit here brings it back.');
    }
  }

  private async listed(): Promise<Summary[]> {
    return (await this.store.list()).filter(({ draft }) => !draft);
  }

  private async choose(served: string, last: WorkMark | undefined): Promise<Summary | undefined> {
    const all = await this.store.list();
    const suits = (summary: Summary): boolean => !summary.inBin && (!served || summary.served === served);
    return all.find(({ id }) => id === last?.id) ?? all.find(suits);
  }

  /** A failure is shown, and the start goes on. */
  private trying<T>(what: string, action: () => Promise<T>): Promise<T | undefined> {
    return action().catch((error) => {
      this.session.notify({ text: `Could not ${what}: ${messageOf(error)}`, error: true });
      return undefined;
    });
  }
}
