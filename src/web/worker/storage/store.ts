// The user's patterns, in IndexedDB. See docs/contributing.md.
import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';

/** What the list shows of a pattern. Its files are a record of their own, so that listing reads none of them. */
export interface Summary {
  readonly version: number;
  readonly id: string;
  readonly name: string | undefined;
  readonly time: number;
  /** RLE with a cell for each pixel. */
  readonly picture: string;
  /** The address from which `life serve` handed it over, or nothing. */
  readonly served: string;
  /** Whether the last file is only where a run had got to, and not an edit. */
  readonly ran: boolean;
  /** Who saved it last, and how many of its saves were edits. */
  readonly writer: string;
  readonly saves: number;
  /** The viewer made it, and nobody has edited it. It is kept for a reload, but not listed. */
  readonly draft?: boolean;
  readonly inBin?: boolean;
}

export interface Work {
  readonly summary: Summary;
  /** Pattern files in order of generation: the start, each later edit, and last the present. */
  readonly files: readonly string[];
}

export const VERSION = 2;
const STORE = 'work';

type Records = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, 'readwrite'>;

/** Not `randomUUID`, which a page on plain http lacks. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const sameItems = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

const originsOf = ({ summary, files }: Work): readonly string[] => (summary.ran ? files.slice(0, -1) : files);

export class WorkStore {
  private database: Promise<IDBPDatabase> | undefined;

  /** Made by `watch`, since it keeps a process alive. */
  private channel: BroadcastChannel | undefined;

  constructor(private readonly folder: string) {}

  /** Hears of each change that another tab makes, other than a run. */
  watch(changed: (id: string) => void): void {
    this.channel = new BroadcastChannel(this.folder);
    this.channel.onmessage = ({ data }: MessageEvent<string>): void => changed(data);
  }

  /** Newest first. */
  list(): Promise<Summary[]> {
    return this.transact(async (records) => {
      await this.migrate(records);
      return (await this.summariesIn(records)).sort((a, b) => b.time - a.time);
    });
  }

  load(id: string): Promise<Work | undefined> {
    return this.transact((records) => this.get(records, id));
  }

  summaryOf(id: string): Promise<Summary | undefined> {
    return this.transact((records) => records.get(this.key('summary', id)));
  }

  /**
   * Only replaces the edit that the work was made from, which its `saves` names. If there has been another since, an edit
   * takes a new identity, and a mere run is not stored.
   */
  async save({ summary, files }: Work, isEdit: boolean): Promise<Summary | undefined> {
    const saved = await this.transact(async (records) => {
      const stored: Summary | undefined = await records.get(this.key('summary', summary.id));
      const follows = stored?.version === VERSION && stored.saves === summary.saves;
      if (stored && !follows && !isEdit) return undefined;
      const own = follows
        ? { name: stored.name ?? summary.name, inBin: stored.inBin && !isEdit }
        : stored && { id: newId() };
      const next = { ...summary, ...own, saves: summary.saves + Number(isEdit) };
      await this.put(records, { summary: next, files });
      return next;
    });
    if (saved && isEdit) this.channel?.postMessage(saved.id);
    return saved;
  }

  /** Replaces nothing. Work that is there already under that name only leaves the bin, if it should; else it returns false. */
  async add(work: Work): Promise<boolean> {
    const { summary, files } = work;
    const id = await this.transact(async (records) => {
      const all = await this.summariesIn(records);
      for (const other of all.filter(({ id, name, draft }) => !draft && (id === summary.id || name === summary.name))) {
        if (!sameItems(originsOf((await this.get(records, other.id)) as Work), originsOf(work))) continue;
        if (!other.inBin || summary.inBin) return undefined;
        await records.put({ ...other, inBin: false }, this.key('summary', other.id));
        return other.id;
      }
      const free = all.some(({ id }) => id === summary.id) ? newId() : summary.id;
      await this.put(records, { summary: { ...summary, id: free, draft: false }, files });
      return free;
    });
    if (id) this.channel?.postMessage(id);
    return !!id;
  }

  async update(id: string, changes: Pick<Partial<Summary>, 'name' | 'inBin'>): Promise<void> {
    await this.transact(async (records) => {
      const stored = await records.get(this.key('summary', id));
      if (stored) await records.put({ ...stored, ...changes }, this.key('summary', id));
    });
    this.channel?.postMessage(id);
  }

  /** For good. `isUnwanted` sees it as it is at that moment, since another tab may just have taken it up. */
  async erase(id: string, isUnwanted: (summary: Summary) => boolean | undefined): Promise<void> {
    await this.transact(async (records) => {
      const stored = await records.get(this.key('summary', id));
      if (stored && isUnwanted(stored))
        await Promise.all([records.delete(this.key('summary', id)), records.delete(this.key('files', id))]);
    });
    this.channel?.postMessage(id);
  }

  /** Moves the one record of version 1 into the list. */
  private async migrate(records: Records): Promise<void> {
    const old = await records.get(this.folder);
    if (old?.version !== 1) return;
    const summary = { version: VERSION, id: newId(), name: undefined, time: Date.now(), picture: '', served: '' };
    await this.put(records, { summary: { ...summary, ran: false, writer: '', saves: 0 }, files: old.patterns });
    await records.delete(this.folder);
  }

  private key(kind: 'summary' | 'files', id: string): string[] {
    return [this.folder, kind, id];
  }

  private async summariesIn(records: Records): Promise<Summary[]> {
    const all = await records.getAll(IDBKeyRange.bound([this.folder, 'summary'], [this.folder, 'summary', []]));
    return all.filter((summary) => typeof summary?.id === 'string');
  }

  private async get(records: Records, id: string): Promise<Work | undefined> {
    const summary = await records.get(this.key('summary', id));
    const files = await records.get(this.key('files', id));
    return summary && { summary, files: Array.isArray(files) ? files : [] };
  }

  private async put(records: Records, { summary, files }: Work): Promise<void> {
    await records.put(files, this.key('files', summary.id));
    await records.put(summary, this.key('summary', summary.id));
  }

  /** All or nothing, and one tab at a time. */
  private async transact<T>(action: (records: Records) => Promise<T>): Promise<T> {
    this.database ??= openDB('lifekit', undefined, { upgrade: (database) => database.createObjectStore(STORE) });
    try {
      const transaction = (await this.database).transaction(STORE, 'readwrite');
      const [result] = await Promise.all([action(transaction.store), transaction.done]);
      return result;
    } catch (error) {
      // The browser closes the connection when site data is cleared.
      this.database = undefined;
      throw error;
    }
  }
}
